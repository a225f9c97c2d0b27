//! Turns sentences and formulas into claims, and those into rules.
//!
//! `tokens` reads TopCoder's prose and `math` that of the other sites, for one grammar. A clause is
//! a `formula`, or a `subject` and a `predicate` built from `quantity`, `bound` and `characters`. A
//! new wording is usually one more phrase in a table, and a new shape one more entry in a
//! `first_of`.

mod bound;
mod characters;
mod claim;
mod contents;
mod context;
mod counting;
mod formula;
mod graph;
mod guards;
pub mod math;
mod names;
mod parser;
mod patterns;
mod predicate;
mod quantity;
mod sentence;
mod strings;
mod subject;
mod sums;
mod term;
#[cfg(test)]
mod tests;
pub mod tokens;
mod topic;
mod written;

pub use characters::Characters;
pub use claim::{Claim, Claims, Relation};
pub use context::{Context, Declared};
pub use graph::Property;
pub use guards::settled;
pub use names::Names;
pub use parser::Parser;
pub use term::{Form, Level, Term};
use tokens::{Token, tokenize};
pub use written::{Reading, Written, spelled};

use crate::rules::Rule;

/// Far beyond any real bullet, and it keeps the search for definitions quick.
pub const MOST_TOKENS: usize = 400;

/// For each of a class problem's sentences, the rules that say all of it, or `None`.
pub fn translate(sentences: &[String], story: &str, context: &Context) -> Vec<Option<Vec<Rule>>> {
    let readable = |text: &String| Some(tokenize(text)).filter(|it| it.len() <= MOST_TOKENS);
    let bullets: Vec<_> = sentences.iter().map(|it| readable(it).unwrap_or_default()).collect();
    let names = Names::gather(context, &bullets, &tokenize(story));
    let mut translations: Vec<_> =
        bullets.iter().map(|bullet| rules(bullet, &names.within(bullet))).collect();
    if let Some((claim, accounted)) =
        patterns::formatted(sentences, &names).filter(|it| context.confirms(&it.0))
    {
        accounted
            .into_iter()
            .for_each(|at| translations[at] = context.rule(&claim).map(|it| vec![it]));
    }
    translations
}

fn rules(bullet: &[Token], names: &Names) -> Option<Vec<Rule>> {
    let claims = Parser::new(bullet, names).bullet().filter(|_| !bullet.is_empty())?;
    let mut rules: Vec<Rule> = Vec::new();
    for claim in claims {
        let rule = names.context.rule(&claim).filter(|_| names.context.confirms(&claim))?;
        if rules.iter().all(|known| known.to_string() != rule.to_string()) {
            rules.push(rule);
        }
    }
    Some(rules)
}
