//! Whole bullets: their clauses, and the "for each" and "if" around those.

use super::bound::SYMBOLS;
use super::claim::{Claim, Claims, Relation};
use super::parser::Parser;
use super::predicate::all_distinct;
use super::quantity::AND;
use super::term::Term;
use crate::class::Type;

const JOINERS: [&str; 5] =
    [",|;? where|and", ",? i.e. ,?", ",|. that is ,", ". in other words ,?", ";"];

impl Parser<'_> {
    /// All that a bullet says, or `None` if any of it is not understood.
    pub fn bullet(&mut self) -> Option<Claims> {
        let mut claims = Vec::new();
        while self.peek().is_some() {
            self.state.indexes_made = 0;
            self.eat_any(&[
                "it is guaranteed ,? that",
                "note that? this implies|means that",
                "this implies|means that",
                "note that",
                "also|additionally|furthermore|moreover|here ,?",
            ]);
            claims.extend(self.sentence()?);
            (self.eat(",? .|..") || self.peek().is_none()).then_some(())?;
        }
        (!self.is_exhausted()).then_some(claims)
    }

    fn sentence(&mut self) -> Option<Claims> {
        let mut guards = self.attempt(Self::for_each_index).unwrap_or_default();
        self.eat(",|:");
        let condition =
            self.after("if", |p| p.condition().filter(|_| p.eat_any(&[",? then", ","])));
        guards.extend(condition.unwrap_or_default());
        let mut claims = self.clause()?;
        let mut is_one_clause = true;
        loop {
            if let Some(more) = self.first_of(&[&|p| p.after(",?", Self::for_each_index), &|p| {
                {
                    // After several clauses it is unclear which of them an "if" governs.
                    p.after(",? if|whenever|when", Self::condition).filter(|_| is_one_clause)
                }
            }]) {
                guards.extend(more);
            } else if let Some(more) = self.first_of(&[
                &|p| p.expect_any(&JOINERS).and_then(|()| p.further_clause()),
                &|p| {
                    p.after(",?", |p| {
                        p.parenthesized(|p| p.after("where|i.e. ,?", Self::further_clause))
                    })
                },
            ]) {
                claims.extend(more);
                is_one_clause = false;
            } else {
                break;
            }
        }
        claims.retain(|claim| !claim.is_trivial());
        Some(claims.into_iter().map(|claim| guarded(claim, &guards)).collect())
    }

    fn further_clause(&mut self) -> Option<Claims> {
        self.state.indexes_made = 0;
        self.clause()
    }

    fn condition(&mut self) -> Option<Claims> {
        let parts = self.unquantified(|p| p.list(&["and"], Self::simple_clause))?;
        Some(parts.concat()).filter(|it| !it.is_empty())
    }

    /// "for all distinct i and j", as the guards that it puts on them.
    fn for_each_index(&mut self) -> Option<Claims> {
        self.expect("for each|every|all|any")?;
        self.eat("valid|possible? two? pair|pairs? of? valid?");
        let are_distinct = self.eat("distinct|different");
        self.eat("valid? index|indices|indexes|integer|integers|values? of?");
        let is_bracketed = self.eat("(");
        let indexes = self.list(&AND, |p| {
            let is_clause = p.sees("a")
                || p.attempt(|p| p.word().filter(|_| p.sees("[|will|is|-th"))).is_some();
            let name = p.word().filter(|it| !is_clause && it.len() == 1 && !p.names.knows(it))?;
            p.state.indexes_declared.push(name.into());
            Some(Term::new(name, Type::Int))
        })?;
        (!is_bracketed || self.eat(")")).then_some(())?;
        let mut guards = if are_distinct { all_distinct(&indexes)? } else { Vec::new() };
        guards.extend(
            self.first_of(&[
                &|p| {
                    let range = p.after(",?", Self::range)?;
                    indexes.iter().map(|index| range.on(index)).collect()
                },
                &|p| p.expect_any(&[",? where|with", ",? such that"]).and_then(|()| p.condition()),
                &|p| p.parenthesized(Self::condition),
                &|p| {
                    let relation = p.look_up(&SYMBOLS)?;
                    let other = p.quantity()?;
                    Some(vec![Claim::compare(indexes.last()?, relation, &other)?])
                },
            ])
            .unwrap_or_default(),
        );
        (!guards.iter().any(counts_from_one)).then_some(guards)
    }

    /// Clauses joined by "or", or just one.
    fn clause(&mut self) -> Option<Claims> {
        let choices = self.attempt(|p| {
            p.eat("either");
            p.unquantified(|p| p.list(&[",? or"], Self::simple_clause))
                .filter(|it| it.len() > 1 && !p.sees(",? and"))
        });
        choices.map(Claim::any).or_else(|| self.simple_clause())
    }

    fn simple_clause(&mut self) -> Option<Claims> {
        self.first_of(&[
            &Self::formula,
            &Self::distinct_tuples,
            &|p| {
                p.eat("let");
                let subjects = p.subjects()?;
                p.predicates(&subjects)
            },
            &Self::no_two,
            &Self::none,
            &Self::some,
            &Self::there_is,
            &Self::appears,
        ])
    }

    /// "1 <= a, b <= 50".
    fn formula(&mut self) -> Option<Claims> {
        let mut sides = vec![vec![self.quantity()?]];
        let mut relations = Vec::new();
        while let Some(relation) = self.look_up(&SYMBOLS) {
            relations.push(relation);
            let like = sides[0][0].clone();
            let several = self.attempt(|p| {
                p.list(&[","], Self::reference).filter(|_| {
                    like.as_integer().is_some() && relations.len() == 1 && p.sees("<|<=")
                })
            });
            sides.push(several.or_else(|| Some(vec![self.value_like(&like)?]))?);
        }
        match (sides.as_slice(), relations.as_slice()) {
            (_, []) => None,
            ([low, values, high], [from, to]) => values
                .iter()
                .map(|it| Claim::between((low[0].clone(), *from), it, (*to, high[0].clone())))
                .collect(),
            _ => (sides.windows(2).zip(relations))
                .flat_map(|(pair, relation)| {
                    pair[0].iter().flat_map(move |a| {
                        pair[1].iter().map(move |b| Claim::compare(a, relation, b))
                    })
                })
                .collect(),
        }
    }
}

/// An index that runs from 1 to a length counts from 1, which no subscript in a rule does.
fn counts_from_one(guard: &Claim) -> bool {
    matches!(guard, Claim::Between { low: (low, Relation::AtMost), high: (Relation::AtMost, high), .. }
        if low.as_integer() == Some(1) && high.offset == 0)
}

/// Leaves out a guard that only keeps an index in range, which a rule does anyway.
fn guarded(claim: Claim, guards: &[Claim]) -> Claim {
    let text = claim.to_string();
    let is_needed = |guard: &&Claim| {
        let Claim::Between { low: (low, Relation::AtMost), value, high: (to, high) } = guard else {
            return true;
        };
        let end = high.plus((*to == Relation::AtMost).into()).to_string();
        let list = end.strip_prefix("len(").and_then(|it| it.strip_suffix(')'));
        let subscripts =
            |list| text.split([' ', '(']).any(|it| it.starts_with(&format!("{list}[{value}]")));
        low.as_integer() != Some(0) || !list.is_some_and(subscripts)
    };
    claim.guarded(&guards.iter().filter(is_needed).cloned().collect::<Claims>())
}
