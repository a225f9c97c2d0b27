//! The steps of a build that all languages share: find the compiler, run it, and lay the blame.

use std::hash::Hash;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Error, Result, anyhow, bail};

use super::locations::Locations;
use super::{CompileError, Notice, Target, Toolbox, toolchain};
use crate::cache::{Entry, Key};
use crate::class::Signature;
use crate::common::files::{MEGABYTE, shown};
use crate::process::{Finished, Invocation, Job, Launcher, Resource, ResourceLimits, Status, Stop};

/// What every driver's file, module or class is called.
pub const DRIVER_NAME: &str = "judge_driver";

const COMPILER_LIMITS: ResourceLimits = ResourceLimits {
    cpu: Duration::from_secs(300),
    wall: Duration::from_secs(600),
    memory: 4096 * MEGABYTE,
    stack: None,
    file_size: None,
};

/// A compiler that says one of these has not judged the source.
const MACHINE_TROUBLE: [&str; 8] = [
    "No space left on device",
    "Disk quota exceeded",
    "File too large",
    "File size limit exceeded",
    "Read-only file system",
    "Cannot allocate memory",
    "signal terminated program",
    "internal compiler error",
];

/// Variables that change what a compiler finds.
const SEARCH_PATHS: [&str; 5] =
    ["CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT", "CLASSPATH"];

/// Parts of the paths of a compiler's own headers. Its identity stands for them, since they are
/// too many to read on every run.
const TOOLCHAIN_FOLDERS: [&str; 5] =
    ["/include/c++/", "/lib/gcc/", "/lib/clang/", "-linux-gnu/", ".sdk/"];

pub struct Workbench<'a> {
    pub target: &'a Target<'a>,
    pub flags: Vec<String>,
    /// The name under which the compiler sees the source.
    pub staged_name: String,
    toolbox: &'a Toolbox,
    launcher: Launcher,
    stop: Stop<'a>,
}

pub struct Compiler {
    pub path: PathBuf,
    /// What it printed when asked about itself.
    pub description: String,
    /// Changes whenever the compiler does.
    pub identity: Key,
}

/// What a compiler said when it refused.
pub struct Refusal(pub String);

impl<'a> Workbench<'a> {
    pub fn new(
        toolbox: &'a Toolbox,
        target: &'a Target,
        flags: Vec<String>,
        stop: Stop<'a>,
    ) -> Result<Self> {
        let staged_name = toolchain(target.source.language).staged_name(target.source);
        Ok(Self { target, flags, staged_name, toolbox, launcher: toolbox.launcher()?, stop })
    }

    /// Finds the configured compiler, or else `usual`, and asks it about itself with `question`.
    pub fn compiler(
        &mut self,
        usual: &str,
        question: &[&str],
        how_to_install: &str,
    ) -> Result<Compiler> {
        let language = self.target.source.language;
        let configured = self.toolbox.config.of(language).command;
        let remedy = match configured {
            Some(_) => {
                format!("Fix the \"command\" for \"{}\" in your config.json.", language.key())
            }
            None => format!("Install it: {how_to_install}."),
        };
        let command = configured.unwrap_or(usual.into());
        let Ok(path) = which::which(&command) else {
            bail!("{language} needs `{}`, which was not found.\n{remedy}", command.display());
        };
        let path = std::path::absolute(path)?;
        // Version managers choose by the working folder.
        let answer = self.run(&Invocation::new(&path).args(question), &std::env::current_dir()?)?;
        let description = answer.stdout.text() + &answer.stderr.text();
        if !answer.exit.succeeded() {
            bail!("{} does not work:\n{}\n{remedy}", path.display(), description.trim_end());
        }
        // A wrapper script can change while the version stays.
        let mut opening = Vec::new();
        std::fs::File::open(&path)
            .and_then(|file| file.take(MEGABYTE / 4).read_to_end(&mut opening))
            .ok();
        let identity = Key::of((&path, &description, opening, SEARCH_PATHS.map(std::env::var_os)));
        Ok(Compiler { path, description, identity })
    }

    /// The cache entry for `ingredients` and the flags, which `build` fills if it is new.
    pub fn cached(
        &mut self,
        label: &str,
        ingredients: impl Hash,
        mut build: impl FnMut(&mut Self, &Path) -> Result<Vec<PathBuf>>,
    ) -> Result<Entry> {
        let toolbox = self.toolbox;
        let key = Key::of((env!("CARGO_PKG_VERSION"), &self.flags, ingredients));
        toolbox.cache.entry(key, |folder| {
            (toolbox.listener)(Notice::Compiling(label));
            build(self, folder)
        })
    }

    pub fn source_name(&self) -> String {
        shown(&self.target.source.path)
    }

    pub fn write(&self, path: &Path, content: &str) -> Result<()> {
        self.toolbox.cache.write(path, content)
    }

