//! Turns the sentences of a Constraints section into rules.
//!
//! A clause is a `subject` and a `predicate`, built from `quantity`, `bound` and `characters`. A new
//! wording is usually one more phrase in a table, and a new shape one more entry in a `first_of`.

mod bound;
mod characters;
mod claim;
mod contents;
mod counting;
mod names;
mod parser;
mod predicate;
mod quantity;
mod sentence;
mod subject;
mod term;
#[cfg(test)]
mod tests;
mod tokens;

use names::Names;
use parser::Parser;
use tokens::{Token, tokenize};

use crate::class::Signature;
use crate::rules::Rule;

/// Far beyond any real bullet, and it keeps the search for definitions quick.
const MOST_TOKENS: usize = 400;

/// For each sentence, the rules that say all of it, or `None`.
pub fn translate(
    sentences: &[String],
    story: &str,
    signature: &Signature,
) -> Vec<Option<Vec<String>>> {
    let readable = |text: &String| Some(tokenize(text)).filter(|it| it.len() <= MOST_TOKENS);
    let bullets: Vec<_> = sentences.iter().map(|it| readable(it).unwrap_or_default()).collect();
    let names = Names::gather(signature, &bullets, &tokenize(story));
    bullets.iter().map(|bullet| rules(bullet, &names.within(bullet))).collect()
}

fn rules(bullet: &[Token], names: &Names) -> Option<Vec<String>> {
    let claims = Parser::new(bullet, names).bullet().filter(|_| !bullet.is_empty())?;
    let mut rules = Vec::new();
    for rule in claims.iter().map(ToString::to_string) {
        Rule::parse(&rule, &names.signature.schema()).ok()?;
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    Some(rules)
}
