//! Runs one input of each largest shape, one at a time so that the times mean something.

use std::time::Instant;

use anyhow::Result;

use super::{Attempt, Bench, Findings, Matchup, Skip, Trial};
use crate::generate::{Effort, Generator, Series};
use crate::process::{Stop, unless_stopped};
use crate::run::Isolation;

/// `show` gets each shape's name and what happened on it. The first failure is kept.
pub fn run_largest(
    mut matchup: Matchup,
    generator: &Generator,
    seed: u64,
    stop: Stop,
    mut show: impl FnMut(&str, &Attempt),
) -> Result<Findings> {
    let (started, series, mut findings) = (Instant::now(), Series::new(seed), Findings::default());
    let (interface, workspace) =
        (&matchup.referee.settings.interface, &mut matchup.referee.workspace()?);
    let bench = &mut Bench { workspace, isolation: &Isolation::of(1), stop };
    for (round, (extreme, name)) in (0..).zip(generator.extremes()) {
        let (instance, effort) =
            generator.generate_somehow(Effort::largest(extreme), &mut series.rng(round))?;
        let name = match effort.extreme {
            Some(it) if it == extreme => name.into(),
            _ => format!("another shape, for {name}"),
        };
        let input = interface.write_from(generator.schema, &instance);
        let Some(mut trial) = unless_stopped(matchup.compare(bench, input.clone()), stop)? else {
            break;
        };
        let is_too_much = |trial: &Trial| match trial {
            Trial::Passed(pass) => pass.was_too_much,
            _ => matches!(trial, Trial::Skipped(Skip::TooSlow(_))),
        };
        if is_too_much(&trial) {
            // It would be too slow for the others too.
            (matchup.reference, findings.gave_up_the_reference) = (None, true);
            let Some(alone) = unless_stopped(matchup.compare(bench, input), stop)? else { break };
            trial = alone;
        }
        if let Some(attempt) = trial.attempt() {
            let tests = attempt.input.test_count(interface);
            findings.note_tests(round, tests);
            findings.note_answers(attempt.answers(tests).as_deref());
            findings.coverage.merge(&generator.coverage(&findings.coverage, &instance));
            show(&name, attempt);
        }
        findings.record(round, trial, false);
        findings.shapes = Some(round + 1);
    }
    findings.elapsed = started.elapsed();
    Ok(findings)
}
