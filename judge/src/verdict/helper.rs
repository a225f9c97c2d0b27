//! A checker or an interactor, whichever protocol it speaks.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::{cph, kattis, testlib};
use crate::cache::Cache;
use crate::common::wording::shortened;
use crate::language::{Program, Role};
use crate::problem::Protocol;
use crate::process::{Finished, Job, Status};

/// The files that it is shown.
pub const INPUT: &str = "input";
pub const OUTPUT: &str = "output";
pub const ANSWER: &str = "answer";

/// The input, the output and the answer.
pub type Files<'a> = [Cow<'a, [u8]>; 3];

pub struct Helper {
    pub program: Program,
    pub protocol: Protocol,
}

/// What it decided.
#[derive(Default)]
pub struct Ruling {
    /// Its reason for rejecting, or `None` if it accepts.
    pub rejection: Option<String>,
    pub score: Option<f64>,
}

impl Helper {
    /// Writes the files into `folder`, and returns the arguments that name them.
    pub fn arguments(
        &self,
        cache: &Cache,
        folder: &Path,
        files: &Files,
        flags: &[String],
    ) -> Result<Vec<OsString>> {
        for (name, content) in [INPUT, OUTPUT, ANSWER].into_iter().zip(files) {
            // Some file systems write a file to disk at once if it replaces another's content.
            let _ = std::fs::remove_file(folder.join(name));
            cache.write(&folder.join(name), content)?;
        }
        let [input, output, answer] = [INPUT, OUTPUT, ANSWER].map(|name| folder.join(name));
        let (paths, flags) = match self.protocol {
            Protocol::Testlib => (vec![input, output, answer], &[][..]),
            Protocol::Cph => (vec![input, output], &[][..]),
            Protocol::Kattis => (kattis::arguments(folder)?.into(), flags),
        };
        Ok(paths.into_iter().map(Into::into).chain(flags.iter().map(Into::into)).collect())
    }

    pub fn job<'a>(&'a self, arguments: &'a [OsString]) -> Job<'a> {
        let successes: &[i32] = match self.protocol {
            Protocol::Testlib => &[0, testlib::GIVES_POINTS],
            Protocol::Cph => &[0],
            Protocol::Kattis => &[kattis::ACCEPTS],
        };
        Job { arguments, successes, ..self.program.job() }
    }

    /// Fails if it ended in any way that is no ruling.
    pub fn ruling(&self, finished: &Finished, folder: &Path) -> Result<Ruling> {
        let (program, role) = (&self.program, self.program.role);
        // An interactor's stdout is its half of the conversation.
        let on_stdout = finished.stderr.total() == 0 && role == Role::Checker;
        let words = if on_stdout { &finished.stdout } else { &finished.stderr }.text();
        let tidy = |words: &str| shortened(program.localised(words).trim(), 2000);
        let ruling = match (finished.exit.status, self.protocol) {
            _ if finished.exit.exceeded.is_some() => None,
            (Status::Signalled(_), _) => None,
            (Status::Exited(code), Protocol::Cph) => Some(cph::ruling(code, &words)),
            // An uncaught exception also exits with 1.
            _ if program.fault(finished).is_some() => None,
            (Status::Exited(code), Protocol::Testlib) => testlib::ruling(code, &words),
            (Status::Exited(code), Protocol::Kattis) => kattis::ruling(code, &words, folder),
        };
        let duty = match self.protocol {
            Protocol::Testlib => testlib::DUTY,
            Protocol::Kattis => kattis::DUTY,
            Protocol::Cph => cph::DUTY,
        };
        let explained = |reason: String| match tidy(&reason) {
            reason if reason.is_empty() => format!("the {role} rejected it, and gave no reason"),
            reason => reason,
        };
        let ruling = ruling.ok_or_else(|| {
            let ending = super::failure_of(program, finished)
                .map_or("exited with status 0".into(), |it| it.summary());
            let said = tidy(&words);
            let break_after = if said.is_empty() { "" } else { "\n" };
            anyhow!(
                "the {role} {} failed: {ending}\n{said}{break_after}Fix the {role}: {duty}",
                program.name()
            )
        })?;
        Ok(Ruling { rejection: ruling.rejection.map(explained), ..ruling })
    }
}
