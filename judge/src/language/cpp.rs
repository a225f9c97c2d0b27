//! C++: the solution's text with a call appended, linked to a cached runtime object.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Error, Result};

use super::wire::{Fault, FaultKind};
use super::workbench::{Compiler, DRIVER_NAME, Workbench, listed_dependencies};
use super::{Built, CompileError, Toolchain, avoiding, below, cpp_headers, missing_main};
use crate::class::{Signature, Type};
use crate::common::wording::joined;
use crate::config::Language;
use crate::process::{Invocation, Status};
use crate::source::tokens::{Kind, tokens};
use crate::source::{Source, directive};

const RUNTIME: &str = include_str!("drivers/runtime.cpp");
const CALL: &str = include_str!("drivers/call.cpp");
const INSTALL: &str = "`sudo apt install g++`, or on macOS `xcode-select --install`";
const PRELUDE: &str = "#include <bits/stdc++.h>\nusing namespace std;\n\n";

const KEYWORDS: &str = "alignas alignof and asm auto bitand bitor bool break case catch char class compl const \
    constexpr continue decltype default delete do double else enum explicit export extern false float for friend \
    goto if inline int long mutable namespace new noexcept not nullptr operator or private protected public \
    register return short signed sizeof static struct switch template this throw true try typedef typeid typename \
    union unsigned using virtual void volatile while xor";

const CHECKS: [&str; 6] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

/// The linker flag that starts a program at the driver and leaves the solution's `main` unused.
const ENTER_DRIVER: &str =
    if cfg!(target_os = "macos") { "-Wl,-e,___wrap_main" } else { "-Wl,--wrap=main" };

const LINKER_FLAGS: [&str; 5] = ["-fuse-ld", "-flto", "-Wl,", "-Xlinker", "-l"];

pub struct Cpp;

impl Toolchain for Cpp {
    fn staged_name(&self, _: &Source) -> String {
        "judged_source.cpp".into()
    }

    fn build(&self, bench: &mut Workbench) -> Result<Built> {
        let compiler = bench.compiler("g++", &["--version"], INSTALL)?;
        let target = bench.target;
        let optimisation: &[&str] = if target.debug { &CHECKS } else { &["-O2"] };
        let base = Invocation::new(&compiler.path).arg("-std=c++17").args(optimisation);
        let text =
            format!("{}{}", target.source.text(), target.signature.map(driver).unwrap_or_default());
        let ingredients = (compiler.identity, &base, &text, RUNTIME);
        let entry = bench.cached(&bench.source_name(), ingredients, |bench, folder| {
            bench.write(&folder.join(&bench.staged_name), &text)?;
            compile(bench, &compiler, &base, folder)?;
            link(bench, &compiler, &base, folder)?;
            Ok(listed_dependencies(folder))
        })?;
        let mut invocation = Invocation::new(entry.path.join("program"));
        if is_sanitized(bench) {
            // Contest code never frees, and a trace on abort shows the line of a failed assertion.
            invocation = invocation
                .env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1")
                .env("UBSAN_OPTIONS", "print_stacktrace=1");
        }
        Ok(Built { invocation, entry, runtime_memory: 0 })
    }

    fn declaration(&self, signature: &Signature) -> String {
        let parameters = signature
            .parameters
            .iter()
            .map(|it| format!("{} {}", spelled(&it.kind, ""), name(&it.name)));
        format!(
            "class {} {{\npublic:\n    {} {}({}) {{\n        return {{}};\n    }}\n}};\n",
            name(&signature.class),
            spelled(&signature.returns, ""),
            name(&signature.method),
            joined(parameters, ", ")
        )
    }

    fn stub(&self, signature: Option<&Signature>, template: Option<&str>) -> String {
        let Some(signature) = signature else {
            return format!(
                "{PRELUDE}int main() {{\n    ios::sync_with_stdio(false);\n    cin.tie(nullptr);\n}}\n"
            );
        };
        let has_prelude =
            template.is_some_and(|text| PRELUDE.lines().all(|line| text.contains(line)));
        let prelude = if has_prelude { "" } else { PRELUDE };
        let widened =
            template.is_some_and(|text| tokens(text, Language::Cpp).iter().any(redefines_int));
        let restore =
            if widened { "#undef int // The signature needs the real int.\n" } else { "" };
        format!(
            "{prelude}{}",
            below(template, &format!("{restore}{}", self.declaration(signature)))
        )
    }

