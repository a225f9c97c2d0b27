//! Which folder a problem belongs in, and what that folder still lacks.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Imported;
use crate::common::files::{SizeLimit, Text, shown};
use crate::common::json;
use crate::problem::{Case, Input, Problem, Settings, settings_file, tokens, with_entries};

/// Records where a problem from Companion came from, so that a second click finds its folder.
const SOURCE_FILE: &str = ".source";

/// These make sense only together, so a folder with a layout of its own gets none of them.
const INPUT_KEYS: [&str; 3] = ["layout", "constraints", "unchecked"];

/// A `problem.json` with the keys that it lacked.
pub struct Completion {
    pub file: PathBuf,
    pub text: String,
    pub added: Vec<&'static str>,
}

impl Imported {
    /// The problem's own folder in `parent`: the one that it has, or else a new one.
    pub fn folder_in(&self, parent: &Path) -> PathBuf {
        let name = &self.folder_name;
        if !self.settings.interface.is_stdio() {
            return parent.join(name);
        }
        let with_contest = (!self.contest.is_empty()).then(|| format!("{name}-{}", self.contest));
        let names = [name.clone()]
            .into_iter()
            .chain(with_contest)
            .chain((2..).map(|number| format!("{name}-{number}")));
        let mut folders = names.map(|name| parent.join(name));
        // An earlier namesake may have been deleted, so a free name does not end the search at
        // once.
        let namesakes: Vec<_> = folders.clone().take(100).collect();
        let mut others: Vec<_> =
            parent.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
        others.sort();
        let has_same_page = |folder: &PathBuf| {
            stored(folder).is_some_and(|it| self.has_page_of(&it.settings) == Some(true))
                && self.is_in(folder) == Some(true)
        };
        let own = namesakes
            .into_iter()
            .find(|it| self.is_in(it) == Some(true))
            .or(others.into_iter().find(has_same_page));
        own.or_else(|| folders.find(|folder| folder.symlink_metadata().is_err()))
            .unwrap_or_default()
    }

    /// Fails if `folder` holds another problem, whose cases must not be mixed with these.
    pub fn check_folder(&self, folder: &Path) -> Result<()> {
        if settings_file(&folder.join("cases")).is_some() {
            Problem::open(&folder.join("cases"))?;
        }
        if self.is_in(folder) == Some(false) {
            bail!(
                "{} holds another problem, and nothing was changed; name a new folder with --into",
                shown(folder)
            );
        }
        Ok(())
    }

    /// Whether `folder` holds this problem. `None` if nothing there tells.
    fn is_in(&self, folder: &Path) -> Option<bool> {
        if let Some((theirs, ours)) =
            fs::read_to_string(folder.join(SOURCE_FILE)).ok().zip(self.source.as_ref())
        {
            return Some(theirs == *ours);
        }
        let problem = stored(folder)?;
        let signatures = [&problem.settings, &self.settings].map(|it| it.interface.signature());
        if signatures != [None, None] {
            return Some(signatures[0] == signatures[1]);
        }
        let shares_a_case = self.new_cases(folder).len() < self.cases.len();
        let title = |settings: &Settings| {
            Some(super::naming::title(settings.name.as_ref()?).to_lowercase())
        };
        let by_name = title(&problem.settings).zip(title(&self.settings)).map(|(a, b)| a == b);
        let has_examples = folder.join("cases/examples").exists() && !self.cases.is_empty();
        self.has_page_of(&problem.settings)
            .or(shares_a_case.then_some(true))
            .or(by_name)
            .or(has_examples.then_some(false))
    }

    fn has_page_of(&self, other: &Settings) -> Option<bool> {
        // One page has several addresses: mirrors, languages, and the contest or the problem set.
        let key = |settings: &Settings| {
            let path = regex!(r"^\w+://[^/]*|[?#].*").replace_all(settings.url.as_ref()?, "");
            let parts =
                path.split('/').filter(|it| !["", "contest", "problemset", "problem"].contains(it));
            Some(parts.collect::<Vec<_>>().join("/").to_lowercase()).filter(|it| !it.is_empty())
        };
        key(&self.settings).zip(key(other)).map(|(a, b)| a == b)
    }

    /// Those whose input `folder` does not have yet, under names that are free there.
    fn new_cases(&self, folder: &Path) -> Vec<Case> {
        let Some(problem) = stored(folder).filter(|it| it.settings.interface.is_stdio()) else {
            return self.cases.clone();
        };
        let are_alike = |a: &Input, b: &Input| {
            matches!((a, b), (Input::Text(a), Input::Text(b))
            if tokens(a.as_bytes()).eq(tokens(b.as_bytes())))
        };
        let stored = problem.survey_good_files(|old| {
            self.cases.iter().map(|it| are_alike(&it.input, &old.input)).collect::<Vec<_>>()
        });
        let new = self
            .cases
            .iter()
            .enumerate()
            .filter(|(at, _)| !stored.cases.iter().any(|it| it.1[*at]));
        let free =
            (0..10_000).filter_map(|number| problem.free_name(&format!("examples/{number}")).ok());
        new.zip(free).map(|((_, case), name)| Case { name, ..case.clone() }).collect()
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
        match settings_file(&cases) {
            Some(_) if self.settings.interface.is_stdio() => {}
            file => files.push((
                file.unwrap_or(cases.join("problem.json")),
                Settings::file_of(&self.entries()),
            )),
        }
        files.extend(self.new_cases(folder).iter().map(case_file));
        files
    }

    /// What the source states. A key that is left out can still be added by another import.
    pub fn entries(&self) -> Vec<(&'static str, String)> {
        let is_unstated = |key: &str| match key {
            "tolerance" => {
                self.settings.interface.is_stdio()
                    && self.settings.comparison.tolerance
                        == Settings::default().comparison.tolerance
            }
            "time_limit_ms" | "memory_limit_mb" => self.has_usual_limits,
            _ => false,
        };
        self.settings.entries().into_iter().filter(|(key, _)| !is_unstated(key)).collect()
    }

    /// `None` if `folder` has no settings yet, or lacks nothing. Its comments and order are kept.
    pub fn completion(&self, folder: &Path) -> Result<Option<Completion>> {
        let file =
            settings_file(&folder.join("cases")).filter(|_| self.settings.interface.is_stdio());
        let Some(file) = file else { return Ok(None) };
        let stored = Text::read(&file, SizeLimit::SETTINGS)?;
        let mut missing = self.entries();
        json::parse(&stored, |json| {
            let has_layout = json.entry("layout").is_some();
            missing.retain(|(key, _)| {
                json.entry(key).is_none() && !(has_layout && INPUT_KEYS.contains(key))
            });
            Ok(())
        })?;
        let text = with_entries(stored, &missing)?;
        Ok((!missing.is_empty()).then(|| Completion {
            file,
            text,
            added: missing.iter().map(|it| it.0).collect(),
        }))
    }
}

fn stored(folder: &Path) -> Option<Problem> {
    let cases = folder.join("cases");
    settings_file(&cases).and_then(|_| Problem::open(&cases).ok())
}
