//! The lines that a browser would show of an HTML statement.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::markup::{Line, is_blank};

const BLOCKS: [&str; 17] = [
    "p", "div", "table", "tr", "td", "th", "ul", "ol", "li", "pre", "br", "hr", "h1", "h2", "h3",
    "h4", "center",
];
const HIDDEN: [&str; 3] = ["style", "script", "title"];

pub fn lines(html: &str) -> Vec<Line> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let line_starts: Vec<_> = html.match_indices('\n').map(|(newline, _)| newline + 1).collect();
    let number = |offset: usize| 1 + line_starts.partition_point(|&start| start <= offset);
    let mut page = Page::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => page.open(&String::from_utf8_lossy(&tag.name)),
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) if !page.hidden => {
                page.write(&String::from_utf8_lossy(&text), number(text.span.start))
            }
            _ => {}
        }
    }
    page.end_line();
    page.lines
}

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    current: Line,
    hidden: bool,
    preformatted: bool,
    /// Whether this is inside gettc's `<c>`, which holds an example's values.
    in_values: bool,
    /// How many lists and tables are open. Only an outermost list has bullets.
    nesting: usize,
    /// Where the open superscript starts in the current line.
    raised_from: Option<usize>,
}

impl Page {
    fn open(&mut self, tag: &str) {
        self.boundary(tag, true);
        match tag {
            "ul" | "ol" | "table" => self.nesting += 1,
            "li" if self.nesting == 1 => self.current.text.push_str("- "),
            "sup" => self.raised_from = Some(self.current.text.len()),
            "sub" => self.current.text.push('_'),
            _ => {}
        }
    }

    fn close(&mut self, tag: &str) {
        self.boundary(tag, false);
        match (tag, self.raised_from) {
            ("ul" | "ol" | "table", _) => self.nesting = self.nesting.saturating_sub(1),
            ("sup", Some(start)) => {
                let raised = self.current.text.split_off(start);
                let is_one_term =
                    raised.trim().trim_start_matches('-').chars().all(char::is_alphanumeric);
                self.current.text += &match raised.trim() {
                    ordinal @ ("th" | "st" | "nd" | "rd") if !self.in_values => ordinal.into(),
                    term if is_one_term || self.in_values => format!("^{term}"),
                    sum => format!("^({sum})"),
                };
                self.raised_from = None;
            }
            _ => {}
        }
    }

    /// What opening and closing a tag have in common.
    fn boundary(&mut self, tag: &str, opening: bool) {
        if BLOCKS.contains(&tag) {
            self.end_line();
        }
        match tag {
            "pre" => self.preformatted = opening,
            "c" => self.in_values = opening,
            "em" | "strong" if self.in_values => {
                self.current.text.push_str(if tag == "em" { "*" } else { "**" });
                self.current.restored = true;
            }
            _ if HIDDEN.contains(&tag) => self.hidden = opening,
            _ => {}
        }
    }

    fn write(&mut self, text: &str, first_line: usize) {
        for (index, part) in text.split('\n').enumerate() {
            match index {
                0 => {}
                _ if self.preformatted => self.end_line(),
                _ => self.current.text.push(' '),
            }
            if self.current.number == 0 && !part.chars().all(is_blank) {
                self.current.number = first_line + index;
            }
            self.current.text.push_str(if index == 0 || self.preformatted {
                part
            } else {
                part.trim_start_matches([' ', '\t'])
            });
        }
    }

    fn end_line(&mut self) {
        self.raised_from = None;
        let line = std::mem::take(&mut self.current);
        if !line.trimmed().is_empty() {
            self.lines.push(line);
        }
    }
}
