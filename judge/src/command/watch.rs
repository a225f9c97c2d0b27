//! `--watch`: judge one problem on every change, or in a contest the one that was saved last.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::contest::{Problems, announce, in_turn};
use super::run::Run;
use super::scaffold::is_stub;
use super::session::Session;
use super::{Exit, exit_after, is_cancelled};
use crate::language::Toolbox;
use crate::problem::contest::{files_of, is_an_attempt};
use crate::problem::named_solution;
use crate::process::{Stop, Stopped};
use crate::report::{self, Detail, Event};
use crate::run::watch::Watched;

/// The problem that a contest's watch has turned to.
struct Followed {
    problem: PathBuf,
    /// The problem again, or the one of its sources that was saved.
    solution: PathBuf,
    failing: HashSet<String>,
}

pub fn problem(mut session: Session) -> Result<Exit> {
    let (location, toolbox) = (session.location, session.toolbox);
    let listed = || location.cases.files();
    let sources = [location.solution.clone()].into();
    let mut watched = Watched { listed: &listed, sources, cache: &toolbox.cache };
    while !is_cancelled() {
        watched.sources.extend(source_files(&session));
        watched.until_changed(&is_cancelled, |stale| one_run(stale, || session.judge(stale)));
    }
    bail!(Stopped)
}

pub fn contest(run: &Run, toolbox: &Toolbox, problems: &Problems) -> Result<Exit> {
    let listed = || problems.find().problems.iter().flat_map(|it| own_files(it)).collect();
    let mut watched = Watched { listed: &listed, sources: [].into(), cache: &toolbox.cache };
    let mut followed: Option<Followed> = None;
    while !is_cancelled() {
        watched.sources.extend(followed.iter().flat_map(|it| it.source_files(run, toolbox)));
        let changed = watched.until_changed(&is_cancelled, |stale| {
            one_run(stale, || match &mut followed {
                Some(followed) => followed.judge(run, toolbox, problems, stale),
                None => problems.judge_each(run, toolbox, stale),
            })
        });
        followed = Followed::after(&changed, followed, problems);
    }
    bail!(Stopped)
}

/// Once the files are `stale`, the run has no end of its own, since the next one follows.
fn one_run(stale: Stop, judge: impl FnOnce() -> Result<Exit>) {
    report::send(Event::WatchRunStarted);
    match judge() {
        Err(_) if stale() => return,
        Ok(Exit::Interrupted) => return,
        Err(error) => _ = exit_after(&error),
        Ok(_) => {}
    }
    report::send(Event::Finished);
    report::send(Event::WaitingForChanges);
}

impl Followed {
    /// What to follow once these files have `changed`, the latest first. `None` shows all problems.
    fn after(changed: &[PathBuf], before: Option<Self>, problems: &Problems) -> Option<Self> {
        let problems = problems.find().problems;
        let owner_of = |file: &PathBuf| problems.iter().find(|it| own_files(it).contains(file));
        let Some((file, problem)) = changed.iter().find_map(|it| Some((it, owner_of(it)?))) else {
            // Such as a header that the solution includes.
            return before.filter(|it| problems.contains(&it.problem));
        };
        let mut next = before.filter(|it| it.problem == *problem).unwrap_or_else(|| Self {
            problem: problem.clone(),
            solution: problem.clone(),
            failing: HashSet::new(),
        });
        if is_an_attempt(file, problem) {
            next.solution = file.clone();
        }
        // A problem that has just been imported has nothing to show.
        let is_untouched = named_solution(&next.solution, &is_stub).is_ok_and(|it| is_stub(&it));
        (!is_untouched).then_some(next)
    }

    fn judge(
        &mut self,
        run: &Run,
        toolbox: &Toolbox,
        problems: &Problems,
        stop: Stop,
    ) -> Result<Exit> {
        announce(&problems.find().problems, Detail::Full);
        in_turn(&self.problem, stop, || {
            let options = run.options.naming(&self.solution);
            let location = options.locate()?;
            let failing = std::mem::take(&mut self.failing);
            let mut session = Session { failing, ..run.session(toolbox, &options, &location) };
            let exit = session.judge(stop);
            self.failing = session.failing;
            exit
        })
    }

    fn source_files(&self, run: &Run, toolbox: &Toolbox) -> Vec<PathBuf> {
        let options = run.options.naming(&self.solution);
        let Ok(location) = options.locate() else { return Vec::new() };
        source_files(&run.session(toolbox, &options, &location))
    }
}

fn own_files(problem: &Path) -> Vec<PathBuf> {
    // Telling stubs apart would mean reading every source at each poll.
    files_of(problem, named_solution(problem, &|_| false).ok().as_deref())
}

/// The files of the solution and its helpers, as far as they can be read.
fn source_files(session: &Session) -> Vec<PathBuf> {
    let settings =
        session.options.open(session.location).map(|problem| problem.settings).unwrap_or_default();
    let programs =
        [Some(&session.location.solution), settings.grader.as_ref(), settings.interactor.as_ref()];
    let files = |path: &PathBuf| {
        session
            .toolbox
            .read_source(path, &settings)
            .map_or(vec![path.clone()], |source| source.files)
    };
    let helpers = settings.helpers.iter().map(|it| &it.file);
    programs
        .into_iter()
        .flatten()
        .chain(&settings.checkers)
        .chain(helpers)
        .flat_map(files)
        .collect()
}
