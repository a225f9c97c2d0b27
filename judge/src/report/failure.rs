//! One case's outcome: in a line, or in full.

use super::show::{Room, hanging};
use super::terminal::{BAD, CAUTION, GOOD, QUIET, STRONG, Sink, paint};
use super::{Subject, conversation, text_diff, value_diff};
use crate::common::files::shown;
use crate::common::wording::{duration, megabytes, one_line, shortened, with_byte_escapes};
use crate::problem::{Answer, Case, Settings};
use crate::process::Usage;
use crate::stress::Attempt;
use crate::verdict::{Cause, Failure, Outcome, Unverified, Verdict};

const LABEL_WIDTH: usize = 12;

/// Why the case failed or is unverified, without colour. Empty if it simply passed.
pub fn cause(settings: &Settings, case: &Case, outcome: &Outcome) -> String {
    let Some(failure) = &outcome.failure else {
        return match outcome.unverified {
            Some(Unverified::NoExpectedAnswer) => "no expected answer".into(),
            Some(Unverified::NoChecker) => {
                "unverified: no checker read the interactor's output".into()
            }
            None => String::new(),
        };
    };
    let summary = match mismatch(case, outcome) {
        Some((Answer::Printed(expected), Answer::Printed(actual))) => text_diff::summary(
            &with_byte_escapes(expected),
            &with_byte_escapes(actual),
            settings.comparison_for(&case.name),
        ),
        Some((Answer::Returned(expected), Answer::Returned(actual))) => {
            value_diff::summary(expected, actual, settings.comparison)
        }
        _ => String::new(),
    };
    if summary.is_empty() { failure.summary() } else { summary }
}

/// The expected and the actual answer, if it failed because they differ.
fn mismatch<'a>(case: &'a Case, outcome: &'a Outcome) -> Option<(&'a Answer, &'a Answer)> {
    let is_mismatch = matches!(outcome.failure.as_ref()?.cause, Cause::Mismatch);
    case.expected.answer().zip(outcome.answer.as_ref()).filter(|_| is_mismatch)
}

pub fn headline(verdict: Verdict, name: &str, text: &str) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    let text = one_line(&shortened(text.lines().next().unwrap_or_default(), 240));
    format!("{} {}  {text}", paint(style, format!("{verdict:<3}")), paint(STRONG, one_line(name)))
}

/// A case without a name is not stored, and so cannot be run again.
pub fn in_full(subject: &Subject, case: &Case, outcome: &Outcome, cause: &str) -> String {
    let Subject { settings, room, .. } = *subject;
    let name = if case.name.is_empty() { "(not saved)" } else { &case.name };
    let mut block = Block(vec![headline(outcome.verdict(), name, cause)]);
    let failure = outcome.failure.as_ref();
    if cause.contains('\n') {
        block.add("message", room.text(cause));
    }
    if let Some(Cause::Fault { line: Some(place), .. }) = failure.map(|failure| &failure.cause) {
        block.add("code", room.text(&format!("{} | {}", place.line, place.code)));
    }
    if let Some(note) = &case.note {
        block.add("note", room.text(note));
    }
    block.add("input", room.input(&case.input, settings.interface.signature()));
    block.add_answers(settings, case, outcome, room);
    block.add_prints(outcome, room);
    if matches!(outcome.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) {
        block.add(
            "used",
            vec![format!(
                "{} of CPU time, {}",
                duration(outcome.usage.cpu),
                megabytes(outcome.usage.memory)
            )],
        );
    }
    if let Some(failure) = failure {
        block.add("hint", failure.hint.iter().map(|hint| paint(CAUTION, hint)).collect());
    }
    if failure.is_some() && !case.name.is_empty() {
        block.add("rerun", vec![one_line(&subject.rerun_command(&case.name))]);
    }
    block.0.join("\n") + "\n"
}

