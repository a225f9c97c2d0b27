//! `judge generate`: print inputs that satisfy the rules.

use anyhow::{Context, Result, anyhow};
use clap::Args;

use super::Exit;
use super::options::CasesOption;
use crate::class::Signature;
use crate::common::wording::{counted, pointing_at};
use crate::generate::{Effort, Generator, round_rng};
use crate::problem::{Input, Settings};
use crate::report::terminal;
use crate::rules::Rule;

#[derive(Args)]
pub struct Generate {
    /// How many inputs to print, one on each line
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Make the largest inputs, for timing
    #[arg(long)]
    max: bool,
    #[command(flatten)]
    random: RandomOptions,
    #[command(flatten)]
    cases: CasesOption,
}

#[derive(Args)]
pub struct RandomOptions {
    /// Repeat an earlier run [default: a random seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// One more rule, for this run only; may be repeated
    #[arg(long = "where", value_name = "RULE", allow_hyphen_values = true)]
    pub extra_rules: Vec<String>,
}

impl RandomOptions {
    /// A random one is short enough to type, and for a generator to read as an `int`.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(1..1_000_000))
    }

    /// The problem's rules, and those of `--where`.
    pub fn rules(&self, settings: &Settings, signature: &Signature) -> Result<Vec<Rule>> {
        let parse = |text: &String| {
            Rule::parse(text, signature)
                .map_err(|error| anyhow!(pointing_at("--where", text, error.span, &error.message)))
        };
        settings
            .constraints
            .iter()
            .cloned()
            .map(Ok)
            .chain(self.extra_rules.iter().map(parse))
            .collect()
    }
}

impl Generate {
    pub fn execute(&self) -> Result<Exit> {
        let settings = self.cases.open()?.settings;
        let signature = settings.interface.signature().context(
            "inputs are made from a \"signature\" and \"constraints\" in problem.json; for a stdin/stdout problem, use `judge stress --generator FILE`",
        )?;
        let rules = self.random.rules(&settings, signature)?;
        let generator = Generator::new(signature, &rules)?;
        generator.warnings.iter().for_each(terminal::warn);
        if !settings.unchecked.is_empty() {
            terminal::warn(format!(
                "the inputs may break the {} in problem.json",
                counted(settings.unchecked.len(), "unchecked constraint")
            ));
        }
        let seed = self.random.seed();
        if self.random.seed.is_none() {
            terminal::Sink::Stderr.line(terminal::paint(terminal::QUIET, format!("seed {seed}")));
        }
        // However few are asked for, they grow from small to full size.
        let stride = (60 / self.count.max(1)).max(1);
        for index in (0..self.count).take_while(|_| terminal::stdout_error().is_none()) {
            let rng = &mut round_rng(seed, index);
            let effort = if self.max {
                Effort::LARGEST
            } else {
                Effort::growing(index * stride + stride / 4, rng)
            };
            let input = Input::Arguments(generator.values(&generator.generate(effort, rng)?));
            terminal::emit(input.to_json(Some(signature)) + "\n");
        }
        Ok(Exit::Success)
    }
}
