//! Splits prose into tokens, and evens out spellings that mean the same.

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    /// A word of a formula, which is never English.
    Name(String),
    /// Without its thousands separators.
    Number(String),
    Quoted(String),
    Symbol(String),
}

/// What follows `i` in "i-th", "ith" and "i'th", and `2` in "2nd".
const ORDINAL: &str = "-th";

const SYMBOLS: [(&str, &str); 14] = [
    ("<=", "<="),
    (">=", ">="),
    ("!=", "!="),
    ("<>", "!="),
    ("==", "="),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("...", ".."),
    ("..", ".."),
    ("i.e.", "i.e."),
];

const RESPELLINGS: [(&str, &str); 21] = [
    ("self - loops", "loops"),
    ("self - loop", "loop"),
    ("self loops", "loops"),
    ("multi - edges", "multiedges"),
    ("space - separated", "spaced"),
    ("space separated", "spaced"),
    ("one - way", "directed"),
    ("upper case", "uppercase"),
    ("upper - case", "uppercase"),
    ("lower case", "lowercase"),
    ("lower - case", "lowercase"),
    ("non - negative", "nonnegative"),
    ("non - positive", "nonpositive"),
    ("non - zero", "nonzero"),
    ("non - empty", "nonempty"),
    ("non - decreasing", "nondecreasing"),
    ("non - descending", "nondecreasing"),
    ("non - increasing", "nonincreasing"),
    ("non - ascending", "nonincreasing"),
    ("- th", ORDINAL),
    ("' th", ORDINAL),
];

/// No other word is one slip away from these.
const OFTEN_MISTYPED: [&str; 2] = ["between", "inclusive"];

/// Remarks that restrict nothing, and so may stand anywhere.
const REMARKS: [&str; 13] = [
    "( quotes and angle brackets for clarity )",
    "( fits in a long )",
    "( without quotes )",
    "( without the quotes )",
    "( quotes for clarity )",
    "( quotes for clarity only )",
    "( all quotes for clarity )",
    "( quotes are for clarity only )",
    "( quotes included for clarity )",
    "( 0 - based )",
    "( 0 - indexed )",
    "( 0 - based index )",
    "( 0 - based indices )",
];

impl Token {
    pub fn is(&self, spelling: &str) -> bool {
        !matches!(self, Self::Quoted(_) | Self::Name(_))
            && self.text().eq_ignore_ascii_case(spelling)
    }

    pub fn text(&self) -> &str {
        let (Self::Word(text)
        | Self::Name(text)
        | Self::Number(text)
        | Self::Quoted(text)
        | Self::Symbol(text)) = self;
        text
    }
}

pub fn tokenize(text: &str) -> Vec<Token> {
    let text = text.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        rest = rest[read(rest, &mut tokens)..].trim_start();
        respell(&mut tokens);
    }
    tokens
}

/// Appends the tokens that `text` starts with, and returns their length in bytes.
fn read(text: &str, tokens: &mut Vec<Token>) -> usize {
    if let Some((written, meant)) = SYMBOLS.iter().find(|(written, _)| text.starts_with(written)) {
        tokens.push(Token::Symbol((*meant).into()));
        return written.len();
    }
    if let Some(inside) = quoted(text) {
        tokens.push(Token::Quoted(inside.into()));
        return inside.len() + 2;
    }
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        let length = number_length(text);
        tokens.push(Token::Number(text[..length].replace(',', "")));
        match leading_word(&text[length..]) {
            "st" | "nd" | "rd" | "th" => {
                tokens.push(Token::Word(ORDINAL.into()));
                return length + 2;
            }
            factor if factor.len() == 1 => tokens.push(Token::Symbol("*".into())),
            _ => {}
        }
        return length;
    }
    match leading_word(text) {
        "" => {
            let length = text.ceil_char_boundary(1);
            tokens.push(Token::Symbol(text[..length].into()));
            length
        }
        ordinal @ ("ith" | "jth" | "kth") => {
            tokens.extend([&ordinal[..1], ORDINAL].map(|part| Token::Word(part.into())));
            ordinal.len()
        }
        word => {
            let is_meant = |it: &&str| strsim::osa_distance(it, word) == 1;
            tokens.push(Token::Word(
                OFTEN_MISTYPED.into_iter().find(is_meant).unwrap_or(word).into(),
            ));
            word.len()
        }
    }
}

fn leading_word(text: &str) -> &str {
    text.split(|next: char| !next.is_ascii_alphanumeric() && next != '_').next().unwrap_or("")
}

/// Single quotes hold one character only, since they are apostrophes too.
fn quoted(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix('\'') {
        let (inside, after) = rest.split_at(rest.ceil_char_boundary(1));
        return after.starts_with('\'').then_some(inside);
    }
    Some(text.strip_prefix('"')?.split_once('"')?.0)
}

fn number_length(text: &str) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    while text[end..].starts_with(',') && digits(end + 1) == 3 {
        end += 4;
    }
    for mark in [".", "e", "E", "e-", "E-", "e+", "E+"] {
        if text[end..].starts_with(mark) && digits(end + mark.len()) > 0 {
            end += mark.len() + digits(end + mark.len());
        }
    }
    end
}

pub fn respell(tokens: &mut Vec<Token>) {
    let removals = REMARKS.map(|remark| (remark, ""));
    for (written, meant) in RESPELLINGS.into_iter().chain(removals) {
        let mut backwards = tokens.iter().rev();
        if written.rsplit(' ').all(|part| backwards.next().is_some_and(|token| token.is(part))) {
            tokens.truncate(backwards.len());
            tokens.extend((!meant.is_empty()).then(|| Token::Word(meant.into())));
        }
    }
}

pub fn word(text: &str) -> Token {
    Token::Word(text.into())
}

pub fn symbol(text: &str) -> Token {
    Token::Symbol(text.into())
}

/// How many brackets of any shape are open after each token.
fn depths(tokens: &[Token]) -> impl Iterator<Item = i32> {
    tokens.iter().scan(0, |depth, token| {
        let is_among = |all: [&str; 3]| i32::from(all.iter().any(|it| token.is(it)));
        *depth += is_among(["(", "[", "{"]) - is_among([")", "]", "}"]);
        Some(*depth)
    })
}

/// Where the bracket that `tokens` start with is closed.
pub fn closing(tokens: &[Token]) -> Option<usize> {
    let deepest = depths(tokens).take_while(|it| *it > 0).max()?;
    depths(tokens).position(|it| it == 0).filter(|_| deepest < crate::common::MAX_NESTING as i32)
}

/// The positions of the tokens that no bracket encloses.
pub fn outermost(tokens: &[Token]) -> impl Iterator<Item = usize> {
    depths(tokens).enumerate().filter(|(_, depth)| *depth <= 0).map(|(at, _)| at)
}

pub fn split_at_commas(tokens: &[Token]) -> Vec<&[Token]> {
    let ends = outermost(tokens).filter(|&at| tokens[at].is(",")).chain([tokens.len()]);
    ends.scan(0, |start, end| Some(&tokens[std::mem::replace(start, end + 1)..end])).collect()
}
