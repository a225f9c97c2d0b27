//! Runs a program that talks to the user, such as a debugger, with no limits.

use std::path::Path;
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::Invocation;
use super::interrupt::leave_interrupts_to_a_child;

/// What it starts may use so many bytes of `stack`, if the system allows them.
pub fn run_in_the_foreground(
    invocation: &Invocation,
    folder: &Path,
    stack: Option<u64>,
) -> Result<ExitStatus> {
    if let Some(bytes) = stack {
        let maximum = getrlimit(Resource::Stack).maximum;
        let current = Some(maximum.map_or(bytes, |it| it.min(bytes)));
        setrlimit(Resource::Stack, Rlimit { current, maximum })?;
    }
    let mut command = Command::new(&invocation.program);
    command.args(&invocation.arguments).current_dir(folder);
    for (name, value) in &invocation.environment {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    leave_interrupts_to_a_child();
    command.status().with_context(|| format!("cannot start {}", invocation.program.display()))
}
