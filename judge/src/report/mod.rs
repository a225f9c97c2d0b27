//! Results for the terminal, or as JSON or JUnit. No other module formats them.

mod binary_tree;
mod build;
mod conversation;
mod diff;
mod failure;
mod human;
mod import;
mod json;
mod junit;
mod ledger;
mod leetcode;
mod show;
pub mod stress;
mod tally;
pub mod terminal;
mod text_diff;
mod tree;
mod validation;
mod value_diff;

use std::path::Path;
use std::time::{Duration, Instant};

pub use build::{print_compile_error, print_notes, print_warnings};
pub use conversation::print_conversation;
pub use failure::{print_ending, print_second_look};
pub use import::ImportSummary;
pub use ledger::print_ledger;
pub use show::Room;
pub use tally::{Record, Tally};
use terminal::{QUIET, Sink, paint};
pub use validation::{print_validation, warn_of_invalid};

use crate::common::wording::one_line;
use crate::language::{CompileError, Notice, Role, Target};
use crate::problem::{Limits, Settings};
use crate::process::shell_word;
use crate::verdict::Verdict;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
    Junit,
}

/// What a report is about.
#[derive(Clone)]
pub struct Subject<'a> {
    pub solution: String,
    pub cases_folder: String,
    pub settings: &'a Settings,
    /// The limits in force, which `--debug` relaxes.
    pub limits: Limits,
    pub debug: bool,
    pub verbose: bool,
    pub room: Room,
    /// Whether `judge shrink` could make a failing case smaller.
    pub may_shrink: bool,
    /// How the user starts the judge, and the words that repeat this run, each after a space.
    pub program: &'static str,
    pub arguments: String,
    pub started: Instant,
}

impl<'a> Subject<'a> {
    pub fn target(&self, path: &'a Path, role: Role) -> Target<'a> {
        Target { path, role, settings: self.settings, limits: self.limits, debug: self.debug }
    }

    fn rerun_command(&self, case: &str) -> String {
        format!("{}{} --filter {}", self.program, self.arguments, shell_word(case))
    }

    fn shrink_command(&self, case: &str, verdict: Verdict) -> String {
        let has_answers = self.settings.has_brute() || self.settings.has_own_verdicts();
        let lacks_answers = verdict == Verdict::WrongAnswer && !has_answers;
        let against = if lacks_answers { " --against BRUTE" } else { "" };
        format!("{} shrink {}{}{against}", self.program, shell_word(case), self.arguments)
    }
}

pub trait Reporter {
    /// The case at `index` has its verdict.
    fn judged(&mut self, _index: usize, _name: &str, _: &Record) {}

    fn finish(&mut self, tally: &Tally, interrupted: bool);

    fn compile_error(&mut self, error: &CompileError, tally: &Tally);
}

impl Format {
    /// Begins a report on a number of `cases`. Only the human one can go to stderr.
    pub fn reporter<'a>(
        self,
        subject: &'a Subject,
        sink: Sink,
        cases: usize,
    ) -> Box<dyn Reporter + 'a> {
        match self {
            Self::Human => Box::new(human::Human::start(subject, sink, cases)),
            Self::Json => Box::new(json::Json(subject)),
            Self::Junit => Box::new(junit::Junit::new(subject)),
        }
    }

    /// Gives a program that reads stdout the reason why there is no report.
    pub fn print_error(self, message: &str) {
        match self {
            Self::Human => {}
            Self::Json => json::print_error(message),
            Self::Junit => junit::print_error(message),
        }
    }
}

pub fn show_notice(notice: Notice, verbose: bool) {
    match notice {
        Notice::Compiling(what) => terminal::progress(&format!("Compiling {what}")),
        Notice::Command(command) if verbose => {
            Sink::Stderr.line(paint(QUIET, format!("$ {}", one_line(&command.to_string()))))
        }
        Notice::Command(_) => {}
    }
}

/// The progress line, redrawn no faster than it can be read.
pub struct Progress {
    next_draw: Instant,
}

impl Progress {
    const INTERVAL: Duration = Duration::from_millis(100);

    pub fn start() -> Self {
        Self { next_draw: Instant::now() + Self::INTERVAL }
    }

    pub fn update(&mut self, text: impl FnOnce() -> String) {
        if Instant::now() >= self.next_draw {
            terminal::progress(&text());
            *self = Self::start();
        }
    }

    pub fn update_from(&mut self, tally: &Tally) {
        const WIDTH: usize = 24;
        self.update(|| {
            let filled = WIDTH * tally.judged / tally.cases.len().max(1);
            let failed =
                if tally.failed > 0 { format!(", {} failed", tally.failed) } else { String::new() };
            format!(
                "[{:WIDTH$}] {} of {}{failed}",
                "=".repeat(filled),
                tally.judged,
                tally.cases.len()
            )
        });
    }
}
