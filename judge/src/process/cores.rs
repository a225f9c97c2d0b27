//! Keeps a worker and its resident programs on one core. They take turns, and handing over to
//! another core costs more than a short case does.

pub use platform::{keep_to_one, release};

#[cfg(target_os = "linux")]
mod platform {
    use rustix::process::{Pid, getpid};
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    /// For the calling thread, which is `worker` of `workers`, and for what it starts. Unless every
    /// core gets as many of them, the system places them better.
    pub fn keep_to_one(worker: usize, workers: usize) {
        let Ok(allowed) = sched_getaffinity(None) else { return };
        let cores: Vec<_> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
        if workers.is_multiple_of(cores.len()) {
            let mut own = CpuSet::new();
            own.set(cores[worker % cores.len()]);
            // Without it, runs are only slower.
            let _ = sched_setaffinity(None, &own);
        }
    }

    /// Gives `child` all the cores of the judge's main thread.
    pub fn release(child: Pid) {
        let _ =
            sched_getaffinity(Some(getpid())).and_then(|all| sched_setaffinity(Some(child), &all));
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    pub fn keep_to_one(_worker: usize, _workers: usize) {}

    pub fn release(_child: rustix::process::Pid) {}
}
