//! What a stress run found.

use std::num::NonZero;
use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;

use super::build::{compile_error, print_notes};
use super::conversation::most_queries;
use super::failure::{cause, difference, in_full};
use super::json::{self, CaseReport, FORMAT, milliseconds};
use super::terminal::{BAD, CAUTION, GOOD, QUIET, STRONG, Sink, paint};
use super::{Record, Subject};
use crate::common::files::shown;
use crate::common::wording::{counted, duration, joined, megabytes, one_line};
use crate::generate::Generator;
use crate::helpers::Queries;
use crate::problem::{Case, Saved};
use crate::schema::Tests;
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
    /// With `--max`, each shape's name and result.
    pub shapes: Option<&'a [(String, Record)]>,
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

/// A row of the table of `--max`, with the heading above the first.
pub fn print_shape(subject: &Subject, is_first: bool, name: &str, bytes: usize, record: &Record) {
    let row = |name: &str, cells: [&str; 3]| {
        format!("{name:<28}{:>9}{:>10}{:>9}", cells[0], cells[1], cells[2])
    };
    if is_first {
        let (time, memory) =
            (duration(subject.limits.time), format!("{} MB", subject.limits.memory_mb));
        Sink::Stdout
            .line(paint(QUIET, format!("    {}", row("shape", ["input", "time", "memory"]))));
        Sink::Stdout.line(paint(QUIET, format!("    {}", row("the limits", ["", &time, &memory]))));
    }
    let style = if record.verdict == Verdict::Accepted { GOOD } else { BAD };
    let size = if bytes < 100_000 { format!("{bytes} B") } else { megabytes(bytes as u64) };
    let cells = [&*size, &duration(record.usage.cpu), &megabytes(record.usage.memory)];
    Sink::Stdout.line(format!(
        "{} {}",
        paint(style, format!("{:<3}", record.verdict)),
        row(name, cells)
    ));
}

