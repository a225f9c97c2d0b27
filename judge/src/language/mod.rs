//! From source to a runnable program: one file per language, with its driver in `drivers/`.

mod build_flags;
mod cpp;
mod error;
mod java;
mod locations;
mod program;
mod python;
mod reader;
mod rust;
pub mod stack;
mod toolbox;
pub mod wire;
mod workbench;

use anyhow::Result;

use build_flags::BuildFlags;
use error::Building;
pub use error::{BuildError, CompileError, error_in};
pub use program::Program;
use reader::Dialect;
pub use toolbox::{Notice, Role, Target, Toolbox};
use wire::Fault;
use workbench::Workbench;

use crate::cache::Entry;
use crate::class::Signature;
use crate::config::Language;
use crate::problem::Interface;
use crate::process::{Finished, Invocation};
use crate::source::{Reading, Source};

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

    fn build(&self, bench: &mut Workbench) -> Building<Built>;

    /// The source with all that the contest's compiler would not find, if that differs.
    fn inline_libraries(&self, _: &mut Workbench, _: &Reading) -> Result<Option<Source>> {
        Ok(None)
    }

    /// What a solution must define, with a body that compiles.
    fn declaration(&self, signature: &Signature) -> String;

    /// A class problem's file to start from, built on the user's `template` if there is one.
    fn stub(&self, signature: &Signature, template: Option<&str>) -> String;

    /// How to write a program that reads stdin.
    fn dialect(&self) -> &'static Dialect;

    /// Why a program died, from how it ended and what its runtime wrote.
    fn diagnose(&self, _: &Program, _: &Finished) -> Option<Fault> {
        None
    }
}

struct Built {
    invocation: Invocation,
    entry: Entry,
    /// Resident memory that the runtime may use beyond the limit, which it then enforces itself.
    runtime_memory: u64,
}

impl Built {
    fn new(invocation: Invocation, entry: Entry) -> Self {
        Self { invocation, entry, runtime_memory: 0 }
    }
}

/// In a comment of a template, this marks the line that the code for a layout replaces.
const STUB_MARKER: &str = "judge:stub";

pub fn stub(language: Language, interface: &Interface, template: Option<&str>) -> String {
    let toolchain = toolchain(language);
    if let Some(signature) = interface.signature() {
        return toolchain.stub(signature, template);
    }
    let dialect = toolchain.dialect();
    let code = dialect.program(interface.layout());
    let Some(template) = template else { return dialect.prelude.to_owned() + &code };
    let lines = template
        .split_inclusive('\n')
        .map(|line| if line.contains(STUB_MARKER) { &code } else { line });
    let is_missing =
        |line: &&str| !template.contains(line.trim_end()) && template.contains(STUB_MARKER);
    dialect.prelude.split_inclusive('\n').filter(is_missing).chain(lines).collect()
}

/// The error for a stdin/stdout solution that lacks `declaration`.
fn missing_main(bench: &Workbench, declaration: &str) -> BuildError {
    let hint = format!(
        "Add `{declaration}`. For a class problem, add its \"signature\" to problem.json instead."
    );
    bench
        .compile_error(&format!("{}: error: there is no `main`", bench.staged_name))
        .with_hint(Some(hint))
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
