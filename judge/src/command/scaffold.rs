//! The files of a new problem folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::common::files::{SizeLimit, Text, folder_of};
use crate::config::{Config, Language};
use crate::language;
use crate::problem::{Interface, Problem, solutions_in};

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
        let template = template(&config, language)?;
        let path = folder.join("solution").with_extension(language.extensions[0]);
        let stub = || Ok((path, language::stub(language, interface, template.as_deref())?));
        solutions_in(folder).is_empty().then(stub).transpose()
    }
}

/// Whether `source` is what `new` or `import` would write there.
pub fn is_stub(source: &Path) -> bool {
    let Some(language) = Language::of_file(source) else { return false };
    let Ok(text) = Text::read(source, SizeLimit::SOURCE) else { return false };
    let template = Config::load().and_then(|config| template(&config, language)).ok().flatten();
    let stated = Problem::open(&folder_of(source).join("cases")).map(|it| it.settings.interface);
    // The layout may have come with a later import, and the template with a later setting.
    let interfaces = [stated.unwrap_or_default(), Interface::default()];
    let is_stub_for = |interface| {
        [template.as_deref(), None].into_iter().any(|template| {
            language::stub(language, interface, template).is_ok_and(|it| it == text.content)
        })
    };
    interfaces.iter().any(is_stub_for)
}

fn template(config: &Config, language: Language) -> Result<Option<String>> {
    let Some(path) = config.of(language).template else { return Ok(None) };
    let text = Text::read(&path, SizeLimit::SOURCE);
    Ok(Some(text.context("fix the \"template\" in your config.json")?.content))
}