impl StressReport<'_> {
    pub fn print(&self) {
        let subject =
            Subject { room: self.subject.room.for_counterexample(), ..self.subject.clone() };
        match &self.found {
            Some(found) => self.print_failure(&subject, found),
            None => self.print_pass(&subject),
        }
    }

    fn print_pass(&self, subject: &Subject) {
        let (findings, out) = (self.findings, Sink::Stdout);
        if let Some((_, attempt)) = &findings.difference {
            out.line(format!("\n{}", difference(subject, attempt)));
        }
        print_notes(out, self.notes);
        let label = match (self.interrupted, &self.doubts[..]) {
            (true, _) => paint(CAUTION, "Interrupted:"),
            (false, []) => paint(GOOD, "AC "),
            (false, _) => paint(CAUTION, "AC?"),
        };
        let noun = if self.shapes.is_some() { "shape" } else { "round" };
        let mut passed = format!("{} passed", counted(findings.passed as usize, noun));
        if findings.tests() > findings.passed {
            passed += &format!(", with {}", counted(findings.tests() as usize, "test"));
        }
        if findings.stored_passed > 0 {
            passed += &format!(", after {}", counted(findings.stored_passed, "stored case"));
        }
        let (slowest, limit) = (duration(findings.slowest), duration(subject.limits.time));
        let queries =
            findings.queries.map(|it| format!(", {}", most_queries(it))).unwrap_or_default();
        let elapsed = duration(findings.elapsed);
        out.line(format!("{label} {passed} ({elapsed}); slowest {slowest} of {limit}{queries}"));
        for line in [self.covered(), self.left_out()].into_iter().filter(|it| !it.is_empty()) {
            out.line(paint(QUIET, format!("    {}", one_line(&line.join("; ")))));
        }
        self.doubts.iter().for_each(|it| out.line(paint(CAUTION, one_line(&it.message))));
    }

    fn print_failure(&self, subject: &Subject, Found { case, outcome, shrunk, saved }: &Found) {
        let out = Sink::Stdout;
        // Where shrinking has done all that it can, it is not worth suggesting.
        let may_shrink = subject.may_shrink && (shrunk.was_skipped || shrunk.cut_short.is_some());
        let subject = &Subject { may_shrink, ..subject.clone() };
        out.line(format!(
            "\n{}",
            in_full(subject, case, outcome, &cause(subject.settings, case, outcome))
        ));
        if case.is_doubtful {
            let heading = "No rule checks these constraints, so see that the input keeps them:";
            let sentences =
                subject.settings.unchecked.iter().map(|it| format!("  - {}\n", one_line(it)));
            out.line(format!("{}\n{}", paint(CAUTION, heading), joined(sentences, "")));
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
        let found = match (self.origin, self.shapes) {
            (Some(case), _) => format!("on {}", one_line(case)),
            (None, Some(shapes)) => {
                let failed = shapes.iter().filter(|it| it.1.verdict != Verdict::Accepted);
                format!("on {} of {}", failed.count(), counted(shapes.len(), "shape"))
            }
            (None, None) => format!("found in round {}", self.findings.rounds()),
        };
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

    fn bounds(&self) -> [Vec<String>; 2] {
        let (coverage, only_upper) = (&self.findings.coverage, self.shapes.is_some());
        self.generator.map(|it| it.describe(coverage, only_upper)).unwrap_or_default()
    }

    /// How far a passing run got.
    fn covered(&self) -> Vec<String> {
        let (findings, mut parts) = (self.findings, Vec::new());
        let has_tests =
            self.generator.and_then(|it| Tests::of(it.schema)?.sole_counter()).is_some();
        let noun = if has_tests { "test" } else { "input" };
        parts.extend(findings.exhausted.as_ref().map(|bounds| match bounds.as_str() {
            "" => format!("tried every possible {noun}"),
            _ => format!("tried every {noun} with {bounds}"),
        }));
        let [mut reached, _] = self.bounds();
        if self.generator.is_none() && findings.longest_text > 0 {
            reached.push(counted(findings.longest_text, "character"));
        }
        if !reached.is_empty() {
            parts.push(format!("reached {}", reached.join(", ")));
        }
        parts
    }

    fn left_out(&self) -> Vec<String> {
        let (findings, [_, missed]) = (self.findings, self.bounds());
        let (slow, refused, invalid) =
            (findings.too_slow.len(), findings.rejected.len(), findings.invalid.len());
        let (alone, unrun) = (findings.ran_alone as usize, findings.stored_left_out);
        let crash = findings.crash_reason.as_deref().unwrap_or_default();
        let parts = [
            (missed.len(), format!("never reached {}", missed.join(", "))),
            (
                alone,
                format!(
                    "{} too large for the reference ran without a crash",
                    counted(alone, "input")
                ),
            ),
            (unrun, format!("no time for {}", counted(unrun, "stored case"))),
            (invalid, format!("skipped {invalid} that `valid` refused")),
            (slow, format!("skipped {slow} where the reference was too slow")),
            (
                refused,
                format!(
                    "skipped {refused} where the reference crashed or refused, last with: {crash}"
                ),
            ),
        ];
        parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, part)| part).collect()
    }

    pub fn print_json(&self) {
        #[derive(Serialize)]
        struct Report<'a> {
            format: u32,
            verdict: Option<String>,
            seed: u64,
            rounds: u64,
            skipped: u64,
            tests: u64,
            slowest_ms: f64,
            #[serde(skip_serializing_if = "Option::is_none")]
            cases: Option<Vec<CaseReport<'a>>>,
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
            tests: self.findings.tests(),
            slowest_ms: milliseconds(self.findings.slowest),
            cases: self
                .shapes
                .map(|all| all.iter().map(|it| CaseReport::new(&it.0, &it.1)).collect()),
            unverified: NonZero::new(self.findings.unverified),
            interrupted: self.interrupted,
            doubts: if verdict == Some(Verdict::Accepted) { &self.doubts } else { &[] },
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
