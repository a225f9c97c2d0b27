//! `<bits/stdc++.h>`: supplied where the compiler has none, and precompiled once.

use anyhow::Result;

use super::{Flavour, search};
use crate::cache::Entry;
use crate::language::workbench::{Compiler, Workbench};
use crate::process::Invocation;
use crate::source::directive;

const NAME: &str = "bits/stdc++.h";
/// The file that is precompiled. Clang reads it again later, so it has to stay where it was.
const INCLUDER: &str = "all.h";
const STAND_IN: &str = include_str!("../drivers/stdc++.h");

/// The flags that make the header available, and the cache entries that they point into.
#[derive(Default)]
pub struct Header {
    pub flags: Vec<String>,
    _entries: Vec<Entry>,
}

/// A folder that has the header, for a compiler that does not.
pub fn stand_in(bench: &mut Workbench) -> Result<Entry> {
    bench.cached(NAME, (STAND_IN, INCLUDER), |bench, folder| {
        bench.write(&folder.join(INCLUDER), &format!("#include <{NAME}>\n"))?;
        bench.write(&folder.join(NAME), STAND_IN).map(|()| Vec::new())
    })
}

/// `base` is the compiler with the flags that the solution is compiled with.
pub fn provide(bench: &mut Workbench, compiler: &Compiler, base: &Invocation) -> Result<Header> {
    let tokens = bench.source.tokens();
    let includes_it = |token| {
        directive(token).is_some_and(|(name, file)| name == "include" && file.contains(NAME))
    };
    let is_cpp = Flavour::of(bench).kind == "c++";
    let Some(position) = tokens.iter().position(includes_it).filter(|_| is_cpp) else {
        return Ok(Header::default());
    };
    let is_clang = compiler.description.contains("clang");

    let stand_in = stand_in(bench)?;
    let mut flags = vec!["-idirafter".to_owned(), stand_in.path.display().to_string()];
    let includer = stand_in.path.join(INCLUDER).display().to_string();
    let mut entries = vec![stand_in];

    // GCC checks for itself that macros defined earlier leave the header as it is. Clang does not.
    let harmless = |token| {
        !is_clang && directive(token).is_some_and(|(name, _)| name != "pragma" && name != "include")
    };
    if tokens[..position].iter().all(harmless) {
        let step = base.clone().args(&flags).args([
            "-c",
            "-MD",
            "-MF",
            "dependencies.d",
            "-x",
            "c++-header",
            &includer,
            "-o",
            "bits/stdc++.h.gch",
        ]);
        let step =
            step.args(["-Xclang", "-fno-pch-timestamp", "-w"].into_iter().filter(|_| is_clang));
        let precompiled = bench.cached(
            &format!("<{NAME}>, once"),
            (compiler.identity, &step),
            |bench, folder| {
                // GCC looks for a second `#include` of the header beside its precompiled form.
                bench.write(
                    &folder.join(NAME),
                    &format!("#pragma GCC system_header\n#include_next <{NAME}>\n"),
                )?;
                bench.prepare(&step, folder)?;
                search::dependencies(bench, base, "", folder)
            },
        )?;
        let folder = precompiled.path.display().to_string();
        if is_clang {
            // The cache has checked it by content; Clang would go by file times.
            flags.extend([
                "-Xclang".into(),
                "-fno-validate-pch".into(),
                "-include-pch".into(),
                format!("{folder}/{NAME}.gch"),
            ]);
        } else {
            flags.extend(["-fpch-deps".into(), "-I".into(), folder]);
        }
        entries.push(precompiled);
    }
    Ok(Header { flags, _entries: entries })
}
