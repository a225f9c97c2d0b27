//! Kattis problem packages, in the legacy format and its successors.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail};
use walkdir::WalkDir;
use yaml_rust2::{Yaml, YamlLoader};

use crate::common::files::{SizeLimit, Text, folder_of, has_extension, shown};
use crate::config::Language;
use crate::problem::listing::entries;
use crate::problem::{CompareMode, Comparison, Group, Limits, Margins, Protocol, Settings};

pub const MANIFEST: &str = "problem.yaml";
const USUAL_MEMORY_MB: u64 = 2048;

pub fn settings(folder: &Path) -> Result<Settings> {
    let file = folder.join(MANIFEST);
    described(&read(&file)?, folder).with_context(|| format!("cannot use {}", shown(&file)))
}

fn described(problem: &Yaml, folder: &Path) -> Result<Settings> {
    let traits = [words(&problem["type"]), words(&problem["validation"])].concat();
    let is = |word: &str| traits.iter().any(|it| it == word);
    if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|it| is(it)) {
        bail!("this judge cannot run a {kind} problem; use the contest's own tool");
    }
    let is_legacy =
        problem["problem_format_version"].as_str().is_none_or(|it| it.starts_with("legacy"));
    let has_validator =
        is("custom") || is("interactive") || !is_legacy && validator_home(folder).is_some();
    let validator = has_validator.then(|| validator(folder)).transpose()?;
    let groups = groups(folder, &words(&problem["validator_flags"]), has_validator)?;

    let seconds = number(&problem["limits"]["time_limit"]).or_else(|| time_limit_beside(folder));
    let time =
        seconds.map(|it| Limits::checked_time(it * 1000.0)).transpose().map_err(Error::msg)?;
    let memory_mb = number(&problem["limits"]["memory"])
        .map(Limits::checked_memory)
        .transpose()
        .map_err(Error::msg)?;
    let name = &problem["name"];
    let settings = Settings {
        name: name.as_str().or(name["en"].as_str()).map(Into::into),
        lacks_time_limit: true,
        comparison: groups[0].comparison,
        groups,
        checker: validator.clone().filter(|_| !is("interactive")),
        interactor: validator.filter(|_| is("interactive")),
        // A checker that the user names for a package without one is most likely testlib's.
        protocol: if has_validator { Protocol::Kattis } else { Protocol::Testlib },
        ..Settings::default()
    };
    Ok(settings.with_limits(time, memory_mb.or(Some(USUAL_MEMORY_MB))))
}

/// The whole package, then each folder or test that has flags of its own, outermost first.
fn groups(folder: &Path, common: &[String], has_validator: bool) -> Result<Vec<Group>> {
    let group = |path: &Path, own: Vec<String>| {
        let arguments = [common, &own].concat();
        let comparison =
            if has_validator { Comparison::default() } else { default_validator(&arguments)? };
        anyhow::Ok(Group { path: path.strip_prefix(folder)?.into(), comparison, arguments })
    };
    let mut groups = vec![group(folder, Vec::new())?];
    let data = folder.join("data");
    let files = WalkDir::new(&data)
        .follow_links(true)
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path);
    for file in files.filter(|it| has_extension(it, "yaml")) {
        let settings = read(&file)?;
        let keys = ["output_validator_flags", "output_validator_args"];
        let Some(flags) = keys.iter().map(|&key| &settings[key]).find(|it| !it.is_badvalue())
        else {
            continue;
        };
        let is_for_all = file.ends_with("testdata.yaml") || file.ends_with("test_group.yaml");
        let path = if is_for_all { folder_of(&file).into() } else { file.with_extension("") };
        groups.push(group(&path, words(flags)).with_context(|| format!("fix {}", shown(&file)))?);
    }
    groups.sort_by_key(|it| it.path.components().count());
    // Cases that the judge adds are checked like the secret ones.
    let secret = groups.iter().rfind(|it| Path::new("data/secret").starts_with(&it.path)).cloned();
    groups.insert(1, Group { path: "data".into(), ..groups[0].clone() });
    groups[0] = Group { path: PathBuf::new(), ..secret.unwrap_or(groups[0].clone()) };
    Ok(groups)
}

