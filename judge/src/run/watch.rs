//! Notices changes to a problem's files.
//!
//! It polls by path. That sees an editor that saves by renaming like any other, and it works on
//! shared folders (WSL, containers, network drives) that send no notifications.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::problem;
use crate::process::Stop;

const INTERVAL: Duration = Duration::from_millis(50);

pub struct Watched<'a> {
    pub cases: &'a Path,
    pub sources: &'a [PathBuf],
}

/// What changes whenever a file is written or replaced, even if its time is set back.
type Stamp = Option<(u64, u64, i64, i64)>;

impl Watched<'_> {
    /// Runs `work`, with a [`Stop`] that also fires on a change. Returns once a change has
    /// settled, or `stop` has fired.
    pub fn until_changed(&self, stop: Stop, work: impl FnOnce(Stop)) {
        let before = self.snapshot();
        let changed = AtomicBool::new(false);
        thread::scope(|scope| {
            scope.spawn(|| {
                let mut latest = before.clone();
                while !stop() && latest == before {
                    latest = self.later_snapshot();
                }
                changed.store(true, Ordering::Relaxed);
                // Saving can take several steps.
                let mut previous = before;
                while !stop() && latest != previous {
                    previous = std::mem::replace(&mut latest, self.later_snapshot());
                }
            });
            work(&|| changed.load(Ordering::Relaxed) || stop());
        });
    }

    /// Rests in proportion to the work, so that a huge folder does not occupy a core.
    fn later_snapshot(&self) -> Vec<(PathBuf, Stamp)> {
        let started = Instant::now();
        let snapshot = self.snapshot();
        thread::sleep(INTERVAL.max(5 * started.elapsed()));
        snapshot
    }

    fn snapshot(&self) -> Vec<(PathBuf, Stamp)> {
        let stamp = |file: &Path| {
            file.metadata().ok().map(|it| (it.ino(), it.len(), it.ctime(), it.ctime_nsec()))
        };
        let files = problem::files_of(self.cases).into_iter().chain(self.sources.iter().cloned());
        files.map(|file| (file.clone(), stamp(&file))).collect()
    }
}
