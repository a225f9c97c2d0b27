//! Flags that several commands share.

use std::env;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum, ValueHint};

use super::session::open_toolbox;
use crate::common::files::shown;
use crate::common::wording::joined;
use crate::language::Toolbox;
use crate::problem::{self, CompareMode, Comparison, Limits, Location, Problem, Settings};
use crate::process::shell_word;
use crate::report::{Room, Subject};

/// More than this would only run out of file descriptors.
const MOST_JOBS: usize = 96;

const DEBUG_TIME_FACTOR: u32 = 10;
const DEBUG_MEMORY_FACTOR: u64 = 4;

/// What the address sanitizer keeps of freed memory, and needs for itself.
const DEBUG_EXTRA_MEGABYTES: u64 = 512;

#[derive(Args)]
pub struct CasesOption {
    /// The folder of cases [default: the nearest cases/]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub cases: Option<PathBuf>,
}

impl CasesOption {
    /// The folder. Unless it `may_be_absent`, it exists.
    pub fn locate(&self, may_be_absent: bool) -> Result<PathBuf> {
        let found = problem::locate_cases(self.cases.as_deref(), None);
        if may_be_absent && self.cases.is_none() {
            Ok(found.unwrap_or("cases".into()))
        } else {
            found
        }
    }
}

#[derive(Args)]
pub struct JudgeOptions {
    /// A source file or a problem's folder [default: the solution beside cases/]
    solution: Option<PathBuf>,
    #[command(flatten)]
    cases: CasesOption,
    /// How many cases run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Build with the language's checks, and relax the limits to suit
    #[arg(short, long)]
    pub debug: bool,
    /// Show every case, and the commands that are run
    #[arg(short, long)]
    pub verbose: bool,
    /// Keep the code between cut markers
    #[arg(long, hide_short_help = true)]
    no_cut: bool,
    /// CPU time for each case, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = time_limit, help_heading = OVERRIDES)]
    time_limit: Option<Duration>,
    /// Memory for each case
    #[arg(long, value_name = "MB", value_parser = memory_limit, help_heading = OVERRIDES)]
    memory_limit: Option<u64>,
    /// The absolute or relative error that a double may have
    #[arg(long, value_name = "X", value_parser = tolerance, allow_hyphen_values = true, help_heading = OVERRIDES)]
    tolerance: Option<f64>,
    /// Which numbers in text output get the tolerance: decimals, all, or none
    #[arg(long, value_name = "MODE", help_heading = OVERRIDES)]
    compare: Option<CompareMode>,
    /// Let Yes match YES in text output
    #[arg(long, help_heading = OVERRIDES)]
    ignore_case: bool,
    /// A testlib-style program that decides instead of comparison
    #[arg(long, value_name = "FILE", help_heading = OVERRIDES)]
    checker: Option<PathBuf>,
    /// A testlib-style program that talks to the solution
    #[arg(long, value_name = "FILE", help_heading = OVERRIDES, hide_short_help = true)]
    interactor: Option<PathBuf>,
}

const OVERRIDES: &str = "Instead of problem.json";

impl JudgeOptions {
    pub fn locate(&self) -> Result<Location> {
        problem::locate(self.solution.as_deref(), self.cases.cases.as_deref())
    }

    pub fn solution(&self) -> Option<&Path> {
        self.solution.as_deref()
    }

    /// The problem, with these flags in place of its own settings.
    pub fn open(&self, location: &Location) -> Result<Problem> {
        self.overriding(Problem::open(&location.cases)?)
    }

    pub fn overriding(&self, mut problem: Problem) -> Result<Problem> {
        let Settings { limits, comparison, checker, interactor, interface, .. } =
            &mut problem.settings;
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory_mb = self.memory_limit.unwrap_or(limits.memory_mb);
        comparison.tolerance = self.tolerance.unwrap_or(comparison.tolerance);
        comparison.numbers = self.compare.unwrap_or(comparison.numbers);
        comparison.ignore_case |= self.ignore_case;
        *checker = self.checker.clone().or(checker.take());
        *interactor = self.interactor.clone().or(interactor.take());
        if interactor.is_some() && !interface.is_stdio() {
            bail!(
                "an interactor needs stdin and stdout, and this problem has a signature; leave out --interactor"
            );
        }
        Ok(problem)
    }

