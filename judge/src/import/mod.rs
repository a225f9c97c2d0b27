//! From a statement, or from Competitive Companion's JSON, to a problem.

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:literal) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("the pattern is valid")
        });
        &*COMPILED
    }};
}

pub mod companion;
mod constraints;
mod listener;
mod literal;
pub mod notation;
mod statement;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

pub use listener::Listener;

use crate::common::files::{Text, shown};
use crate::problem::{Case, Problem, Settings, settings_file};

/// Records where a problem from Companion came from, so that a second click finds its folder.
const SOURCE_FILE: &str = ".source";

#[derive(Default)]
pub struct Imported {
    pub settings: Settings,
    pub cases: Vec<Case>,
    /// What may have been misread.
    pub warnings: Vec<String>,
    /// What the user must still do before verdicts can be trusted.
    pub needs: Vec<String>,
    statement: Option<String>,
    folder_name: String,
    /// Tells apart folders of one name.
    contest: String,
    source: Option<String>,
}

pub fn read(text: &Text) -> Result<Imported> {
    if text.content.trim_start().starts_with('{') {
        companion::read(text)
    } else {
        statement::read(text)
    }
}

impl Imported {
    /// The problem's own folder in `parent`: the one that it has, or else a new one.
    pub fn folder_in(&self, parent: &Path) -> PathBuf {
        let name = &self.folder_name;
        if self.source.is_none() {
            return parent.join(name);
        }
        let with_contest = (!self.contest.is_empty()).then(|| format!("{name}-{}", self.contest));
        let names = [name.clone()]
            .into_iter()
            .chain(with_contest)
            .chain((2..).map(|number| format!("{name}-{number}")));
        let mut folders = names.map(|name| parent.join(name));
        // An earlier namesake may have been deleted, so a free name does not end the search at once.
        let own = folders.clone().take(100).find(|folder| source_of(folder) == self.source);
        own.or_else(|| folders.find(|folder| folder.symlink_metadata().is_err()))
            .unwrap_or_default()
    }

    /// Fails if `folder` holds another problem, whose cases must not be mixed with these.
    pub fn check_folder(&self, folder: &Path) -> Result<()> {
        let cases = folder.join("cases");
        let is_other = match source_of(folder) {
            None if settings_file(&cases).is_none() => false,
            None => {
                Problem::open(&cases)?.settings.interface.signature()
                    != self.settings.interface.signature()
            }
            source => source != self.source,
        };
        if is_other {
            bail!(
                "{} holds another problem, and nothing was changed; name a new folder with --into",
                shown(folder)
            );
        }
        Ok(())
    }

    /// Every file of the problem but the solution, with its content.
    pub fn files(&self, folder: &Path) -> Vec<(PathBuf, String)> {
        let cases = folder.join("cases");
        let case_file =
            |case: &Case| (cases.join(format!("{}.json", case.name)), case.to_json(&self.settings));
        let texts = [(SOURCE_FILE, &self.source), ("statement.txt", &self.statement)];
        let mut files: Vec<_> = texts
            .into_iter()
            .filter_map(|(name, text)| Some((folder.join(name), text.clone()?)))
            .collect();
        files.push((
            settings_file(&cases).unwrap_or(cases.join("problem.json")),
            self.settings.to_json(),
        ));
        files.extend(self.cases.iter().map(case_file));
        files
    }
}

fn source_of(folder: &Path) -> Option<String> {
    fs::read_to_string(folder.join(SOURCE_FILE)).ok()
}
