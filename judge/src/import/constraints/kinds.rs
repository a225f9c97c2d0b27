//! How a sentence names kinds of row: "a query of the second type".

use super::claim::{Claim, Claims, Relation};
use super::parser::Parser;
use super::term::{Term, listed};
use crate::class::Type;

pub fn is_among(kind: &Term, kinds: &[Term]) -> Claims {
    let is = |it: &Term| vec![Claim::Compare(kind.clone(), Relation::Equal, it.clone())];
    Claim::any(kinds.iter().map(is).collect())
}

pub fn count_of(selector: &Term, kinds: &[Term]) -> Term {
    let wanted = match kinds {
        [only] => only.clone(),
        _ => Term::literal(format!("{{{}}}", listed(kinds)), Type::Int),
    };
    Term::call("count", &[selector.clone(), wanted], Type::Int)
}

impl Parser<'_> {
    pub fn selector(&self) -> Option<Term> {
        self.names.context.selector.clone()
    }

    /// "query of the second type", "of type 2 or 3" or "of the format `2 l r`".
    pub fn kinds(&mut self) -> Option<Vec<Term>> {
        let ordinals = [("first", 1), ("second", 2), ("third", 3), ("fourth", 4), ("fifth", 5)];
        let kind = |p: &mut Self| {
            p.eat("the? type|kind|format|form?");
            let token = p
                .look_up(&ordinals)
                .or_else(|| p.take()?.text().split(' ').next()?.parse().ok())?;
            p.eat("-th? type|kind|format|form?");
            Some(Term::integer(token))
        };
        self.expect(
            "query|queries|operation|operations|event|events|request|requests is|are? of|in|with",
        )?;
        self.list(&[",? or"], kind)
    }

    /// "In each query of the second kind,".
    pub fn for_kind(&mut self) -> Option<Claims> {
        let kinds = self.after("for|in each|every|a|all?", Self::kinds)?;
        self.expect(",")?;
        Some(is_among(&self.selector()?.cell(), &kinds))
    }
}
