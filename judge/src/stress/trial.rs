//! One input, tried on the reference and the solution.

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
    /// How long the reference is waited for.
    pub patience: Duration,
}

pub struct Counterexample {
    pub input: Input,
    pub expected: Expected,
    pub outcome: Outcome,
}

pub enum Trial {
    Passed { reference_time: Duration, verified: bool },
    Failed(Box<Counterexample>),
    Skipped(Skip),
}

pub enum Skip {
    /// The reference ran out of time or memory.
    TooSlow(String),
    /// The reference crashed, which is also how it refuses an input.
    Rejected(String),
}

impl Matchup<'_> {
    pub fn compare(
        &self,
        workspace: &mut Workspace,
        isolation: &Isolation,
        input: &Input,
        stop: Stop,
    ) -> Result<Trial> {
        let before = workspace.shortcuts();
        let (expected, reference_time) = self.expected(workspace, isolation, input, stop)?;
        let is_from_a_resident = workspace.shortcuts() > before;
        let mut expected = match expected {
            Ok(expected) => expected,
            Err(skip) => return Ok(Trial::Skipped(skip)),
        };
        let judge = |workspace: &mut Workspace, expected: &Expected| {
            isolation
                .judge(stop, || self.referee.judge(workspace, self.solution, input, expected, stop))
        };
        let mut outcome = judge(workspace, &expected)?;
        if outcome.failure.is_some() && is_from_a_resident {
            // The answer will be shown and saved. A fresh start takes longer.
            let patient = Self { patience: 4 * self.patience, ..*self };
            match workspace.afresh(|it| patient.expected(it, isolation, input, stop))?.0 {
                Ok(fresh) if fresh == expected => {}
                Ok(fresh) => {
                    workspace.dismiss_residents();
                    (outcome, expected) = (judge(workspace, &fresh)?, fresh);
                }
                Err(skip) => return Ok(Trial::Skipped(skip)),
            }
        }
        Ok(match outcome.failure {
            Some(_) => {
                Trial::Failed(Counterexample { input: input.clone(), expected, outcome }.into())
            }
            None => Trial::Passed { reference_time, verified: outcome.unverified.is_none() },
        })
    }

    /// Whether a crash counts on an input that the reference is too slow for. It does not where
    /// only the reference can tell that an input is valid.
    pub fn may_run_alone(&self) -> bool {
        self.referee.settings.unchecked.is_empty()
    }

    /// Looks only for a crash or an exceeded limit, and asks the reference only if there is one.
    pub fn run_alone(
        &self,
        workspace: &mut Workspace,
        isolation: &Isolation,
        input: &Input,
        stop: Stop,
    ) -> Result<Option<Counterexample>> {
        let outcome = isolation.judge(stop, || {
            self.referee.judge(workspace, self.solution, input, &Expected::Unknown, stop)
        })?;
        if outcome.failure.is_none() {
            return Ok(None);
        }
        let expected = match workspace.afresh(|it| self.expected(it, isolation, input, stop))?.0 {
            Ok(expected) => expected,
            Err(Skip::TooSlow(_)) if self.may_run_alone() => Expected::Unknown,
            Err(_) => return Ok(None),
        };
        Ok(Some(Counterexample { input: input.clone(), expected, outcome }))
    }

    /// The answer, and how long the reference took over it.
    fn expected(
        &self,
        workspace: &mut Workspace,
        isolation: &Isolation,
        input: &Input,
        stop: Stop,
    ) -> Result<(Result<Expected, Skip>, Duration)> {
        let Some(reference) = self.reference else {
            let has_a_judge = self.checker_alone || self.referee.settings.interactor.is_some();
            return Ok((
                Ok(if has_a_judge { Expected::Unneeded } else { Expected::Unknown }),
                Duration::ZERO,
            ));
        };
        let (ran, took) = isolation.join(|| {
            let started = Instant::now();
            (
                self.referee.run(workspace, reference, input, &|| {
                    stop() || started.elapsed() > self.patience
                }),
                started.elapsed(),
            )
        });
        // For a resident program, the CPU time includes the start that a fresh one would need.
        let took = ran.as_ref().map_or(took, |it| it.usage.cpu.max(took));
        let expected = match ran {
            Err(_) if took > self.patience && !stop() => Err(Skip::TooSlow("took too long".into())),
            Err(error) => return Err(error),
            Ok(Outcome { failure: Some(failure), .. }) => Err(match failure.verdict {
                Verdict::TimeLimit | Verdict::MemoryLimit => Skip::TooSlow(failure.summary()),
                _ => Skip::Rejected(failure.summary()),
            }),
            Ok(outcome) => Ok(outcome.answer.map_or(Expected::Unknown, Expected::Answer)),
        };
        Ok((expected, took))
    }
}
