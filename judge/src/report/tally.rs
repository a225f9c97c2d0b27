//! What is kept of each case once it has been judged.

use super::Subject;
use super::failure::{cause, in_full, with_prints};
use super::show::inline_answer;
use crate::helpers::Queries;
use crate::problem::{Case, StoredCase};
use crate::process::Usage;
use crate::verdict::{Outcome, Unverified, Verdict};

pub struct Record {
    pub verdict: Verdict,
    pub usage: Usage,
    /// Why it failed, or for a case with no known answer, what the solution gave.
    pub message: String,
    pub unverified: Option<Unverified>,
    pub score: Option<f64>,
    pub queries: Option<Queries>,
    /// The first wrong test of several, from 1, and whether it is right when it is the only one.
    pub wrong_test: Option<(usize, bool)>,
    /// Whether it failed at a line that is known.
    pub has_a_line: bool,
    /// Of a failure.
    pub debug_output: String,
    /// The full account of a case that did not simply pass, until a reporter takes it.
    pub details: Option<String>,
}

impl Record {
    pub fn new(subject: &Subject, case: &Case, outcome: &Outcome) -> Self {
        let cause = cause(subject.settings, case, outcome);
        let is_notable = outcome.failure.is_some() || outcome.unverified.is_some();
        let has_printed =
            [&outcome.stdout, &outcome.stderr].iter().any(|it| !it.text.trim().is_empty());
        let is_chatty = subject.verbose && (has_printed || !outcome.transcript.lines.is_empty());
        let details = is_notable.then(|| in_full(subject, case, outcome, &cause));
        let details = details.or_else(|| is_chatty.then(|| with_prints(subject, case, outcome)));
        let addition = match (&outcome.failure, &outcome.answer) {
            (Some(failure), _) => failure.hint.as_ref().map(|hint| format!("\n{hint}")),
            (None, Some(answer)) if is_notable => Some(format!("; got {}", inline_answer(answer))),
            (None, _) => None,
        };
        Self {
            verdict: outcome.verdict(),
            usage: outcome.usage,
            message: cause + &addition.unwrap_or_default(),
            unverified: outcome.unverified,
            score: outcome.score,
            queries: outcome.queries,
            wrong_test: outcome.wrong_test.as_ref().map(|it| (it.number, it.passes_alone)),
            has_a_line: outcome.failure.as_ref().is_some_and(|it| it.place().is_some()),
            debug_output: if is_notable { outcome.debug_output() } else { String::new() },
            details,
        }
    }
}

pub struct Tally<'a> {
    /// In natural order.
    pub cases: &'a [StoredCase],
    /// One for each case, `None` until it has been judged.
    pub records: Vec<Option<Record>>,
    pub judged: usize,
    pub failed: usize,
    /// What the reader should know about the whole run.
    pub notes: Vec<String>,
    pub is_on_a_jvm: bool,
}

impl<'a> Tally<'a> {
    pub fn new(cases: &'a [StoredCase]) -> Self {
        let records = cases.iter().map(|_| None).collect();
        Self { cases, records, judged: 0, failed: 0, notes: Vec::new(), is_on_a_jvm: false }
    }

    /// It may replace the record of a pass.
    pub fn add(&mut self, index: usize, record: Record) {
        self.judged += usize::from(self.records[index].is_none());
        self.failed += usize::from(record.verdict != Verdict::Accepted);
        self.records[index] = Some(Record { details: None, ..record });
    }

    /// The judged cases, in natural order.
    pub fn results(&self) -> impl Iterator<Item = (&'a StoredCase, &Record)> {
        self.cases
            .iter()
            .zip(&self.records)
            .filter_map(|(case, record)| Some((case, record.as_ref()?)))
    }

    pub fn passed(&self) -> usize {
        self.judged - self.failed
    }

    pub fn skipped(&self) -> usize {
        self.cases.len() - self.judged
    }

    pub fn unverified(&self) -> usize {
        self.results().filter(|(_, record)| record.unverified.is_some()).count()
    }

    /// The sum of the points, if any case was given some.
    pub fn score(&self) -> Option<f64> {
        self.results().filter_map(|(_, record)| record.score).reduce(|a, b| a + b)
    }

    /// Those of the test that took the most.
    pub fn queries(&self) -> Option<Queries> {
        self.results().filter_map(|(_, record)| record.queries).max()
    }

    /// That of the first failure. `None` if the run was cut short before any.
    pub fn verdict(&self) -> Option<Verdict> {
        let first_failure = self
            .results()
            .map(|(_, record)| record.verdict)
            .find(|verdict| *verdict != Verdict::Accepted);
        first_failure.or((self.skipped() == 0).then_some(Verdict::Accepted))
    }
}
