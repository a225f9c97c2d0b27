//! The kinds of a query, as statements show them: `1 l r`, in quotes or leading a bullet.

use super::{Field, Item};
use crate::import::constraints::{Written, spelled};
use crate::import::lex::{self, Token};
use crate::import::page::{MATH, Prose};

pub type Kind = (String, Vec<Item>);

/// The kind that is all of `tokens`.
pub fn kind_of(tokens: &[Token], sentence: usize) -> Option<Kind> {
    leading(tokens, sentence).filter(|(_, length)| *length == tokens.len()).map(|it| it.0)
}

/// The kind that `tokens` start with, and how many of them it takes.
fn leading(tokens: &[Token], sentence: usize) -> Option<(Kind, usize)> {
    let tag = match tokens.first()? {
        Token::Number(tag) | Token::Quoted(tag) if !tag.contains(' ') => tag,
        Token::Symbol(tag) if "+-?!*".contains(tag.as_str()) => tag,
        _ => return None,
    };
    let (fields, length) = names(&tokens[1..], sentence);
    Some(((tag.clone(), vec![Item::Line(fields)]), 1 + length))
}

/// The names that stand side by side at the start of `tokens`, and how many of them they take.
pub fn names(tokens: &[Token], sentence: usize) -> (Vec<Field>, usize) {
    let (mut fields, mut length) = (Vec::new(), 0);
    while let Some((written, taken)) = Written::read(&tokens[length..]) {
        fields.push(Field::named(&written, |it| matches!(&*spelled(it), "i" | "j"), sentence));
        length += taken;
    }
    (fields, length)
}

fn in_quotes(text: &str, sentence: usize) -> Option<Kind> {
    let mut tokens = lex::with_formulas(&Prose::new(&format!("{MATH}{text}")));
    if let Some(Token::Name(keyword)) = tokens.first() {
        // One letter is a name, unless it is a capital before small ones.
        let is_keyword = keyword.len() > 1
            || text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
        tokens[0] = Token::Quoted(Some(keyword.clone()).filter(|_| is_keyword)?);
    }
    kind_of(&tokens, sentence)
}

/// The kinds that a sentence shows, and the sentence without them.
pub fn in_sentence(tokens: &[Token], sentence: usize) -> (Vec<Kind>, Vec<Token>) {
    let ends_format = |rest: &[Token]| {
        rest.first().is_none_or(|it| ["(", "—", "-", ":", ";", ".", ","].contains(&it.text()))
    };
    if let Some((kind, length)) =
        leading(tokens, sentence).filter(|it| ends_format(&tokens[it.1..]))
    {
        return (vec![kind], tokens[length..].to_vec());
    }
    let (mut kinds, mut rest) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let is_format = |text: &&String| text.contains(' ') || at == 0 || !kinds.is_empty();
        let quoted = if let Token::Quoted(text) = token { Some(text) } else { None };
        match quoted.filter(is_format).and_then(|it| in_quotes(it, sentence)) {
            Some(kind) => kinds.push(kind),
            None => rest.push(token.clone()),
        }
    }
    (kinds, rest)
}

/// The kinds that a story lists, if there are several.
pub fn in_paragraphs(paragraphs: &[Prose], sentence: usize) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for kind in paragraphs.iter().flat_map(|it| in_sentence(&lex::with_formulas(it), sentence).0) {
        if kinds.iter().all(|known| known.0 != kind.0) {
            kinds.push(kind);
        }
    }
    if kinds.len() > 1 { kinds } else { Vec::new() }
}
