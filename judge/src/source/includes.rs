//! Replaces a C++ file's local `#include "..."` lines with the files that they name.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Reader;
use super::mapped::Mapped;
use super::tokens::{Kind, Token, tokens};
use crate::common::files::folder_of;
use crate::config::Language;

pub fn inline(reader: &mut Reader, file: &Path, flags: &[String]) -> Result<Mapped> {
    let mut inliner =
        Inliner { reader, search: search_folders(flags), open: Vec::new(), headers: Vec::new() };
    let text = inliner.reader.read(file)?;
    inliner.expand(file, &text, false)
}

/// The folders that `-I` and `-iquote` name.
fn search_folders(flags: &[String]) -> Vec<PathBuf> {
    let folder = |(index, flag): (usize, &String)| match flag
        .strip_prefix("-I")
        .or(flag.strip_prefix("-iquote"))?
    {
        "" => flags.get(index + 1).map(PathBuf::from),
        attached => Some(attached.into()),
    };
    flags.iter().enumerate().filter_map(folder).collect()
}

struct Inliner<'a> {
    reader: &'a mut Reader,
    search: Vec<PathBuf>,
    /// The headers being expanded, outermost first.
    open: Vec<PathBuf>,
    /// Headers that take effect once, and whether they were included outside every `#if`.
    headers: Vec<(PathBuf, bool)>,
}

impl Inliner<'_> {
    fn expand(&mut self, file: &Path, text: &Mapped, conditional: bool) -> Result<Mapped> {
        let tokens = tokens(&text.text, Language::Cpp);
        let mut conditions = -i32::from(has_include_guard(&tokens));
        let mut edits = Vec::new();
        for token in &tokens {
            let replacement = match directive(token) {
                Some(("if" | "ifdef" | "ifndef", _)) => {
                    conditions += 1;
                    None
                }
                Some(("endif", _)) => {
                    conditions -= 1;
                    None
                }
                Some(("pragma", "once")) => Some(Mapped::default()),
                // Plugins write these, which would point messages at files that do not exist.
                Some(("line", _)) => Some(Mapped::default()),
                Some(("include", name)) => match self.find(file, name) {
                    Some(header) => Some(self.include(header, conditional || conditions > 0)?),
                    // It is a system header, or in a branch that is never compiled.
                    None => None,
                },
                _ => None,
            };
            edits.extend(
                replacement.map(|replacement| (text.whole_lines(token.range()), replacement)),
            );
        }
        Ok(text.edited(edits))
    }

    fn find(&mut self, includer: &Path, quoted_name: &str) -> Option<PathBuf> {
        let name = quoted_name.strip_prefix('"')?.strip_suffix('"')?;
        let folders =
            [folder_of(includer)].into_iter().chain(self.search.iter().map(PathBuf::as_path));
        self.reader.first_existing(folders.map(|folder| folder.join(name)))
    }

    fn include(&mut self, header: PathBuf, conditional: bool) -> Result<Mapped> {
        let known = self.headers.iter().position(|(path, _)| *path == header);
        if self.open.contains(&header) || known.is_some_and(|index| self.headers[index].1) {
            return Ok(Mapped::default());
        }
        let text = self.reader.read(&header)?;
        let tokens = tokens(&text.text, Language::Cpp);
        let pragma_once = tokens.iter().any(|token| directive(token) == Some(("pragma", "once")));
        let index = known.unwrap_or(self.headers.len());
        if known.is_some() {
            self.headers[index].1 = !conditional;
        } else if pragma_once || has_include_guard(&tokens) {
            self.headers.push((header.clone(), !conditional));
        }
        self.open.push(header.clone());
        let body = self.expand(&header, &text, conditional)?;
        self.open.pop();
        if !(pragma_once && (conditional || known.is_some())) {
            return Ok(body);
        }
        // Only the compiler knows which copy is live, so the pragma becomes a guard.
        let mut guarded = Mapped::default();
        for opening in ["#ifndef", "#define"] {
            guarded.push(&format!("{opening} INCLUDED_ONCE_{index}\n"), text.origin_at(0));
        }
        guarded.append(&body);
        guarded.push("#endif\n", text.origin_at(0));
        Ok(guarded)
    }
}

/// A directive's name and the rest of its line.
pub fn directive<'a>(token: &Token<'a>) -> Option<(&'a str, &'a str)> {
    let line = token.text.strip_prefix('#').filter(|_| token.kind == Kind::Directive)?.trim_start();
    let (name, rest) = line
        .split_at(line.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(line.len()));
    Some((name, rest.trim()))
}

/// Whether the whole file is one `#ifndef X`, `#define X` … `#endif`.
fn has_include_guard(tokens: &[Token]) -> bool {
    let [first, second, inside @ .., last] = tokens else { return false };
    let (Some(("ifndef", tested)), Some(("define", defined)), Some(("endif", _))) =
        (directive(first), directive(second), directive(last))
    else {
        return false;
    };
    let mut nested = 0;
    let stays_open = inside.iter().filter_map(directive).all(|(name, _)| {
        nested += i32::from(name.starts_with("if")) - i32::from(name == "endif");
        nested > 0 || (nested == 0 && !name.starts_with("el"))
    });
    stays_open && defined.split_whitespace().next() == Some(tested)
}