/// An input on which two answers differ that may both be right.
pub fn difference(subject: &Subject, attempt: &Attempt) -> String {
    let Subject { settings, room, .. } = *subject;
    let mut block =
        Block(vec![paint(CAUTION, "The answers differ on this input, though both may be right:")]);
    block.add("input", room.input(&attempt.input, settings.interface.signature()));
    for (label, answer) in
        [("reference", attempt.expected.answer()), ("solution", attempt.outcome.answer.as_ref())]
    {
        block.add(label, answer.map(|it| room.answer(it)).unwrap_or_default());
    }
    let hint = format!(
        "if only one answer is right, take \"many_answers\" out of {}",
        shown(&settings.file)
    );
    block.add("hint", vec![paint(CAUTION, one_line(&hint))]);
    block.0.join("\n") + "\n"
}

/// A case that passed: its score and what it used.
pub fn passed(name: &str, usage: Usage, score: Option<f64>) -> String {
    let score = score.map(|score| format!("score {score}, ")).unwrap_or_default();
    headline(
        Verdict::Accepted,
        name,
        &format!("{score}{}, {}", duration(usage.cpu), megabytes(usage.memory)),
    )
}

/// A case that passed, with what it printed beside its answer.
pub fn with_prints(subject: &Subject, case: &Case, outcome: &Outcome) -> String {
    let mut block = Block(vec![passed(&case.name, outcome.usage, outcome.score)]);
    block.add_prints(outcome, subject.room);
    block.0.join("\n")
}

/// How a program ended that ran on the user's own terminal.
pub fn print_ending(failure: Option<&Failure>, usage: Usage) {
    let used = format!("{} of CPU time, {}", duration(usage.cpu), megabytes(usage.memory));
    let Some(failure) = failure else {
        return Sink::Stderr.line(paint(QUIET, format!("Finished: {used}")));
    };
    let verdict = paint(BAD, format!("{:<3}", failure.verdict));
    let mut block = Block(vec![format!("{verdict} {}", one_line(&failure.summary()))]);
    block.add("used", vec![used]);
    block.add("hint", failure.hint.iter().map(|hint| paint(CAUTION, hint)).collect());
    Sink::Stderr.line(block.0.join("\n"));
}

struct Block(Vec<String>);

impl Block {
    fn add(&mut self, label: &str, lines: Vec<String>) {
        self.0.extend(hanging(
            &paint(QUIET, format!("{:LABEL_WIDTH$}", format!("  {label}"))),
            LABEL_WIDTH,
            lines,
        ));
    }

    fn add_prints(&mut self, outcome: &Outcome, room: Room) {
        self.add("talk", conversation::lines(outcome, room.lines));
        // A conversation has stderr among its lines, unless that is a trace which needs them all.
        let is_told =
            !outcome.transcript.lines.is_empty() && outcome.verdict() != Verdict::RuntimeError;
        for (label, printed) in [("stdout", &outcome.stdout), ("stderr", &outcome.stderr)] {
            if !printed.text.trim().is_empty() && !is_told {
                self.add(label, room.clipped(printed));
            }
        }
        if !outcome.helper_output.trim().is_empty() {
            self.add("helper", room.text(&outcome.helper_output));
        }
    }

    fn add_answers(&mut self, settings: &Settings, case: &Case, outcome: &Outcome, room: Room) {
        let comparison = settings.comparison_for(&case.name);
        match mismatch(case, outcome) {
            Some((Answer::Printed(expected), Answer::Printed(actual))) => {
                let [expected, actual] = [expected, actual].map(|text| with_byte_escapes(text));
                self.add("diff", text_diff::rows(&expected, &actual, comparison, room));
            }
            Some((Answer::Returned(expected), Answer::Returned(actual))) => {
                self.add("diff", value_diff::rows(expected, actual, comparison, room));
            }
            _ => {
                if let Some(expected) = case.expected.answer() {
                    self.add("expected", room.answer(expected));
                }
                if let Some(actual) = &outcome.answer {
                    let is_text = matches!(actual, Answer::Printed(_));
                    self.add(if is_text { "printed" } else { "returned" }, room.answer(actual));
                }
            }
        }
    }
}
