//! The judge's own C code, which is linked into compiled programs.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::workbench::Workbench;
use crate::cache::Entry;
use crate::process::Invocation;

pub const SOURCES: [(&str, &str); 3] = [
    ("kernel.h", include_str!("drivers/kernel.h")),
    ("server.c", include_str!("drivers/server.c")),
    ("runtime.c", include_str!("drivers/runtime.c")),
];

/// Whether `server.c` does anything on this system.
pub const CAN_FORK: bool = cfg!(all(
    target_os = "linux",
    target_env = "gnu",
    any(target_arch = "x86_64", target_arch = "aarch64")
));

pub struct Object(Entry);

impl Object {
    /// Compiles one of the [`SOURCES`], once for each `compiler` and `identity`.
    pub fn of(
        bench: &mut Workbench,
        name: &str,
        compiler: Invocation,
        identity: impl std::hash::Hash,
    ) -> Result<Self> {
        let step = compiler.args(["-O2", "-w", "-x", "c", "-c", name, "-o", "object.o"]);
        let entry = bench.cached(
            "the runtime, once",
            (identity, &step, SOURCES),
            |bench, folder: &Path| {
                SOURCES
                    .iter()
                    .try_for_each(|(name, text)| bench.write(&folder.join(name), text))?;
                bench.prepare(&step, folder).map(|()| Vec::new())
            },
        );
        entry.map(Self)
    }

    pub fn path(&self) -> PathBuf {
        self.0.path.join("object.o")
    }
}
