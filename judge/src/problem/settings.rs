//! `problem.json`: the signature, the limits and how answers are compared.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;

use super::Interface;
use crate::common::files::MEGABYTE;
use crate::common::json::{Json, Parsed, quoted};
use crate::common::wording::joined;
use crate::config::Language;
use crate::layout::Layout;
use crate::rules::{Rule, SyntaxError};

const FORMAT: u64 = 1;

const KEYS: [&str; 21] = [
    "format",
    "name",
    "url",
    "signature",
    "layout",
    "time_limit_ms",
    "memory_limit_mb",
    "tolerance",
    "compare",
    "ignore_case",
    "any_order",
    "many_answers",
    "interactive",
    "input_file",
    "output_file",
    "checker_protocol",
    "checker",
    "interactor",
    "flags",
    "constraints",
    "unchecked",
];

#[derive(Clone, Default)]
pub struct Settings {
    pub name: Option<String>,
    pub url: Option<String>,
    pub interface: Interface,
    pub limits: Limits,
    pub comparison: Comparison,
    pub files: NamedFiles,
    /// Whether other answers than the expected one may be right.
    pub has_many_answers: bool,
    pub is_interactive: bool,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub flags: BTreeMap<Language, Vec<String>>,
    pub constraints: Vec<Rule>,
    pub unchecked: Vec<String>,
}

/// The files in its working folder that a solution uses in place of stdin and stdout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    pub fn check(name: &str) -> Result<(), String> {
        if matches!(name, "" | "." | "..") || name.contains(['/', '\0']) || name.len() > 255 {
            return Err("give the name of a file, such as \"input.txt\", without a folder".into());
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub time: Duration,
    pub memory_mb: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory_mb: 256 }
    }
}

impl Limits {
    /// For checkers, interactors and generators.
    pub const HELPER: Self = Self { time: Duration::from_secs(10), memory_mb: 2048 };

    /// A brute force is not meant to keep the problem's limits.
    pub fn for_reference(self) -> Self {
        Self {
            time: self.time.max(Self::HELPER.time),
            memory_mb: self.memory_mb.max(Self::HELPER.memory_mb),
        }
    }

    pub fn memory_bytes(self) -> u64 {
        self.memory_mb * MEGABYTE
    }

    /// How long a program may exist, however little it computes.
    pub fn wall_time(self) -> Duration {
        2 * self.time + Duration::from_secs(1)
    }

    pub fn checked_time(milliseconds: f64) -> Result<Duration, String> {
        if (1.0..=86_400_000.0).contains(&milliseconds) {
            Ok(Duration::from_micros((milliseconds * 1000.0).round() as u64))
        } else {
            Err("a time limit must be from 1 ms to 24 hours".into())
        }
    }

    pub fn checked_memory(megabytes: f64) -> Result<u64, String> {
        if (1.0..=1_048_576.0).contains(&megabytes) && megabytes.fract() == 0.0 {
            Ok(megabytes as u64)
        } else {
            Err("a memory limit must be a whole number of megabytes from 1 to 1048576".into())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub tolerance: f64,
    pub numbers: CompareMode,
    pub ignore_case: bool,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { tolerance: 1e-9, numbers: CompareMode::Auto, ignore_case: false }
    }
}

impl Comparison {
    pub fn checked_tolerance(tolerance: f64) -> Result<f64, String> {
        if (0.0..1.0).contains(&tolerance) {
            Ok(tolerance)
        } else {
            Err("a tolerance must be at least 0 and below 1, like 1e-9; check for a typo".into())
        }
    }
}

/// Which numbers in text output the tolerance covers: expected decimals, all, or none.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum CompareMode {
    Auto,
    Float,
    Exact,
}

