//! From a solution's file to the one text that is judged and pasted.

mod cut;
mod includes;
mod mapped;
mod modules;
pub mod tokens;

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use includes::directive;
use mapped::Mapped;
use tokens::{Kind, Token, begins_with};

use crate::common::files::{MEGABYTE, SizeLimit, Text, line_number, shown};
use crate::config::Language;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub language: Language,
    /// Every file that was read or looked for. A change to any of them may change the text.
    pub files: Vec<PathBuf>,
    mapped: Mapped,
}

/// A line of the user's own files.
#[derive(Clone, Debug)]
pub struct SourceLine {
    pub file: String,
    pub line: usize,
    pub code: String,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

pub fn language_of(path: &Path) -> Result<Language> {
    Language::of_file(path).with_context(|| {
        format!("cannot tell the language of {}; name a .cpp, .rs, .java or .py file", shown(path))
    })
}

impl Source {
    /// `flags` are the compiler's, which may name folders of headers.
    pub fn read(path: &Path, flags: &[String]) -> Result<Self> {
        let language = language_of(path)?;
        let mut reader = Reader { language, files: vec![path.into()], bytes_read: 0 };
        let mapped = match language {
            Language::Cpp => includes::inline(&mut reader, path, flags)?,
            Language::Rust => modules::inline(&mut reader, path)?,
            Language::Java | Language::Python => reader.read(path)?,
        };
        Ok(Self { path: path.into(), language, files: reader.files, mapped })
    }

    pub fn text(&self) -> &str {
        &self.mapped.text
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokens::tokens(self.text(), self.language)
    }

    /// Where a line of the text, counted from 1, stands in the user's files.
    pub fn place(&self, line: usize) -> Option<SourceLine> {
        let origin = self.mapped.origin(line)?;
        let code = self.text().lines().nth(line - 1)?.trim().into();
        Some(SourceLine { file: shown(&origin.file), line: origin.line, code })
    }

    /// The first string or character in which bytes that are not UTF-8 were replaced.
    pub fn damaged_literal(&self) -> Option<SourceLine> {
        let text = self.text();
        let mut damaged = text.match_indices('\u{FFFD}').map(|(offset, _)| offset).peekable();
        damaged.peek()?;
        let offset = if self.language == Language::Python {
            damaged.find(|&offset| {
                let before = text[..offset].rsplit('\n').next().unwrap_or_default();
                before.contains(['"', '\'']) && !before.contains('#')
            })
        } else {
            self.tokens()
                .iter()
                .find(|token| token.text.contains('\u{FFFD}'))
                .map(|token| token.start)
        };
        self.place(line_number(text, offset?))
    }

    /// Without what a contest would reject: a Java `package` line, and the `main` of a C++ class
    /// solution, which would clash with the contest's own.
    pub fn for_submission(mut self, class_problem: bool) -> Self {
        let tokens = self.tokens();
        let rejected: Vec<_> = match self.language {
            Language::Java => package_line(&tokens).into_iter().collect(),
            Language::Cpp if class_problem => main_functions(self.text(), &tokens),
            _ => Vec::new(),
        };
        self.mapped = self.mapped.without(rejected);
        self
    }
}

/// A Java file's `package a.b;`.
pub fn package_line(tokens: &[Token]) -> Option<Range<usize>> {
    let keyword = tokens.first().filter(|token| token.text == "package")?;
    Some(keyword.start..tokens.iter().find(|token| token.text == ";")?.end())
}

fn main_functions(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let definition = |name: usize| {
        let on_its_line = |token: &Token| !text[token.end()..tokens[name].start].contains('\n');
        let return_type = tokens[..name].iter().rev().take_while(|token| {
            token.kind == Kind::Word
                && (on_its_line(token)
                    || matches!(token.text, "int" | "signed" | "int32_t" | "auto"))
        });
        let start = return_type.last().unwrap_or(&tokens[name]).start;
        let end = tokens[name..]
            .iter()
            .find(|token| token.depth == 0 && matches!(token.text, "}" | ";"))?;
        Some(start..end.end())
    };
    let mut found: Vec<_> = (0..tokens.len())
        .filter(|&index| tokens[index].depth == 0 && begins_with(&tokens[index..], &["main", "("]))
        .filter(|&index| index == 0 || tokens[index - 1].text != ":")
        .filter_map(definition)
        .collect();
    found.dedup_by(|later, earlier| later.start < earlier.end);
    found
}

/// Reads the files of one solution, and remembers them.
struct Reader {
    language: Language,
    files: Vec<PathBuf>,
    bytes_read: u64,
}

impl Reader {
    fn read(&mut self, file: &Path) -> Result<Mapped> {
        let text = Text::read(file, SizeLimit::SOURCE)?;
        // Each file counts for a minimum, which stops headers that include each other without end.
        self.bytes_read += (text.content.len() as u64).max(MEGABYTE / 128);
        SizeLimit::SOURCE
            .check(&format!("{} with its includes", shown(&self.files[0])), self.bytes_read)?;
        cut::uncut_lines(
            file,
            &text.content,
            if self.language == Language::Python { "#" } else { "//" },
        )
    }

    fn first_existing(&mut self, candidates: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
        let found = candidates.into_iter().find(|candidate| {
            self.files.push(candidate.clone());
            candidate.is_file()
        });
        found?.canonicalize().ok()
    }
}
