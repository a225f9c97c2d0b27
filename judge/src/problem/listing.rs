//! Which files in a cases folder count, and as what.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use walkdir::WalkDir;

use crate::common::files::{has_extension, not_a_file, shown};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Cases,
    Input,
    Answer,
    /// A name like `a.json.txt`, which an editor made of `a.json`.
    Misnamed,
}

pub struct CaseFile {
    pub path: PathBuf,
    /// The path under the cases folder, without the extension.
    pub name: String,
    pub role: Role,
}

/// The `problem.json` in `folder`, however it is capitalised.
pub fn settings_file(folder: &Path) -> Option<PathBuf> {
    let usual = folder.join("problem.json");
    if usual.symlink_metadata().is_ok() {
        return Some(usual);
    }
    let mut entries = folder.read_dir().ok()?.flatten();
    entries
        .find(|entry| entry.file_name().eq_ignore_ascii_case("problem.json"))
        .map(|entry| entry.path())
}

/// The files that hold cases, in natural order, after any that could not be looked at.
pub fn case_files(folder: &Path) -> Vec<Result<CaseFile>> {
    let settings = settings_file(folder);
    if !folder.exists() {
        return Vec::new();
    }
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
        match entry {
            Ok(entry)
                if entry.file_type().is_file() && Some(entry.path()) != settings.as_deref() =>
            {
                files.extend(classify(entry.path(), folder));
            }
            Ok(entry) if !entry.file_type().is_dir() && !entry.file_type().is_file() => {
                failures.extend(classify(entry.path(), folder).map(|file| not_a_file(&file.path)));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                let may_hold_cases =
                    path.is_dir() || path.extension().is_none() || classify(path, folder).is_some();
                // A link back to a parent holds nothing that is not listed already.
                if let Some(cause) = error.io_error().filter(|_| may_hold_cases && !is_hidden(path))
                {
                    failures
                        .push(anyhow!("cannot read {}: {cause}; fix or remove it", shown(path)));
                }
            }
        }
    }
    files.sort_by(|a, b| {
        alphanumeric_sort::compare_str(&a.name, &b.name).then_with(|| a.path.cmp(&b.path))
    });
    failures.into_iter().map(Err).chain(files.into_iter().map(Ok)).collect()
}

pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || name == "__MACOSX"
}

fn classify(path: &Path, folder: &Path) -> Option<CaseFile> {
    let stem = path.strip_prefix(folder).ok()?.with_extension("");
    let is = |extension| has_extension(path, extension);
    let role = match () {
        () if is("json") => Role::Cases,
        () if is("in") => Role::Input,
        () if is("out") || is("ans") => Role::Answer,
        () if is("txt") && (has_extension(&stem, "json") || has_extension(&stem, "in")) => {
            Role::Misnamed
        }
        () => return None,
    };
    Some(CaseFile { path: path.into(), name: stem.to_string_lossy().into(), role })
}
