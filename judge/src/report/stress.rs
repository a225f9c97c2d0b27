//! What a stress run found.

use std::num::NonZero;
use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;

use super::Subject;
use super::build::{compile_error, print_notes};
use super::conversation::most_queries;
use super::failure::{cause, difference, in_full};
use super::json::{self, FORMAT};
use super::terminal::{BAD, CAUTION, GOOD, QUIET, STRONG, Sink, paint};
use crate::common::files::shown;
use crate::common::wording::{counted, duration, joined, one_line};
use crate::generate::Generator;
use crate::helpers::Queries;
use crate::problem::{Case, Saved};
use crate::stress::{CutShort, Doubt, Findings, Shrunk};
use crate::verdict::{Outcome, Verdict};

pub struct StressReport<'a> {
    pub subject: &'a Subject<'a>,
    pub seed: u64,
    pub findings: &'a Findings,
    /// Which count only if nothing was found.
    pub doubts: Vec<Doubt>,
    pub found: Option<Found<'a>>,
    pub interrupted: bool,
    pub notes: &'a [String],
    pub generator: Option<&'a Generator<'a>>,
    /// The stored case that was shrunk, if no hunt found the failure.
    pub origin: Option<&'a str>,
    pub shrink_budget: Duration,
}

pub struct Found<'a> {
    pub case: &'a Case,
    pub outcome: &'a Outcome,
    pub shrunk: Shrunk,
    /// `None` if it could not be saved.
    pub saved: Option<Saved>,
}

/// `what` is the activity, such as `Stressing`, and `how` ends the line.
pub fn announce(subject: &Subject, reference: Option<String>, what: &str, how: &str) {
    let aim = match reference {
        Some(name) => format!("against {}", one_line(&name)),
        None if subject.settings.interactor().is_some() => "with its interactor".into(),
        None if subject.settings.has_own_verdicts() => "with its checker".into(),
        None => "for crashes and limits".into(),
    };
    Sink::Stdout
        .line(format!("{what} {} {aim}, {how}", paint(STRONG, one_line(&subject.solution))));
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
        let Some(Found { case, outcome, shrunk, saved }) = &self.found else {
            if let Some((_, attempt)) = &findings.difference {
                let subject = Subject {
                    room: self.subject.room.for_counterexample(),
                    ..self.subject.clone()
                };
                out.line(format!("\n{}", difference(&subject, attempt)));
            }
            print_notes(out, self.notes);
            let label =
                if self.interrupted { paint(CAUTION, "Interrupted:") } else { paint(GOOD, "AC ") };
            out.line(format!(
                "{label} {} passed ({})",
                counted(findings.passed as usize, "round"),
                duration(findings.elapsed)
            ));
            for line in self.details() {
                out.line(paint(QUIET, format!("    {}", one_line(&line))));
            }
            return self
                .doubts
                .iter()
                .for_each(|it| out.line(paint(CAUTION, one_line(&it.message))));
        };
        out.line(format!(
            "\n{}",
            in_full(
                &Subject { room: self.subject.room.for_counterexample(), ..self.subject.clone() },
                case,
                outcome,
                &cause(self.subject.settings, case, outcome)
            )
        ));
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
            Shrunk { cut_short: Some(CutShort::Stopped), .. } => {
                format!(", shrunk as far as {} allowed", duration(self.shrink_budget))
            }
            Shrunk { steps: 0, .. } => String::new(),
            Shrunk { steps, .. } => format!(", shrunk in {}", counted(*steps, "step")),
        };
        let found = self
            .origin
            .map_or(format!("found in round {rounds}"), |case| format!("on {}", one_line(case)));
        let saved = match saved {
            Some(Saved::New(file)) => format!("; saved as {}", one_line(&shown(file))),
            Some(Saved::Already) => format!("; already stored as {}", one_line(&case.name)),
            None => String::new(),
        };
        print_notes(out, self.notes);
        out.line(format!(
            "{} {found}{shrinking}{saved}",
            paint(BAD, format!("{:<3}", outcome.verdict()))
        ));
    }

    /// How far a passing run got, and what it skipped.
    fn details(&self) -> Vec<String> {
        let findings = self.findings;
        let [mut reached, missed] =
            self.generator.map(|it| it.describe(&findings.coverage)).unwrap_or_default();
        if self.generator.is_none() && findings.longest_text > 0 {
            reached.push(counted(findings.longest_text, "character"));
        }
        let lines = [
            (reached.len(), format!("reached {}", reached.join(", "))),
            (
                findings.queries.iter().count(),
                findings.queries.map(most_queries).unwrap_or_default(),
            ),
            (
                findings.invalid.len(),
                format!("skipped {} that `valid` refused", findings.invalid.len()),
            ),
            (missed.len(), format!("never reached {}", missed.join(", "))),
            (
                findings.ran_alone as usize,
                format!(
                    "{} too large for the reference ran without a crash",
                    counted(findings.ran_alone as usize, "input")
                ),
            ),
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
            #[serde(skip_serializing_if = "Option::is_none")]
            unverified: Option<NonZero<u64>>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            interrupted: bool,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            doubts: &'a [Doubt],
            #[serde(skip_serializing_if = "Option::is_none")]
            differs: Option<Difference>,
            #[serde(skip_serializing_if = "Option::is_none")]
            queries: Option<Queries>,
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
        #[derive(Serialize)]
        struct Difference {
            input: Option<Box<RawValue>>,
            expected: Option<Box<RawValue>>,
            actual: Option<Box<RawValue>>,
        }
        let settings = self.subject.settings;
        print_notes(Sink::Stderr, self.notes);
        let raw = |json: String| RawValue::from_string(json).ok();
        let difference = self.findings.difference.as_ref().filter(|_| self.found.is_none());
        let differs = difference.map(|(_, it)| Difference {
            input: raw(it.input.to_json(settings.interface.signature())),
            expected: it.expected.answer().and_then(|answer| raw(answer.to_json())),
            actual: it.outcome.answer.as_ref().and_then(|answer| raw(answer.to_json())),
        });
        let failure = self.found.as_ref().map(|Found { case, outcome, saved, .. }| Failure {
            input: raw(case.input.to_json(settings.interface.signature())),
            expected: case.expected.answer().and_then(|answer| raw(answer.to_json())),
            actual: outcome.answer.as_ref().and_then(|answer| raw(answer.to_json())),
            saved: saved.as_ref().map(|_| case.name.as_str()),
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
            unverified: NonZero::new(self.findings.unverified),
            interrupted: self.interrupted,
            doubts: if self.found.is_none() { &self.doubts } else { &[] },
            differs,
            queries: self.findings.queries,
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
            &serde_json::json!({"format": FORMAT, "verdict": verdict, "seed": seed, "rounds": 0,
                "skipped": 0, "message": message}),
        );
    } else {
        Sink::Stdout.line(compile_error(subject, error));
    }
}