    fn diagnose(&self, stderr: &str, _: Status) -> Option<Fault> {
        const OUT_OF_MEMORY: [&str; 7] = [
            "uncaught exception 'std::bad_alloc'",
            "terminating due to uncaught exception of type std::bad_alloc",
            "AddressSanitizer: stack-overflow",
            "AddressSanitizer: out-of-memory",
            "AddressSanitizer: out of memory",
            "AddressSanitizer: allocator is out of memory",
            "AddressSanitizer: requested allocation size",
        ];
        // Each sign comes with a second text that tells it from the solution's own prints, and
        // with the number of lines that its message takes.
        const SIGNS: [(&str, &str, usize); 7] = [
            ("runtime error: ", ": runtime error: ", 1),
            ("terminate called", "", 2),
            ("terminating due to", "", 1),
            ("Assertion ", " failed", 1),
            ("\nError: ", "In function:", 2),
            ("AddressSanitizer: ", "", 1),
            ("*** stack smashing", "", 1),
        ];
        let mut confirmed = SIGNS.into_iter().filter(|(_, proof, _)| stderr.contains(proof));
        let (start, lines) = confirmed.find_map(|(sign, _, lines)| {
            let at =
                if sign.starts_with("Address") { stderr.find(sign) } else { stderr.rfind(sign) };
            Some((at? + usize::from(sign.starts_with('\n')), lines))
        })?;
        let words =
            joined(stderr[start..].lines().take(lines).flat_map(str::split_whitespace), " ");
        let message = [" on address", " on unknown address", " AddressSanitizer:DEADLYSIGNAL"]
            .into_iter()
            .fold(words.as_str(), |message, noise| message.split(noise).next().unwrap_or(message))
            .replace("terminate called after throwing an instance of", "uncaught exception");
        let message = message.trim_end_matches('.').to_owned();
        let lacks_memory = OUT_OF_MEMORY.iter().any(|sign| message.starts_with(sign));
        let line_start = stderr[..start].rfind('\n').unwrap_or(0);
        let kind = if lacks_memory { FaultKind::Memory } else { FaultKind::Crash };
        Some(Fault { kind, message, trace: stderr[line_start..].into() })
    }
}

fn compile(
    bench: &mut Workbench,
    compiler: &Compiler,
    base: &Invocation,
    folder: &Path,
) -> Result<()> {
    let header = cpp_headers::provide(bench, compiler, &base.clone().args(&bench.flags))?;
    let common = base
        .clone()
        .args(bench.target.signature.is_none().then_some("-DONLINE_JUDGE"))
        .args(&bench.flags)
        .args(&header.flags)
        .arg(&bench.staged_name);
    let relative_traces =
        bench.target.debug.then(|| format!("-fdebug-prefix-map={}=.", folder.display()));
    let step = common.clone().args(relative_traces).args([
        "-pipe",
        "-MD",
        "-MF",
        "dependencies.d",
        "-c",
        "-o",
        "program.o",
    ]);
    match bench.attempt(&step, folder)? {
        Ok(()) => Ok(()),
        Err(refusal) => {
            let error = bench.blame_with_driver(&refusal, &common.arg("-fsyntax-only"), folder)?;
            Err(with_macro_hint(error, bench.target.source))
        }
    }
}

