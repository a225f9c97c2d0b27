//! Judges cases in parallel, and tells a listener what happens.

mod isolation;
pub mod watch;
mod workers;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

pub use isolation::Isolation;
pub use workers::in_parallel;

use crate::language::Program;
use crate::problem::{Case, StoredCase};
use crate::process::Stop;
use crate::verdict::{Outcome, Referee, Task, Workspace};

/// Outcomes are announced in order, unless one has waited this long for an earlier case.
const ORDER_PATIENCE: Duration = Duration::from_millis(250);

pub struct Batch<'a> {
    pub referee: &'a Referee<'a>,
    pub program: &'a Program,
    /// In natural order.
    pub cases: &'a [StoredCase],
    /// Indexes into `cases`, in the order in which to start them.
    pub order: Vec<usize>,
    pub jobs: usize,
    pub fail_fast: bool,
}

pub enum Event<T> {
    /// The case at this index has its verdict.
    Judged(usize, T),
    /// Time has passed.
    Tick,
}

/// Judges until the batch is done or `stop` fires. Only what `digest` makes of a case and its
/// outcome is kept, so memory holds no more cases than there are jobs.
pub fn judge_all<T: Send>(
    batch: &Batch,
    stop: Stop,
    digest: impl Fn(&Case, &Outcome) -> T + Sync,
    mut listen: impl FnMut(Event<T>),
) -> Result<()> {
    let workers = batch.jobs.min(batch.order.len()).max(1);
    let isolation = Isolation::of(workers);
    let next_turn = AtomicUsize::new(0);
    let last_turn = AtomicUsize::new(usize::MAX);
    let work = |send: &dyn Fn((usize, T)), stop: Stop| {
        let mut workspace = batch.referee.workspace()?.for_batch(batch.order.len());
        loop {
            let turn = next_turn.fetch_add(1, Ordering::Relaxed);
            // Earlier cases still finish after a failure, so the first failure is always the same.
            let stop = || stop() || turn > last_turn.load(Ordering::Relaxed);
            let Some(&index) = batch.order.get(turn).filter(|_| !stop()) else { return Ok(()) };
            let case = batch.cases[index].load(batch.referee.settings)?;
            let judge =
                || batch.referee.judge(&mut workspace, batch.program, Task::of(&case), &stop);
            let mut outcome = isolation
                .judge(&stop, judge)
                .with_context(|| format!("cannot judge {}", case.name));
            if let Ok(Outcome { failure: Some(failure), .. }) = &mut outcome {
                let hint = hint_if_invalid(batch.referee, &mut workspace, &case, &stop);
                failure.hint = hint.or(failure.hint.take());
            }
            if let Ok(outcome) = &mut outcome {
                let run = (batch.program, Task::of(&case));
                let search = || batch.referee.wrong_test(&mut workspace, run, outcome, &stop);
                outcome.wrong_test = isolation.join(search);
            }
            match outcome {
                Err(_) if stop() => return Ok(()),
                Ok(Outcome { failure: Some(_), .. }) if batch.fail_fast => {
                    last_turn.fetch_min(turn, Ordering::Relaxed);
                }
                _ => {}
            }
            send((turn, digest(&case, &outcome?)));
        }
    };

    let mut waiting = BTreeMap::new();
    let mut due = 0;
    let result = in_parallel(workers, stop, work, |result| {
        waiting.extend(result.map(|(turn, outcome)| (turn, (outcome, Instant::now()))));
        while let Some(first) = waiting.first_entry()
            && (*first.key() <= due || first.get().1.elapsed() > ORDER_PATIENCE)
        {
            let (turn, (outcome, _)) = first.remove_entry();
            due = due.max(turn + 1);
            listen(Event::Judged(batch.order[turn], outcome));
        }
        listen(Event::Tick);
    });
    for (turn, (outcome, _)) in waiting {
        listen(Event::Judged(batch.order[turn], outcome));
    }
    result
}

/// A failure proves nothing on an input that `valid` refuses. If that cannot be asked,
/// `judge validate` says why.
fn hint_if_invalid(
    referee: &Referee,
    workspace: &mut Workspace,
    case: &Case,
    stop: Stop,
) -> Option<String> {
    let functions = referee.functions.as_ref()?;
    let refusals = functions.refusals(workspace.for_helpers().ok()?.0, &case.input, stop).ok()?;
    let why = functions.summary(refusals.first()?);
    Some(format!("`valid` refuses this input ({why}); if it is right to, delete the case"))
}
