//! One case's outcome: in a line, or in full.

use super::show::{Room, hanging};
use super::terminal::{BAD, CAUTION, GOOD, QUIET, STRONG, paint};
use super::{Subject, text_diff, value_diff};
use crate::class::Value;
use crate::common::wording::{duration, megabytes, one_line, shortened};
use crate::problem::{Case, Settings};
use crate::process::Side;
use crate::verdict::{Outcome, Verdict};

const LABEL_WIDTH: usize = 12;

/// Why the case failed, without colour. Empty if it did not.
pub fn cause(settings: &Settings, case: &Case, outcome: &Outcome) -> String {
    let Some(failure) = &outcome.failure else { return String::new() };
    match (case.expected.answer(), &outcome.answer) {
        _ if !failure.message.is_empty() => failure.summary(),
        (Some(Value::String(expected)), Some(Value::String(actual)))
            if settings.signature.is_none() =>
        {
            text_diff::summary(expected, actual, settings.comparison)
        }
        (Some(expected), Some(actual)) => {
            value_diff::summary(expected, actual, settings.comparison.tolerance)
        }
        _ => String::new(),
    }
}

pub fn headline(verdict: Verdict, name: &str, text: &str) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    let text = one_line(&shortened(text.lines().next().unwrap_or_default(), 240));
    format!("{} {}  {text}", paint(style, format!("{verdict:<3}")), paint(STRONG, one_line(name)))
}

pub fn in_full(subject: &Subject, case: &Case, outcome: &Outcome) -> String {
    let Subject { settings, room, .. } = *subject;
    let cause = cause(settings, case, outcome);
    let mut block = Block(vec![headline(
        outcome.verdict(),
        &case.name,
        if cause.is_empty() { "no expected answer" } else { &cause },
    )]);
    let failure = outcome.failure.as_ref();
    if cause.contains('\n') {
        block.add("message", room.text(&cause));
    }
    if let Some(place) = failure.and_then(|failure| failure.place.as_ref()) {
        block.add("code", room.text(&format!("{} | {}", place.line, place.code)));
    }
    if let Some(note) = &case.note {
        block.add("note", room.text(note));
    }
    block.add("input", room.input(&case.input, settings.signature.as_ref()));
    block.add_answers(settings, case, outcome, room);
    block.add("talk", transcript(&outcome.transcript, room));
    for (label, printed) in [("stdout", &outcome.stdout), ("stderr", &outcome.stderr)] {
        if !printed.trim().is_empty() {
            block.add(label, room.text(printed.trim_matches('\n')));
        }
    }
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
        block.add("rerun", vec![one_line(&subject.rerun_command(&case.name))]);
    }
    block.0.join("\n") + "\n"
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

    fn add_answers(&mut self, settings: &Settings, case: &Case, outcome: &Outcome, room: Room) {
        let is_text = settings.signature.is_none();
        let compared = outcome.failure.as_ref().is_some_and(|failure| failure.message.is_empty());
        match (case.expected.answer(), outcome.answer.as_ref()) {
            (Some(Value::String(expected)), Some(Value::String(actual))) if compared && is_text => {
                self.add("diff", text_diff::rows(expected, actual, settings.comparison, room));
            }
            (Some(expected), Some(actual)) if compared => {
                self.add(
                    "diff",
                    value_diff::rows(expected, actual, settings.comparison.tolerance, room),
                );
            }
            (expected, actual) => {
                for (label, answer) in
                    [("expected", expected), (if is_text { "printed" } else { "returned" }, actual)]
                {
                    match answer {
                        Some(Value::String(text)) if is_text => self.add(label, room.text(text)),
                        Some(value) => self.add(label, room.value(value)),
                        None => {}
                    }
                }
            }
        }
    }
}

fn transcript(lines: &[(Side, String)], room: Room) -> Vec<String> {
    let earlier = lines.len().saturating_sub(room.lines);
    let shown = lines[earlier..].iter().map(|(side, line)| {
        let speaker = if *side == Side::Solution { "solution  " } else { "interactor" };
        format!("{} {}", paint(QUIET, format!("{speaker} >")), one_line(&shortened(line, 100)))
    });
    (earlier > 0).then(|| paint(QUIET, "…")).into_iter().chain(shown).collect()
}
