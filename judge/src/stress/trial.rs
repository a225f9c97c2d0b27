//! One input: first the reference, then the solution.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::language::Program;
use crate::problem::{Expected, Input};
use crate::process::Stop;
use crate::run::Isolation;
use crate::verdict::{Outcome, Referee, Verdict, Workspace};

#[derive(Clone, Copy)]
pub struct Matchup<'a> {
    pub referee: &'a Referee<'a>,
    pub solution: &'a Program,
    pub reference: Option<&'a Program>,
    /// Whether the checker decides without a reference's answer.
    pub checker_alone: bool,
}

pub struct Counterexample {
    pub input: Input,
    pub expected: Expected,
    pub outcome: Outcome,
}

pub enum Trial {
    Passed {
        reference_time: Duration,
        verified: bool,
    },
    Failed(Box<Counterexample>),
    /// The reference ran out of time or memory.
    TooSlow(String),
    /// The reference crashed, which is also how it refuses an input.
    Rejected(String),
}

impl Matchup<'_> {
    /// The reference gets its own time limit, or `patience` if that is less.
    pub fn try_input(
        &self,
        workspace: &mut Workspace,
        isolation: &Isolation,
        input: Input,
        patience: Duration,
        stop: Stop,
    ) -> Result<Trial> {
        let mut took = Duration::ZERO;
        let expected = match self.reference {
            None if self.checker_alone || self.referee.settings.interactor.is_some() => {
                Expected::Unneeded
            }
            None => Expected::Unknown,
            Some(reference) => {
                let ran = isolation.join(|| {
                    let started = Instant::now();
                    let ran = self.referee.run(workspace, reference, &input, &|| {
                        stop() || started.elapsed() > patience
                    });
                    took = started.elapsed();
                    ran
                });
                match ran {
                    Err(_) if took > patience && !stop() => {
                        return Ok(Trial::TooSlow("took too long".into()));
                    }
                    Err(error) => return Err(error),
                    Ok(Outcome { failure: Some(failure), .. }) => {
                        let is_resource =
                            matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
                        return Ok(if is_resource {
                            Trial::TooSlow(failure.summary())
                        } else {
                            Trial::Rejected(failure.summary())
                        });
                    }
                    Ok(outcome) => outcome.answer.map_or(Expected::Unknown, Expected::Answer),
                }
            }
        };
        let outcome = isolation.judge(stop, || {
            self.referee.judge(workspace, self.solution, &input, &expected, stop)
        })?;
        Ok(if outcome.failure.is_some() {
            Trial::Failed(Counterexample { input, expected, outcome }.into())
        } else {
            Trial::Passed { reference_time: took, verified: outcome.unverified.is_none() }
        })
    }
}
