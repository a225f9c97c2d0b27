//! `judge import`: a statement or Companion's JSON becomes a problem folder.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::options::solution_word;
use super::scaffold::StubOptions;
use crate::common::files::{SizeLimit, Text, create_all, has_extension, replace};
use crate::import::{self, Imported};
use crate::problem::{Problem, solutions_in};
use crate::report::ImportSummary;

#[derive(Args)]
pub struct Import {
    /// A statement as a saved page, Markdown or text, or Competitive Companion's JSON; - reads
    /// stdin
    file: PathBuf,
    /// The problem's folder [default: named after the class or the title]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    #[command(flatten)]
    stub: StubOptions,
}

impl Import {
    pub fn execute(&self) -> Result<Exit> {
        let imported = import::read(&Text::read_argument(&self.file, SizeLimit::STATEMENT)?)?;
        let folder = self.into.clone().unwrap_or_else(|| imported.folder_in(Path::new(".")));
        write_problem(&imported, &folder, &self.stub)?;
        Ok(Exit::Success)
    }
}

/// Adds whatever `folder` lacks, says what was done, and returns that for a browser to show.
pub fn write_problem(imported: &Imported, folder: &Path, stub: &StubOptions) -> Result<String> {
    imported.check_folder(folder)?;
    let completion = imported.completion(folder)?;
    let mut kept = solutions_in(folder);
    let mut files = imported.files(folder);
    let new_stub = stub.stub(folder, &imported.settings.interface)?.map(|(path, text)| {
        match &imported.java_class {
            Some(class) if has_extension(&path, "java") => {
                (path, text.replacen("class Main ", &format!("class {class} "), 1))
            }
            _ => (path, text),
        }
    });
    files.extend(new_stub);
    kept.extend(create_all(&files)?);
    if let Some(completion) = &completion {
        replace(&completion.file, &completion.text)?;
    }
    let saved = Problem::open(&folder.join("cases"))?.settings;
    let summary = ImportSummary {
        imported,
        saved: &saved,
        folder,
        kept: &kept,
        completion: completion.as_ref(),
    };
    Ok(summary.print(&solution_word(folder)))
}
