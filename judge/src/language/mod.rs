//! From source to a runnable program: one file per language, with its driver in `drivers/`.

mod cpp;
mod cpp_headers;
mod java;
mod locations;
mod program;
mod python;
mod rust;
mod toolbox;
pub mod wire;
mod workbench;

use std::fmt;

use anyhow::Result;

pub use program::Program;
pub use toolbox::{Notice, Target, Toolbox};
use workbench::Workbench;

use crate::cache::Entry;
use crate::class::Signature;
use crate::common::files::MEGABYTE;
use crate::config::Language;
use crate::problem::Limits;
use crate::process::{Invocation, Status, largest_stack};
use crate::source::Source;
use wire::Fault;

fn toolchain(language: Language) -> &'static dyn Toolchain {
    match language {
        Language::Rust => &rust::Rust,
        Language::Cpp => &cpp::Cpp,
        Language::Java => &java::Java,
        Language::Python => &python::Python,
    }
}

trait Toolchain {
    /// The name of the file that the compiler sees, which its messages and stack traces use.
    fn staged_name(&self, source: &Source) -> String;

    fn build(&self, bench: &mut Workbench) -> Result<Built>;

    /// What a solution must define, with a body that compiles.
    fn declaration(&self, signature: &Signature) -> String;

    /// A whole file to start from, built on the user's `template` if there is one.
    fn stub(&self, signature: Option<&Signature>, template: Option<&str>) -> String;

    /// Why a program died, from what its runtime wrote to stderr.
    fn diagnose(&self, _stderr: &str, _: Status) -> Option<Fault> {
        None
    }
}

struct Built {
    invocation: Invocation,
    entry: Entry,
    /// Resident memory that the runtime may use beyond the limit, which it then enforces itself.
    runtime_memory: u64,
}

/// The error of a build that failed because of the source.
#[derive(Debug)]
pub struct CompileError {
    /// The compiler's words, pointing at the user's files.
    pub message: String,
    pub hint: Option<String>,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message.trim_end())?;
        self.hint.iter().try_for_each(|hint| write!(f, "\n\n{}", hint.trim_end()))
    }
}

impl std::error::Error for CompileError {}

pub fn stub(language: Language, signature: Option<&Signature>, template: Option<&str>) -> String {
    match (signature, template) {
        (None, Some(template)) => template.into(),
        _ => toolchain(language).stub(signature, template),
    }
}

/// The megabytes of stack that the system allows, if that is less than the memory limit.
pub fn short_stack(language: Language, limits: Limits) -> Option<u64> {
    let largest = largest_stack();
    // The JVM makes its own stacks.
    (largest < limits.memory_bytes() && language != Language::Java).then_some(largest / MEGABYTE)
}

/// The error for a stdin/stdout solution that lacks `declaration`.
fn missing_main(bench: &Workbench, declaration: &str) -> anyhow::Error {
    let hint = format!(
        "Add `{declaration}`. For a class problem, add its \"signature\" to problem.json instead."
    );
    bench.compile_error(&format!("{}: error: there is no `main`", bench.staged_name), Some(hint))
}

/// `name`, or `name_` if it is one of the space-separated `keywords`.
fn avoiding(keywords: &str, name: &str) -> String {
    let reserved = keywords.split_whitespace().any(|keyword| keyword == name);
    format!("{name}{}", if reserved { "_" } else { "" })
}

/// `body`, below the user's template if there is one.
fn below(template: Option<&str>, body: &str) -> String {
    template.map_or_else(|| body.into(), |template| format!("{}\n\n{body}", template.trim_end()))
}