    /// Runs one step of a build in `folder`.
    pub fn attempt(&mut self, step: &Invocation, folder: &Path) -> Result<Result<(), Refusal>> {
        (self.toolbox.listener)(Notice::Command(step));
        // Its messages are read below, so they must be in English.
        let finished =
            self.run(&step.clone().env("LC_ALL", "C.UTF-8").without_env("LANGUAGE"), folder)?;
        let words = finished.stdout.text() + &finished.stderr.text();
        // Lines with a gutter quote the source, which may say anything.
        let mut own_lines = words.lines().filter(|line| !line.contains(" | "));
        let trouble = own_lines.any(|line| MACHINE_TROUBLE.iter().any(|sign| line.contains(sign)));
        match finished.exit.status {
            _ if finished.exit.succeeded() => Ok(Ok(())),
            Status::Exited(_) if finished.exit.exceeded.is_none() && !trouble => {
                Ok(Err(Refusal(words)))
            }
            _ if matches!(finished.exit.exceeded, Some(Resource::Memory | Resource::Cpu)) => bail!(
                "the compiler was stopped at its limit of {} MB or {} s: {step}\n\
                 Look for a huge array, or a long computation at compile time.",
                COMPILER_LIMITS.memory / MEGABYTE,
                COMPILER_LIMITS.cpu.as_secs()
            ),
            _ => bail!(
                "the compiler could not finish: {step}\n{}\n\
                 Check that there is free memory, and free disk space for the build cache (JUDGE_CACHE moves it).",
                words.trim_end()
            ),
        }
    }

    /// Runs a step that involves none of the user's source.
    pub fn prepare(&mut self, step: &Invocation, folder: &Path) -> Result<()> {
        self.attempt(step, folder)?.map_err(|refusal| self.broken_toolchain(&refusal))
    }

    /// The error for a refusal: a [`CompileError`] if it is about the source.
    pub fn blame(&self, refusal: &Refusal) -> Error {
        if !refusal.0.contains(&self.staged_name) {
            return self.broken_toolchain(refusal);
        }
        self.compile_error(&refusal.0, None)
    }

    /// Like [`Self::blame`], for a source compiled with a driver. If the driver is among the
    /// accused, `alone` compiles the source without it, to tell a plain mistake from a mismatch.
    pub fn blame_with_driver(
        &mut self,
        refusal: &Refusal,
        alone: &Invocation,
        folder: &Path,
    ) -> Result<Error> {
        let Some(signature) = self.target.signature else { return Ok(self.blame(refusal)) };
        let past_the_source = self.locations().names_a_line_past_the_end(&refusal.0);
        if !past_the_source && !refusal.0.contains(DRIVER_NAME) {
            return Ok(self.blame(refusal));
        }
        self.write(&folder.join(&self.staged_name), self.target.source.text())?;
        Ok(match self.attempt(alone, folder)? {
            Err(plain_mistake) => self.blame(&plain_mistake),
            Ok(()) => {
                let complaint =
                    refusal.0.lines().find_map(|line| line.split_once("error")?.1.split_once(": "));
                self.mismatch(signature, complaint.map_or("", |(_, words)| words))
            }
        })
    }

    /// The error for a source that compiles but does not define `signature`.
    pub fn mismatch(&self, signature: &Signature, complaint: &str) -> Error {
        let source = self.target.source;
        let loosely = |text: &str| text.to_lowercase().replace('_', "");
        let line_with = |name: String| {
            let is_comment = |line: &str| line.trim_start().starts_with(['/', '*', '#']);
            source
                .text()
                .lines()
                .position(|line| !is_comment(line) && loosely(line).contains(&loosely(&name)))
        };
        let line = line_with(format!(" {}(", signature.method))
            .or_else(|| line_with(signature.class.clone()));
        let message = format!(
            "{}:{}: error: this does not match the problem's signature, {signature}\n  {complaint}",
            self.staged_name,
            line.unwrap_or(0) + 1
        );
        let declaration = toolchain(source.language).declaration(signature);
        self.compile_error(&message, Some(format!("The solution must declare:\n\n{declaration}")))
    }

    pub fn compile_error(&self, words: &str, hint: Option<String>) -> Error {
        CompileError { message: self.locations().rewrite(words), hint }.into()
    }

    pub fn broken_toolchain(&self, refusal: &Refusal) -> Error {
        anyhow!(
            "the {} toolchain failed, and not because of the source:\n{}\n\
             Check that it is fully installed, and the \"flags\" in problem.json and config.json. \
             --verbose shows the commands.",
            self.target.source.language,
            refusal.0.trim_end()
        )
    }

    fn locations(&self) -> Locations<'_> {
        Locations { source: self.target.source, staged_name: &self.staged_name }
    }

    fn run(&mut self, invocation: &Invocation, folder: &Path) -> Result<Finished> {
        let job = Job {
            invocation,
            resources: COMPILER_LIMITS,
            stdin: &[],
            driver_input: &[],
            keep_stdout: false,
            folder: Some(folder),
        };
        self.launcher.run(&job, self.stop)
    }
}

/// The files, outside `folder` and the toolchain, that the rule in its `dependencies.d` lists.
pub fn listed_dependencies(folder: &Path) -> Vec<PathBuf> {
    let rules = std::fs::read_to_string(folder.join("dependencies.d")).unwrap_or_default();
    let rule =
        rules.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let names = rule.lines().next().unwrap_or_default().split(' ').skip(1);
    let names = names.filter(|name| !TOOLCHAIN_FOLDERS.iter().any(|part| name.contains(part)));
    let paths = names.map(|name| PathBuf::from(name.replace('\0', " ")));
    paths.filter(|path| path.is_absolute() && !path.starts_with(folder)).collect()
}
