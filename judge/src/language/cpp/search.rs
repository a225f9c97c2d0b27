//! Where the compiler looks for headers, and so what a build depends on and a submission must inline.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Flavour, compile, headers};
use crate::common::files::folder_of;
use crate::config::flags;
use crate::language::workbench::{Compiler, Workbench, listed_dependencies};
use crate::process::Invocation;
use crate::source::{Branches, Includes, REACHED, Reading, SearchFolder, Source, header_queries};

/// Parts of the paths of a compiler's own headers. Its identity stands for them, since they are
/// too many to read on every run.
const TOOLCHAIN_FOLDERS: [&str; 6] =
    ["/include/c++/", "/lib/gcc/", "/lib/clang/", "-linux-gnu/", ".sdk/", ".xctoolchain/"];

fn is_toolchain(path: &Path) -> bool {
    let path = format!("{}/", path.display());
    TOOLCHAIN_FOLDERS.iter().any(|part| path.contains(part))
}

/// What is inlined without asking the compiler: `"name"`, found through `-I` or `-iquote`.
pub fn quoted_includes(words: &[String]) -> Includes {
    let all = flags::parse(words);
    let named = |option| all.iter().filter(move |flag| flag.name == option);
    let folders = named("-iquote").chain(named("-I")).map(|flag| PathBuf::from(flag.value));
    let folders =
        folders.map(|path| SearchFolder { angled: false, is_toolchain: is_toolchain(&path), path });
    Includes { folders: folders.collect(), ..Includes::default() }
}

/// The folders that `command` searches, in order, after those that it would if they existed.
fn search_path(
    bench: &mut Workbench,
    command: Invocation,
    folder: &Path,
) -> Result<Vec<SearchFolder>> {
    let step = command.args([
        "-v",
        "-M",
        "-MG",
        "-MF",
        "/dev/null",
        "-x",
        Flavour::of(bench).kind,
        "/dev/null",
    ]);
    let said = bench.attempt_as_given(&step, folder)?.map_err(|it| bench.broken_toolchain(&it))?;
    let (mut folders, mut angled) = (Vec::new(), None);
    for line in said.lines().take_while(|line| !line.starts_with("End of search list")) {
        let missing = line.strip_prefix("ignoring nonexistent directory ");
        if line.ends_with("search starts here:") {
            angled = Some(line.contains("<...>"));
        } else if let Some(name) = missing.or(angled.and(line.strip_prefix(' '))) {
            let path = PathBuf::from(name.trim_matches('"'));
            let real = path.canonicalize().unwrap_or(path.clone());
            let is_toolchain = is_toolchain(&real) || real.ends_with("usr/include");
            folders.push(SearchFolder { path, angled: angled.unwrap_or(true), is_toolchain });
        }
    }
    folders.retain(|it| it.path.is_absolute());
    Ok(folders)
}

/// The folders in which a new header could take the place of one that `command` has read.
pub fn open_folders(
    bench: &mut Workbench,
    command: &Invocation,
    folder: &Path,
) -> Result<Vec<SearchFolder>> {
    let listed = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"]
        .iter()
        .any(|name| std::env::var_os(name).is_some());
    if !listed && !["-I", "-i"].iter().any(|start| bench.flags.has(start)) {
        return Ok(Vec::new());
    }
    search_path(bench, bench.isolated(command.clone()), folder)
}

/// The headers that compiling `text` in `folder` read, and the files in `folders` that would take
/// the place of one if they appeared.
pub fn dependencies(folders: &[SearchFolder], text: &str, folder: &Path) -> Vec<PathBuf> {
    let read = listed_dependencies(folder);
    let mut files: Vec<_> = read.iter().filter(|path| !is_toolchain(path)).cloned().collect();
    let names_of = |path: &PathBuf| -> Vec<PathBuf> {
        folders.iter().filter_map(|it| Some(path.strip_prefix(&it.path).ok()?.into())).collect()
    };
    let mut names: Vec<_> = read.iter().flat_map(names_of).collect();
    names.extend(header_queries(text).map(|(_, name)| name.trim_matches(['"', '<', '>']).into()));
    // A quoted name is looked for beside the header that includes it.
    let own: Vec<_> =
        files.iter().filter(|path| !path.starts_with("/usr/include")).cloned().collect();
    for name in own.iter().flat_map(names_of) {
        files.extend(own.iter().map(|header| folder_of(header).join(&name)));
    }
    for searched in
        folders.iter().filter(|it| !it.is_toolchain && !it.path.starts_with("/usr/local"))
    {
        files.extend(names.iter().map(|name| searched.path.join(name)));
    }
    files
}

/// The source with every header inlined that is not the compiler's own, and that the contest's
/// compiler would reach.
pub fn inline_libraries(
    bench: &mut Workbench,
    compiler: &Compiler,
    reading: &Reading,
) -> Result<Source> {
    let scratch = bench.scratch_folder()?;
    let base = compile::base(bench, compiler, Flavour::of(bench).standard);
    let personal = bench.all_flags()?.only(|flag| !flag.is_for_the_linker());
    let folders = search_path(bench, base.clone().args(personal), scratch.path())?;
    let path = bench.target.path;
    let read = |branches| {
        let includes = Includes { folders: folders.clone(), branches, ..reading.includes };
        Source::read(path, &Reading { includes, cut: reading.cut.clone() })
    };

    let marked = read(Branches::Mark)?;
    let mut reached = marked.inclusions.clone();
    if !reached.is_empty() {
        bench.write(&scratch.path().join(&bench.staged_name), marked.text())?;
        let stand_in = headers::stand_in(bench)?;
        let step = (base.args(compile::flags(bench)).args(compile::source_flags(bench)?))
            .args(["-idirafter".into(), stand_in.path.clone()])
            .args(["-w", "-E", "-P", &bench.staged_name]);
        // If this fails, so does the build, with a better message.
        if let Ok(output) = bench.attempt(&step, scratch.path())? {
            let numbers =
                output.lines().filter_map(|it| it.trim().strip_prefix(REACHED)?.parse().ok());
            reached = numbers.filter_map(|it: usize| marked.inclusions.get(it).cloned()).collect();
        }
    }
    read(Branches::Only(reached.into_iter().collect()))
}
