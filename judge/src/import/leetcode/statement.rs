//! A statement as lines of text, sorted into its story, examples and constraints.

use crate::import::page::tree::{Element, Node};

pub struct Statement {
    pub text: String,
    /// Its sentences, with those of any note after the constraints.
    pub story: Vec<String>,
    pub examples: Vec<String>,
    pub constraints: Vec<String>,
}

#[derive(Clone, Copy, Default)]
struct Setting {
    is_verbatim: bool,
    is_in_list: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Example,
    Constraints,
    /// A follow-up question, or what a copied page has below the statement.
    Rest,
}

impl Statement {
    pub fn from_html(html: &str) -> Self {
        let mut text = String::new();
        write(&Element::parse(html), Setting::default(), &mut text);
        Self::from_text(&text)
    }

    pub fn from_text(text: &str) -> Self {
        let text = text.replace(['\u{200B}', '\u{FEFF}', '\r'], "").replace('\u{A0}', " ");
        let lines: Vec<_> = text.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
        let (mut story, mut examples, mut constraints) = (Vec::new(), Vec::new(), Vec::new());
        let mut section = Section::Story;
        for &line in &lines {
            let heading = heading(line, section);
            section = heading.map_or(section, |it| it.0);
            let content = heading.map_or(line, |it| it.1);
            match section {
                Section::Story => story.extend(sentences(content)),
                Section::Example if heading.is_some() => examples.push(format!("{content}\n")),
                Section::Example => {
                    examples.last_mut().into_iter().for_each(|it| *it += &format!("{line}\n"))
                }
                Section::Constraints => constraints.extend(Some(tidy(content))),
                Section::Rest => {}
            }
        }
        constraints.retain(|it| !it.is_empty());
        let text = lines.join("\n") + "\n";
        let text = regex!(r"\n(Example \d|Constraints:)").replace_all(&text, "\n\n$1").into();
        Self { text, story, examples, constraints }
    }
}

/// The section that `line` opens, and the rest of the line.
fn heading(line: &str, current: Section) -> Option<(Section, &str)> {
    let headings = [
        (regex!(r"^Example ?\d* ?:|^Example \d+$"), Section::Example),
        (regex!(r"^Constraints?( ?:|$)"), Section::Constraints),
        (regex!(r"^Notes? ?:"), Section::Story),
        (regex!(r"(?i)^(follow[- ]?up|seen this question|accepted$|topics$)"), Section::Rest),
    ];
    let (found, section) = headings.iter().find_map(|it| Some((it.0.find(line)?, it.1)))?;
    let is_in_place = match section {
        Section::Story => current != Section::Example,
        Section::Rest => current != Section::Story,
        Section::Example | Section::Constraints => true,
    };
    is_in_place.then(|| (section, &line[found.end()..]))
}

fn tidy(line: &str) -> String {
    let words: Vec<_> = line.trim_start_matches(['•', '*']).split_whitespace().collect();
    words.join(" ").replace(['–', '−'], "-").replace("× 10", "* 10").replace('×', "x")
}

fn sentences(line: &str) -> Vec<String> {
    let apart = regex!(r"([^.]\.\)?) ([A-Z(])").replace_all(&tidy(line), "$1\n$2").into_owned();
    apart.lines().map(String::from).collect()
}

fn write(element: &Element, outer: Setting, text: &mut String) {
    let tag = element.tag.as_str();
    let is_hidden = regex!(r"opacity: ?0\s*(;|$)|display: ?none|visibility: ?hidden");
    if is_hidden.is_match(element.attribute("style")) || ["style", "script"].contains(&tag) {
        return;
    }
    if ["sup", "sub"].contains(&tag) {
        return *text += &script(tag, &element.text());
    }
    let is_list = ["ul", "ol"].contains(&tag);
    let setting =
        Setting { is_verbatim: outer.is_verbatim || tag == "pre", is_in_list: outer.is_in_list };
    // The items under "If x is 1:" hold only then, so they stay on its line.
    if is_list && outer.is_in_list && text.trim_end().ends_with(':') {
        text.truncate(text.trim_end().len());
        let mut items = String::new();
        write(element, Setting::default(), &mut items);
        let items: Vec<_> = items.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
        return *text += &format!(" {}\n", items.join("; "));
    }
    let line_break = if element.is_block() || tag == "pre" { "\n" } else { "" };
    *text += line_break;
    for child in &element.children {
        match child {
            Node::Text(words, _) if setting.is_verbatim => *text += words,
            Node::Text(words, _) => *text += &words.replace(['\n', '\t'], " "),
            Node::Element(inner) => {
                write(inner, Setting { is_in_list: setting.is_in_list || is_list, ..setting }, text)
            }
        }
    }
    *text += line_break;
}

/// `10^5`, `u_i` or `2^(k-1)`.
fn script(tag: &str, content: &str) -> String {
    let content = content.replace('\u{200B}', "");
    let sign = if tag == "sup" { '^' } else { '_' };
    let inside = content.trim_end_matches([' ', '\u{A0}', ',', '.']);
    let after = &content[inside.len()..];
    match inside.trim() {
        "" | "st" | "nd" | "rd" | "th" => content.clone(),
        simple if regex!(r"^-?\w+$").is_match(simple) => format!("{sign}{simple}{after}"),
        compound => format!("{sign}({compound}){after}"),
    }
}
