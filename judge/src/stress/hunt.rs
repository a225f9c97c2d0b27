//! Tries inputs in parallel until one fails or the budget is spent.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::backoff::{Backoff, Extent};
use super::trial::{Bench, Matchup, Skip, Trial};
use super::{Findings, OwnGenerator};
use crate::generate::{Draw, Effort, Generator, Series};
use crate::problem::Input;
use crate::process::{Stop, unless_stopped};
use crate::run::{Isolation, in_parallel};
use crate::schema::Instance;
use crate::verdict::Workspace;

/// Text without a layout cannot be shrunk, so this many more rounds look for a shorter failure.
const ROUNDS_FOR_A_SHORTER_ONE: u64 = 300;

/// The share of the time budget that one run of the reference may take.
const PATIENCE_SHARE: u32 = 20;

pub struct Hunt<'a> {
    pub matchup: Matchup<'a>,
    /// What the rules give, which makes the inputs unless the user's own generator does.
    pub generator: Option<&'a Generator<'a>>,
    pub own_generator: Option<&'a OwnGenerator<'a>>,
    pub seed: u64,
    pub rounds: Option<u64>,
    pub time: Option<Duration>,
    pub jobs: usize,
}

/// What the workers share.
struct Shared {
    /// The next round, and the source of its input.
    turn: Mutex<(u64, Series)>,
    findings: Mutex<Findings>,
    backoff: Mutex<Backoff>,
    /// The first round that is no longer wanted.
    end: AtomicU64,
    isolation: Isolation,
}

