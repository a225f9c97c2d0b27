//! What a stress run found.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::value::RawValue;

use super::Subject;
use super::failure::{cause, in_full};
use super::json::{self, FORMAT};
use super::terminal::{BAD, CAUTION, GOOD, QUIET, STRONG, Sink, paint};
use crate::common::files::shown;
use crate::common::wording::{counted, duration, joined, one_line};
use crate::problem::Case;
use crate::process::Stopped;
use crate::stress::{Findings, SHRINK_BUDGET, Shrunk};
use crate::verdict::{Outcome, Verdict};

pub struct StressReport<'a> {
    pub subject: &'a Subject<'a>,
    pub seed: u64,
    pub findings: &'a Findings,
    pub found: Option<Found<'a>>,
    pub interrupted: bool,
}

pub struct Found<'a> {
    pub case: &'a Case,
    pub outcome: &'a Outcome,
    pub shrunk: Shrunk,
    /// `None` if it could not be saved.
    pub file: Option<PathBuf>,
}

pub fn announce(subject: &Subject, reference: Option<&Path>, seed: u64) {
    let aim = reference.map_or("for crashes and limits".into(), |path| {
        format!("against {}", one_line(&shown(path)))
    });
    Sink::Stdout.line(format!(
        "Stressing {} {aim}, seed {seed}",
        paint(STRONG, one_line(&subject.solution))
    ));
}

pub fn progress(findings: &Findings) -> String {
    let found = if findings.failure.is_some() { ", found a failure" } else { "" };
    format!(
        "{} passed, {} skipped{found}",
        counted(findings.passed as usize, "round"),
        findings.skipped()
    )
}

impl StressReport<'_> {
    pub fn print(&self) {
        let (findings, out) = (self.findings, Sink::Stdout);
        let rounds = findings.rounds();
        let Some(Found { case, outcome, shrunk, file }) = &self.found else {
            let label =
                if self.interrupted { paint(CAUTION, "Interrupted:") } else { paint(GOOD, "AC ") };
            out.line(format!(
                "{label} {} passed ({})",
                counted(findings.passed as usize, "round"),
                duration(findings.elapsed)
            ));
            return self
                .details()
                .iter()
                .for_each(|line| out.line(paint(QUIET, format!("    {}", one_line(line)))));
        };
        out.line(format!("\n{}", in_full(self.subject, case, outcome)));
        let unchecked = &self.subject.settings.unchecked;
        if !unchecked.is_empty() {
            out.line(paint(
                CAUTION,
                "No rule checks these constraints, so see that the input keeps them:",
            ));
            out.line(joined(
                unchecked.iter().map(|sentence| format!("  - {}\n", one_line(sentence))),
                "",
            ));
        }
        let shrinking = match shrunk {
            Shrunk { cut_short: Some(_), .. } if self.interrupted => {
                ", shrunk until the interruption".into()
            }
            Shrunk { cut_short: Some(cause), .. } if cause.is::<Stopped>() => {
                format!(", shrunk as far as {} allowed", duration(SHRINK_BUDGET))
            }
            Shrunk { steps: 0, .. } => String::new(),
            Shrunk { steps, .. } => format!(", shrunk in {}", counted(*steps, "step")),
        };
        let saved = file
            .as_ref()
            .map(|file| format!("; saved as {}", one_line(&shown(file))))
            .unwrap_or_default();
        out.line(format!(
            "{} found in round {rounds}{shrinking}{saved}",
            paint(BAD, format!("{:<3}", outcome.verdict()))
        ));
    }

    /// How far a passing run got, and what it skipped.
    fn details(&self) -> Vec<String> {
        let findings = self.findings;
        let sizes: Vec<_> = match &self.subject.settings.signature {
            None => findings
                .reached
                .iter()
                .filter_map(|text| Some(counted(text.length?, "character")))
                .collect(),
            Some(signature) => (signature.parameter_names().iter().zip(&findings.reached))
                .flat_map(|(name, extent)| {
                    let element = if extent.length.is_some() { "[i]" } else { "" };
                    let bar = if extent.has_negative { "|" } else { "" };
                    let magnitude =
                        extent.magnitude.map(|most| format!("{bar}{name}{element}{bar} = {most}"));
                    extent
                        .length
                        .map(|most| format!("len({name}) = {most}"))
                        .into_iter()
                        .chain(magnitude)
                })
                .collect(),
        };
        let lines = [
            (sizes.len(), format!("reached {}", sizes.join(", "))),
            (
                findings.too_slow.len(),
                format!("skipped {} where the reference was too slow", findings.too_slow.len()),
            ),
            (
                findings.rejected.len(),
                format!(
                    "skipped {} where the reference crashed or refused",
                    findings.rejected.len()
                ),
            ),
            (
                findings.rejected.len(),
                format!(
                    "the last of those: {}",
                    findings.crash_reason.as_deref().unwrap_or_default()
                ),
            ),
        ];
        lines.into_iter().filter(|(count, _)| *count > 0).map(|(_, line)| line).collect()
    }

    pub fn print_json(&self) {
        #[derive(Serialize)]
        struct Report<'a> {
            format: u32,
            verdict: Option<String>,
            seed: u64,
            rounds: u64,
            skipped: u64,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            interrupted: bool,
            #[serde(flatten)]
            failure: Option<Failure<'a>>,
        }
        #[derive(Serialize)]
        struct Failure<'a> {
            input: Option<Box<RawValue>>,
            expected: Option<Box<RawValue>>,
            actual: Option<Box<RawValue>>,
            saved: Option<&'a str>,
            message: String,
        }
        let settings = self.subject.settings;
        let raw = |json: String| RawValue::from_string(json).ok();
        let failure = self.found.as_ref().map(|Found { case, outcome, file, .. }| Failure {
            input: raw(case.input.to_json(settings.signature.as_ref())),
            expected: case.expected.answer().and_then(|value| raw(value.to_string())),
            actual: outcome.answer.as_ref().and_then(|value| raw(value.to_string())),
            saved: file.as_ref().map(|_| case.name.as_str()),
            message: cause(settings, case, outcome),
        });
        let verdict = self
            .found
            .as_ref()
            .map(|found| found.outcome.verdict())
            .or((!self.interrupted).then_some(Verdict::Accepted));
        json::print(&Report {
            format: FORMAT,
            verdict: verdict.map(|verdict| verdict.to_string()),
            seed: self.seed,
            rounds: self.findings.rounds(),
            skipped: self.findings.skipped(),
            interrupted: self.interrupted,
            failure,
        });
    }
}

pub fn print_compile_error(
    subject: &Subject,
    seed: u64,
    error: &crate::language::CompileError,
    as_json: bool,
) {
    if as_json {
        let (verdict, message) = (Verdict::CompileError.to_string(), error.to_string());
        json::print(
            &serde_json::json!({"format": FORMAT, "verdict": verdict, "seed": seed, "rounds": 0, "skipped": 0, "message": message}),
        );
    } else {
        Sink::Stdout.line(super::human::compile_error(subject, error));
    }
}
