//! Checkers and interactors, called and understood as testlib has it.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, bail};

use super::ending::failure_of;
use super::text::number;
use crate::cache::Cache;
use crate::common::wording::shortened;
use crate::language::{Program, Role};
use crate::process::{Finished, Invocation, Status};

/// Writes the three files into `folder`, and returns the command that names them.
pub fn invocation(
    program: &Program,
    cache: &Cache,
    folder: &Path,
    contents: [Cow<[u8]>; 3],
) -> Result<Invocation> {
    let files = [folder.join("input"), folder.join(OUTPUT_FILE), folder.join("answer")];
    for (file, content) in files.iter().zip(contents) {
        cache.write(file, content)?;
    }
    Ok(program.invocation.clone().args(files))
}

pub const OUTPUT_FILE: &str = "output";

/// Wrong answer, wrong format, extra output, and output that ends too soon.
const REJECTS: [i32; 4] = [1, 2, 4, 8];
const GIVES_POINTS: i32 = 7;

/// What a checker or an interactor decided.
#[derive(Default)]
pub struct Ruling {
    /// Its reason for rejecting, or `None` if it accepts.
    pub rejection: Option<String>,
    pub score: Option<f64>,
}

/// Fails if the program ended in any way that is no ruling.
pub fn ruling(program: &Program, finished: &Finished) -> Result<Ruling> {
    let Some(failure) = failure_of(program, finished) else { return Ok(Ruling::default()) };
    let role = program.role;
    // An interactor's stdout is its half of the conversation.
    let on_stdout = finished.stderr.total() == 0 && role == Role::Checker;
    let words = if on_stdout { &finished.stdout } else { &finished.stderr };
    let said = shortened(program.localised(&words.text()).trim(), 2000);
    // An uncaught exception also exits with 1.
    let deliberate = finished.exit.exceeded.is_none() && program.fault(finished).is_none();
    match finished.exit.status {
        Status::Exited(code) if deliberate && REJECTS.contains(&code) => {
            let silent = || format!("the {role} rejected it, and gave no reason");
            return Ok(Ruling {
                rejection: Some(if said.is_empty() { silent() } else { said }),
                score: None,
            });
        }
        Status::Exited(GIVES_POINTS) if deliberate => {
            if let Some(points) = points_in(&words.text()) {
                return Ok(Ruling {
                    rejection: (points == 0.0).then_some(said),
                    score: Some(points),
                });
            }
        }
        _ => {}
    }
    bail!(
        "the {role} {} failed: {}\n{said}{}Fix the {role}: it must exit with 0 to accept, with 1 or 2 to reject, \
         or with 7 after printing `points N` on stderr.",
        program.name(),
        failure.summary(),
        if said.is_empty() { "" } else { "\n" },
    )
}

/// testlib prints `points 0.5 remark`. A checker without it may leave out the first word.
fn points_in(said: &str) -> Option<f64> {
    let labelled = said.lines().rev().find_map(|line| line.strip_prefix("points "));
    number(labelled.unwrap_or(said).split_whitespace().next()?).filter(|points| *points >= 0.0)
}
