//! `judge import`: a statement or Companion's JSON becomes a problem folder.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::options::solution_word;
use super::scaffold::StubOptions;
use crate::common::files::{SizeLimit, Text, create_all};
use crate::import::{self, Imported};
use crate::problem::{Problem, solutions_in};
use crate::report::{print_import, terminal};

#[derive(Args)]
pub struct Import {
    /// A TopCoder statement, as text or HTML, or Competitive Companion's JSON; - reads stdin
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

/// Adds whatever `folder` lacks, and says what was done.
pub fn write_problem(imported: &Imported, folder: &Path, stub: &StubOptions) -> Result<()> {
    imported.check_folder(folder)?;
    let mut kept = solutions_in(folder);
    let mut files = imported.files(folder);
    files.extend(stub.stub(folder, &imported.settings.interface)?);
    kept.extend(create_all(&files)?);
    print_import(imported, folder, &kept, &solution_word(folder));
    if Problem::open(&folder.join("cases"))
        .is_ok_and(|saved| saved.settings.limits != imported.settings.limits)
    {
        terminal::warn(
            "the problem.json that was there has other limits than these; correct it if that is not meant",
        );
    }
    Ok(())
}
