//! Where each round's input comes from: the rules, or the user's generator.

use anyhow::{Result, bail};

use super::backoff::Extent;
use crate::common::files::Text;
use crate::common::json;
use crate::common::wording::shortened;
use crate::generate::{Effort, Generator, round_rng};
use crate::language::Program;
use crate::problem::{Input, Settings};
use crate::process::{Job, Keep, Launcher, Stop};
use crate::verdict::failure_of;

/// Of the rounds after the first few, every this many takes the largest input.
const LARGEST_EVERY: u64 = 32;

pub enum Inputs<'a> {
    Rules(&'a Generator<'a>),
    /// For a problem with a signature, the program prints JSON.
    Program(&'a Program, &'a Settings),
}

impl Inputs<'_> {
    /// Depends only on `seed` and `round`, as long as every input is `allowed`.
    pub fn make(
        &self,
        seed: u64,
        round: u64,
        allowed: impl Fn(&[Extent]) -> bool,
        launcher: &mut Launcher,
        stop: Stop,
    ) -> Result<Input> {
        match *self {
            Self::Rules(generator) => from_rules(generator, seed, round, allowed),
            Self::Program(program, settings) => {
                from_program(program, settings, seed.wrapping_add(round), launcher, stop)
            }
        }
    }
}

fn from_rules(
    generator: &Generator,
    seed: u64,
    round: u64,
    allowed: impl Fn(&[Extent]) -> bool,
) -> Result<Input> {
    let rng = &mut round_rng(seed, round);
    let mut effort = if round % LARGEST_EVERY == LARGEST_EVERY - 1 {
        Effort::LARGEST
    } else {
        Effort::growing(round, rng)
    };
    loop {
        let input = Input::Arguments(generator.values(&generator.generate(effort, rng)?));
        if effort.size < 0.01 || allowed(&extents(&input)) {
            return Ok(input);
        }
        effort = Effort {
            size: effort.size * 0.7,
            wide: effort.wide && rng.u8(..3) > 0,
            largest: false,
        };
    }
}

fn from_program(
    program: &Program,
    settings: &Settings,
    seed: u64,
    launcher: &mut Launcher,
    stop: Stop,
) -> Result<Input> {
    let invocation = program.invocation.clone().arg(seed.to_string());
    let finished = launcher
        .run(&Job { invocation: &invocation, keep: Keep::Stdout, ..program.job() }, stop)?;
    let name = program.name();
    if let Some(failure) = failure_of(program, &finished) {
        let said = shortened(&program.localised(&finished.stderr.text()), 2000);
        bail!(
            "the generator {name} failed on seed {seed}: {}\n{said}Fix it: it gets the seed as its argument, and prints one input.",
            failure.summary()
        );
    }
    let text =
        Text::decode(format!("the output of {name} for seed {seed}"), finished.stdout.head());
    let signature = settings.interface.signature();
    let input = match signature {
        _ if text.content.trim().is_empty() => {
            bail!("the generator {name} printed nothing for seed {seed}; it must print one input")
        }
        Some(_) => json::parse(&text, |json| Input::from_json(json, signature)),
        None => text.intact().map(Input::text),
    }?;
    // A failure on an input that the problem rules out would prove nothing.
    if let Some(breach) = input.breaches(settings, u64::MAX).first() {
        bail!("the output of {name} for seed {seed} {breach}; fix the generator, or the rule");
    }
    Ok(input)
}

/// One for each argument. Text counts as one string.
pub fn extents(input: &Input) -> Vec<Extent> {
    match input {
        Input::Arguments(values) => values.iter().map(Extent::of).collect(),
        Input::Text(text) => vec![Extent::of(&crate::class::Value::String(text.clone()))],
    }
}
