//! Splits a stdin/stdout statement's prose into tokens, in which a formula's letters are names.
//!
//! Every subscript comes out as `_ { … }`, and every power as `^ ( … )`.

use super::tokens::{Token, respell, symbol, word};
use crate::common::MAX_NESTING;
use crate::import::page::{CODE, MATH, Prose};

const SYMBOLS: [(&str, &str); 15] = [
    ("<= ≤ ≦ ⩽", "<="),
    (">= ≥ ≧ ⩾", ">="),
    ("!= ≠", "!="),
    ("==", "="),
    ("=> ⇒ ⟹ →", "=>"),
    ("＜", "<"),
    ("× · ⋅ ∗", "*"),
    ("−", "-"),
    (".... ... .. … ⋯", ".."),
    ("— ― --", "—"),
    ("i.e. i.e", "i.e."),
    ("∑", "Σ"),
    ("∣", "|"),
    ("（", "("),
    ("）", ")"),
];

const REWORDINGS: [(&str, &str); 9] = [
    ("can't", "cannot"),
    ("won't", "will not"),
    ("n't", " not"),
    ("It's", "It is"),
    ("it's", "it is"),
    ("i. e.", "i.e."),
    ("testcase", "test case"),
    ("and/or", "or"),
    ("a-z", "'a'-'z'"),
];

/// Words even inside a formula.
const FUNCTIONS: [&str; 8] = ["min", "max", "abs", "mod", "or", "and", "if", "for"];

const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₋₊ₙᵢⱼₖₘ";
const LEVELLED: &str = "0123456789-+nijkm";

pub fn tokenize(prose: &Prose) -> Vec<Token> {
    let text = prose.marked().replace(['‘', '’'], "'").replace(['“', '”', '«', '»'], "\"");
    let text = text.replace("a–z", "a-z").replace("A–Z", "A-Z").replace("A-Z", "'A'-'Z'");
    let text = REWORDINGS.iter().fold(text, |text, (written, meant)| text.replace(written, meant));
    let mut lexer = Lexer { tokens: Vec::new(), in_math: false };
    lexer.read(&with_plain_scripts(&text), 0);
    let mut tokens = lexer.tokens;
    for at in 0..tokens.len() {
        if is_unmarked_name(&tokens, at) {
            tokens[at] = Token::Name(tokens[at].text().into());
        }
    }
    tokens
}

/// `10^{9}` for `10⁹`.
fn with_plain_scripts(text: &str) -> String {
    let (mut plain, mut open) = (String::new(), None);
    for character in text.chars().chain([' ']) {
        let among = |(sign, table): (char, &str)| {
            Some((sign, table.chars().zip(LEVELLED.chars()).find(|it| it.0 == character)?.1))
        };
        let script = [('^', RAISED), ('_', LOWERED)].into_iter().find_map(among);
        if script.map(|it| it.0) != open {
            plain.extend(open.map(|_| '}'));
            open = script.map(|it| it.0);
            plain.extend(open.into_iter().flat_map(|sign| [sign, '{']));
        }
        plain.push(script.map_or(character, |it| it.1));
    }
    plain
}

/// A lone letter is a name. So is `a`, where it cannot be the article.
fn is_unmarked_name(tokens: &[Token], at: usize) -> bool {
    let Token::Word(text) = &tokens[at] else { return false };
    let (before, after) = (at.checked_sub(1).map(|it| &tokens[it]), tokens.get(at + 1));
    let is_among = |token: Option<&Token>, list: &str| {
        token.is_some_and(|it| list.split(' ').any(|one| it.is(one)))
    };
    match text.as_str() {
        "a" | "A" => {
            after.is_none()
                || is_among(after, "_ ^ , . ; : ) | <= < = != > >= + - * and is are —")
                || is_among(before, "<= < + *")
        }
        "I" => false,
        _ if text.len() == 1 => !is_among(before, "'"),
        _ => is_among(after, "_"),
    }
}

struct Lexer {
    tokens: Vec<Token>,
    in_math: bool,
}

impl Lexer {
    fn read(&mut self, text: &str, depth: usize) {
        let mut rest = text.trim_start();
        while !rest.is_empty() && depth < MAX_NESTING {
            let before = &text[..text.len() - rest.len()];
            rest = rest[self.next(before, rest, depth)..].trim_start();
            respell(&mut self.tokens);
        }
    }

