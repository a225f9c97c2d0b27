//! Constraints: one parsed form that serves validation, generation and shrinking.

mod datum;
mod evaluate;
mod expr;
mod kind;
mod number;
mod parse;
mod scanner;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;

pub use datum::Datum;
pub use expr::{Expr, Function, Relation};
use kind::Kind;
pub use number::{Number, Operator};

use crate::class::{Signature, Value};

#[derive(Clone, Debug)]
pub struct Rule {
    text: String,
    pub condition: Expr,
    /// The names of the indexes.
    pub indexes: Vec<String>,
    binders: Vec<(usize, Expr)>,
    mentions: Vec<Mention>,
}

/// A part of a rule whose value is shown when the rule breaks.
#[derive(Clone, Debug)]
struct Mention {
    span: Range<usize>,
    expr: Expr,
    kind: Kind,
}

#[derive(Debug)]
pub struct RuleError {
    /// Where in the rule's text.
    pub span: Range<usize>,
    pub message: String,
}

/// A broken rule, and the values that break it.
#[derive(Debug)]
pub struct Breach {
    pub rule: String,
    pub values: String,
}

impl Rule {
    pub fn parse(text: &str, signature: &Signature) -> Result<Self, RuleError> {
        parse::parse(text, signature)
    }

    pub fn breach(&self, arguments: &[Datum]) -> Option<Breach> {
        evaluate::breach(self, arguments, u64::MAX)
    }
}

/// The rules that `arguments` break, trying at most `instances` values of each rule's indexes.
pub fn breaches(rules: &[Rule], arguments: &[Value], instances: u64) -> Vec<Breach> {
    let data: Vec<_> = arguments.iter().take_while(|_| !rules.is_empty()).map(Datum::of).collect();
    rules.iter().filter_map(|rule| evaluate::breach(rule, &data, instances)).collect()
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "breaks `{}`{}{}",
            self.rule,
            if self.values.is_empty() { "" } else { ": " },
            self.values
        )
    }
}
