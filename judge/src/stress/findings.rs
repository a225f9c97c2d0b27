//! What the rounds of a hunt have shown.

use std::time::Duration;

use super::existence;
use super::trial::{Attempt, Pass, Skip, Trial};
use crate::generate::Coverage;
use crate::helpers::Queries;
use crate::problem::Input;

#[derive(Default)]
pub struct Findings {
    /// The rounds that were compared and passed.
    pub passed: u64,
    /// Those of them in which nothing checked the answer.
    pub unverified: u64,
    /// The rounds in which the reference was too slow, and in which it crashed.
    pub too_slow: Vec<u64>,
    pub rejected: Vec<u64>,
    /// Those whose input `valid` refused, and why it last did.
    pub invalid: Vec<u64>,
    pub invalid_reason: Option<String>,
    pub queries: Option<Queries>,
    /// The plainest input on which the answers differ though both may be right, and its round.
    pub difference: Option<(u64, Attempt)>,
    /// How many inputs that are too large for the reference ran without a crash.
    pub ran_alone: u64,
    /// Why the latest round was skipped.
    pub skip_reason: Option<String>,
    /// Why the reference last crashed, which says more than a timeout does.
    pub crash_reason: Option<String>,
    /// Of the rounds that passed.
    pub coverage: Coverage,
    pub longest_text: usize,
    /// The earliest failure, or the shortest where it cannot be shrunk, and its round.
    pub failure: Option<(u64, Attempt)>,
    pub elapsed: Duration,
    pub fastest_reference: Option<Duration>,
    /// Whether two of a generator's inputs differed.
    pub varied: bool,
    first_input: Option<Input>,
}

impl Findings {
    /// Up to the failure, if there is one, so that it does not depend on what ran beside it.
    pub fn rounds(&self) -> u64 {
        self.failure.as_ref().map_or(self.passed + self.skipped(), |(round, _)| round + 1)
    }

    pub fn skipped(&self) -> u64 {
        let end = self.failure.as_ref().map_or(u64::MAX, |(round, _)| *round);
        self.too_slow
            .iter()
            .chain(&self.rejected)
            .chain(&self.invalid)
            .filter(|&&round| round < end)
            .count() as u64
    }

    /// Whether a failure on `input` would replace the one that is known.
    pub(super) fn would_improve(&self, round: u64, input: &Input, by_length: bool) -> bool {
        let rank = |round, input: &Input| match input {
            Input::Text(text) if by_length => (text.len(), round),
            _ => (0, round),
        };
        self.failure
            .as_ref()
            .is_none_or(|(known, failure)| rank(round, input) < rank(*known, &failure.input))
    }

    pub(super) fn note_input(&mut self, input: &Input) {
        self.varied = self.varied || self.first_input.get_or_insert_with(|| input.clone()) != input;
    }

    pub(super) fn record(&mut self, round: u64, trial: Trial, by_length: bool) {
        match trial {
            Trial::Passed(pass) => self.record_pass(round, *pass),
            Trial::Skipped(Skip::Invalid(reason)) => {
                self.invalid.push(round);
                self.invalid_reason = Some(reason);
            }
            Trial::Skipped(Skip::TooSlow(reason)) => {
                self.too_slow.push(round);
                self.skip_reason = Some(reason);
            }
            Trial::Skipped(Skip::Rejected(reason)) => {
                self.rejected.push(round);
                self.crash_reason = Some(reason.clone());
                self.skip_reason = Some(reason);
            }
            Trial::Failed(failure) if self.would_improve(round, &failure.input, by_length) => {
                self.failure = Some((round, *failure))
            }
            Trial::Failed(_) => {}
        }
    }

    fn record_pass(&mut self, round: u64, pass: Pass) {
        let outcome = &pass.attempt.outcome;
        self.passed += 1;
        self.unverified += u64::from(outcome.unverified.is_some());
        self.queries = self.queries.max(outcome.queries);
        self.fastest_reference =
            self.fastest_reference.into_iter().chain([pass.reference_time]).min();
        let rank = |round, it: &Attempt| (!it.differs_in_minus_ones(), it.input.size(), round);
        let is_plainer = |(known_round, known): &(u64, Attempt)| {
            rank(round, &pass.attempt) < rank(*known_round, known)
        };
        if pass.differs && self.difference.as_ref().is_none_or(is_plainer) {
            self.difference = Some((round, pass.attempt));
        }
    }
}

impl Attempt {
    pub(super) fn differs_in_minus_ones(&self) -> bool {
        let answers = self.expected.answer().zip(self.outcome.answer.as_ref());
        answers.is_some_and(|(expected, actual)| existence::differ_in_minus_ones(expected, actual))
    }
}
