//! Looks for an input that breaks a solution, then shrinks it.

mod backoff;
mod doubts;
mod existence;
mod findings;
mod hunt;
mod inputs;
mod large_rounds;
mod largest;
mod literals;
mod reduce;
mod reference;
mod round;
mod stored;
mod strategy;
mod trial;

use std::time::Duration;

pub use doubts::{Doubt, doubts};
pub use findings::Findings;
pub use hunt::Hunt;
pub use inputs::{GeneratorCommand, OwnGenerator};
pub use largest::run_largest;
pub use literals::dictionary;
pub use reduce::{CutShort, SHRINK_BUDGET, Shrunk, reduce};
pub use reference::Reference;
pub use stored::Stored;
pub use trial::{Attempt, Bench, Matchup, Skip, Trial};

use crate::problem::Limits;

/// The longest that a reference is waited for in a round, on the clock.
pub fn longest_wait(limits: Limits) -> Duration {
    2 * limits.time.max(Limits::default().time)
}
