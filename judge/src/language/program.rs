//! A built program, with the limits that it runs under.

use super::locations::Locations;
use super::wire::{self, Fault};
use super::workbench::{NOTE_FILE, WARNINGS_FILE};
use super::{Built, Role, Target, stack, toolchain};
use crate::cache::Entry;
use crate::common::files::shown;
use crate::problem::Limits;
use crate::process::{Finished, Invocation, Job, Keep, OUTPUT_LIMIT, ResourceLimits};
use crate::source::{Source, SourceLine};

pub struct Program {
    pub invocation: Invocation,
    pub limits: Limits,
    pub debug: bool,
    pub role: Role,
    pub source: Source,
    /// What the compiler warned of, with the user's own files and lines.
    pub warnings: String,
    /// What the report should say about the way it was built.
    pub note: Option<String>,
    resources: ResourceLimits,
    staged_name: String,
    _entry: Entry,
}

impl Program {
    pub(super) fn new(built: Built, target: &Target, source: Source) -> Self {
        let Target { role, limits, debug, .. } = *target;
        let resources = ResourceLimits {
            cpu: limits.time,
            wall: limits.wall_time(),
            memory: limits.memory_bytes() + built.runtime_memory,
            stack: Some(stack::wanted(limits)),
            file_size: Some(OUTPUT_LIMIT),
        };
        let staged_name = toolchain(source.language).staged_name(&source);
        let kept = |name| std::fs::read_to_string(built.entry.path.join(name)).ok();
        let locations = Locations { source: &source, staged_name: &staged_name };
        Self {
            invocation: built.invocation,
            limits,
            debug,
            role,
            warnings: locations.rewrite(&kept(WARNINGS_FILE).unwrap_or_default()),
            note: kept(NOTE_FILE),
            source,
            resources,
            staged_name,
            _entry: built.entry,
        }
    }

    pub fn name(&self) -> String {
        shown(&self.source.path)
    }

    /// A run with no input, of which only an excerpt of the output is kept.
    pub fn job(&self) -> Job<'_> {
        Job {
            invocation: &self.invocation,
            resources: self.resources,
            stdin: &[],
            driver_input: &[],
            keep: Keep::Excerpts,
            folder: None,
        }
    }

    /// What the driver or the language's runtime said went wrong.
    pub fn fault(&self, finished: &Finished) -> Option<Fault> {
        wire::fault(&finished.reply)
            .or_else(|| toolchain(self.source.language).diagnose(self, finished))
    }

    pub fn place_of(&self, fault: &Fault) -> Option<SourceLine> {
        self.locations().first_place(&fault.trace)
    }

    /// `text` with the user's own files and lines in it.
    pub fn localised(&self, text: &str) -> String {
        self.locations().rewrite(text)
    }

    fn locations(&self) -> Locations<'_> {
        Locations { source: &self.source, staged_name: &self.staged_name }
    }
}
