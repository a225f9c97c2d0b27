//! Finds, reads and saves a problem's `problem.json` and cases.

mod case;
mod interface;
mod listing;
mod load;
mod locate;
mod save;
mod settings;
mod stored;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use case::{Answer, Case, Expected, Input, tokens};
pub use interface::Interface;
pub use listing::settings_file;
pub use load::which_names;
pub use locate::{Location, locate, locate_cases, solutions_in};
pub use save::Saved;
pub use settings::{CompareMode, Comparison, Limits, NamedFiles, Settings};
pub use stored::StoredCase;

use crate::common::files::{SizeLimit, Text};
use crate::common::json;
use crate::layout::Layout;

pub struct Problem {
    /// The cases folder.
    pub folder: PathBuf,
    pub settings: Settings,
    /// Whether an input file without an answer is an error.
    pub needs_answers: bool,
}

impl Problem {
    pub fn open(folder: &Path) -> Result<Self> {
        Self::open_with(folder, None)
    }

    /// With `layout` in place of the problem's own.
    pub fn open_with(folder: &Path, layout: Option<Layout>) -> Result<Self> {
        let settings = match settings_file(folder) {
            Some(file) => read_settings(&file, folder, layout)
                .map_err(|error| load::with_syntax_errors(error, folder))?,
            None => Settings { interface: Interface::Stdio(layout), ..Settings::default() },
        };
        Ok(Self { folder: folder.into(), settings, needs_answers: true })
    }
}

fn read_settings(file: &Path, folder: &Path, layout: Option<Layout>) -> Result<Settings> {
    let folder = std::path::absolute(folder)?;
    json::parse(&Text::read(file, SizeLimit::SETTINGS)?, |json| {
        Settings::from_json(json, &folder, layout)
    })
}

/// Every file in `folder` that a run reads.
pub fn files_of(folder: &Path) -> Vec<PathBuf> {
    let cases = listing::case_files(folder).into_iter().flatten().map(|file| file.path);
    settings_file(folder).into_iter().chain(cases).collect()
}
