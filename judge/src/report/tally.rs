//! What is kept of each case once its outcome has been shown.

use super::failure::cause;
use crate::problem::{Case, Expected, Settings};
use crate::process::Usage;
use crate::verdict::{Outcome, Verdict};

pub struct Record {
    pub verdict: Verdict,
    pub usage: Usage,
    /// Why it failed, or for a case with no known answer, what the solution gave.
    pub message: String,
    /// Whether it passed only by finishing.
    pub unverified: bool,
}

pub struct Tally<'a> {
    /// In natural order.
    pub cases: &'a [Case],
    /// One for each case, `None` until it has been judged.
    pub records: Vec<Option<Record>>,
    pub judged: usize,
    pub failed: usize,
}

impl<'a> Tally<'a> {
    pub fn new(cases: &'a [Case]) -> Self {
        Self { cases, records: cases.iter().map(|_| None).collect(), judged: 0, failed: 0 }
    }

    pub fn record(&mut self, settings: &Settings, index: usize, outcome: &Outcome) {
        let case = &self.cases[index];
        let unverified = outcome.failure.is_none()
            && matches!(case.expected, Expected::Unknown)
            && settings.interactor.is_none();
        let message = match (&outcome.failure, &outcome.answer) {
            (Some(failure), _) => {
                cause(settings, case, outcome)
                    + &failure.hint.as_ref().map(|hint| format!("\n{hint}")).unwrap_or_default()
            }
            (None, Some(answer)) if unverified => {
                format!("no expected answer; got {}", super::show::inline(answer, 100))
            }
            (None, _) => String::new(),
        };
        self.judged += 1;
        self.failed += usize::from(outcome.failure.is_some());
        self.records[index] =
            Some(Record { verdict: outcome.verdict(), usage: outcome.usage, message, unverified });
    }

    /// The judged cases, in natural order.
    pub fn results(&self) -> impl Iterator<Item = (&'a Case, &Record)> {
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
        self.results().filter(|(_, record)| record.unverified).count()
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
