//! Looks for an input that breaks a solution, then shrinks it.

mod backoff;
mod edits;
mod escapes;
mod hunt;
mod inputs;
mod shrink;
mod trial;

use std::time::{Duration, Instant};

use anyhow::Result;

pub use hunt::{Findings, Hunt};
pub use inputs::Inputs;
use trial::Trial;
pub use trial::{Counterexample, Matchup};

use crate::generate::Generator;
use crate::problem::{Input, Limits};
use crate::process::Stop;
use crate::rules::Datum;
use crate::run::Isolation;
use crate::verdict::Verdict;

pub const SHRINK_BUDGET: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Shrunk {
    /// How many times a simpler failure was found.
    pub steps: usize,
    pub cut_short: Option<CutShort>,
}

/// What ended shrinking while there was more to try.
pub enum CutShort {
    /// The budget, or Ctrl-C.
    Stopped,
    /// A broken checker, say.
    Failed(anyhow::Error),
}

/// The limits to shrink under, for a failure to keep within `limits`. Without a margin, shrinking
/// would stop at the very edge, on an input that passes the next time.
pub fn limits_with_margin(limits: Limits, verdict: Verdict) -> Option<Limits> {
    match verdict {
        Verdict::TimeLimit => Some(Limits { time: limits.time * 3 / 2, ..limits }),
        Verdict::MemoryLimit => Some(Limits { memory_mb: limits.memory_mb * 5 / 4 + 1, ..limits }),
        _ => None,
    }
}

/// Replaces `failure` with the simplest one that has its verdict. `watch` is told of each try.
pub fn shrink(
    failure: &mut Counterexample,
    matchup: Matchup,
    generator: &Generator,
    patience: Duration,
    stop: Stop,
    mut watch: impl FnMut(usize),
) -> Result<Shrunk> {
    let Input::Arguments(values) = &failure.input else {
        return Ok(Shrunk::default());
    };
    let deadline = Instant::now() + SHRINK_BUDGET;
    let stop = || stop() || Instant::now() > deadline;
    let (mut workspace, alone) = (matchup.referee.workspace()?, Isolation::of(1));
    let (verdict, mut steps) = (failure.outcome.verdict(), 0);
    let ended =
        shrink::shrink(generator, values.iter().map(Datum::of).collect(), &stop, |candidate| {
            watch(steps);
            let input = Input::Arguments(generator.values(candidate));
            match matchup.try_input(&mut workspace, &alone, input, patience, &stop)? {
                Trial::Failed(mut simpler) if simpler.outcome.verdict() == verdict => {
                    // The first failure's words name the problem's own limit.
                    if matchup.solution.limits != matchup.referee.settings.limits {
                        simpler.outcome.failure = failure.outcome.failure.take();
                    }
                    (*failure, steps) = (*simpler, steps + 1);
                    Ok(true)
                }
                _ => Ok(false),
            }
        });
    // Whatever went wrong on a simpler input, the failure in hand still stands.
    Ok(Shrunk {
        steps,
        cut_short: ended
            .err()
            .map(|error| if stop() { CutShort::Stopped } else { CutShort::Failed(error) }),
    })
}
