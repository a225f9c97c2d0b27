//! `judge stress`: find a small input that breaks the solution, and save it.

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;

use super::Exit;
use super::generate::{FEWER_REFUSALS, InputOptions, generator_for};
use super::matchup::{MatchupOptions, Provenance, seconds};
use crate::common::wording::counted;
use crate::generate::Generator;
use crate::language::Role;
use crate::problem::{Location, Settings};
use crate::process::interrupted;
use crate::report::{Progress, stress as report, terminal};
use crate::stress::{Findings, Hunt, OwnGenerator, SHRINK_BUDGET};

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

/// A generator that has printed only one input in this many rounds is ignoring its seed.
const ROUNDS_TO_VARY: u64 = 10;

/// The share of the inputs that `valid` may refuse without a warning.
const NEARLY_ALL: f64 = 0.9;

#[derive(Args)]
pub struct Stress {
    /// Stop after this long [default: 10, unless --rounds is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    rounds: Option<NonZero<u64>>,
    #[command(flatten)]
    source: InputOptions,
    #[command(flatten)]
    pub matchup: MatchupOptions,
}

impl Stress {
    pub fn execute(&self) -> Result<Exit> {
        let (flags, seed) = (&self.matchup, self.source.seed());
        let location = flags.options.locate()?;
        let settings = &flags.open(&location)?.settings;
        let generator = match &self.source.generator {
            None => Some(generator_for(settings)?),
            // The rules then only serve shrinking.
            Some(_) => settings
                .interface
                .schema()
                .and_then(|it| Generator::for_any_size(it, &settings.constraints).ok()),
        };
        flags.with_contenders(
            &location,
            settings,
            seed,
            ("Stressing", &format!("seed {seed}")),
            |mut contenders| {
                let own_generator = self.source.generator.as_ref().map(|command| {
                    let program = contenders.toolbox.build_helper(
                        Role::Generator,
                        &location.find(&command.file),
                        settings,
                        &interrupted,
                    )?;
                    anyhow::Ok(OwnGenerator::new(program, command, settings))
                });
                let own_generator = own_generator.transpose()?;
                let hunt = Hunt {
                    matchup: contenders.matchup,
                    generator: generator.as_ref(),
                    own_generator: own_generator.as_ref(),
                    seed,
                    rounds: self.rounds.map(NonZero::get),
                    time: self.seconds.or(self.rounds.is_none().then_some(DEFAULT_BUDGET)),
                    jobs: flags.options.jobs(),
                };
                let mut progress = Progress::start();
                let findings = hunt
                    .run(&interrupted, |findings| progress.update(|| report::progress(findings)))
                    .map_err(|error| contenders.keeping_its_input(error))?;
                if findings.failure.is_none() {
                    self.question_pass(&findings, &location, settings)?;
                }
                contenders.matchup.patience = hunt.matchup_after(&findings).patience;
                contenders.conclude(
                    findings,
                    generator.as_ref(),
                    Provenance::Hunt(flags.rules.words()),
                    SHRINK_BUDGET,
                )
            },
        )
    }

    /// Refuses a pass that compared nothing, and warns of one that proves little.
    fn question_pass(
        &self,
        findings: &Findings,
        location: &Location,
        settings: &Settings,
    ) -> Result<()> {
        if interrupted() {
            return Ok(());
        }
        let (refused, rounds) = (findings.invalid.len() as u64, findings.rounds());
        if let Some(reason) = findings
            .invalid_reason
            .as_ref()
            .filter(|_| refused as f64 >= NEARLY_ALL * rounds as f64)
        {
            let message = format!(
                "`valid` refused {refused} of {}: {reason}\n{FEWER_REFUSALS}",
                counted(rounds as usize, "input")
            );
            if refused == rounds {
                bail!("no round could be compared: {message}");
            }
            terminal::warn(message);
        }
        if let Some(reference) = self.matchup.reference_name(settings) {
            if findings.passed == 0 {
                let narrower = match self.source.generator {
                    Some(_) => "have the generator print inputs that it can answer",
                    None => "keep to inputs that it can answer, with --where RULE",
                };
                let reason = findings.crash_reason.as_ref().or(findings.skip_reason.as_ref());
                bail!(
                    "no round could be compared: the reference {} gave no answer in {}: {}\n\
                     Fix the reference, or {narrower}.",
                    reference,
                    counted(findings.rounds() as usize, "round"),
                    reason.map_or("it never ran", String::as_str)
                );
            }
            let against = self.matchup.against.as_deref().map(|it| location.find(it));
            if against.unwrap_or_default().canonicalize().ok()
                == location.solution.canonicalize().ok()
            {
                terminal::warn(
                    "the solution was compared with itself; \
                     name both, as in `judge stress SOLUTION --against BRUTE`",
                );
            }
        }
        if self.source.generator.is_some()
            && !findings.varied
            && findings.rounds() >= ROUNDS_TO_VARY
        {
            terminal::warn(
                "the generator printed the same input every time; \
                 seed its random numbers with its argument",
            );
        }
        Ok(())
    }
}
