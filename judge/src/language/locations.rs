//! Turns the staged file's lines, in compiler messages and stack traces, into the user's own.

use regex_lite::{Captures, Regex};

use crate::common::files::shown;
use crate::source::{Source, SourceLine};

pub struct Locations<'a> {
    pub source: &'a Source,
    pub staged_name: &'a str,
}

impl Locations<'_> {
    pub fn rewrite(&self, text: &str) -> String {
        if !text.contains(self.staged_name) {
            return text.into();
        }
        let pattern = self.pattern();
        let mut quoting_the_source = false;
        let mut rewritten = String::new();
        for line in text.split_inclusive('\n') {
            match gutter(line) {
                Some((number, width)) if quoting_the_source => {
                    let own = self.source.place(number).map_or(number, |place| place.line);
                    rewritten += &format!("{own:>width$}{}", &line[width..]);
                }
                _ if line.contains(self.staged_name) => {
                    quoting_the_source = true;
                    rewritten +=
                        &pattern.replace_all(line, |found: &Captures| self.replacement(found));
                }
                _ => {
                    let names_another_file =
                        line.starts_with('/') || line.contains("--> ") || line.contains("::: ");
                    quoting_the_source &= !names_another_file;
                    rewritten += line;
                }
            }
        }
        rewritten
    }

    /// The first line of the source that `trace` names.
    pub fn first_place(&self, trace: &str) -> Option<SourceLine> {
        self.pattern().captures_iter(trace).find_map(|found| self.source.place(line_in(&found)?))
    }

    pub fn names_a_line_past_the_end(&self, text: &str) -> bool {
        let last = self.source.text().lines().count();
        self.pattern()
            .captures_iter(text)
            .any(|found| line_in(&found).is_some_and(|line| line > last))
    }

    fn replacement(&self, found: &Captures) -> String {
        match line_in(found).and_then(|line| self.source.place(line)) {
            Some(place) => format!("{}{}{}", place.file, &found[1], place.line),
            None => shown(&self.source.path),
        }
    }

    fn pattern(&self) -> Regex {
        let name = regex_lite::escape(self.staged_name);
        Regex::new(&format!(r#"(?:\./|\b){name}(?:(:|", line )(\d+))?"#))
            .expect("the name is escaped")
    }
}

fn line_in(found: &Captures) -> Option<usize> {
    found.get(2)?.as_str().parse().ok()
}

/// The line number and its width, in a quoted line such as `  12 | int x;`.
fn gutter(line: &str) -> Option<(usize, usize)> {
    let width = line.find(|character: char| character != ' ' && !character.is_ascii_digit())?;
    let number = line[..width]
        .strip_suffix(' ')
        .filter(|_| line[width..].starts_with(['|', '+', '-', '~']))?;
    Some((number.trim_start().parse().ok()?, number.len()))
}
