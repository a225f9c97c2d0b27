//! What `stress` and `shrink` share: building the programs, shrinking a failure, saving and
//! reporting it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::Exit;
use super::options::JudgeOptions;
use super::rules::RuleOptions;
use super::session::{build_notes, build_solution};
use crate::common::files::shown;
use crate::common::wording::counted;
use crate::generate::Generator;
use crate::language::{BuildError, Role, Toolbox};
use crate::problem::{Case, Location, Problem, Settings};
use crate::process::interrupted;
use crate::report::stress::{self as report, Found, StressReport};
use crate::report::{Format, Progress, Subject, terminal};
use crate::stress::{self, Counterexample, CutShort, Findings, Matchup, Shrunk};
use crate::verdict::Referee;

#[derive(Args)]
pub struct MatchupOptions {
    /// A solution that is trusted, such as a brute force. Without it, only crashes and limits count
    #[arg(short, long, value_name = "SOLUTION")]
    pub against: Option<PathBuf>,
    /// Let the checker decide without a reference, on an empty answer
    #[arg(long, conflicts_with = "against")]
    pub checker_alone: bool,
    #[command(flatten)]
    pub rules: RuleOptions,
    /// The form of the report
    #[arg(long, value_enum, default_value = "human")]
    format: StressFormat,
    #[command(flatten)]
    pub options: JudgeOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum StressFormat {
    Human,
    Json,
}

/// The programs, ready to run, and what their report needs.
pub struct Contenders<'a> {
    pub matchup: Matchup<'a>,
    pub toolbox: &'a Toolbox,
    flags: &'a MatchupOptions,
    location: &'a Location,
    subject: &'a Subject<'a>,
    seed: u64,
}

/// Where a failure came from.
pub enum Provenance<'a> {
    /// A hunt with these flags beside its seed.
    Hunt(String),
    Case(&'a str),
}

impl MatchupOptions {
    pub fn format(&self) -> Format {
        if self.format == StressFormat::Json { Format::Json } else { Format::Human }
    }

    pub fn open(&self, location: &Location) -> Result<Problem> {
        let problem = self.options.overriding(self.rules.open(&location.cases)?)?;
        let Settings { checkers, interactor, .. } = &problem.settings;
        let checker = checkers.first();
        if interactor.is_some() && self.against.is_some() {
            bail!("the interactor judges an interactive problem; leave out --against");
        } else if self.checker_alone && checker.is_none() {
            bail!("--checker-alone needs a checker; name one with --checker FILE");
        } else if self.against.is_some() && problem.settings.lacks_checker() {
            bail!(
                "other answers than the reference's may be right here, so a difference would \
                 prove nothing.\n\
  Name a checker with --checker FILE, or as \"checker\" in {}; \
  or leave out --against to hunt only for crashes.",
                shown(&problem.settings.file)
            );
        } else if self.against.is_none()
            && !self.checker_alone
            && checker.is_some()
            && interactor.is_none()
        {
            terminal::warn("the checker is not used, since it needs the answers of --against");
        }
        Ok(problem)
    }

    /// Builds the programs and hands them to `play`. `heading` is the first and the last words of
    /// the report's first line.
    pub fn with_contenders(
        &self,
        location: &Location,
        settings: &Settings,
        seed: u64,
        heading: (&str, &str),
        play: impl FnOnce(Contenders) -> Result<Exit>,
    ) -> Result<Exit> {
        let (toolbox, as_json) = (
            Toolbox { keeps_jvm: true, ..self.options.toolbox()? },
            self.format == StressFormat::Json,
        );
        let subject = self.options.subject(location, settings, Instant::now());
        if !as_json {
            report::announce(&subject, self.against.as_deref(), heading.0, heading.1);
        }
        let solution = match build_solution(
            &toolbox,
            &subject.target(&location.solution, Role::Solution),
            subject.verbose,
            &interrupted,
        ) {
            Ok(solution) => solution,
            Err(BuildError::Other(error)) => return Err(error),
            Err(BuildError::Compile(error)) => {
                report::print_compile_error(&subject, seed, &error, as_json);
                return Ok(Exit::Failure);
            }
        };
        let against = self.against.as_deref().map(|path| location.find(path));
        let reference = against
            .as_ref()
            .map(|path| toolbox.build_helper(Role::Reference, path, settings, &interrupted))
            .transpose()?;
        let matchup = Matchup {
            referee: &Referee::new(&toolbox, settings, &interrupted)?,
            solution: &solution,
            reference: reference.as_ref(),
            checker_alone: self.checker_alone,
            patience: stress::longest_wait(settings.limits),
        };
        play(Contenders {
            matchup,
            toolbox: &toolbox,
            flags: self,
            location,
            subject: &subject,
            seed,
        })
    }
}

impl Contenders<'_> {
    /// Shrinks and saves the failure, if there is one, and reports.
    pub fn conclude(
        &self,
        mut findings: Findings,
        generator: Option<&Generator>,
        provenance: Provenance,
        shrink_budget: Duration,
    ) -> Result<Exit> {
        let (mut shrunk, mut progress) = (Shrunk::default(), Progress::start());
        if let (Some((_, failure)), Some(generator)) = (&mut findings.failure, generator) {
            let watch = |steps| {
                progress.update(|| {
                    format!("Shrinking: {}; Ctrl-C keeps the best so far", counted(steps, "step"))
                })
            };
            let effort = (self.flags.options.jobs(), shrink_budget);
            shrunk = stress::reduce(
                failure,
                (self.matchup, self.toolbox),
                generator,
                effort,
                &interrupted,
                watch,
            )?;
        }
        if let Some(CutShort::Failed(error)) = &shrunk.cut_short {
            terminal::warn(format!("shrinking ended early: {error:#}"));
        }
        let (note, origin) = match provenance {
            Provenance::Hunt(flags) => {
                (format!("found by judge stress --seed {}{flags}", self.seed), None)
            }
            Provenance::Case(name) => (format!("shrunk from {name}"), Some(name)),
        };
        let mut case;
        let mut found = None;
        if let Some((_, Counterexample { input, expected, outcome })) = &findings.failure {
            case = Case {
                name: String::new(),
                input: input.clone(),
                expected: expected.clone(),
                note: Some(note),
            };
            // The case must open without this run's checker.
            let saved = self
                .flags
                .rules
                .open(&self.location.cases)
                .and_then(|it| it.save_numbered(&mut case, "stress"));
            if let Err(error) = &saved {
                terminal::warn(format!("{error:#}"));
                case.name.clear();
            }
            let saved = saved.ok();
            found = Some(Found { case: &case, outcome, shrunk, saved });
        }
        self.matchup.referee.warning().into_iter().for_each(terminal::warn);
        let notes = &build_notes(self.matchup.solution, found.is_some());
        let (subject, seed, interrupted) = (self.subject, self.seed, interrupted());
        let report = StressReport {
            subject,
            seed,
            findings: &findings,
            found,
            interrupted,
            notes,
            generator,
            origin,
            shrink_budget,
        };
        match self.flags.format {
            StressFormat::Human => report.print(),
            StressFormat::Json => report.print_json(),
        }
        Ok(match findings.failure {
            _ if interrupted => Exit::Interrupted,
            Some(_) => Exit::Failure,
            None => Exit::Success,
        })
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|seconds| *seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a positive number of seconds, such as 30")
}
