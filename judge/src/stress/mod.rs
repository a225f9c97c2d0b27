//! Looks for an input that breaks a solution, then shrinks it.

mod backoff;
mod edits;
mod hunt;
mod inputs;
mod shrink;
mod trial;

use std::time::{Duration, Instant};

use anyhow::Result;

pub use hunt::{Findings, Hunt};
pub use inputs::Inputs;
use trial::Trial;
pub use trial::{Contest, Counterexample};

use crate::generate::Generator;
use crate::problem::Input;
use crate::process::Stop;
use crate::rules::Datum;
use crate::run::Crowd;

pub const SHRINK_BUDGET: Duration = Duration::from_secs(20);

pub struct Shrunk {
    /// How many times a simpler failure was found.
    pub steps: usize,
    /// Whether there was nothing left to try.
    pub complete: bool,
}

/// Replaces `failure` with the simplest one that has its verdict. `watch` is told of each try.
pub fn shrink(
    failure: &mut Counterexample,
    contest: Contest,
    generator: &Generator,
    patience: Duration,
    stop: Stop,
    mut watch: impl FnMut(usize),
) -> Result<Shrunk> {
    let Input::Arguments(values) = &failure.input else {
        return Ok(Shrunk { steps: 0, complete: true });
    };
    let deadline = Instant::now() + SHRINK_BUDGET;
    let stop = || stop() || Instant::now() > deadline;
    let (mut station, alone) = (contest.referee.station()?, Crowd::of(1));
    let (verdict, mut steps) = (failure.outcome.verdict(), 0);
    let ended =
        shrink::shrink(generator, values.iter().map(Datum::of).collect(), &stop, |candidate| {
            watch(steps);
            let input = Input::Arguments(generator.values(candidate));
            match contest.try_input(&mut station, &alone, input, patience, &stop)? {
                Trial::Failed(simpler) if simpler.outcome.verdict() == verdict => {
                    (*failure, steps) = (*simpler, steps + 1);
                    Ok(true)
                }
                _ => Ok(false),
            }
        });
    // Whatever went wrong on a simpler input, the failure in hand still stands.
    Ok(Shrunk { steps, complete: ended.is_ok() })
}
