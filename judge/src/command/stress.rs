//! `judge stress`: find a small input that breaks the solution, and save it.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::Exit;
use super::generate::RandomOptions;
use super::options::JudgeOptions;
use super::session::{build_notes, build_solution};
use crate::common::files::shown;
use crate::common::wording::{counted, joined};
use crate::generate::Generator;
use crate::language::{BuildError, Role, Target};
use crate::problem::{Case, Problem};
use crate::process::{interrupted, shell_word};
use crate::report::stress::{self as report, Found, StressReport};
use crate::report::{Format, Progress, Subject, terminal};
use crate::stress::{self, Counterexample, CutShort, Findings, Hunt, Inputs, Matchup, Shrunk};
use crate::verdict::Referee;

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

/// A generator that has printed only one input in this many rounds is ignoring its seed.
const ROUNDS_TO_VARY: u64 = 10;

#[derive(Args)]
pub struct Stress {
    /// A solution that is trusted, such as a brute force. Without it, only crashes and limits count
    #[arg(short, long, value_name = "SOLUTION")]
    against: Option<PathBuf>,
    /// Let the checker decide without a reference, on an empty answer
    #[arg(long, conflicts_with = "against")]
    checker_alone: bool,
    /// A program that gets a seed as its argument and prints an input
    #[arg(short, long, value_name = "FILE", conflicts_with = "extra_rules")]
    generator: Option<PathBuf>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    rounds: Option<NonZero<u64>>,
    /// Stop after this long [default: 10, unless --rounds is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    #[command(flatten)]
    random: RandomOptions,
    /// The form of the report
    #[arg(long, value_enum, default_value = "human")]
    format: StressFormat,
    #[command(flatten)]
    options: JudgeOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum StressFormat {
    Human,
    Json,
}

impl Stress {
    pub fn format(&self) -> Format {
        if self.format == StressFormat::Json { Format::Json } else { Format::Human }
    }

    pub fn execute(&self) -> Result<Exit> {
        let location = self.options.locate()?;
        let problem = self.options.open(&location)?;
        let settings = &problem.settings;
        let signature = settings.interface.signature();
        let (seed, as_json) = (self.random.seed(), self.format == StressFormat::Json);
        if settings.interactor.is_some() && self.against.is_some() {
            bail!("the interactor judges an interactive problem; leave out --against");
        }
        if self.checker_alone && settings.checker.is_none() {
            bail!("--checker-alone needs a checker; name one with --checker FILE");
        }
        if self.against.is_none()
            && !self.checker_alone
            && settings.checker.is_some()
            && settings.interactor.is_none()
        {
            terminal::warn("the checker is not used, since it needs the answers of --against");
        }
        let rules = signature
            .map(|signature| self.random.rules(settings, signature))
            .transpose()?
            .unwrap_or_default();
        let from_rules = match signature.map(|signature| Generator::new(signature, &rules)) {
            // With the user's own generator, the rules only serve shrinking.
            Some(Err(_)) if self.generator.is_some() => None,
            other => other.transpose()?,
        };
        from_rules.iter().flat_map(|generator| &generator.warnings).for_each(terminal::warn);

        let toolbox = self.options.toolbox()?;
        let subject = self.options.subject(&location, settings, Instant::now());
        if !as_json {
            report::announce(&subject, self.against.as_deref(), seed);
        }
        let solution = match build_solution(
            &toolbox,
            (&location.solution, Role::Solution),
            &subject,
            &interrupted,
        ) {
            Ok(solution) => solution,
            Err(BuildError::Other(error)) => return Err(error),
            Err(BuildError::Compile(error)) => {
                report::print_compile_error(&subject, seed, &error, as_json);
                return Ok(Exit::Failure);
            }
        };
        let build = |role, path: &Option<PathBuf>| {
            path.as_ref()
                .map(|path| toolbox.build_helper(role, path, settings, &interrupted))
                .transpose()
        };
        let reference = build(Role::Reference, &self.against)?;
        let generator = build(Role::Generator, &self.generator)?;
        let referee = Referee::new(&toolbox, settings, &interrupted)?;
        let inputs = match (&generator, &from_rules) {
            (Some(program), _) => Inputs::Program(program, settings),
            (None, Some(generator)) => Inputs::Rules(generator),
            (None, None) => bail!(
                "a stdin/stdout problem needs --generator FILE: a program that gets a seed as its argument and prints an input"
            ),
        };

        let matchup = Matchup {
            referee: &referee,
            solution: &solution,
            reference: reference.as_ref(),
            checker_alone: self.checker_alone,
        };
        let time = self.seconds.or(self.rounds.is_none().then_some(DEFAULT_BUDGET));
        let hunt = Hunt {
            matchup,
            inputs,
            seed,
            rounds: self.rounds.map(NonZero::get),
            time,
            jobs: self.options.jobs(),
        };
        let mut progress = Progress::start();
        let mut findings =
            hunt.run(&interrupted, |findings| progress.update(|| report::progress(findings)))?;
        let patience = hunt.patience(&findings);
        let mut shrunk = Shrunk::default();
        if let (Some((_, failure)), Some(generator)) = (&mut findings.failure, &from_rules) {
            let with_margin =
                stress::limits_with_margin(solution.limits, failure.outcome.verdict()).map(
                    |limits| {
                        toolbox.build(
                            &Target {
                                path: &location.solution,
                                role: Role::Solution,
                                settings,
                                limits,
                                debug: solution.debug,
                            },
                            &interrupted,
                        )
                    },
                );
            // Without it, the failure is still shrunk and saved.
            let with_margin = with_margin.and_then(Result::ok);
            let matchup =
                Matchup { solution: with_margin.as_ref().unwrap_or(&solution), ..matchup };
            let watch = |steps| {
                progress.update(|| {
                    format!("Shrinking: {}; Ctrl-C keeps the best so far", counted(steps, "step"))
                })
            };
            shrunk = stress::shrink(failure, matchup, generator, patience, &interrupted, watch)?;
        }
        if findings.failure.is_none() {
            self.question_pass(&findings, &location.solution)?;
        }
        let notes = build_notes(&solution, findings.failure.is_some());
        Ok(self.conclude(
            &Problem::open(&location.cases)?,
            &subject,
            seed,
            &findings,
            shrunk,
            &notes,
        ))
    }

