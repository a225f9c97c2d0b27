//! One round of judging, which `run`, `--watch` and `paste` all do.

use std::collections::HashSet;

use std::time::Instant;

use anyhow::{Result, bail};

use super::Exit;
use super::helpers::mention_unused;
use super::options::JudgeOptions;
use super::second_look::SecondLook;
use crate::cache::Cache;
use crate::config::Config;
use crate::language::{BuildError, Program, Role, Target, Toolbox};
use crate::problem::{Location, Problem, StoredCase, which_names};
use crate::process::{self, Stop, Stopped, interrupted, unless_stopped};
use crate::report::terminal::{self, Sink};
use crate::report::{self, Format, Progress, Record, Subject, Tally};
use crate::rules::Rule;
use crate::run::{Batch, Event, judge_all};
use crate::source::Source;
use crate::verdict::{Referee, Unverified, Verdict};

/// A rule over all pairs of a long array must not hold up a run; `judge validate` has no such
/// bound.
const INSTANCES_CHECKED: u64 = 1_000_000;

/// From here on there are processes and files to clean up, so Ctrl-C is handled.
pub fn open_toolbox(verbose: bool) -> Result<Toolbox> {
    process::catch_interrupts()?;
    Ok(Toolbox {
        config: Config::load()?,
        cache: Cache::open()?,
        supervisor: std::env::current_exe()?,
        listener: Box::new(move |notice| report::show_notice(notice, verbose)),
        cut: true,
        local: false,
        keeps_jvm: false,
        ready: None,
    })
}

/// Builds the program that is judged, and passes on what was warned of.
pub fn build_solution(
    toolbox: &Toolbox,
    target: &Target,
    verbose: bool,
    stop: Stop,
) -> Result<Program, BuildError> {
    let built = toolbox.build(target, stop);
    if let Some(place) = source_of(&built).and_then(Source::damaged_literal) {
        terminal::warn(format!(
            "{place}: this text is not UTF-8, so its value has changed; save the file as UTF-8"
        ));
    }
    let program = built?;
    program.stack_shortfall().into_iter().for_each(terminal::warn);
    report::print_warnings(&program.warnings, verbose);
    Ok(program)
}

/// What a report should say about the way in which `program` was built.
pub fn build_notes(program: &Program, failed: bool) -> Vec<String> {
    program.note.iter().cloned().chain(program.source.cut_note().filter(|_| failed)).collect()
}

fn source_of(built: &Result<Program, BuildError>) -> Option<&Source> {
    match built {
        Ok(program) => Some(&program.source),
        Err(BuildError::Compile(error)) => Some(&error.source),
        Err(BuildError::Other(_)) => None,
    }
}

pub struct Session<'a> {
    pub toolbox: &'a Toolbox,
    pub options: &'a JudgeOptions,
    pub location: &'a Location,
    pub filter: Option<&'a str>,
    pub fail_fast: bool,
    pub is_watching: bool,
    pub format: Format,
    pub sink: Sink,
    /// The cases that failed when they were last judged. They go first.
    pub failing: HashSet<String>,
    pub role: Role,
    /// The text that was last built.
    pub source: Option<Source>,
}

