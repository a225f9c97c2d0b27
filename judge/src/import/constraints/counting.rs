//! Clauses that say how many: "no two elements", "at least one character", "there will be".

use super::bound::Bound;
use super::claim::{Claim, Claims, Relation};
use super::parser::Parser;
use super::predicate::BE;
use super::term::Term;
use crate::class::Type;

const WILL: &str = "will|must|can|may|shall? ever?";
const POINT: &str =
    "point|points|pair|pairs|cell|cells|position|positions|coordinates|triple|triples";

impl Parser<'_> {
    /// "No element of x will be 0".
    pub fn none(&mut self) -> Option<Claims> {
        self.expect_any(&["no", "none of the"])?;
        let subjects = self.parts_of_places()?;
        self.for_each(&subjects, |p, subject| {
            p.eat(WILL);
            Claim::denial(p.unquantified(|p| p.predicate(std::slice::from_ref(subject)))?)
        })
    }

    /// "At least one element of x will be positive", "At least one of a and b will be 0".
    pub fn some(&mut self) -> Option<Claims> {
        let amount = self.bound()?;
        let is_any =
            matches!(&amount, Bound::Compared(Relation::AtLeast, it) if it.as_integer() == Some(1));
        if let Some(candidates) = self.after("of", Self::places).filter(|_| is_any) {
            let choices = self.for_all(&candidates, |p, it| {
                p.unquantified(|p| p.predicate(std::slice::from_ref(it)))
            })?;
            return Some(Claim::any(choices));
        }
        self.eat("of the");
        let part = self.part()?;
        let list = self.after("of|in", Self::reference)?;
        let each = self.each_part_of(part, &list)?;
        let spared = self.after("other than the", |p| {
            p.look_up(&[("first element?", true), ("last element?", false)])
        });
        let [claim] =
            self.unquantified(|p| p.predicate(std::slice::from_ref(&each)))?.try_into().ok()?;
        if let Some(is_first) = spared {
            let end = if is_first { list.first_index() } else { list.last_index()? };
            let elsewhere = Claim::Compare(each.as_element()?.1.clone(), Relation::Unequal, end);
            return Some(vec![amount.on(&Claim::tally(&[claim, elsewhere]))?]);
        }
        let of_list = |function, kind| Term::call(function, std::slice::from_ref(&list), kind);
        let count = |wanted| Term::call("count", &[list.clone(), wanted], Type::Int);
        Some(vec![match claim {
            Claim::Member { value, set, is_in: true } if value == each && !each.is_list() => {
                amount.on(&count(Term::literal(set, Type::Int)))?
            }
            Claim::Compare(value, relation, limit) if value == each && !limit.is_quantified() => {
                match relation {
                    // `count` would take a string of one character for that character.
                    _ if limit.kind == Type::String
                        && limit.to_string().replace('\\', "").len() <= 3 =>
                    {
                        let set = Term::literal(format!("{{{limit}}}"), Type::String);
                        amount.on(&count(set)).filter(|_| relation == Relation::Equal)?
                    }
                    Relation::Equal => amount.on(&count(limit))?,
                    Relation::Unequal if each.container().is_some() => {
                        amount.on(&list.length()?.combined('-', &count(limit))?)?
                    }
                    Relation::Greater | Relation::AtLeast if is_any => {
                        Claim::compare(&of_list("max", each.kind), relation, &limit)?
                    }
                    Relation::Less | Relation::AtMost if is_any => {
                        Claim::compare(&of_list("min", each.kind), relation, &limit)?
                    }
                    _ => return None,
                }
            }
            Claim::Member { .. } => amount.on(&Claim::tally(&[claim]))?,
            _ => return None,
        }])
    }

    /// "There will be exactly one 'S' in grid", read as "grid will contain exactly one 'S'".
    pub fn there_is(&mut self) -> Option<Claims> {
        self.after("there will|must? always?", |p| p.expect(BE))?;
        let contents = self.state.clone();
        while !self.eat("in|within|on") {
            self.take()?;
        }
        let list = self.text_or_each()?;
        let end = self.state.clone();
        self.state = contents;
        self.state.indexes_made = end.indexes_made;
        let claims = self.contents(&[list], false).filter(|_| self.eat("in|within|on"))?;
        self.state = end;
        self.inclusive();
        Some(claims)
    }

    /// "the map", if only one variable can be meant.
    fn the_grid(&mut self) -> Option<Term> {
        self.expect("the|each input|grid|map|field|maze|labyrinth|board|table|string")
            .filter(|()| self.is_text())?;
        let texts =
            self.names.context.variables.iter().filter(|it| it.term.kind.leaf() == Type::Char);
        let [only] = texts.collect::<Vec<_>>().try_into().ok()?;
        Some(only.term.clone())
    }

    /// "s", "each row of g" or "the grid".
    pub fn text_or_each(&mut self) -> Option<Term> {
        self.first_of(&[&Self::each_place, &Self::place, &Self::the_grid])
    }

    /// The two lists of `{u_i, v_i}`.
    pub fn unordered_pair(&mut self) -> Option<Vec<Term>> {
        let ends = self.after("{", |p| p.list(&[","], |p| p.quantity()?.container()))?;
        (ends.len() == 2 && self.eat("}")).then_some(ends)
    }

    /// "All points (x[i], y[i]) will be distinct", "(a, b) and (c, d) will be different".
    pub fn distinct_tuples(&mut self) -> Option<Claims> {
        let is_denied = self.eat("no two");
        self.eat("all|each? of? the? two? ordered?");
        let first = self.tuple()?;
        let second = self.after("and", Self::tuple);
        self.eat("will|must? all?");
        let is_denied = is_denied != self.eat_any(&["not", "is not", "!="]);
        self.eat_any(&[BE, "represent|describe|denote"]);
        let says_same = self.eat("the? same|equal|identical|coincide");
        (says_same == is_denied
            && (says_same || self.eat("all? pairwise? distinct|different|unique")))
        .then_some(())?;
        self.eat(POINT);
        let second = second.or_else(|| self.after("as|to|from", Self::tuple));
        let Some(second) = second else {
            return Some(vec![Claim::Call(
                "distinct",
                first.iter().map(Term::container).collect::<Option<_>>()?,
            )]);
        };
        (first.len() == second.len()).then_some(())?;
        let equalities =
            first.iter().zip(&second).map(|(a, b)| Claim::compare(a, Relation::Equal, b));
        Claim::denial(equalities.collect::<Option<_>>()?)
    }

    pub fn tuple(&mut self) -> Option<Vec<Term>> {
        self.eat("the");
        self.eat(POINT);
        let terms = self.parenthesized(|p| p.list(&[","], Self::quantity))?;
        (terms.len() > 1 && !terms.iter().any(Term::is_array)).then_some(terms)
    }
}
