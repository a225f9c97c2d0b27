//! Copies of a preamble's libraries in which ordinary functions are `inline`.
//!
//! A precompiled header saves parsing, but a function that is not inline is still optimised in every
//! build, used or not. For `<atcoder/all>` that is three quarters of the time.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use crate::config::Syntax;
use crate::source::SearchFolder;
use crate::source::tokens::{Kind, Token, tokens};

/// A definition with one of these is no function, is dropped already if unused, or may be needed unseen.
const LEFT_ALONE: [&str; 14] = [
    "template",
    "inline",
    "static",
    "constexpr",
    "consteval",
    "extern",
    "struct",
    "class",
    "union",
    "enum",
    "operator",
    "__attribute__",
    "[",
    "=",
];

/// The headers among `read` that are not the compiler's own, by the names that they are included
/// under. `None` if copies would gain nothing, or could be found where the originals are not.
pub fn copies(read: &[PathBuf], folders: &[SearchFolder]) -> Option<BTreeMap<PathBuf, String>> {
    let installed = Path::new("/usr/local/include");
    let roots = folders.iter().filter(|it| !it.is_toolchain).map(|it| &*it.path).chain([installed]);
    let (mut copies, mut is_changed) = (BTreeMap::new(), false);
    for header in read {
        let Some(name) = roots.clone().find_map(|root| header.strip_prefix(root).ok()) else {
            continue;
        };
        let (text, path) = (std::fs::read_to_string(header).ok()?, header.to_str()?);
        let marked = with_inline_functions(&text);
        is_changed |= marked != text;
        let quiet = if header.starts_with(installed) { "#pragma GCC system_header\n" } else { "" };
        let copy = format!("{quiet}#line 1 \"{path}\"\n{marked}");
        let is_plain = name.components().all(|it| matches!(it, Component::Normal(_)))
            && !path.contains(['"', '\\', '\n'])
            && !text.contains("include_next");
        if !is_plain || copies.insert(name.into(), copy.clone()).is_some_and(|it| it != copy) {
            return None;
        }
    }
    is_changed.then_some(copies)
}

/// Only functions in a namespace are marked, since a global one may replace the system's. Lines stay.
pub fn with_inline_functions(text: &str) -> String {
    let tokens = tokens(text, Syntax::C);
    let (mut marked, mut copied) = (String::new(), 0);
    // How many of the open braces are namespaces, and where the declaration at that depth began.
    let (mut namespaces, mut start) = (0, 0);
    for (index, token) in tokens.iter().enumerate() {
        namespaces = token.depth.min(namespaces);
        if token.depth > namespaces {
            continue;
        }
        let head = &tokens[start..index];
        if token.text == "{" && head.iter().any(|it| it.text == "namespace") {
            namespaces += 1;
        } else if token.text == "{" && namespaces > 0 && is_ordinary_function(head) {
            marked += &text[copied..head[0].start];
            marked += "inline ";
            copied = head[0].start;
        }
        if matches!(token.text, "{" | "}" | ";") || token.kind == Kind::Directive && head.is_empty()
        {
            start = index + 1;
        }
    }
    marked + &text[copied..]
}

fn is_ordinary_function(head: &[Token]) -> bool {
    let before_parameters = head.iter().take_while(|it| it.text != "(");
    // A macro that makes a definition has only its own name there.
    before_parameters.clone().count() > 1
        && head.last().is_some_and(|it| it.text == ")")
        && before_parameters.clone().all(|it| !LEFT_ALONE.contains(&it.text))
        && head.iter().all(|it| it.kind != Kind::Directive && it.text != "__attribute__")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_ordinary_functions_in_namespaces_are_marked() {
        let wanted = "int global() { return 0; }\nnamespace a {\n#if X\n@int one(int x = 1) { if (x) { return 1; } }\n#endif\n\
            namespace b::c { @std::vector<int>* two() {} int declared(); }\n\
            template <class T> T three() {} static int four() {} inline int five() {}\n\
            struct S { int six() {} }; auto seven = [](int) {}; TEST(eight) {} int nine[] = {9};\n\
            __attribute__((constructor)) void ten() {} extern \"C\" { int eleven() {} }\n\
            template <class T>\n#if Y\nT twelve() {}\n#endif\n@void thirteen() {} }\nvoid after() {}";
        assert_eq!(with_inline_functions(&wanted.replace('@', "")), wanted.replace('@', "inline "));
    }
}
