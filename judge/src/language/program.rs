//! A built program, with the limits that it runs under.

use super::locations::Locations;
use super::wire::{self, Fault};
use super::{Built, Target, toolchain};
use crate::cache::Entry;
use crate::common::files::{MEGABYTE, shown};
use crate::problem::Limits;
use crate::process::{Finished, Invocation, Job, OUTPUT_LIMIT, ResourceLimits};
use crate::source::{Source, SourceLine};

pub struct Program {
    pub invocation: Invocation,
    pub limits: Limits,
    pub debug: bool,
    pub source: Source,
    resources: ResourceLimits,
    staged_name: String,
    _entry: Entry,
}

impl Program {
    pub(super) fn new(built: Built, target: &Target) -> Self {
        let Target { source, limits, debug, .. } = *target;
        let resources = ResourceLimits {
            cpu: limits.time,
            wall: limits.wall_time(),
            memory: limits.memory_bytes() + built.runtime_memory,
            // With a little to spare, endless recursion meets the memory limit first.
            stack: Some(limits.memory_bytes() + 8 * MEGABYTE),
            file_size: Some(OUTPUT_LIMIT),
        };
        let staged_name = toolchain(source.language).staged_name(source);
        Self {
            invocation: built.invocation,
            limits,
            debug,
            source: source.clone(),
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
            keep_stdout: false,
            folder: None,
        }
    }

    /// What the driver or the language's runtime said went wrong.
    pub fn fault(&self, finished: &Finished) -> Option<Fault> {
        wire::fault(&finished.reply).or_else(|| {
            let died = !finished.exit.succeeded();
            died.then(|| {
                toolchain(self.source.language)
                    .diagnose(&finished.stderr.text(), finished.exit.status)
            })?
        })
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
