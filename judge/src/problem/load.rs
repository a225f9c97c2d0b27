//! Reads every case of a problem, and reports all bad files together.

use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use rayon::prelude::*;

use super::listing::{CaseFile, Role, case_files};
use super::{Case, Expected, Input, Problem, Settings};
use crate::class::Value;
use crate::common::files::{SizeLimit, Text, shown};
use crate::common::json;
use crate::common::wording::{counted, joined};

#[derive(Default)]
pub struct Loaded {
    /// In natural order.
    pub cases: Vec<Case>,
    /// About files that look like cases but are not read.
    pub warnings: Vec<String>,
}

impl Problem {
    /// Fails if any file is bad, or if there is no case at all.
    pub fn load_cases(&self) -> Result<Loaded> {
        let (mut files, mut errors) = (Vec::new(), Vec::new());
        for listed in case_files(&self.folder) {
            listed.map(|file| files.push(file)).unwrap_or_else(|error| errors.push(error));
        }
        let namesakes = files.par_chunk_by(|a, b| a.name == b.name);
        let mut all = Loaded::default();
        for result in
            namesakes.map(|files| read_namesakes(files, &self.settings)).collect::<Vec<_>>()
        {
            match result {
                Ok(loaded) => {
                    all.cases.extend(loaded.cases);
                    all.warnings.extend(loaded.warnings);
                }
                Err(error) => errors.push(error),
            }
        }
        all.cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        let repeated = all.cases.windows(2).filter(|pair| pair[0].name == pair[1].name);
        errors.extend(
            repeated.map(|pair| {
                anyhow!("two cases are named {}; rename one of the files", pair[0].name)
            }),
        );
        if !errors.is_empty() {
            return Err(together(errors));
        }
        if all.cases.is_empty() {
            let ignored = joined(all.warnings.iter().map(|warning| format!("\n{warning}")), "");
            bail!(
                "no cases in {}; add one with `judge add`, or put a case file there{ignored}",
                shown(&self.folder)
            );
        }
        Ok(all)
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

/// Reads the files that share one name, such as `1.in` and `1.out`.
fn read_namesakes(files: &[CaseFile], settings: &Settings) -> Result<Loaded> {
    let answers: Vec<_> = files.iter().filter(|file| file.role == Role::Answer).collect();
    let has_input = files.iter().any(|file| file.role == Role::Input);
    let takes_text = settings.signature.is_none();
    let mut loaded = Loaded::default();
    for file in files {
        let mut ignore =
            |why| loaded.warnings.push(format!("{} is ignored: {why}", shown(&file.path)));
        match file.role {
            Role::Cases => loaded.cases.extend(read_json(file, settings)?),
            Role::Input if takes_text => loaded.cases.push(read_pair(file, &answers, settings)?),
            Role::Input => ignore("a problem with a signature takes JSON cases"),
            Role::Answer if takes_text && !has_input => ignore("there is no .in file of that name"),
            Role::Answer => {}
            Role::Misnamed => ignore("to judge it, take .txt off its name"),
        }
    }
    Ok(loaded)
}

fn read_json(file: &CaseFile, settings: &Settings) -> Result<Vec<Case>> {
    json::parse(&Text::read(&file.path, SizeLimit::CASE)?, |json| {
        if !json.is_array() {
            return Ok(vec![Case::from_json(json, file.name.clone(), settings)?]);
        }
        let items = json.array()?.into_iter().enumerate();
        items
            .map(|(index, item)| Case::from_json(item, format!("{}#{index}", file.name), settings))
            .collect()
    })
}

fn read_pair(input: &CaseFile, answers: &[&CaseFile], settings: &Settings) -> Result<Case> {
    let read = |file: &CaseFile| Text::read(&file.path, SizeLimit::CASE)?.intact();
    let expected = match answers {
        [] if settings.has_own_verdicts() => Expected::Unneeded,
        [] => bail!(
            "{} has no answer; add {} (or .ans), or remove it",
            shown(&input.path),
            shown(&input.path.with_extension("out"))
        ),
        [first, others @ ..] => {
            let answer = read(first)?;
            for other in others {
                if !read(other)?.split_ascii_whitespace().eq(answer.split_ascii_whitespace()) {
                    bail!(
                        "{} and {} disagree; keep the right one",
                        shown(&first.path),
                        shown(&other.path)
                    );
                }
            }
            Expected::Answer(Value::String(answer))
        }
    };
    Ok(Case { name: input.name.clone(), input: Input::text(read(input)?), expected, note: None })
}
