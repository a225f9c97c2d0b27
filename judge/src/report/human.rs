//! The report for people: the first failures as they happen, then the rest and a summary.

use std::collections::BTreeMap;

use super::build::{compile_error, print_notes};
use super::conversation::most_queries;
use super::failure::{headline, passed};
use super::terminal::{BAD, CAUTION, GOOD, QUIET, STRONG, Sink, paint};
use super::{Record, Reporter, Subject, Tally};
use crate::common::wording::{counted, duration, joined, megabytes, one_line};

use crate::language::CompileError;

use crate::verdict::{Unverified, Verdict};

const SHOWN_IN_FULL: usize = 3;

/// How many more cases get a line when there are too many for all to have one.
const LISTED: usize = 10;

/// A log has room for more lines than a screen, from which they would push the details.
const LISTED_IN_A_LOG: usize = 200;

pub struct Human<'a> {
    subject: &'a Subject<'a>,
    sink: Sink,
    /// The cases shown in full, and whether each failed.
    shown: BTreeMap<usize, bool>,
}

impl<'a> Human<'a> {
    pub fn start(subject: &'a Subject, sink: Sink, cases: usize) -> Self {
        let settings = subject.settings;
        let title = joined([&settings.name, &settings.url].into_iter().flatten(), "  ");
        if !title.is_empty() {
            sink.line(paint(STRONG, one_line(&title)));
        }
        let (solution, folder) =
            (paint(STRONG, one_line(&subject.solution)), one_line(&subject.cases_folder));
        let checks = if subject.debug { ", with debug checks and relaxed limits" } else { "" };
        sink.line(format!("Judging {solution} on {} in {folder}{checks}", counted(cases, "case")));
        Self { subject, sink, shown: BTreeMap::new() }
    }

    fn list_the_rest(&self, tally: &Tally, failures: bool) {
        let rest: Vec<_> = (tally.cases.iter().zip(&tally.records).enumerate())
            .filter(|(index, _)| !self.shown.contains_key(index))
            .filter_map(|(_, (case, record))| Some((case, record.as_ref()?)))
            .filter(|(_, record)| {
                if failures {
                    record.verdict != Verdict::Accepted
                } else {
                    record.unverified.is_some()
                }
            })
            .collect();
        let room = if self.sink.is_terminal() { LISTED + 1 } else { LISTED_IN_A_LOG };
        let listed = if rest.len() <= room { rest.len() } else { LISTED };
        for (case, record) in &rest[..listed] {
            self.sink.line(headline(record.verdict, &case.name, &record.message));
        }
        if listed < rest.len() {
            self.sink.line(paint(
                QUIET,
                format!("… and {} more; --verbose shows all", rest.len() - listed),
            ));
        }
        if listed > 0 {
            self.sink.line("");
        }
    }

    fn counts(tally: &Tally) -> String {
        let mut failures = BTreeMap::<_, usize>::new();
        for (_, record) in tally.results().filter(|(_, record)| record.verdict != Verdict::Accepted)
        {
            *failures.entry(record.verdict).or_default() += 1;
        }
        let unverified = tally.unverified();
        let (passed, compared) = (tally.passed() - unverified, tally.cases.len() - unverified);
        let mut parts =
            Vec::from_iter((compared > 0).then(|| format!("{passed} of {compared} passed")));
        parts.extend(failures.iter().map(|(verdict, count)| format!("{count} {verdict}")));
        for (kind, words) in [
            (Unverified::NoExpectedAnswer, "ran with no expected answer"),
            (Unverified::NoChecker, "ran unverified, with no checker"),
        ] {
            let count =
                tally.results().filter(|(_, record)| record.unverified == Some(kind)).count();
            parts.extend((count > 0).then(|| format!("{count} {words}")));
        }
        parts.extend((compared == 0).then(|| "so no answer was checked".into()));
        parts.extend((tally.skipped() > 0).then(|| format!("{} not run", tally.skipped())));
        parts.extend(tally.score().map(|score| format!("score {}", points(score))));
        parts.join(", ")
    }
}

/// Without the noise that adding decimals leaves.
fn points(score: f64) -> f64 {
    (score * 1e9).round() / 1e9
}

impl Reporter for Human<'_> {
    fn judged(&mut self, index: usize, name: &str, record: &Record) {
        let failed = record.verdict != Verdict::Accepted;
        if let Some(details) = &record.details {
            if self.subject.verbose
                || self.shown.values().filter(|&&other| other == failed).count() < SHOWN_IN_FULL
            {
                let spacing = if self.shown.is_empty() { "\n" } else { "" };
                self.sink.line(format!("{spacing}{details}"));
                self.shown.insert(index, failed);
            }
        } else if self.subject.verbose || record.score.is_some() {
            self.sink.line(passed(name, record.usage, record.score));
        }
    }

    fn finish(&mut self, tally: &Tally, interrupted: bool) {
        self.list_the_rest(tally, false);
        self.list_the_rest(tally, true);
        print_notes(self.sink, &tally.notes);
        let label = match tally.verdict() {
            Some(Verdict::Accepted) => paint(GOOD, "AC "),
            Some(verdict) if !interrupted => paint(BAD, format!("{verdict:<3}")),
            _ => paint(CAUTION, "Interrupted:"),
        };
        self.sink.line(format!(
            "{label} {} ({})",
            Self::counts(tally),
            duration(self.subject.started.elapsed())
        ));
        let slowest = tally.results().max_by_key(|(_, record)| record.usage.cpu);
        let largest = tally.results().max_by_key(|(_, record)| record.usage.memory);
        if let Some(((slow_case, slow), (large_case, large))) = slowest.zip(largest) {
            let limits = self.subject.limits;
            let time = format!(
                "{} of {} ({})",
                duration(slow.usage.cpu),
                duration(limits.time),
                one_line(&slow_case.name)
            );

            let relation =
                if tally.is_on_a_jvm { "for the whole JVM, with a heap of" } else { "of" };
            let memory = format!(
                "{} {relation} {} MB ({})",
                megabytes(large.usage.memory),
                limits.memory_mb,
                one_line(&large_case.name)
            );
            let queries =
                tally.queries().map(|it| format!(", {}", most_queries(it))).unwrap_or_default();
            self.sink.line(paint(QUIET, format!("    slowest {time}, largest {memory}{queries}")));
        }
    }

    fn compile_error(&mut self, error: &CompileError, _: &Tally) {
        self.sink.line(compile_error(self.subject, error));
    }
}
