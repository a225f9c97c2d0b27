//! `judge run`: judge a solution, once or on every change.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Error, Result, anyhow, bail};
use clap::Args;

use super::options::JudgeOptions;
use super::session::{LookAgain, Session};
use super::{Exit, exit_after, is_cancelled, similar_command};
use crate::language::Role;
use crate::process::Stopped;
use crate::report::{self, Event, Format};
use crate::run::watch::Watched;

#[derive(Args)]
pub struct Run {
    /// Judge only the cases whose name contains TEXT, or the one whose name it is
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Judge again whenever the solution or the cases change
    #[arg(short, long)]
    watch: bool,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    options: JudgeOptions,
}

impl Run {
    pub fn execute(&self) -> Result<Exit> {
        let location =
            self.options.locate().map_err(|error| self.misspelt_command().unwrap_or(error))?;
        let toolbox = self.options.toolbox()?;
        let mut session = Session {
            toolbox: &toolbox,
            options: &self.options,
            location: &location,
            filter: self.filter.as_deref(),
            fail_fast: self.fail_fast,
            looks_again: if self.watch {
                LookAgain::AtAnyFailure
            } else {
                LookAgain::AtACrashWithNoLine
            },
            failing: HashSet::new(),
            role: Role::Solution,
            source: None,
        };
        let stop = is_cancelled;
        if !self.watch {
            return session.judge(&stop);
        }

        let sources = [location.solution.clone()].into();
        let mut watched = Watched { cases: &location.cases, sources, cache: &toolbox.cache };
        while !stop() {
            watched.sources.extend(source_files(&session));
            report::send(Event::WatchRunStarted);
            watched.until_changed(&stop, |stale| {
                match session.judge(stale) {
                    Err(_) if stale() => return,
                    Err(error) => _ = exit_after(&error),
                    Ok(Exit::Interrupted) => return,
                    Ok(_) => {}
                }
                report::send(Event::Finished);
                report::send(Event::WaitingForChanges);
            });
        }
        bail!(Stopped)
    }

    /// The error for a solution that is not there, if its name is much like a command's.
    fn misspelt_command(&self) -> Option<Error> {
        let typed = self.options.program.solution.as_ref()?;
        if typed.exists() || typed.extension().is_some() {
            return None;
        }
        let command = similar_command(&typed.to_string_lossy())?;
        Some(anyhow!(
            "`{}` is no file or folder; did you mean `judge {command}`, with the flags after it?",
            typed.display()
        ))
    }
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
