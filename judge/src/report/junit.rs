//! The report for CI servers: JUnit XML.

use std::collections::HashMap;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::terminal::{Sink, emit};
use super::{Record, Reporter, Subject, Tally, print_notes};
use crate::common::wording::printable;
use crate::language::CompileError;
use crate::verdict::Verdict;

pub struct Junit<'a> {
    subject: &'a Subject<'a>,
    /// The full account of each failed case, by its index.
    details: HashMap<usize, String>,
}

impl<'a> Junit<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        Self { subject, details: HashMap::new() }
    }
}

impl Reporter for Junit<'_> {
    fn judged(&mut self, index: usize, _: &str, record: &Record) {
        if let Some(coloured) =
            record.details.as_ref().filter(|_| record.verdict != Verdict::Accepted)
        {
            self.details.insert(index, anstream::adapter::strip_str(coloured).to_string());
        }
    }

    fn finish(&mut self, tally: &Tally, _: bool) {
        print_notes(Sink::Stderr, &tally.notes);
        let cases =
            tally.cases.iter().zip(&tally.records).enumerate().map(|(index, (case, record))| {
                let status = match (record, self.details.get(&index)) {
                    (None, _) => TestCaseStatus::skipped(),
                    (Some(_), None) => TestCaseStatus::success(),
                    (Some(record), Some(details)) => failure(
                        NonSuccessKind::Failure,
                        &record.verdict.to_string(),
                        &record.message,
                        details,
                    ),
                };
                let mut test = TestCase::new(printable(&case.name), status);
                test.set_classname(printable(&self.subject.solution));
                test.time = record.as_ref().map(|record| record.usage.cpu);
                test
            });
        print(&self.subject.solution, cases);
    }

    fn compile_error(&mut self, error: &CompileError, _: &Tally) {
        let status = failure(
            NonSuccessKind::Failure,
            &Verdict::CompileError.to_string(),
            "does not compile",
            &error.to_string(),
        );
        print(&self.subject.solution, [TestCase::new("compile", status)]);
    }
}

pub fn print_error(error: &str) {
    print(
        "judge",
        [TestCase::new("judge", failure(NonSuccessKind::Error, "error", "could not judge", error))],
    );
}

fn failure(kind: NonSuccessKind, label: &str, message: &str, details: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(label).set_message(printable(message)).set_description(printable(details));
    status
}

fn print(name: &str, cases: impl IntoIterator<Item = TestCase>) {
    let mut suite = TestSuite::new(printable(name));
    suite.add_test_cases(cases);
    let mut report = Report::new("judge");
    report.add_test_suite(suite);
    emit(report.to_string().expect("writing to memory cannot fail"));
}
