//! The report for programs: one JSON object on one line.

use std::time::Duration;

use serde::Serialize;

use super::terminal::{Sink, emit};
use super::{Record, Reporter, Subject, Tally, print_notes};
use crate::helpers::Queries;
use crate::language::CompileError;
use crate::verdict::Verdict;

pub const FORMAT: u32 = 1;

pub struct Json<'a>(pub &'a Subject<'a>);

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    verdict: Option<String>,
    passed: usize,
    skipped: usize,
    total: usize,
    unverified: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
    solution: &'a str,
    cases_folder: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    queries: Option<Queries>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    cases: Vec<CaseReport<'a>>,
}

#[derive(Serialize)]
pub struct CaseReport<'a> {
    name: &'a str,
    verdict: String,
    time_ms: f64,
    memory_kb: u64,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    queries: Option<Queries>,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    passes_alone: bool,
}

impl<'a> CaseReport<'a> {
    pub fn new(name: &'a str, record: &'a Record) -> Self {
        Self {
            name,
            verdict: record.verdict.to_string(),
            time_ms: milliseconds(record.usage.cpu),
            memory_kb: record.usage.memory / 1024,
            message: &record.message,
            score: record.score,
            queries: record.queries,
            test: record.wrong_test.map(|it| it.0),
            passes_alone: record.wrong_test.is_some_and(|it| it.1),
        }
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

impl Json<'_> {
    fn report<'a>(&'a self, tally: &'a Tally) -> Report<'a> {
        let cases = tally.results().map(|(case, record)| CaseReport::new(&case.name, record));
        Report {
            format: FORMAT,
            verdict: tally.verdict().map(|verdict| verdict.to_string()),
            passed: tally.passed(),
            skipped: tally.skipped(),
            total: tally.cases.len(),
            unverified: tally.unverified(),
            interrupted: false,
            solution: &self.0.solution,
            cases_folder: &self.0.cases_folder,
            message: None,
            score: tally.score(),
            queries: tally.queries(),
            notes: &tally.notes,
            cases: cases.collect(),
        }
    }
}

impl Reporter for Json<'_> {
    fn finish(&mut self, tally: &Tally, interrupted: bool) {
        print_notes(Sink::Stderr, &tally.notes);
        print(&Report { interrupted, ..self.report(tally) });
    }

    fn compile_error(&mut self, error: &CompileError, tally: &Tally) {
        let verdict = Some(Verdict::CompileError.to_string());
        print(&Report {
            verdict,
            skipped: 0,
            message: Some(error.to_string()),
            ..self.report(tally)
        });
    }
}

pub fn print(report: &impl Serialize) {
    emit(serde_json::to_string(report).expect("reports have only string keys") + "\n");
}

pub fn print_error(error: &str) {
    #[derive(Serialize)]
    struct Report<'a> {
        format: u32,
        error: &'a str,
    }
    print(&Report { format: FORMAT, error });
}
