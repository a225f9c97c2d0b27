//! What `stress` and `shrink` share: building the programs, shrinking a failure, saving and
//! reporting it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::helpers::mention_unused;
use crate::helpers::HelperFailure;
use anyhow::{Error, Result, bail};
use clap::{Args, ValueEnum};

use super::Exit;
use super::options::JudgeOptions;
use super::rules::RuleOptions;
use super::session::{build_notes, build_solution};
use crate::common::files::shown;
use crate::common::wording::counted;
use crate::generate::Generator;
use crate::language::{BuildError, Role, Toolbox};
use crate::problem::{Case, Location, Problem, Saved, Settings};
use crate::process::interrupted;
use crate::report::stress::{self as report, Found, StressReport};
use crate::report::{Format, Progress, Subject, terminal};
use crate::stress::{self, Attempt, CutShort, Findings, Matchup, Reference, Shrunk};
use crate::verdict::Referee;

/// It may well be no failure, so it must not hold up the report.
const BUDGET_FOR_A_DIFFERENCE: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct MatchupOptions {
    /// A solution that is trusted, such as a brute force [default: `brute` in the helpers file]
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
        let settings = &problem.settings;
        mention_unused(location, settings);
        if settings.interactor().is_some() && self.against.is_some() {
            bail!("the interactor judges an interactive problem; leave out --against");
        }
        if self.checker_alone && settings.checker().is_none() {
            bail!(
                "--checker-alone needs a checker; write one with `judge helpers`, or name one \
                 with --checker FILE"
            );
        }
        let has_answers =
            self.reference_name(settings).is_some() || settings.interactor().is_some();
        if !settings.checkers.is_empty() && !has_answers && !self.checker_alone {
            terminal::warn(
                "the checker is not used, since it needs the answers of --against, or of `brute` \
                 from `judge helpers`",
            );
        }
        Ok(problem)
    }

    /// What gives the expected answers, as a message names it.
    pub fn reference_name(&self, settings: &Settings) -> Option<String> {
        if let Some(path) = &self.against {
            return Some(shown(path));
        }
        let helpers =
            settings.helpers.as_ref().filter(|_| settings.has_brute() && !self.checker_alone)?;
        Some(format!("`brute` in {}", shown(&helpers.file)))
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
            report::announce(&subject, self.reference_name(settings), heading.0, heading.1);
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
        let referee = &Referee::new(&toolbox, settings, &interrupted)?;
        let reference = match (&reference, &referee.functions) {
            (Some(program), _) => Some(Reference::Program(program)),
            (None, Some(functions)) if self.reference_name(settings).is_some() => {
                Some(Reference::Function(functions))
            }
            (None, _) => None,
        };
        let matchup = Matchup {
            referee,
            solution: &solution,
            reference,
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
    /// Saves the input on which a checker or an interactor has failed, and says so in the error.
    pub fn keeping_its_input(&self, mut error: Error) -> Error {
        let Some(failure) = error.downcast_mut::<HelperFailure>() else { return error };
        let Some((input, expected)) = failure.case.take().map(|it| *it) else { return error };
        let note = Some(format!("a helper failed on this in judge stress --seed {}", self.seed));
        let mut case = Case { note, ..Case::new(String::new(), input, expected) };
        if self.save(&mut case).is_some() {
            failure.show("saved as", &case.name);
        }
        error
    }

    /// Names and saves `case`. If that fails, it warns, and leaves the case without a name.
    fn save(&self, case: &mut Case) -> Option<Saved> {
        // The case must open without this run's checker.
        let problem = self.flags.rules.open(&self.location.cases);
        let saved = problem.and_then(|it| it.save_numbered(case, "stress"));
        if let Err(error) = &saved {
            terminal::warn(format!("{error:#}"));
            case.name.clear();
        }
        saved.ok()
    }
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
        if let (None, Some((_, difference)), Some(generator)) =
            (&findings.failure, &mut findings.difference, generator)
        {
            let effort = (self.flags.options.jobs(), BUDGET_FOR_A_DIFFERENCE);
            stress::reduce(
                difference,
                (self.matchup, self.toolbox),
                generator,
                effort,
                &interrupted,
                |_| {},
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
        if let Some((_, Attempt { input, expected, outcome })) = &findings.failure {
            case = Case {
                note: Some(note),
                ..Case::new(String::new(), input.clone(), expected.clone())
            };
            let saved = self.save(&mut case);
            found = Some(Found { case: &case, outcome, shrunk, saved });
        }
        self.matchup.referee.take_warnings().into_iter().for_each(terminal::warn);
        let notes = &build_notes(self.matchup.solution, found.is_some());
        let (subject, seed, interrupted) = (self.subject, self.seed, interrupted());
        let report = StressReport {
            subject,
            seed,
            findings: &findings,
            doubts: stress::doubts(&findings, self.matchup),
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
