//! What the way a program ended means, before its answer is looked at.

use super::{Failure, Verdict};
use crate::common::files::MEGABYTE;
use crate::common::wording::{duration, shortened};
use crate::language::wire::FaultKind;
use crate::language::{Program, short_stack};
use crate::process::{Finished, OUTPUT_LIMIT, Resource, Signal, Status};

/// `None` if the program ended well.
pub fn failure_of(program: &Program, finished: &Finished) -> Option<Failure> {
    let limits = program.limits;
    let memory_limit = format!("the memory limit of {} MB", limits.memory_mb);
    let fault = program.fault(finished);
    let mut failure = match (finished.exit.exceeded, &fault, finished.exit.status) {
        (Some(Resource::Output), ..) => Failure::new(
            Verdict::OutputLimit,
            format!("wrote more than {} MB of output", OUTPUT_LIMIT / MEGABYTE),
        ),
        (_, Some(fault), _) if fault.kind == FaultKind::Memory => {
            Failure::new(Verdict::MemoryLimit, format!("{}, with {memory_limit}", fault.message))
        }
        (Some(Resource::Memory), ..) => Failure::new(
            Verdict::MemoryLimit,
            format!("went over {memory_limit}, which includes the stack"),
        ),
        (Some(Resource::Cpu), ..) => Failure::new(
            Verdict::TimeLimit,
            format!("went over the time limit of {}", duration(limits.time)),
        ),
        (Some(Resource::Wall), ..) => Failure::new(
            Verdict::TimeLimit,
            format!(
                "was still running after {}, mostly asleep or waiting",
                duration(limits.wall_time())
            ),
        ),
        (None, Some(fault), _) => {
            let verdict = if fault.kind == FaultKind::BadValue {
                Verdict::WrongAnswer
            } else {
                Verdict::RuntimeError
            };
            Failure::new(verdict, shortened(&program.localised(&fault.message), 400))
        }
        (None, None, Status::Signalled(signal)) => {
            Failure::new(Verdict::RuntimeError, signal.to_string())
        }
        (None, None, Status::Exited(0)) => return None,
        (None, None, Status::Exited(code)) => {
            Failure::new(Verdict::RuntimeError, format!("exited with status {code}"))
        }
    };
    failure.place = fault.and_then(|fault| program.place_of(&fault));
    if failure.message.starts_with("stack overflow")
        && let Some(megabytes) = short_stack(program.source.language, limits)
    {
        failure.hint = Some(format!(
            "this system allows only {megabytes} MB of stack; raise the hard limit (`ulimit -Hs`)"
        ));
    }
    let by_signal =
        matches!(finished.exit.status, Status::Signalled(signal) if signal != Signal::KILL);
    if failure.verdict == Verdict::RuntimeError && by_signal {
        if let Status::Signalled(signal) = finished.exit.status
            && !failure.message.contains(&signal.name())
        {
            failure.message += &format!(" ({})", signal.name());
        }
        if failure.place.is_none() && !program.debug {
            failure.hint = Some("run it again with --debug to find the line".into());
        }
    }
    Some(failure)
}