/// How the format's own validator compares, given these flags.
fn default_validator(flags: &[String]) -> Result<Comparison> {
    let mut comparison =
        Comparison { ignore_case: true, numbers: CompareMode::Exact, ..Comparison::default() };
    let (mut margins, mut flags) = (Margins::default(), flags.iter());
    while let Some(flag) = flags.next() {
        let mut margin = || {
            comparison.numbers = CompareMode::Float;
            let value = flags.next().and_then(|it| it.parse::<f64>().ok());
            value.with_context(|| format!("put a number after {flag}"))
        };
        match flag.as_str() {
            "float_absolute_tolerance" => margins.absolute = margin()?,
            "float_relative_tolerance" => margins.relative = margin()?,
            "float_tolerance" => {
                margins = margin().map(|it| Margins { absolute: it, relative: it })?
            }
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => comparison.exact_spaces = true,
            _ => bail!(
                "the default validator has no flag `{flag}`; remove it, or add the package's own validator"
            ),
        }
    }
    Ok(Comparison { margins: Some(margins), ..comparison })
}

fn validator_home(folder: &Path) -> Option<PathBuf> {
    ["output_validator", "output_validators"]
        .map(|it| folder.join(it))
        .into_iter()
        .find(|it| it.is_dir())
}

/// The source file that the output validator starts in.
fn validator(folder: &Path) -> Result<PathBuf> {
    let home = validator_home(folder).context(
        "it asks for an output validator, and has no output_validators/; add that folder",
    )?;
    let below =
        entries(&home).into_iter().flat_map(|it| if it.is_dir() { entries(&it) } else { vec![it] });
    let mut sources: Vec<_> = below.filter(|it| Language::of_file(it).is_some()).collect();
    if sources.len() > 1 {
        let starts =
            |text: Text| ["main(", "main (", "__main__"].iter().any(|it| text.content.contains(it));
        let is_main =
            |path: &PathBuf| path.file_stem().is_some_and(|it| it == "main" || it == "__main__");
        let has_main = sources.iter().any(is_main);
        sources.retain(|it| {
            if has_main { is_main(it) } else { Text::read(it, SizeLimit::SOURCE).is_ok_and(starts) }
        });
    }
    match <[_; 1]>::try_from(sources) {
        Ok([source]) => Ok(source),
        Err(_) => bail!(
            "cannot tell which file in {} is the validator; name it as \"checker\" or \"interactor\" in a problem.json \
             beside problem.yaml, with \"checker_protocol\": \"kattis\"",
            shown(&home)
        ),
    }
}

/// The legacy format has no time limit, so contest systems keep theirs in a file.
fn time_limit_beside(folder: &Path) -> Option<f64> {
    let text = |name| Text::read(&folder.join(name), SizeLimit::SETTINGS).ok().map(|it| it.content);
    let from_domjudge = || {
        let settings = text("domjudge-problem.ini")?;
        let value = settings.lines().find_map(|line| line.trim().strip_prefix("timelimit"))?;
        value.trim_matches([' ', '=', '"', '\'']).parse().ok()
    };
    text(".timelimit").and_then(|it| it.trim().parse().ok()).or_else(from_domjudge)
}

fn read(file: &Path) -> Result<Yaml> {
    let documents = YamlLoader::load_from_str(&Text::read(file, SizeLimit::SETTINGS)?.content);
    let documents = documents.map_err(|error| anyhow!("{}: {error}; fix the YAML", shown(file)))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

fn number(value: &Yaml) -> Option<f64> {
    words(value).first()?.parse().ok()
}

/// A list, or the words of a string.
fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items
            .iter()
            .flat_map(|it| it.as_str().map_or_else(|| words(it), |it| vec![it.into()]))
            .collect(),
        Yaml::String(text) | Yaml::Real(text) => text.split_whitespace().map(Into::into).collect(),
        Yaml::Integer(number) => vec![number.to_string()],
        _ => Vec::new(),
    }
}
