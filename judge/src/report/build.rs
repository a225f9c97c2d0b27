//! What a build has to say: errors, warnings and notes.

use super::Subject;
use super::failure::headline;
use super::terminal::{CAUTION, QUIET, STRONG, Sink, paint};
use crate::common::wording::{counted, joined, one_line, printable, shortened};
use crate::language::{CompileError, error_in};
use crate::verdict::Verdict;

const COMPILER_LINES: usize = 40;

/// With more text than this, wrapped lines may push the first error off a small screen.
const SCREENFUL: usize = 600;

pub fn compile_error(subject: &Subject, error: &CompileError) -> String {
    described(&subject.solution, error, subject.verbose)
}

pub fn print_compile_error(solution: &str, error: &CompileError, verbose: bool) {
    Sink::Stderr.line(described(solution, error, verbose));
}

fn described(solution: &str, error: &CompileError, verbose: bool) -> String {
    let mut text = excerpt(&error.message, verbose);
    for hint in &error.hints {
        text += &format!("\n{}\n", printable(hint.trim_end()));
    }
    if let Some(first) = error.first_error.as_ref().filter(|_| text.len() > SCREENFUL) {
        text +=
            &format!("\n{} {}", paint(STRONG, "First error:"), one_line(&shortened(first, 200)));
    }
    format!("\n{text}\n{}", headline(Verdict::CompileError, solution, "does not compile"))
}

pub fn print_warnings(warnings: &str, verbose: bool) {
    if !warnings.trim().is_empty() {
        Sink::Stderr.line(excerpt(warnings, verbose).trim_end());
    }
}

pub fn print_notes(sink: Sink, notes: &[String]) {
    for note in notes {
        sink.line(format!("{} {}", paint(CAUTION, "note:"), one_line(note)));
    }
}

fn excerpt(words: &str, verbose: bool) -> String {
    let all: Vec<_> = words.trim_end().lines().collect();
    let mut lines = all.as_slice();
    if !verbose && all.len() > COMPILER_LINES {
        // Warnings may come first, and later errors mostly follow from the first.
        let first_error = all.iter().position(|line| error_in(line).is_some()).unwrap_or(0);
        lines =
            &all[first_error.saturating_sub(5).min(all.len() - COMPILER_LINES)..][..COMPILER_LINES];
    }
    let width = if verbose { usize::MAX } else { 300 };
    let mut text = joined(lines.iter().map(|line| printable(&shortened(line, width)) + "\n"), "");
    if lines.len() < all.len() {
        let hidden = counted(all.len() - lines.len(), "more line");
        text += &paint(QUIET, format!("… {hidden}; --verbose shows all\n"));
    }
    text
}