impl Session<'_> {
    /// Judges the solution as it is on disk. Fails if `stop` fires for another reason than Ctrl-C.
    pub fn judge(&mut self, stop: Stop) -> Result<Exit> {
        let problem = self.options.open(self.location)?;
        let settings = &problem.settings;
        let subject = self.options.subject(self.location, settings, Instant::now());
        // A source that cannot be read is named before the cases are.
        if self.toolbox.ready.is_none() {
            self.toolbox.read_source(&self.location.solution, settings)?;
        }
        mention_unused(self.location, settings);
        let cases = self.selected_cases(&problem)?;
        let mut tally = Tally::new(&cases);
        let mut reporter = self.format.reporter(&subject, self.sink, cases.len());

        let built = build_solution(
            self.toolbox,
            &subject.target(&self.location.solution, self.role),
            subject.verbose,
            stop,
        );
        self.source = source_of(&built).cloned();
        let program = match built {
            Ok(program) => Ok(program),
            Err(BuildError::Other(error)) => Err(error),
            Err(BuildError::Compile(error)) => {
                reporter.compile_error(&error, &tally);
                return Ok(Exit::Failure);
            }
        };
        let judged = program.and_then(|program| {
            tally.is_on_a_jvm = program.limits_its_own_heap();
            let referee = Referee::new(self.toolbox, settings, stop)?;
            let mut order: Vec<_> = (0..cases.len()).collect();
            order.sort_by_key(|&index| !self.failing.contains(&cases[index].name));
            let (jobs, fail_fast) = (self.options.jobs(), self.fail_fast);
            let batch = Batch {
                referee: &referee,
                program: &program,
                cases: &cases,
                order,
                jobs,
                fail_fast,
            };
            let mut progress = Progress::start();
            let digest = |case: &_, outcome: &_| Record::new(&subject, case, outcome);
            judge_all(&batch, stop, digest, |event| match event {
                Event::Judged(index, record) => {
                    reporter.judged(index, &cases[index].name, &record);
                    tally.add(index, record);
                }
                Event::Tick => progress.update_from(&tally),
            })?;
            if tally.verdict() == Some(Verdict::Accepted) {
                let alone: Vec<_> = tally.results().map(|(_, record)| record.usage).collect();
                let failed = referee.judge_in_one_process(&program, &cases, &alone, stop)?;
                if let Some((index, case, outcome)) = failed {
                    let record = Record::new(&subject, &case, &outcome);
                    reporter.judged(index, &case.name, &record);
                    tally.add(index, record);
                }
            }
            referee.take_warnings().into_iter().for_each(terminal::warn);
            let mut notes = build_notes(&program, tally.failed > 0);
            if settings.package.lacks_time_limit
                && tally.results().any(|it| it.1.verdict == Verdict::TimeLimit)
            {
                notes.push(
                    "the package states no time limit; give the contest's with --time-limit".into(),
                );
            }
            Ok(notes)
        });
        tally.notes = unless_stopped(judged, stop)?.unwrap_or_default();
        if tally.results().any(|(_, record)| record.unverified == Some(Unverified::NoChecker)) {
            terminal::warn(
                "the interactor wrote an output that is not the case's answer, which only a \
                 checker can judge; name one as \"checker\" in problem.json, or with --checker",
            );
        }

        for (case, record) in tally.results() {
            if record.verdict == Verdict::Accepted {
                self.failing.remove(&case.name);
            } else {
                self.failing.insert(case.name.clone());
            }
        }
        let cut_short = tally.skipped() > 0 && stop();
        if cut_short && !interrupted() {
            return if tally.failed > 0 && terminal::stdout_error().is_some() {
                Ok(Exit::Failure)
            } else {
                bail!(Stopped)
            };
        }
        reporter.finish(&tally, cut_short);
        if self.format == Format::Human && self.role == Role::Solution && !cut_short {
            self.look_again(&subject, &tally, stop);
        }
        Ok(match tally.verdict() {
            _ if cut_short => Exit::Interrupted,
            Some(Verdict::Accepted) => Exit::Success,
            _ => Exit::Failure,
        })
    }

    /// At the first crash that has no line, or while watching at the first failure.
    fn look_again(&self, subject: &Subject, tally: &Tally, stop: Stop) {
        let is_worth_it = |record: &Record| match record.verdict {
            Verdict::Accepted => false,
            Verdict::RuntimeError if !record.has_a_line => true,
            _ => self.is_watching,
        };
        let Some((stored, record)) = tally.results().find(|it| is_worth_it(it.1)) else { return };
        let Ok(case) = stored.load(subject.settings) else { return };
        let look = SecondLook { options: self.options, location: self.location, subject };
        look.take(&case, record.verdict, &record.debug_output, stop);
    }

    fn selected_cases(&self, problem: &Problem) -> Result<Vec<StoredCase>> {
        let filter = self.filter.unwrap_or_default();
        let survey = problem.survey(|case| {
            if case.is_conversation {
                return None;
            }
            if !case.name.contains(filter) {
                return Some(Vec::new());
            }
            Some(case.input.breaches(&problem.settings, INSTANCES_CHECKED))
        })?;
        let survey = survey.without_conversations();
        if survey.cases.is_empty() {
            bail!(
                "the only cases are samples of the conversation, which are not judged. \
                 `judge stress` makes hidden inputs for the interactor, and \
                 `judge add --input TEXT` adds one"
            );
        }
        survey.warnings.iter().for_each(terminal::warn);
        problem.settings.constraints.iter().filter_map(Rule::warning).for_each(terminal::warn);
        let names = || survey.cases.iter().map(|(case, _)| case.name.as_str());
        if !names().any(|name| name.contains(filter)) {
            bail!("--filter `{filter}` selects no case; {}", which_names(filter, names()));
        }
        let is_whole_name = names().any(|name| name == filter);
        let selected = survey.cases.into_iter().filter(|(case, _)| {
            if is_whole_name { case.name == filter } else { case.name.contains(filter) }
        });
        let (cases, breaches): (Vec<_>, Vec<_>) = selected.unzip();
        report::warn_of_invalid(&cases, &breaches);
        Ok(cases)
    }
}
