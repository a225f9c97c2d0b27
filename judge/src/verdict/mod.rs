//! From a run to a verdict: by how it ended, then by comparison, a checker or an interactor.

mod ending;
mod referee;
mod testlib;
pub mod text;
pub mod values;

use std::fmt;

pub use ending::failure_of;
pub use referee::{Referee, Workspace};

use crate::class::Value;
use crate::process::{Side, Usage};
use crate::source::SourceLine;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
        })
    }
}

/// All that is known of one run on one input.
#[derive(Default)]
pub struct Outcome {
    /// `None` if it was accepted.
    pub failure: Option<Failure>,
    pub usage: Usage,
    /// The returned value or the printed text, if the solution ended well.
    pub answer: Option<Value>,
    /// Excerpts of what it printed beside its answer.
    pub stdout: String,
    pub stderr: String,
    /// The end of the conversation with an interactor.
    pub transcript: Vec<(Side, String)>,
    /// Whether the failure could come from a busy machine rather than from the solution.
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// It may have been waiting for a core, or been killed for the machine's lack of memory.
    Starved,
    /// Neighbours can slow a core down.
    Slow,
}

#[derive(Clone)]
pub struct Failure {
    pub verdict: Verdict,
    /// Empty when the answer differs from the expected one, which is for a report to describe.
    pub message: String,
    pub place: Option<SourceLine>,
    pub hint: Option<String>,
}

impl Failure {
    fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), place: None, hint: None }
    }

    pub fn summary(&self) -> String {
        match &self.place {
            Some(place) => format!("{}, at {place}", self.message),
            None => self.message.clone(),
        }
    }
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }
}