impl Settings {
    /// `folder` holds the file, and paths in it start from there. A `layout` replaces the file's.
    pub fn from_json<'a>(
        json: Json<'a>,
        folder: &Path,
        layout: Option<Layout>,
    ) -> Parsed<'a, Self> {
        // A newer format may have keys that this judge does not know, so it is checked first.
        if let Some(format) = json.entry("format") {
            check_format(format)?;
        }
        let object = json.object(&KEYS)?;
        let file = |json: Json<'a>| json.string().map(|name| folder.join(name));
        let (limits, comparison) = (Limits::default(), Comparison::default());
        let signature = object.optional("signature", |json| {
            json.string()?.parse().map_err(|why: String| json.mistake(why))
        })?;
        if let (Some(_), Some(interactor)) = (&signature, object.get("interactor")) {
            return Err(interactor
                .mistake("an interactor needs stdin and stdout; remove it or the signature"));
        }
        let interface = match (signature, object.get("layout")) {
            (Some(_), Some(layout)) => {
                return Err(layout.mistake("a layout describes stdin; remove it or the signature"));
            }
            (Some(signature), None) => Interface::class(signature),
            (None, Some(json)) if layout.is_none() => Interface::Stdio(Some(layout_of(json)?)),
            (None, _) => Interface::Stdio(layout),
        };
        Ok(Self {
            name: object.optional("name", Json::prose)?,
            url: object.optional("url", Json::prose)?,
            limits: Limits {
                time: object
                    .optional("time_limit_ms", checked(Limits::checked_time))?
                    .unwrap_or(limits.time),
                memory_mb: object
                    .optional("memory_limit_mb", checked(Limits::checked_memory))?
                    .unwrap_or(limits.memory_mb),
            },
            comparison: Comparison {
                tolerance: object
                    .optional("tolerance", checked(Comparison::checked_tolerance))?
                    .unwrap_or(comparison.tolerance),
                numbers: object.optional("compare", compare_mode)?.unwrap_or(comparison.numbers),
                ignore_case: object
                    .optional("ignore_case", Json::boolean)?
                    .unwrap_or(comparison.ignore_case),
            },
            files: NamedFiles {
                input: object.optional("input_file", file_name)?,
                output: object.optional("output_file", file_name)?,
            },
            has_many_answers: object.optional("many_answers", Json::boolean)?.unwrap_or_default(),
            is_interactive: object.optional("interactive", Json::boolean)?.unwrap_or_default(),
            checker: object.optional("checker", file)?,
            interactor: object.optional("interactor", file)?,
            flags: object.optional("flags", |json| flags(json, folder))?.unwrap_or_default(),
            constraints: object
                .optional("constraints", |json| json.each(|json| rule(json, &interface)))?
                .unwrap_or_default(),
            unchecked: object
                .optional("unchecked", |json| json.each(Json::prose))?
                .unwrap_or_default(),
            interface,
        })
    }

    /// Whether a program decides, so that cases need no `expected`.
    pub fn has_own_verdicts(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// The file for a new problem.
    pub fn to_json(&self) -> String {
        Self::file_of(&self.entries())
    }

    pub fn file_of(entries: &[(&str, String)]) -> String {
        let lines = entries.iter().map(|(key, value)| format!("  \"{key}\": {value}"));
        format!("{{\n{}\n}}\n", joined(lines, ",\n"))
    }

    /// The keys that an import can set, each with its value as JSON.
    pub fn entries(&self) -> Vec<(&'static str, String)> {
        let flag = |is_set: bool| is_set.then(|| "true".into());
        let list = |items: Vec<String>| {
            (!items.is_empty()).then(|| {
                format!("[\n    {}\n  ]", joined(items.iter().map(|item| quoted(item)), ",\n    "))
            })
        };
        let entries = [
            ("format", Some(FORMAT.to_string())),
            ("name", self.name.as_deref().map(quoted)),
            ("url", self.url.as_deref().map(quoted)),
            (
                "signature",
                self.interface.signature().map(|signature| quoted(&signature.to_string())),
            ),
            ("layout", self.interface.layout().and_then(|layout| list(layout.lines.clone()))),
            ("time_limit_ms", Some(self.limits.time.as_millis().to_string())),
            ("memory_limit_mb", Some(self.limits.memory_mb.to_string())),
            ("tolerance", Some(format!("{:e}", self.comparison.tolerance))),
            ("ignore_case", flag(self.comparison.ignore_case)),
            ("many_answers", flag(self.has_many_answers)),
            ("interactive", flag(self.is_interactive)),
            ("input_file", self.files.input.as_deref().map(quoted)),
            ("output_file", self.files.output.as_deref().map(quoted)),
            ("constraints", list(self.constraints.iter().map(ToString::to_string).collect())),
            ("unchecked", list(self.unchecked.clone())),
        ];
        entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}

fn check_format(json: Json) -> Parsed<()> {
    match json.raw().parse() {
        Ok(1..=FORMAT) => Ok(()),
        Ok(0) | Err(_) => Err(json.is_not(&FORMAT.to_string())),
        Ok(newer) => Err(json
            .mistake(format!("format {newer} is newer than this judge reads; upgrade the judge"))),
    }
}

fn checked<'a, T>(check: fn(f64) -> Result<T, String>) -> impl FnOnce(Json<'a>) -> Parsed<'a, T> {
    move |json| check(json.number()?).map_err(|why| json.mistake(why))
}

fn file_name(json: Json) -> Parsed<String> {
    let name = json.string()?;
    NamedFiles::check(&name).map(|()| name).map_err(|why| json.mistake(why))
}

fn layout_of(json: Json) -> Parsed<Layout> {
    let parts = if json.is_array() { json.array()? } else { vec![json] };
    let lines = parts.iter().map(|part| part.string()).collect::<Parsed<Vec<_>>>()?;
    Layout::parse(&lines).map_err(|SyntaxError { mut span, message }| {
        for (part, line) in parts.iter().zip(&lines) {
            if span.start <= line.len() {
                return part.mistake_within(span.start..span.end.min(line.len()), message);
            }
            span = span.start - line.len() - 1..span.end - line.len() - 1;
        }
        json.mistake(message)
    })
}

fn rule<'a>(json: Json<'a>, interface: &Interface) -> Parsed<'a, Rule> {
    let schema = interface.schema().ok_or_else(|| {
        json.mistake("rules are about the names in a \"layout\" or a \"signature\"; add one, or move this to \"unchecked\"")
    })?;
    Rule::parse(&json.string()?, schema)
        .map_err(|error| json.mistake_within(error.span, error.message))
}

fn compare_mode(json: Json) -> Parsed<CompareMode> {
    CompareMode::from_str(&json.string()?, true)
        .map_err(|_| json.is_not("\"auto\", \"float\" or \"exact\""))
}

fn flags<'a>(json: Json<'a>, folder: &Path) -> Parsed<'a, BTreeMap<Language, Vec<String>>> {
    let object = json.object(&Language::ALL.map(Language::key))?;
    let given = Language::ALL
        .into_iter()
        .filter_map(|language| Some((language, object.get(language.key())?)));
    given
        .map(|(language, list)| Ok((language, crate::config::flags::from_json(list, folder)?)))
        .collect()
}