    pub fn toolbox(&self) -> Result<Toolbox> {
        Ok(Toolbox { cut: !self.no_cut, ..open_toolbox(self.verbose)? })
    }

    pub fn jobs(&self) -> usize {
        self.jobs
            .or(std::thread::available_parallelism().ok())
            .map_or(1, NonZero::get)
            .min(MOST_JOBS)
    }

    pub fn subject<'a>(
        &self,
        location: &Location,
        settings: &'a Settings,
        started: Instant,
    ) -> Subject<'a> {
        let Limits { time, memory_mb } = settings.limits;
        let relaxed = Limits {
            time: time * DEBUG_TIME_FACTOR,
            memory_mb: memory_mb * DEBUG_MEMORY_FACTOR + DEBUG_EXTRA_MEGABYTES,
        };
        Subject {
            solution: shown(&location.solution),
            cases_folder: shown(&location.cases),
            settings,
            limits: if self.debug { relaxed } else { settings.limits },
            debug: self.debug,
            verbose: self.verbose,
            room: if self.verbose { Room::VERBOSE } else { Room::BRIEF },
            command: self.command(),
            started,
        }
    }

    /// The command that judges with these flags.
    fn command(&self) -> String {
        let path = |path: &PathBuf| shell_word(&shown(path));
        let solution = self.solution.as_deref().map(solution_word);
        let values = [
            ("--cases", self.cases.cases.as_ref().map(path)),
            (
                "--time-limit",
                self.time_limit.map(|time| format!("{}ms", time.as_micros() as f64 / 1000.0)),
            ),
            ("--memory-limit", self.memory_limit.map(|megabytes| megabytes.to_string())),
            ("--tolerance", self.tolerance.map(|tolerance| format!("{tolerance:e}"))),
            (
                "--compare",
                self.compare.and_then(|mode| Some(mode.to_possible_value()?.get_name().into())),
            ),
            ("--checker", self.checker.as_ref().map(path)),
            ("--interactor", self.interactor.as_ref().map(path)),
        ];
        let switches = [
            ("--ignore-case", self.ignore_case),
            ("--debug", self.debug),
            ("--no-cut", self.no_cut),
        ];
        let words = [program_name().to_owned()].into_iter().chain(solution);
        let words = words.chain(
            values.into_iter().filter_map(|(flag, value)| Some(format!("{flag} {}", value?))),
        );
        joined(
            words.chain(switches.into_iter().filter(|(_, on)| *on).map(|(flag, _)| flag.into())),
            " ",
        )
    }
}

/// A solution's path as an argument that reads as neither a flag nor a command.
pub fn solution_word(solution: &Path) -> String {
    let name = shown(solution);
    let is_ambiguous = name.starts_with('-') || super::is_command(&name);
    shell_word(&if is_ambiguous { format!("./{name}") } else { name })
}

/// How the user starts the judge.
pub fn program_name() -> &'static str {
    let through_cargo =
        env::var_os("CARGO_PKG_NAME").is_some_and(|package| package == env!("CARGO_PKG_NAME"));
    if through_cargo { "cargo run -p judge --" } else { "judge" }
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let with_unit = |unit, milliseconds: f64| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * milliseconds)
    };
    let milliseconds = with_unit("ms", 1.0).or(with_unit("s", 1000.0));
    Limits::checked_time(milliseconds.ok_or("write a number with its unit, such as 2s or 500ms")?)
}

fn memory_limit(text: &str) -> Result<u64, String> {
    let number = text.to_lowercase().trim_end_matches("mb").trim().parse();
    Limits::checked_memory(number.map_err(|_| "write a number of megabytes, such as 256")?)
}

fn tolerance(text: &str) -> Result<f64, String> {
    Comparison::checked_tolerance(text.parse().map_err(|_| "write a number, such as 1e-9")?)
}