fn link(
    bench: &mut Workbench,
    compiler: &Compiler,
    base: &Invocation,
    folder: &Path,
) -> Result<()> {
    let step =
        Invocation::new(&compiler.path).args(&bench.flags).args(["-O2", "-w", "-c", "runtime.cpp"]);
    let runtime =
        bench.cached("the C++ driver, once", (compiler.identity, RUNTIME), |bench, folder| {
            bench.write(&folder.join("runtime.cpp"), RUNTIME)?;
            bench.prepare(&step, folder).map(|()| Vec::new())
        })?;
    let step = base
        .clone()
        .args(["program.o".into(), runtime.path.join("runtime.o")])
        .args(bench.target.signature.map(|_| ENTER_DRIVER))
        .args(&bench.flags)
        .args(["-o", "program"]);
    for flags in faster_links(bench) {
        if bench.attempt(&step.clone().args(flags.iter()), folder)?.is_ok() {
            return Ok(());
        }
    }
    bench.attempt(&step, folder)?.map_err(|refusal| {
        let words = &refusal.0;
        if words.contains("`main'") && words.contains("crt1.o") || words.contains("\"_main\"") {
            missing_main(bench, "int main()")
        } else if words.contains("relocation truncated to fit") {
            let hint =
                "Make them smaller: an `int` takes 4 bytes, and the sizes of dimensions multiply.";
            bench.compile_error(
                &format!("{}: error: the global arrays take more than 2 GB", bench.staged_name),
                Some(hint.into()),
            )
        } else if words.contains("program.o") || words.contains("relocation") {
            bench.compile_error(&words.replace("program.o", &bench.staged_name), None)
        } else {
            bench.broken_toolchain(&refusal)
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
    let concerns_the_linker =
        |flag: &String| LINKER_FLAGS.iter().any(|start| flag.starts_with(start));
    if cfg!(target_arch = "x86_64") && !bench.flags.iter().any(concerns_the_linker) {
        vec![&["-fuse-ld=gold", "-static"], &["-static"]]
    } else {
        vec![&["-static"]]
    }
}

fn is_sanitized(bench: &Workbench) -> bool {
    bench.target.debug || bench.flags.iter().any(|flag| flag.starts_with("-fsanitize="))
}

/// The text that follows a class solution and calls it.
fn driver(signature: &Signature) -> String {
    let arguments: Vec<_> =
        (0..signature.parameters.len()).map(|index| format!("judge_argument{index}")).collect();
    let reads = signature.parameters.iter().zip(&arguments).map(|(parameter, argument)| {
        format!(
            "    {} {argument};\n    judge_driver::judge_take({argument});\n",
            spelled(&parameter.kind, "::std::")
        )
    });
    let (class, method) = (name(&signature.class), name(&signature.method));
    let call =
        format!("(new (judge_driver::Zeroed()) ::{class})->{method}({})", arguments.join(", "));
    let (returns, answer) = match &signature.returns {
        // Narrowing would turn a wrong answer into a right one.
        Type::Int | Type::Long => (&Type::Long, format!("judge_driver::judge_integer({call})")),
        other => (other, call),
    };
    let code = format!(
        "{CALL}extern \"C\" int __wrap_main() {{\n{}    return judge_driver::judge_reply<{} >({answer});\n}}\n",
        joined(reads, ""),
        spelled(returns, "std::"),
    );
    // A macro for the class or the method also renamed their definitions, so those two stay.
    let words: BTreeSet<_> = tokens(&code, Language::Cpp)
        .iter()
        .filter(|token| token.kind == Kind::Word && !token.text.starts_with("__"))
        .map(|token| token.text)
        .filter(|word| *word != class && *word != method)
        .collect();
    let undefinitions = joined(words.iter().map(|word| format!("#undef {word}\n")), "");
    format!("\n#line 1 \"{DRIVER_NAME}.cpp\"\n{undefinitions}{code}")
}

fn redefines_int(token: &crate::source::tokens::Token) -> bool {
    directive(token).is_some_and(|(name, rest)| {
        name == "define" && rest.split_whitespace().next() == Some("int")
    })
}

fn with_macro_hint(mut error: Error, source: &Source) -> Error {
    if let Some(CompileError { hint: Some(hint), .. }) = error.downcast_mut()
        && source.tokens().iter().any(redefines_int)
    {
        hint.push_str(
            "\n`#define int long long` changes the method's types too, so the contest would reject it. \
             Write `signed` for `int` in the declaration, as in `vector<signed>`.",
        );
    }
    error
}

fn spelled(kind: &Type, namespace: &str) -> String {
    match kind {
        Type::Long => "long long".into(),
        Type::String => format!("{namespace}string"),
        Type::Array(element) if namespace.is_empty() => format!("vector<{}>", spelled(element, "")),
        // C++98 needs the spaces.
        Type::Array(element) => format!("{namespace}vector< {} >", spelled(element, namespace)),
        other => other.to_string(),
    }
}

fn name(name: &str) -> String {
    avoiding(KEYWORDS, name)
}