    /// Saves the failure, if there is one, and reports.
    fn conclude(
        &self,
        problem: &Problem,
        subject: &Subject,
        seed: u64,
        findings: &Findings,
        shrunk: Shrunk,
        notes: &[String],
    ) -> Exit {
        if let Some(CutShort::Failed(error)) = &shrunk.cut_short {
            terminal::warn(format!("shrinking ended early: {error:#}"));
        }
        let rules =
            self.random.extra_rules.iter().map(|rule| format!(" --where {}", shell_word(rule)));
        let note = Some(format!("found by judge stress --seed {seed}{}", joined(rules, "")));
        let mut case;
        let mut found = None;
        if let Some((_, Counterexample { input, expected, outcome })) = &findings.failure {
            case = Case {
                name: String::new(),
                input: input.clone(),
                expected: expected.clone(),
                note,
            };
            let saved = problem
                .save_numbered(&mut case, "stress")
                .inspect_err(|error| terminal::warn(format!("{error:#}")))
                .ok();
            found = Some(Found { case: &case, outcome, shrunk, saved });
        }
        let report =
            StressReport { subject, seed, findings, found, interrupted: interrupted(), notes };
        match self.format {
            StressFormat::Human => report.print(),
            StressFormat::Json => report.print_json(),
        }
        match findings.failure {
            _ if report.interrupted => Exit::Interrupted,
            Some(_) => Exit::Failure,
            None => Exit::Success,
        }
    }

    /// Refuses a pass that compared nothing, and warns of one that proves little.
    fn question_pass(&self, findings: &Findings, solution: &Path) -> Result<()> {
        if interrupted() {
            return Ok(());
        }
        if let Some(reference) = &self.against {
            if findings.passed == 0 {
                let narrower = match self.generator {
                    Some(_) => "have the generator print inputs that it can answer",
                    None => "keep to inputs that it can answer, with --where RULE",
                };
                let reason = findings.crash_reason.as_ref().or(findings.skip_reason.as_ref());
                bail!(
                    "no round could be compared: the reference {} gave no answer in {}: {}\n\
                     Fix the reference, or {narrower}.",
                    shown(reference),
                    counted(findings.rounds() as usize, "round"),
                    reason.map_or("it never ran", String::as_str)
                );
            }
            if reference.canonicalize().ok() == solution.canonicalize().ok() {
                terminal::warn(
                    "the solution was compared with itself; name both, as in `judge stress SOLUTION --against BRUTE`",
                );
            }
        }
        if self.generator.is_some() && !findings.varied && findings.rounds() >= ROUNDS_TO_VARY {
            terminal::warn(
                "the generator printed the same input every time; seed its random numbers with its argument",
            );
        }
        Ok(())
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|seconds| *seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a positive number of seconds, such as 30")
}
