//! One round of judging, which `run`, `--watch` and `paste` all do.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::Exit;
use super::options::JudgeOptions;
use crate::cache::Cache;
use crate::common::wording::{closest, joined};
use crate::config::Config;
use crate::language::{CompileError, Program, Target, Toolbox, short_stack};
use crate::problem::{Case, Location, Problem};
use crate::process::{self, Stop, Stopped, interrupted};
use crate::report::terminal::{self, Sink};
use crate::report::{self, Format, Progress, Subject, Tally};
use crate::run::{Batch, Event, judge_all};
use crate::source::Source;
use crate::verdict::{Referee, Verdict};

/// A rule over all pairs of a long array must not hold up a run; `judge validate` has no such bound.
const INSTANCES_CHECKED: u64 = 1_000_000;

/// From here on there are processes and files to clean up, so Ctrl-C is handled.
pub fn open_toolbox(verbose: bool) -> Result<Toolbox> {
    process::catch_interrupts()?;
    Ok(Toolbox {
        config: Config::load()?,
        cache: Cache::open()?,
        supervisor: std::env::current_exe()?,
        listener: Box::new(move |notice| report::show_notice(notice, verbose)),
    })
}

pub fn build_solution(
    toolbox: &Toolbox,
    source: &Source,
    subject: &Subject,
    stop: Stop,
) -> Result<Program> {
    let Subject { settings, limits, debug, .. } = *subject;
    if let Some(place) = source.damaged_literal() {
        terminal::warn(format!(
            "{place}: this text is not UTF-8, so its value has changed; save the file as UTF-8"
        ));
    }
    if let Some(megabytes) = short_stack(source.language, limits) {
        terminal::warn(format!(
            "the system limits the stack to {megabytes} MB, below the memory limit, so deep recursion may fail here \
             and pass in the contest; raise the hard limit (`ulimit -Hs`)"
        ));
    }
    toolbox.build(
        &Target { source, signature: settings.signature.as_ref(), limits, debug },
        settings,
        stop,
    )
}

pub struct Session<'a> {
    pub toolbox: &'a Toolbox,
    pub options: &'a JudgeOptions,
    pub location: &'a Location,
    pub filter: Option<&'a str>,
    pub fail_fast: bool,
    pub format: Format,
    pub sink: Sink,
    /// The cases that failed when they were last judged. They go first.
    pub failing: HashSet<String>,
}

impl Session<'_> {
    /// Judges the solution as it is on disk.
    pub fn judge_file(&mut self, stop: Stop) -> Result<Exit> {
        let problem = self.options.open(self.location)?;
        let source = self.toolbox.read_source(&self.location.solution, &problem.settings)?;
        self.judge(&problem, &source, stop)
    }

    /// Fails with [`Stopped`] if `stop` fires for another reason than Ctrl-C.
    pub fn judge(&mut self, problem: &Problem, source: &Source, stop: Stop) -> Result<Exit> {
        let settings = &problem.settings;
        let subject = self.options.subject(self.location, settings, Instant::now());
        let cases = self.selected_cases(problem)?;
        let mut tally = Tally::new(&cases);
        let mut reporter = self.format.reporter(&subject, self.sink, cases.len());

        let mut judge = || {
            let program = build_solution(self.toolbox, source, &subject, stop)?;
            let referee = Referee::new(self.toolbox, settings, stop)?;
            let mut order: Vec<_> = (0..cases.len()).collect();
            order.sort_by_key(|&index| !self.failing.contains(&cases[index].name));
            let batch = Batch {
                referee: &referee,
                program: &program,
                cases: &cases,
                order,
                jobs: self.options.jobs(),
                fail_fast: self.fail_fast,
            };
            let mut progress = Progress::start();
            judge_all(&batch, stop, |event| match event {
                Event::Judged(index, outcome) => {
                    tally.record(settings, index, outcome);
                    reporter.judged(&tally, index, outcome);
                }
                Event::Tick => progress.update_from(&tally),
            })
        };
        match judge().map_err(anyhow::Error::downcast::<CompileError>) {
            Err(Ok(error)) => {
                reporter.compile_error(&error, &tally);
                return Ok(Exit::Failure);
            }
            Err(Err(error)) if !error.is::<Stopped>() => return Err(error),
            _ => {}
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
        Ok(match tally.verdict() {
            _ if cut_short => Exit::Interrupted,
            Some(Verdict::Accepted) => Exit::Success,
            _ => Exit::Failure,
        })
    }

    fn selected_cases(&self, problem: &Problem) -> Result<Vec<Case>> {
        let loaded = problem.load_cases()?;
        loaded.warnings.iter().for_each(terminal::warn);
        let mut cases = loaded.cases;
        if let Some(filter) = self.filter {
            let names = || cases.iter().map(|case| case.name.as_str());
            if !names().any(|name| name.contains(filter)) {
                let advice = match closest(filter, names()) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => format!("the names are like {}", joined(names().take(3), ", ")),
                };
                bail!("--filter `{filter}` selects no case; {advice}");
            }
            let is_whole_name = names().any(|name| name == filter);
            cases.retain(|case| {
                if is_whole_name { case.name == filter } else { case.name.contains(filter) }
            });
        }
        let breaches: Vec<_> = cases
            .par_iter()
            .map(|case| case.input.breaches(&problem.settings, INSTANCES_CHECKED))
            .collect();
        report::warn_of_invalid(&cases, &breaches);
        Ok(cases)
    }
}
