//! Links a compiled solution to the judge's runtime.

use std::path::Path;

use super::Flavour;
use crate::language::native::Object;
use crate::language::workbench::{Compiler, Workbench};
use crate::language::{Building, missing_main, stack};
use crate::process::Invocation;

/// The linker flag that starts a program at the driver and leaves the solution's `main` unused.
const ENTER_DRIVER: &str =
    if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };

pub fn link(
    bench: &mut Workbench,
    compiler: &Compiler,
    base: &Invocation,
    folder: &Path,
) -> Building<()> {
    // It is built for the same processor, but with none of the user's macros or checks.
    let machine = bench.flags.only(|flag| {
        ["-m", "--target", "-isysroot", "-fPI"].iter().any(|it| flag.name.starts_with(it))
    });
    let runtime = Object::of(
        bench,
        "runtime.c",
        Invocation::new(&compiler.path).args(machine),
        compiler.identity,
    )?;
    let step = base
        .clone()
        .args(["program.o".into(), runtime.path()])
        .args(bench.signature.map(|_| ENTER_DRIVER))
        .args(stack::linker_flag(bench.target.limits))
        .args(&bench.flags.words)
        .args(Flavour::of(bench).libraries)
        .args(["-o", "program"]);
    for flags in faster_links(bench) {
        if bench.attempt(&step.clone().args(flags.iter()), folder)?.is_ok() {
            return Ok(());
        }
    }
    bench.attempt(&step, folder)?.map(drop).map_err(|refusal| {
        let words = &refusal.0;
        if words.contains("`main'") && words.contains("crt1.o") || words.contains("\"_main\"") {
            missing_main(bench, "int main()")
        } else if words.contains("relocation truncated to fit") {
            let hint =
                "Make them smaller: an `int` takes 4 bytes, and the sizes of dimensions multiply.";
            bench
                .compile_error(&format!(
                    "{}: error: the global arrays take more than 2 GB",
                    bench.staged_name
                ))
                .with_hint(Some(hint))
        } else if words.contains("program.o") || words.contains("relocation") {
            bench.compile_error(&words.replace("program.o", &bench.staged_name))
        } else {
            bench.broken_toolchain(&refusal).into()
        }
    })
}

/// Flags to try before a plain link, each of which needs something that may not be installed.
/// A static program starts three times as fast, and gold links it sooner.
fn faster_links(bench: &Workbench) -> Vec<&'static [&'static str]> {
    if !cfg!(target_os = "linux") || is_sanitized(bench) {
        return Vec::new();
    }
    // Gold is little maintained, so it gets only the usual processor and no linker options.
    let has_options =
        bench.flags.has("-flto") || !bench.flags.only(|it| it.is_for_the_linker()).is_empty();
    if cfg!(target_arch = "x86_64") && !has_options {
        vec![&["-fuse-ld=gold", "-static"], &["-static"]]
    } else {
        vec![&["-static"]]
    }
}

pub fn is_sanitized(bench: &Workbench) -> bool {
    bench.target.debug || bench.flags.has("-fsanitize=")
}