impl Hunt<'_> {
    /// `watch` is shown the findings so far, many times a second.
    pub fn run(&self, stop: Stop, mut watch: impl FnMut(&Findings)) -> Result<Findings> {
        let started = Instant::now();
        let shared = Shared {
            turn: Mutex::new((0, Series::new(self.seed))),
            findings: Mutex::default(),
            backoff: Backoff::new(self.generator.map_or(0, |it| it.schema.variables.len())).into(),
            end: self.rounds.unwrap_or(u64::MAX).into(),
            isolation: Isolation::of(self.jobs),
        };
        let work = |_: &dyn Fn(()), stop: Stop| {
            let mut workspace = self.matchup.referee.workspace()?;
            workspace.launcher.hurry = true;
            loop {
                let mut turn = lock(&shared.turn);
                let round = turn.0;
                // Rounds before a failure still finish, so the same one is found for any --jobs.
                // So does one that outlasts the budget: the solution may be about to time out.
                let stop = || stop() || round >= shared.end.load(Ordering::Relaxed);
                if stop() || round > 0 && self.time.is_some_and(|time| started.elapsed() > time) {
                    return Ok(());
                }
                turn.0 += 1;
                let draw = self
                    .generator
                    .filter(|_| self.own_generator.is_none())
                    .map(|it| turn.1.for_stress(it, round));
                drop(turn);
                unless_stopped(self.play(round, draw, &shared, &mut workspace, &stop), &stop)?;
            }
        };
        let result = in_parallel(self.jobs, stop, work, |_| watch(&lock(&shared.findings)));
        let mut findings = shared.findings.into_inner().unwrap_or_else(PoisonError::into_inner);
        findings.elapsed = started.elapsed();
        // A counterexample is worth more than the error of a later round.
        if findings.failure.is_some() { Ok(findings) } else { result.map(|()| findings) }
    }

    /// Until the reference has finished once, or without a time budget, it gets all its time.
    pub fn matchup_after(&self, findings: &Findings) -> Matchup<'_> {
        let allowance = |(time, fastest): (Duration, Duration)| {
            (time / PATIENCE_SHARE).max(10 * fastest).max(Duration::from_millis(250))
        };
        let longest = self.matchup.patience;
        Matchup {
            patience: self
                .time
                .zip(findings.fastest_reference)
                .map_or(longest, allowance)
                .min(longest),
            ..self.matchup
        }
    }

    fn play(
        &self,
        round: u64,
        draw: Option<Draw>,
        shared: &Shared,
        workspace: &mut Workspace,
        stop: Stop,
    ) -> Result<()> {
        let interface = &self.matchup.referee.settings.interface;
        let matchup = self.matchup_after(&lock(&shared.findings));
        let by_length = self.generator.is_none();
        let record = |trial: Trial| {
            if let Trial::Failed(_) = trial {
                shared.end.fetch_min(
                    round + 1 + if by_length { ROUNDS_FOR_A_SHORTER_ONE } else { 0 },
                    Ordering::Relaxed,
                );
            }
            lock(&shared.findings).record(round, trial, by_length);
        };
        // A crash or a timeout needs no answer, so inputs that the reference cannot take still
        // count.
        let fails_alone = |input: &Input, workspace: &mut Workspace| -> Result<bool> {
            let bench = &mut Bench { workspace, isolation: &shared.isolation, stop };
            match matchup.run_alone(bench, input.clone())? {
                Trial::Passed(_) => lock(&shared.findings).ran_alone += 1,
                Trial::Skipped(_) => {}
                failed => {
                    record(failed);
                    return Ok(true);
                }
            }
            Ok(false)
        };

        let (input, instance) = match (self.own_generator, self.generator.zip(draw)) {
            (Some(own), _) => {
                let seed = self.seed.wrapping_add(round);
                let input =
                    shared.isolation.join(|| own.input(seed, &mut workspace.launcher, stop))?;
                lock(&shared.findings).note_input(&input);
                let instance = interface.read(&input).and_then(Result::ok);
                (input, instance)
            }
            (None, Some((generator, mut draw))) => {
                let mut instance = shared.isolation.join(|| draw.instance(generator))?;
                let is_too_much = |it: &Instance| {
                    !lock(&shared.backoff).allows(&Extent::of_each(generator.schema, it))
                };
                if draw.effort.largest
                    && matchup.may_run_alone()
                    && is_too_much(&instance)
                    && fails_alone(&interface.write(&instance), workspace)?
                {
                    return Ok(());
                }
                while draw.effort.cells > 1.0 && is_too_much(&instance) {
                    let Effort { cells, reach, wide, turn, .. } = draw.effort;
                    let cells = cells.min(instance.size() as f64).powf(0.8) * 0.7;
                    draw.effort = Effort {
                        cells,
                        reach: (reach / 2).max(3),
                        wide: wide && cells > 1.0 && draw.rng.u8(..3) > 0,
                        largest: false,
                        turn,
                    };
                    instance = draw.instance(generator)?;
                }
                (interface.write(&instance), Some(instance))
            }
            (None, None) => return Ok(()),
        };
        if !lock(&shared.findings).would_improve(round, &input, by_length) {
            return Ok(());
        }

        let trial = matchup
            .compare(&mut Bench { workspace, isolation: &shared.isolation, stop }, input.clone())?;
        let measured = self.generator.zip(instance.as_ref());
        let extents = measured
            .map(|(generator, it)| Extent::of_each(generator.schema, it))
            .unwrap_or_default();
        match &trial {
            Trial::Passed(pass) if pass.was_too_much => lock(&shared.backoff).note_slow(&extents),
            Trial::Passed(pass) if pass.attempt.input == input => {
                lock(&shared.backoff).note_finished(&extents);
                let known = lock(&shared.findings).coverage.clone();
                let coverage = measured
                    .map(|(generator, it)| generator.coverage(&known, it))
                    .unwrap_or_default();
                let mut findings = lock(&shared.findings);
                findings.coverage.merge(&coverage);
                findings.longest_text = findings
                    .longest_text
                    .max(if let Input::Text(text) = &input { text.len() } else { 0 });
            }
            Trial::Skipped(Skip::TooSlow(_)) => {
                lock(&shared.backoff).note_slow(&extents);
                let has_answered = lock(&shared.findings).passed > 0;
                if has_answered && matchup.may_run_alone() && fails_alone(&input, workspace)? {
                    return Ok(());
                }
            }
            _ => {}
        }
        record(trial);
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
