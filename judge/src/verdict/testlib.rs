//! Checkers and interactors, called and understood as testlib has it.

use std::path::Path;

use anyhow::{Result, bail};

use super::ending::failure_of;
use crate::cache::Cache;
use crate::common::wording::shortened;
use crate::config::Language;
use crate::language::Program;
use crate::process::{Finished, Invocation, Status};
use crate::source::tokens::begins_with;

/// Writes the three files into `folder`, and returns the command that names them.
pub fn invocation(
    program: &Program,
    cache: &Cache,
    folder: &Path,
    contents: [&str; 3],
) -> Result<Invocation> {
    let files = [folder.join("input"), folder.join(OUTPUT_FILE), folder.join("answer")];
    for (file, content) in files.iter().zip(contents) {
        cache.write(file, content)?;
    }
    Ok(program.invocation.clone().args(files))
}

pub const OUTPUT_FILE: &str = "output";

/// The program's reason for rejecting, or `None` if it accepts. Any other end is its own failure.
pub fn rejection(role: &str, program: &Program, finished: &Finished) -> Result<Option<String>> {
    let Some(failure) = failure_of(program, finished) else { return Ok(None) };
    // An interactor's stdout is its half of the conversation.
    let on_stdout = finished.stderr.total() == 0 && role == "checker";
    let words = if on_stdout { &finished.stdout } else { &finished.stderr };
    let said = shortened(program.localised(&words.text()).trim(), 2000);
    // An uncaught exception also exits with 1, but the driver has reported it.
    let deliberate = finished.exit.exceeded.is_none()
        && finished.reply.is_empty()
        && !main_returned_an_error(program, finished);
    if deliberate && matches!(finished.exit.status, Status::Exited(1 | 2)) {
        return Ok(Some(if said.is_empty() {
            format!("the {role} rejected it, and gave no reason")
        } else {
            said
        }));
    }
    bail!(
        "the {role} {} failed: {}\n{said}{}Fix the {role}: it must exit with 0 to accept, or with 1 or 2 to reject.",
        program.name(),
        failure.summary(),
        if said.is_empty() { "" } else { "\n" },
    )
}

/// Rust's uncaught exception: an `Err` that leaves `main` is printed, and exits with 1.
fn main_returned_an_error(program: &Program, finished: &Finished) -> bool {
    const RETURNS_A_VALUE: [&str; 6] = ["fn", "main", "(", ")", "-", ">"];
    program.source.language == Language::Rust
        && finished.stderr.text().lines().last().is_some_and(|line| line.starts_with("Error: "))
        && program.source.tokens().windows(6).any(|tokens| begins_with(tokens, &RETURNS_A_VALUE))
}
