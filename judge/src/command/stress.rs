//! `judge stress`: find a small input that breaks the solution, and save it.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::Exit;
use super::generate::RandomOptions;
use super::options::JudgeOptions;
use super::session::{build_solution, open_toolbox};
use crate::common::files::shown;
use crate::common::wording::{counted, joined};
use crate::generate::Generator;
use crate::language::{CompileError, Target};
use crate::problem::{Case, Limits, Problem, Settings};
use crate::process::{Stopped, interrupted, shell_word};
use crate::report::stress::{self as report, Found, StressReport};
use crate::report::{Format, Progress, Subject, terminal};
use crate::stress::{self, Counterexample, Findings, Hunt, Inputs, Matchup, Shrunk};
use crate::verdict::Referee;

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

/// A generator that has printed only one input in this many rounds is ignoring its seed.
const ROUNDS_TO_VARY: u64 = 10;

#[derive(Args)]
pub struct Stress {
    /// A solution that is trusted, such as a brute force. Without it, only crashes and limits count
    #[arg(short, long, value_name = "SOLUTION")]
    against: Option<PathBuf>,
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
        let signature = settings.signature.as_ref();
        let (seed, as_json) = (self.random.seed(), self.format == StressFormat::Json);
        if settings.interactor.is_some() && self.against.is_some() {
            bail!("the interactor judges an interactive problem; leave out --against");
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

        let toolbox = open_toolbox(self.options.verbose)?;
        let subject = self.options.subject(&location, settings, Instant::now());
        let source = toolbox.read_source(&location.solution, settings)?;
        if !as_json {
            report::announce(&subject, self.against.as_deref(), seed);
        }
        let solution = match build_solution(&toolbox, &source, &subject, &interrupted) {
            Ok(solution) => solution,
            Err(error) => {
                report::print_compile_error(
                    &subject,
                    seed,
                    &error.downcast::<CompileError>()?,
                    as_json,
                );
                return Ok(Exit::Failure);
            }
        };
        let build = |role, path: &Option<PathBuf>, role_of| {
            path.as_ref()
                .map(|path| toolbox.build_helper(role, path, role_of, settings, &interrupted))
                .transpose()
        };
        // A tight limit is meant for the solution, and a brute force may need memory.
        let roomy = Limits {
            time: settings.limits.time.max(Limits::default().time),
            memory_mb: settings.limits.memory_mb.max(1024),
        };
        let reference = build("reference", &self.against, (signature, roomy))?;
        let generator = build("generator", &self.generator, (None, Limits::HELPER))?;
        let referee = Referee::new(&toolbox, settings, &interrupted)?;
        let inputs = match (&generator, &from_rules) {
            (Some(program), _) => Inputs::Program(program, settings),
            (None, Some(generator)) => Inputs::Rules(generator),
            (None, None) => bail!(
                "a stdin/stdout problem needs --generator FILE: a program that gets a seed as its argument and prints an input"
            ),
        };

        let matchup =
            Matchup { referee: &referee, solution: &solution, reference: reference.as_ref() };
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
                            &Target { source: &source, signature, limits, debug: solution.debug },
                            settings,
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
            self.question_pass(&findings, &location.solution, settings)?;
        }
        Ok(self.conclude(&problem, &subject, seed, &findings, shrunk))
    }

    /// Saves the failure, if there is one, and reports.
    fn conclude(
        &self,
        problem: &Problem,
        subject: &Subject,
        seed: u64,
        findings: &Findings,
        shrunk: Shrunk,
    ) -> Exit {
        if let Some(error) = shrunk.cut_short.as_ref().filter(|error| !error.is::<Stopped>()) {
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
            let file = problem
                .save_numbered(&mut case, "stress")
                .inspect_err(|error| terminal::warn(format!("{error:#}")))
                .ok();
            found = Some(Found { case: &case, outcome, shrunk, file });
        }
        let report = StressReport { subject, seed, findings, found, interrupted: interrupted() };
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
    fn question_pass(
        &self,
        findings: &Findings,
        solution: &Path,
        settings: &Settings,
    ) -> Result<()> {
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
        if self.against.is_none() && settings.checker.is_some() && settings.interactor.is_none() {
            terminal::warn("the checker was not used, since it needs the answers of --against");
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