    /// Appends what `text` starts with, and returns its length in bytes.
    fn next(&mut self, before: &str, text: &str, depth: usize) -> usize {
        let first = text.chars().next().unwrap_or(' ');
        let mut spellings =
            SYMBOLS.iter().flat_map(|(all, meant)| all.split(' ').map(move |it| (it, *meant)));
        if let Some((written, meant)) = spellings.find(|it| text.starts_with(it.0)) {
            self.tokens.push(symbol(meant));
            return written.len();
        }
        if let Some(length) = self.quoted(before, text) {
            return length;
        }
        match first {
            MATH => self.in_math = !self.in_math,
            '_' | '^' => return 1 + self.script(first, &text[1..], depth),
            '0'..='9' => return self.number(text),
            '-' | '–' => {
                let is_spaced = before.ends_with(' ') && text[first.len_utf8()..].starts_with(' ');
                let next = text[first.len_utf8()..].trim_start();
                let is_dash = !self.in_math
                    && (first == '–' || is_spaced)
                    && regex!("^[a-zA-Z]{2}").is_match(next);
                self.tokens.push(symbol(if is_dash { "—" } else { "-" }));
            }
            _ if first.is_ascii_alphabetic() => return self.word(text),
            _ => self.tokens.push(symbol(&first.to_string())),
        }
        first.len_utf8()
    }

    fn quoted(&mut self, before: &str, text: &str) -> Option<usize> {
        let is_apostrophe = before
            .ends_with(|it: char| it.is_alphanumeric() || it == '}' || it == MATH && !self.in_math);
        let quote =
            regex!("^(?:\"([^\"]{1,60}|\")\"|'([^' ]{1,20}| |')'|\u{E001}([^\u{E001}]*)\u{E001})");
        let found = quote.captures(text).filter(|_| !is_apostrophe || !text.starts_with('\''))?;
        self.in_math ^= found[0].matches(MATH).count() % 2 == 1;
        let inside = found.iter().skip(1).flatten().next()?.as_str().replace([MATH, CODE], "");
        let bare = regex!(r#"^["'](.+)["']$"#).replace(&inside, "$1");
        self.tokens.push(Token::Quoted(if bare.len() > 1 {
            bare.trim().into()
        } else {
            bare.into()
        }));
        Some(found[0].len())
    }

    fn script(&mut self, sign: char, text: &str, depth: usize) -> usize {
        let unbraced =
            if self.in_math { regex!(r"^(\d+|[a-zA-Z])") } else { regex!(r"^-?(\d+|[a-zA-Z]+)") };
        let (inside, length) = if text.starts_with('{') {
            let end = crate::import::page::tex::group_end(text);
            (&text[1..end], (end + 1).min(text.len()))
        } else if let Some(found) = unbraced.find(text) {
            (found.as_str(), found.end())
        } else {
            self.tokens.push(symbol(&sign.to_string()));
            return 0;
        };
        let (open, close) = if sign == '_' { ("{", "}") } else { ("(", ")") };
        self.tokens.extend([symbol(&sign.to_string()), symbol(open)]);
        let was_in_math = std::mem::replace(&mut self.in_math, true);
        self.read(&inside.replace(MATH, "").replace(',', " , "), depth + 1);
        self.in_math = was_in_math;
        self.tokens.push(symbol(close));
        length
    }

    fn number(&mut self, text: &str) -> usize {
        let digits = regex!(r"^(?:\d{1,3}(?:(?:,| +)\d{3}\b)+|\d+)(?:\.\d+)?(?:e-?\d+)?")
            .find(text)
            .map_or("", |it| it.as_str());
        self.tokens.push(Token::Number(digits.replace([',', ' '], "")));
        let is_ordinal = regex!(r"^-?(st|nd|rd|th)\b").find(&text[digits.len()..]);
        self.tokens.extend(is_ordinal.map(|_| word("-th")));
        digits.len() + is_ordinal.map_or(0, |it| it.end())
    }

    fn word(&mut self, text: &str) -> usize {
        let pattern = if self.in_math {
            regex!("^[a-zA-Z][a-zA-Z0-9]*'*")
        } else {
            regex!("^[a-zA-Z][a-zA-Z0-9]*")
        };
        let found = pattern.find(text).map_or("", |it| it.as_str());
        let follows_hyphen = self.tokens.last().is_some_and(|it| it.is("-"));
        match found {
            "th" if !follows_hyphen => self.tokens.push(word("-th")),
            "ith" | "jth" => self.tokens.extend([Token::Name(found[..1].into()), word("-th")]),
            _ if self.in_math && !FUNCTIONS.contains(&found) && found != "th" => {
                self.tokens.push(Token::Name(found.into()))
            }
            _ => self.tokens.push(word(found)),
        }
        found.len()
    }
}
