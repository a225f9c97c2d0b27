//! What problem packages and other tools' files say about a problem.

pub mod cph;
mod kattis;
mod polygon;

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

use super::listing::settings_file;
use super::{CompareMode, Comparison, ComparisonChanges, Limits, Settings};
use crate::common::files::{SizeLimit, Text};

/// What a package holds beside its tests, by the start of its path.
const NO_TESTS: [&str; 22] = [
    "answer_validators",
    "attachments",
    "data/invalid_",
    "data/valid_output",
    "data/bad/",
    "files/",
    "generators",
    "graders",
    "include/",
    "input_format_validators",
    "input_validators",
    "input_visualizer",
    "output_validator",
    "output_visualizer",
    "problem_statement",
    "scripts/",
    "solution",
    "statement",
    "static_validator",
    "stresses/",
    "submissions",
    "visualizers",
];

pub fn is_package(folder: &Path) -> bool {
    [kattis::MANIFEST, polygon::MANIFEST].iter().any(|it| folder.join(it).is_file())
}

/// The package among whose own solutions this one lies.
pub fn package_above(solution: &Path) -> Option<PathBuf> {
    solution.canonicalize().ok()?.ancestors().take(4).find(|it| is_package(it)).map(Into::into)
}

pub fn may_hold_tests(path: &Path) -> bool {
    let path = format!("{}/", path.display());
    !NO_TESTS.iter().any(|start| path.starts_with(start)) && !path.contains(".files/")
}

/// The defaults, if `folder` holds nothing of the kind.
pub fn settings(folder: &Path) -> Result<Settings> {
    let folder = &std::path::absolute(folder)?;
    // With a checker of its own, `problem.json` describes a package that is not understood.
    let or_own =
        |error| if settings_file(folder).is_some() { Ok(Settings::default()) } else { Err(error) };
    if folder.join(kattis::MANIFEST).is_file() {
        kattis::settings(folder).or_else(or_own)
    } else if folder.join(polygon::MANIFEST).is_file() {
        polygon::settings(folder).or_else(or_own)
    } else {
        Ok(of_atcoder_tools(folder).unwrap_or_default())
    }
}

fn of_atcoder_tools(folder: &Path) -> Option<Settings> {
    let text = Text::read(&folder.join("metadata.json"), SizeLimit::SETTINGS).ok()?;
    let metadata: Value = serde_json::from_str(&text.content).ok()?;
    metadata.get("sample_in_pattern")?;
    let time = metadata["timeout_ms"].as_f64().and_then(|it| Limits::checked_time(it).ok());
    let tolerance =
        metadata["judge"]["diff"].as_f64().and_then(|it| Comparison::checked_tolerance(it).ok());
    let changes = ComparisonChanges {
        tolerance,
        numbers: tolerance.map(|_| CompareMode::Float),
        ..Default::default()
    };
    Some(Settings::default().with_limits(time, None).with_comparison(changes))
}
