//! Tries inputs in parallel until one fails or the budget is spent.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::backoff::{Backoff, Extent};
use super::inputs::{Inputs, extents};
use super::trial::{Counterexample, Matchup, Trial};
use crate::problem::{Input, Limits};
use crate::process::{Stop, unless_stopped};
use crate::run::{Isolation, in_parallel};

/// A generator's inputs cannot be shrunk, so this many more rounds look for a shorter failure.
const ROUNDS_FOR_A_SHORTER_ONE: u64 = 300;

/// The share of the time budget that one run of the reference may take.
const PATIENCE_SHARE: u32 = 20;

pub struct Hunt<'a> {
    pub matchup: Matchup<'a>,
    pub inputs: Inputs<'a>,
    pub seed: u64,
    pub rounds: Option<u64>,
    pub time: Option<Duration>,
    pub jobs: usize,
}

#[derive(Default)]
pub struct Findings {
    /// The rounds that were compared and passed.
    pub passed: u64,
    /// Those of them in which nothing checked the answer.
    pub unverified: u64,
    /// The rounds in which the reference was too slow, and in which it crashed.
    pub too_slow: Vec<u64>,
    pub rejected: Vec<u64>,
    /// Why the latest round was skipped.
    pub skip_reason: Option<String>,
    /// Why the reference last crashed, which says more than a timeout does.
    pub crash_reason: Option<String>,
    /// For each argument, the most that it reached in a round that passed.
    pub reached: Vec<Extent>,
    /// The earliest failure, or from a generator the shortest, and its round.
    pub failure: Option<(u64, Counterexample)>,
    pub elapsed: Duration,
    /// Whether two of the inputs differed.
    pub varied: bool,
    first_input: Option<Input>,
    backoff: Backoff,
    fastest_reference: Option<Duration>,
}

impl Findings {
    /// Up to the failure, if there is one, so that it does not depend on what ran beside it.
    pub fn rounds(&self) -> u64 {
        self.failure.as_ref().map_or(self.passed + self.skipped(), |(round, _)| round + 1)
    }

    pub fn skipped(&self) -> u64 {
        let end = self.failure.as_ref().map_or(u64::MAX, |(round, _)| *round);
        self.too_slow.iter().chain(&self.rejected).filter(|&&round| round < end).count() as u64
    }

    /// Whether a failure on `input` would replace the one that is known.
    fn would_improve(&self, round: u64, input: &Input) -> bool {
        let rank = |round, input: &Input| {
            (if let Input::Text(text) = input { text.len() } else { 0 }, round)
        };
        self.failure
            .as_ref()
            .is_none_or(|(known, failure)| rank(round, input) < rank(*known, &failure.input))
    }

    fn note_input(&mut self, input: &Input) {
        self.varied = self.varied || self.first_input.get_or_insert_with(|| input.clone()) != input;
    }

    fn record(&mut self, round: u64, extents: &[Extent], trial: Trial) {
        match trial {
            Trial::Passed { reference_time: took, verified } => {
                self.unverified += u64::from(!verified);
                self.passed += 1;
                self.fastest_reference =
                    Some(self.fastest_reference.map_or(took, |fastest| fastest.min(took)));
                self.backoff.note_finished(extents);
                self.reached.resize(extents.len(), Extent::default());
                self.reached
                    .iter_mut()
                    .zip(extents)
                    .for_each(|(most, this)| *most = most.max(*this));
            }
            Trial::TooSlow(reason) => {
                self.too_slow.push(round);
                self.backoff.note_slow(extents);
                self.skip_reason = Some(reason);
            }
            Trial::Rejected(reason) => {
                self.rejected.push(round);
                self.crash_reason = Some(reason.clone());
                self.skip_reason = Some(reason);
            }
            Trial::Failed(failure) if self.would_improve(round, &failure.input) => {
                self.failure = Some((round, *failure))
            }
            Trial::Failed(_) => {}
        }
    }
}

impl Hunt<'_> {
    /// `watch` is shown the findings so far, many times a second.
    pub fn run(&self, stop: Stop, mut watch: impl FnMut(&Findings)) -> Result<Findings> {
        let started = Instant::now();
        let arguments = self
            .matchup
            .referee
            .settings
            .interface
            .signature()
            .map_or(1, |signature| signature.parameters.len());
        let findings =
            Mutex::new(Findings { backoff: Backoff::new(arguments), ..Findings::default() });
        let (next_round, end) =
            (AtomicU64::new(0), AtomicU64::new(self.rounds.unwrap_or(u64::MAX)));
        let isolation = Isolation::of(self.jobs);
        let work = |_: &dyn Fn(()), stop: Stop| {
            let mut workspace = self.matchup.referee.workspace()?;
            workspace.launcher.hurry = true;
            loop {
                let round = next_round.fetch_add(1, Ordering::Relaxed);
                // Rounds before a failure still finish, so the same one is found for any --jobs.
                // So does one that outlasts the budget: the solution may be about to time out.
                let stop = || stop() || round >= end.load(Ordering::Relaxed);
                if stop() || round > 0 && self.time.is_some_and(|time| started.elapsed() > time) {
                    return Ok(());
                }
                let allowed = |extents: &[Extent]| lock(&findings).backoff.allows(extents);
                let input = isolation.join(|| {
                    self.inputs.make(self.seed, round, allowed, &mut workspace.launcher, &stop)
                });
                let Some(input) = unless_stopped(input, &stop)? else { return Ok(()) };
                lock(&findings).note_input(&input);
                if !lock(&findings).would_improve(round, &input) {
                    continue;
                }
                let (extents, is_text) = (extents(&input), matches!(input, Input::Text(_)));
                let patience = self.patience(&lock(&findings));
                let trial =
                    self.matchup.try_input(&mut workspace, &isolation, input, patience, &stop);
                let Some(trial) = unless_stopped(trial, &stop)? else { return Ok(()) };
                if let Trial::Failed(_) = trial {
                    end.fetch_min(
                        round + 1 + if is_text { ROUNDS_FOR_A_SHORTER_ONE } else { 0 },
                        Ordering::Relaxed,
                    );
                }
                lock(&findings).record(round, &extents, trial);
            }
        };
        let result = in_parallel(self.jobs, stop, work, |_| watch(&lock(&findings)));
        let findings = findings.into_inner().unwrap_or_else(PoisonError::into_inner);
        match result {
            // A counterexample is worth more than the error of a later round.
            Err(error) if findings.failure.is_none() => Err(error),
            _ => Ok(Findings { elapsed: started.elapsed(), ..findings }),
        }
    }

    /// How long the reference is waited for. Without a time budget, or until it has finished once,
    /// it gets twice the problem's time limit, and at least a few seconds.
    pub fn patience(&self, findings: &Findings) -> Duration {
        let longest = 2 * self.matchup.referee.settings.limits.time.max(Limits::default().time);
        let allowance = |(time, fastest): (Duration, Duration)| {
            (time / PATIENCE_SHARE).max(10 * fastest).max(Duration::from_millis(250))
        };
        self.time.zip(findings.fastest_reference).map_or(longest, allowance).min(longest)
    }
}

fn lock(findings: &Mutex<Findings>) -> MutexGuard<'_, Findings> {
    findings.lock().unwrap_or_else(PoisonError::into_inner)
}
