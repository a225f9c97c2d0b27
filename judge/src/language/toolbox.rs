//! What building and running share: the cache, the user's configuration and the supervisor.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{CompileError, Program, Workbench, toolchain};
use crate::cache::Cache;
use crate::class::Signature;
use crate::common::files::shown;
use crate::config::{Config, Language};
use crate::problem::{Limits, Settings};
use crate::process::{Invocation, Launcher, Stop, Stopped};
use crate::source::{Source, language_of};

/// News from a build.
pub enum Notice<'a> {
    Compiling(&'a str),
    Command(&'a Invocation),
}

pub struct Toolbox {
    pub cache: Cache,
    pub config: Config,
    /// The judge's own binary.
    pub supervisor: PathBuf,
    pub listener: Box<dyn Fn(Notice) + Sync>,
}

/// What to build.
pub struct Target<'a> {
    pub source: &'a Source,
    /// The method to call; without one, the program runs as it is.
    pub signature: Option<&'a Signature>,
    pub limits: Limits,
    pub debug: bool,
}

impl Toolbox {
    pub fn launcher(&self) -> Result<Launcher> {
        Launcher::new(&self.supervisor, self.cache.scratch_folder()?)
    }

    pub fn read_source(&self, path: &Path, settings: &Settings) -> Result<Source> {
        Source::read(path, &self.flags(language_of(path)?, settings))
    }

    /// Fails with a [`CompileError`] if the source is at fault.
    pub fn build(&self, target: &Target, settings: &Settings, stop: Stop) -> Result<Program> {
        let language = target.source.language;
        let mut bench = Workbench::new(self, target, self.flags(language, settings), stop)?;
        let built = toolchain(language).build(&mut bench)?;
        (self.listener)(Notice::Command(&built.invocation));
        Ok(Program::new(built, target))
    }

    /// Builds a program that is not being judged, so that its compile error is no verdict.
    /// `role` is what messages call it.
    pub fn build_helper(
        &self,
        role: &str,
        path: &Path,
        (signature, limits): (Option<&Signature>, Limits),
        settings: &Settings,
        stop: Stop,
    ) -> Result<Program> {
        let source =
            self.read_source(path, settings).with_context(|| format!("cannot use the {role}"))?;
        self.build(&Target { source: &source, signature, limits, debug: false }, settings, stop)
            .map_err(|error| match error.downcast_ref::<CompileError>() {
                Some(cause) => {
                    anyhow!("the {role} {} does not compile; fix it first\n{cause}", shown(path))
                }
                None if error.is::<Stopped>() => error,
                None => error.context(format!("cannot build the {role}")),
            })
    }

    fn flags(&self, language: Language, settings: &Settings) -> Vec<String> {
        let mut flags = self.config.of(language).flags;
        flags.extend(settings.flags.get(&language).into_iter().flatten().cloned());
        flags
    }
}
