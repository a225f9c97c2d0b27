//! Finds the solution and the cases that the user means.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::listing::settings_file;
use crate::common::files::{folder_of, shown};
use crate::common::wording::joined;
use crate::config::Language;

pub struct Location {
    pub solution: PathBuf,
    pub cases: PathBuf,
}

/// `solution` may be a file, a problem's folder, or absent.
pub fn locate(solution: Option<&Path>, cases: Option<&Path>) -> Result<Location> {
    let named = match solution {
        Some(folder) if folder.is_dir() => Some(solution_in(&[folder])?),
        Some(file) if !file.exists() => bail!("{} does not exist; check the path", shown(file)),
        other => other.map(Path::to_owned),
    };
    let cases = match (locate_cases(cases, named.as_deref().map(folder_of)), &named) {
        (Err(_), Some(file)) if cases.is_none() => file.with_extension("cases"),
        (found, _) => found?,
    };
    let solution = match named {
        Some(file) => file,
        None => solution_in(&[folder_of(&std::path::absolute(&cases)?), &env::current_dir()?])?,
    };
    Ok(Location { solution, cases })
}

/// The `stated` folder, or else the nearest `cases/` at or above `start`, then the working folder.
pub fn locate_cases(stated: Option<&Path>, start: Option<&Path>) -> Result<PathBuf> {
    if let Some(folder) = stated {
        if !folder.is_dir() {
            bail!(
                "{} is not a folder; --cases takes the folder that holds the cases",
                shown(folder)
            );
        }
        let inner = folder.join("cases");
        let is_problem_folder = settings_file(folder).is_none() && settings_file(&inner).is_some();
        return Ok(if is_problem_folder { inner } else { folder.into() });
    }
    let starts =
        start.into_iter().chain([Path::new(".")]).filter_map(|folder| folder.canonicalize().ok());
    let nearest = |start: PathBuf| {
        start.ancestors().map(|folder| folder.join("cases")).find(|cases| cases.is_dir())
    };
    starts.filter_map(nearest).next().context(
        "no cases/ folder here or above; name one with --cases DIR, or start a problem with `judge new DIR`",
    )
}

/// The solution in the first of `folders` that has one.
fn solution_in(folders: &[&Path]) -> Result<PathBuf> {
    for folder in folders {
        match solutions_in(folder).as_slice() {
            [] => {}
            [only] => return Ok(only.clone()),
            several => bail!(
                "several solutions: {}; name the one to judge",
                joined(several.iter().map(|path| shown(path)), ", ")
            ),
        }
    }
    let folder = std::path::absolute(folders[0])?;
    bail!(
        "no solution.cpp, .rs, .java or .py in {}; name the file, as in `judge main.cpp`",
        folder.display()
    )
}

pub fn solutions_in(folder: &Path) -> Vec<PathBuf> {
    let solution_crate =
        if folder.ends_with("solution") { folder.into() } else { folder.join("solution") };
    let library = solution_crate.join("src/lib.rs");
    if library.is_file() {
        return vec![library];
    }
    let is_solution = |path: &PathBuf| {
        let named_so = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("solution"));
        named_so && Language::of_file(path).is_some()
    };
    let mut found: Vec<_> = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_solution)
        .collect();
    found.sort();
    found
}
