//! `judge generate`: print inputs that satisfy the rules.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;

use super::Exit;
use super::options::CasesOption;
use super::rules::RuleOptions;
use super::session::open_toolbox;
use crate::common::files::{create_new, shown};
use crate::common::wording::{counted, one_line};
use crate::generate::{Generator, Series};
use crate::language::Role;
use crate::problem::{Input, Settings};
use crate::process::interrupted;
use crate::report::terminal::{self, QUIET, Sink, paint};
use crate::stress::{GeneratorCommand, OwnGenerator};

#[derive(Args)]
pub struct Generate {
    /// A problem, by its folder or its solution [default: the one here]
    problem: Option<PathBuf>,
    /// How many inputs to make. For text, more than one needs --out
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Make the largest inputs, for timing
    #[arg(long, conflicts_with = "generator")]
    max: bool,
    /// Write 1.in, 2.in, … into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    source: InputOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    cases: CasesOption,
}

#[derive(Args)]
pub struct InputOptions {
    /// Your own program that prints an input, with any arguments. The seed comes last, or for
    /// {seed}
    #[arg(short, long, value_name = "FILE")]
    pub generator: Option<GeneratorCommand>,
    /// Repeat an earlier run [default: a random seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl InputOptions {
    /// A random one is short enough to type, and for a generator to read as an `int`.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(1..1_000_000))
    }
}

/// What the problem's rules generate, after any warnings about them.
pub fn generator_for(settings: &Settings) -> Result<Generator<'_>> {
    let schema = settings.interface.schema().context(
        "inputs are made from a layout and rules; give them as in --layout 'n; \
         a[1..n]' --where '1 <= n <= 100' or in problem.json, or name your own program with \
         --generator FILE",
    )?;
    let generator = Generator::new(schema, &settings.constraints)?;
    generator.warnings.iter().for_each(terminal::warn);
    Ok(generator)
}

impl Generate {
    pub fn execute(&self) -> Result<Exit> {
        let stands_alone = self.rules.layout.is_some() || self.source.generator.is_some();
        let cases = self.cases.locate(self.problem.as_deref(), stands_alone)?;
        let settings = &self.rules.open(&cases)?.settings;
        if settings.interface.is_stdio() && self.count > 1 && self.out.is_none() {
            bail!("several text inputs would run together; write them to files with --out DIR");
        }
        let seed = self.source.seed();
        match &self.source.generator {
            Some(command) => {
                let toolbox = open_toolbox(false)?;
                let program = toolbox.build_helper(
                    Role::Generator,
                    &cases.find(&command.file),
                    settings,
                    &interrupted,
                )?;
                let (own, mut launcher) =
                    (OwnGenerator::new(program, command, settings), toolbox.launcher()?);
                self.deliver(settings, seed, |index| {
                    own.input(seed.wrapping_add(index), &mut launcher, &interrupted)
                })
            }
            None => {
                let (generator, mut series) = (generator_for(settings)?, Series::new(seed));
                if !settings.unchecked.is_empty() {
                    let count = counted(settings.unchecked.len(), "unchecked constraint");
                    terminal::warn(format!("the inputs may break the {count} in problem.json"));
                }
                self.deliver(settings, seed, |index| {
                    if !self.max {
                        return Ok(settings.interface.write(
                            &series
                                .for_listing(&generator, index, self.count)
                                .instance(&generator)?,
                        ));
                    }
                    let (instance, misses) = generator
                        .largest((seed % (1 << 30) + index) as usize, &mut series.rng(index))?;
                    if !misses.is_empty() {
                        terminal::warn(format!(
                            "--max did not reach {}; --where can ask for one of them",
                            misses.join(", ")
                        ));
                    }
                    Ok(settings.interface.write(&instance))
                })
            }
        }
    }

    fn deliver(
        &self,
        settings: &Settings,
        seed: u64,
        mut make: impl FnMut(u64) -> Result<Input>,
    ) -> Result<Exit> {
        if self.source.seed.is_none() {
            Sink::Stderr.line(paint(QUIET, format!("seed {seed}")));
        }
        let extension = if settings.interface.is_stdio() { "in" } else { "json" };
        let file = |index: u64| {
            self.out.as_ref().map(|folder| folder.join(format!("{}.{extension}", index + 1)))
        };
        if let Some(taken) =
            (0..self.count).map_while(file).find(|it| it.symlink_metadata().is_ok())
        {
            bail!(
                "{} already exists, and nothing was written; name an empty folder with --out",
                shown(&taken)
            );
        }
        for index in (0..self.count).take_while(|_| terminal::stdout_error().is_none()) {
            let text = match make(index)? {
                Input::Text(text) => text,
                arguments => arguments.to_json(settings.interface.signature()) + "\n",
            };
            match file(index) {
                Some(file) => drop(create_new(&file, &text)?),
                None => terminal::emit(text),
            }
        }
        if let Some(folder) = &self.out {
            Sink::Stdout.line(format!(
                "Wrote {} to {}",
                counted(self.count as usize, "input"),
                one_line(&shown(folder))
            ));
        }
        Ok(Exit::Success)
    }
}
