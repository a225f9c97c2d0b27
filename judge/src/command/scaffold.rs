//! The files of a new problem folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::common::files::{SizeLimit, Text};
use crate::config::{Config, Language};
use crate::language;
use crate::problem::{Interface, solutions_in};

#[derive(Args)]
pub struct StubOptions {
    /// The language of the stub [default: from config.json, or cpp]
    #[arg(short, long)]
    language: Option<Language>,
}

impl StubOptions {
    /// The path and text of a stub for `folder`, unless it has a solution already.
    pub fn stub(&self, folder: &Path, interface: &Interface) -> Result<Option<(PathBuf, String)>> {
        let config = Config::load()?;
        let language = self.language.or(config.language).unwrap_or(Language::CPP);
        let template = config
            .of(language)
            .template
            .map(|path| Text::read(&path, SizeLimit::SOURCE))
            .transpose();
        let template =
            template.context("fix the \"template\" in your config.json")?.map(|text| text.content);
        let path = folder.join("solution").with_extension(language.extensions[0]);
        let stub = || Ok((path, language::stub(language, interface, template.as_deref())?));
        solutions_in(folder).is_empty().then(stub).transpose()
    }
}
