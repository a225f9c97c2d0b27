//! The command line: one file for each command.

mod add;
mod exec;
mod generate;
mod helpers;
mod import;
mod listen;
mod matchup;
mod new;
mod options;
mod paste;
mod rules;
mod run;
mod scaffold;
mod second_look;
mod session;
mod show;
mod shrink;
mod stress;
mod valid;
mod validate;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Error, Result};
use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use crate::common::wording::closest;
use crate::config::Config;
use crate::problem::is_whole_problem;
use crate::process::interrupted;
use crate::report::{Format, terminal};

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success = 0,
    /// A verdict other than AC, a counterexample, or a case that breaks a rule.
    Failure = 1,
    CouldNotJudge = 2,
    Interrupted = 130,
}

/// A local judge for competitive programmers. Without a command, it runs the solution on its cases.
#[derive(Parser)]
#[command(name = "judge", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Run,
}

#[derive(Subcommand)]
enum Command {
    /// Judge a solution on its cases (the default)
    Run(run::Run),
    /// Build a solution and run it on the terminal or a pipe
    Exec(exec::Exec),
    /// Add a case
    Add(add::Add),
    /// Print a case's input or answer
    Show(show::Show),
    /// Judge the exact text to submit, then print it
    Paste(paste::Paste),
    /// Make a problem folder with a stub
    New(new::New),
    /// Make a problem folder from a statement
    Import(import::Import),
    /// Make a problem folder for each click in the browser
    Listen(listen::Listen),
    /// Start a Python file with a checker, an interactor, a brute force or a validator
    Helpers(helpers::StartHelpers),
    /// Check every case against the constraints
    Validate(validate::Validate),
    /// Print random inputs that keep the constraints
    Generate(generate::Generate),
    /// Find a small input that breaks a solution, and save it as a case
    Stress(stress::Stress),
    /// Make a stored case that fails small
    Shrink(shrink::Shrink),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn execute(&self) -> Result<Exit> {
        match self {
            Self::Run(run) => run.execute(),
            Self::Exec(exec) => exec.execute(),
            Self::Show(show) => show.execute(),
            Self::Add(add) => add.execute(),
            Self::Paste(paste) => paste.execute(),
            Self::New(new) => new.execute(),
            Self::Import(import) => import.execute(),
            Self::Listen(listen) => listen.execute(),
            Self::Helpers(helpers) => helpers.execute(),
            Self::Validate(validate) => validate.execute(),
            Self::Generate(generate) => generate.execute(),
            Self::Stress(stress) => stress.execute(),
            Self::Shrink(shrink) => shrink.execute(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "judge", &mut script);
                terminal::emit(script);
                Ok(Exit::Success)
            }
        }
    }

    fn format(&self) -> Format {
        match self {
            Self::Run(run) => run.format,
            Self::Stress(stress) => stress.matchup.format(),
            Self::Shrink(shrink) => shrink.matchup.format(),
            _ => Format::Human,
        }
    }
}

pub fn execute(arguments: &[OsString]) -> Exit {
    if let [program, word] = arguments
        && names_an_older_problem(word)
    {
        return execute(&[program.clone(), "run".into(), word.clone()]);
    }
    // The user's own languages must be known from here on. Whoever needs the rest reports a
    // mistake.
    let _ = Config::load();
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.unwrap_or(Command::Run(cli.run)),
        Err(usage) => return report_usage(&usage, arguments),
    };
    let result = command.execute();
    terminal::erase_progress();
    match (result, terminal::stdout_error()) {
        (_, Some(error)) if error.kind() != ErrorKind::BrokenPipe => {
            terminal::error(format!(
                "cannot write to stdout: {error}; send the output somewhere else"
            ));
            Exit::CouldNotJudge
        }
        (Ok(exit), _) => exit,
        (Err(_), _) if interrupted() || terminal::stdout_error().is_some() => Exit::Interrupted,
        (Err(error), _) => {
            report_error(&error, command.format());
            Exit::CouldNotJudge
        }
    }
}

/// Some commands are newer than the folders that people may have named so.
fn names_an_older_problem(word: &OsString) -> bool {
    let folder = Path::new(word);
    match word.to_str() {
        Some("show" | "exec" | "shrink") => folder.is_dir(),
        // A problem may well have a folder of that name for its own tools.
        Some("helpers") => folder.is_dir() && is_whole_problem(folder),
        _ => false,
    }
}

fn report_error(error: &Error, format: Format) {
    let message = format!("{error:#}");
    format.print_error(&message);
    terminal::error(message);
}

/// Help, the version, or a mistake in the arguments.
fn report_usage(usage: &clap::Error, arguments: &[OsString]) -> Exit {
    // A closed stdout is no reason to complain.
    let _ = usage.print();
    if !usage.use_stderr() {
        return Exit::Success;
    }
    // The arguments did not parse, but a script that asked for a format still expects it.
    let words: Vec<_> = arguments
        .iter()
        .filter_map(|word| word.to_str())
        .flat_map(|word| word.splitn(2, '='))
        .collect();
    let asked = words
        .windows(2)
        .filter(|pair| pair[0] == "--format")
        .find_map(|pair| Format::from_str(pair[1], false).ok());
    asked
        .unwrap_or_default()
        .print_error(usage.to_string().trim_start_matches("error: ").trim_end());
    Exit::CouldNotJudge
}

fn is_command(word: &str) -> bool {
    Command::has_subcommand(word)
}

fn similar_command(word: &str) -> Option<String> {
    closest(word, Cli::command().get_subcommands().map(clap::Command::get_name)).map(Into::into)
}
