//! Ctrl-C and its relatives, as a flag that running work checks.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static RESUMED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on these signals set [`interrupted`] instead of ending the process.
pub fn catch_interrupts() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    signal_hook::flag::register(SIGCONT, Arc::clone(&RESUMED))?;
    // Under `ulimit -f`, a write should fail with an error that can be reported.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    Ok(())
}

/// Whether the judge has been suspended, as by Ctrl-Z. Programs then wait on their full pipes.
pub fn was_suspended() -> bool {
    RESUMED.load(Ordering::Relaxed)
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
