//! Reads every case of a problem once, and reports all bad files together.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail};
use rayon::prelude::*;

use super::listing::{CaseFile, Role, case_files};
use super::stored::{Home, Spool, StoredCase, read_text, wait_if_huge};
use super::{Case, Problem, Settings};
use crate::common::files::{SizeLimit, Text, shown};
use crate::common::json;
use crate::common::wording::{closest, counted, joined};

pub struct Survey<T> {
    /// In natural order, each with what was found out about it.
    pub cases: Vec<(StoredCase, T)>,
    /// About files that look like cases but are not read.
    pub warnings: Vec<String>,
    pub(super) errors: Vec<Error>,
}

impl Problem {
    /// Shows each case to `inspect`, and keeps none in memory. Fails if any file is bad, or if
    /// there is no case at all.
    pub fn survey<T: Send>(&self, inspect: impl Fn(&Case) -> T + Sync) -> Result<Survey<T>> {
        let survey = self.survey_good_files(inspect);
        if !survey.errors.is_empty() {
            return Err(together(survey.errors));
        }
        if survey.cases.is_empty() {
            let ignored = joined(survey.warnings.iter().map(|warning| format!("\n{warning}")), "");
            bail!(
                "no cases in {}; add one with `judge add`, or put a case file there{ignored}",
                shown(&self.folder)
            );
        }
        Ok(survey)
    }

    /// The case of that name or file, or else the only one whose name contains `typed`.
    pub fn case_named(&self, typed: &str) -> Result<Case> {
        let cases = self.survey(|_| ())?.cases;
        let file = Path::new(typed).canonicalize().ok();
        let exact = cases.iter().find(|(case, ())| {
            case.name == typed
                || file.is_some() && case.file().and_then(|it| it.canonicalize().ok()) == file
        });
        let partial: Vec<_> = cases.iter().filter(|(case, ())| case.name.contains(typed)).collect();
        if let Some((case, ())) = exact.or(partial.first().copied().filter(|_| partial.len() == 1))
        {
            return case.load(&self.settings);
        }
        let names = cases.iter().map(|(case, ())| case.name.as_str());
        bail!("no case is named `{typed}`; {}", which_names(typed, names))
    }

    pub fn survey_good_files<T: Send>(&self, inspect: impl Fn(&Case) -> T + Sync) -> Survey<T> {
        let (mut files, mut errors) = (Vec::new(), Vec::new());
        for listed in case_files(&self.folder) {
            listed.map(|file| files.push(file)).unwrap_or_else(|error| errors.push(error));
        }
        let reader = Reader {
            settings: &self.settings,
            needs_answers: self.needs_answers,
            spool: Arc::default(),
            inspect,
        };
        let namesakes = files.par_chunk_by(|a, b| a.name == b.name);
        let mut all = Survey { cases: Vec::new(), warnings: Vec::new(), errors };
        for result in namesakes.map(|files| reader.namesakes(files)).collect::<Vec<_>>() {
            match result {
                Ok(some) => {
                    all.cases.extend(some.cases);
                    all.warnings.extend(some.warnings);
                }
                Err(error) => all.errors.push(error),
            }
        }
        all.cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0.name, &b.0.name));
        let repeated = all.cases.windows(2).filter(|pair| pair[0].0.name == pair[1].0.name);
        all.errors.extend(repeated.map(|pair| {
            anyhow!("two cases are named {}; rename one of the files", pair[0].0.name)
        }));
        all
    }
}

/// What to type instead of `typed`, which picks none of the cases' `names`.
pub fn which_names<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    match closest(typed, names.clone()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the names are like {}", joined(names.take(3), ", ")),
    }
}

/// Without good settings the cases have no types, but their syntax can still be checked.
pub(super) fn with_syntax_errors(settings_error: Error, folder: &Path) -> Error {
    let files = case_files(folder).into_iter().flatten().filter(|file| file.role == Role::Cases);
    let check = |file: CaseFile| json::parse(&Text::read(&file.path, SizeLimit::CASE)?, |_| Ok(()));
    together(
        [settings_error].into_iter().chain(files.filter_map(|file| check(file).err())).collect(),
    )
}

fn together(mut errors: Vec<Error>) -> Error {
    if errors.len() == 1 {
        return errors.remove(0);
    }
    let listed = joined(errors.iter().map(|error| format!("{error:#}")), "\n\n");
    anyhow!("{} to fix, so nothing was judged\n\n{listed}", counted(errors.len(), "file"))
}

struct Reader<'a, F> {
    settings: &'a Settings,
    needs_answers: bool,
    spool: Arc<Spool>,
    inspect: F,
}

impl<T, F: Fn(&Case) -> T> Reader<'_, F> {
    /// Reads the files that share one name, such as `1.in` and `1.out`.
    fn namesakes(&self, files: &[CaseFile]) -> Result<Survey<T>> {
        let answers: Vec<_> = files.iter().filter(|file| file.role == Role::Answer).collect();
        let has_input = files.iter().any(|file| file.role == Role::Input);
        let takes_text = self.settings.interface.is_stdio();
        let (mut cases, mut warnings) = (Vec::new(), Vec::new());
        for file in files {
            let mut ignore =
                |why| warnings.push(format!("{} is ignored: {why}", shown(&file.path)));
            match file.role {
                Role::Cases => cases.extend(self.json(file)?),
                Role::Input if takes_text => cases.push(self.pair(file, &answers)?),
                Role::Input => ignore("a problem with a signature takes JSON cases"),
                Role::Answer if takes_text && !has_input => {
                    ignore("there is no .in file of that name")
                }
                Role::Answer => {}
                Role::Misnamed => ignore("to judge it, take .txt off its name"),
            }
        }
        Ok(Survey { cases, warnings, errors: Vec::new() })
    }

    fn json(&self, file: &CaseFile) -> Result<Vec<(StoredCase, T)>> {
        let _turn = wait_if_huge(&file.path);
        let cases = json::parse(&Text::read(&file.path, SizeLimit::CASE)?, |json| {
            let read = |json, name: String, home| {
                let found = (self.inspect)(&Case::from_json(json, name.clone(), self.settings)?);
                Ok((name, home, found))
            };
            if !json.is_array() {
                return Ok(vec![read(json, file.name.clone(), Ok(Home::Json(file.path.clone())))?]);
            }
            let items = json.array()?.into_iter().enumerate();
            items
                .map(|(index, item)| {
                    read(item, format!("{}#{index}", file.name), self.spool.add(item.raw()))
                })
                .collect()
        })?;
        cases
            .into_iter()
            .map(|(name, home, found)| Ok((StoredCase { name, home: home? }, found)))
            .collect()
    }

    fn pair(&self, input: &CaseFile, answers: &[&CaseFile]) -> Result<(StoredCase, T)> {
        if answers.is_empty() && !self.settings.has_own_verdicts() && self.needs_answers {
            bail!(
                "{} has no answer; add {} (or .ans), or remove it",
                shown(&input.path),
                shown(&input.path.with_extension("out"))
            );
        }
        for pair in answers.windows(2) {
            let [first, second] = [&pair[0].path, &pair[1].path];
            if !read_text(first)?
                .split_ascii_whitespace()
                .eq(read_text(second)?.split_ascii_whitespace())
            {
                bail!("{} and {} disagree; keep the right one", shown(first), shown(second));
            }
        }
        let answer = answers.first().map(|file| file.path.clone());
        let stored = StoredCase {
            name: input.name.clone(),
            home: Home::Text { input: input.path.clone(), answer },
        };
        let found = (self.inspect)(&stored.load(self.settings)?);
        Ok((stored, found))
    }
}
