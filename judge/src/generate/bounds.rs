//! What every length and value can still be, given the parameters decided so far.

use super::draft::Draft;
use super::estimate::{Assumption, Estimator};
use super::interval::Interval;
use super::plan::{Clause, Plan};
use super::span::Span;
use crate::class::Type;
use crate::rules::{Expr, Function};

/// Rules such as `a < b` with `b < a` would otherwise narrow one step at a time for ever.
const MOST_PASSES: usize = 24;

/// A span this short is tried value by value.
const FEW: i128 = 64;

#[derive(Clone, PartialEq)]
pub struct Bounds {
    /// By parameter and depth.
    pub spans: Vec<Vec<Span>>,
    /// For single things that are no parameter, such as `len(g[0])` and `sum(a)`.
    pub terms: Vec<(Expr, Interval)>,
}

/// The position of a rule that cannot be met.
pub type Blame = usize;

impl Bounds {
    pub fn natural(plan: &Plan) -> Self {
        let spans = plan
            .shapes
            .iter()
            .map(|shape| (0..=shape.depth).map(|depth| shape.natural_span(depth)).collect());
        Self { spans: spans.collect(), terms: Vec::new() }
    }

    pub fn narrow(&mut self, draft: &Draft) -> Result<(), Blame> {
        for _ in 0..MOST_PASSES {
            let before = self.clone();
            for clause in draft.plan.clauses.iter().filter(|clause| clause.covers) {
                if !self.ensure(draft, clause) {
                    self.narrow_by(draft, clause).ok_or(clause.rule)?;
                }
            }
            if *self == before {
                break;
            }
        }
        Ok(())
    }

    /// Whether `clause` holds for any values in the spans. The terms are demands, so they do not count.
    pub fn ensure(&self, draft: &Draft, clause: &Clause) -> bool {
        let spans_only = Self { spans: self.spans.clone(), terms: Vec::new() };
        spans_only.estimator(draft, clause, Assumption::Nothing).estimate(&clause.condition)
            == Some(Interval::TRUE)
    }

    pub fn estimator<'a>(
        &'a self,
        draft: &'a Draft,
        clause: &'a Clause,
        assumed: Assumption<'a>,
    ) -> Estimator<'a> {
        Estimator { draft, bounds: self, clause, indexes: &[], assumed }
    }

    fn narrow_by(&mut self, draft: &Draft, clause: &Clause) -> Option<()> {
        for part in clause.condition.parts() {
            match (part, variable(draft.plan, part)) {
                (Expr::Parameter(parameter), _) if draft.cells[*parameter].value.is_none() => {
                    let span = self.spans[*parameter][0].trimmed(&|span| {
                        self.allows(draft, clause, Assumption::Cell(*parameter, span))
                    });
                    self.restrict(*parameter, 0, span)?;
                }
                (_, Some((_, subscripts))) if subscripts.is_empty() => {}
                (_, Some((parameter, subscripts))) if names_every_element(&subscripts) => {
                    let (shape, depth) = (&draft.plan.shapes[parameter], subscripts.len());
                    let possible = |span| {
                        self.estimator(
                            draft,
                            clause,
                            Assumption::Term(part, shape.interval(depth, span)),
                        )
                        .may_hold()
                    };
                    self.restrict(
                        parameter,
                        depth,
                        self.spans[parameter][depth].trimmed(&possible),
                    )?;
                }
                (Expr::Element(..), Some(_))
                | (Expr::Call(Function::Len | Function::Sum | Function::Count, _), _)
                    if !part.has_index() =>
                {
                    self.narrow_term(draft, clause, part);
                }
                _ => {}
            }
        }
        self.allows(draft, clause, Assumption::Nothing).then_some(())
    }

    fn narrow_term(&mut self, draft: &Draft, clause: &Clause, term: &Expr) {
        let Some(now) = self.estimator(draft, clause, Assumption::Nothing).estimate(term) else {
            return;
        };
        let span = Span::new(now.low.whole(), now.high.whole());
        let trimmed = span.trimmed(&|span| {
            self.allows(draft, clause, Assumption::Term(term, Interval::whole(span.low, span.high)))
        });
        if trimmed != span
            && !trimmed.is_empty()
            && matches!(now.low, crate::rules::Number::Integer(_))
        {
            self.terms.retain(|(known, _)| known != term);
            self.terms.push((term.clone(), Interval::whole(trimmed.low, trimmed.high)));
        }
    }

    /// A clause about elements holds in any case if there may be none.
    fn allows(&self, draft: &Draft, clause: &Clause, assumed: Assumption) -> bool {
        let estimator = self.estimator(draft, clause, assumed);
        let may_be_empty = |(_, list): &(usize, Expr)| {
            estimator.place(list).is_none_or(|list| estimator.span(list).low == 0)
        };
        estimator.may_hold() || clause.binders.iter().any(may_be_empty)
    }

    /// Where nothing fits, the lists around must be empty.
    fn restrict(&mut self, parameter: usize, depth: usize, span: Span) -> Option<()> {
        self.spans[parameter][depth] = self.spans[parameter][depth].meet(span);
        if self.spans[parameter][depth].is_empty() {
            self.restrict(parameter, depth.checked_sub(1)?, Span::point(0))
        } else {
            Some(())
        }
    }
}

/// The parameter and subscripts of a value, or of the list in `len(list)`.
fn variable<'a>(plan: &Plan, expr: &'a Expr) -> Option<(usize, Vec<&'a Expr>)> {
    match expr {
        Expr::Call(Function::Len, list) => list[0].as_place(),
        _ => expr.as_place().filter(|_| plan.levels(expr) == 0),
    }
}

pub fn names_every_element(subscripts: &[&Expr]) -> bool {
    subscripts.iter().enumerate().all(|(position, subscript)| {
        matches!(subscript, Expr::Index(_)) && !subscripts[..position].contains(subscript)
    })
}

/// Lists the values of each parameter that has few, and narrows `bounds` to them.
pub fn list_choices(plan: &mut Plan, bounds: &mut Bounds) {
    for parameter in 0..plan.shapes.len() {
        let (shape, draft) = (&plan.shapes[parameter], Draft::new(plan));
        let span = bounds.spans[parameter][shape.depth];
        let is_its_value = |part: &&Expr| {
            plan.levels(part) == 0
                && part
                    .as_place()
                    .is_some_and(|(owner, at)| owner == parameter && names_every_element(&at))
        };
        let about_it = plan
            .clauses
            .iter()
            .filter(|clause| clause.condition.parts().contains(&&Expr::Parameter(parameter)));
        let on_each: Vec<_> = about_it
            .clone()
            .filter(|clause| clause.covers)
            .filter_map(|clause| {
                Some((clause, clause.condition.parts().into_iter().find(is_its_value)?))
            })
            .collect();

        let mut candidates: Vec<i128> = if shape.leaf == Type::Char {
            // A set such as `in keyboard` may get its characters from another parameter's rules.
            (32..127)
                .chain(
                    plan.clauses.iter().flat_map(|clause| characters_in(&clause.condition, false)),
                )
                .collect()
        } else if let Some(listed) =
            on_each.iter().find_map(|(clause, value)| listed_values(&clause.condition, value))
        {
            listed.into_iter().map(|number| shape.steps(shape.depth, number)).collect()
        } else if span.count() <= FEW {
            (span.low..=span.high).collect()
        } else {
            continue;
        };
        candidates.sort();
        candidates.dedup();
        let everything = candidates.len();
        candidates.retain(|&candidate| {
            let value = shape.interval(shape.depth, Span::point(candidate));
            span.contains(candidate)
                && on_each.iter().all(|(clause, term)| {
                    bounds.estimator(&draft, clause, Assumption::Term(term, value)).may_hold()
                })
        });
        let mut alphabet = candidates.clone();
        if shape.leaf == Type::Char && candidates.len() == everything {
            // With no rule on its characters, a string is made of letters and of those that rules name.
            let named: Vec<_> =
                about_it.flat_map(|clause| characters_in(&clause.condition, true)).collect();
            alphabet
                .retain(|code| ('a' as i128..='z' as i128).contains(code) || named.contains(code));
        }
        let depth = shape.depth;
        bounds.spans[parameter][depth] = candidates
            .first()
            .zip(candidates.last())
            .map_or(Span::EMPTY, |(&low, &high)| Span::new(low, high));
        (plan.shapes[parameter].choices, plan.shapes[parameter].alphabet) =
            (Some(candidates), Some(alphabet));
    }
}

/// The set in `value in {1, 2, 5}`.
fn listed_values(condition: &Expr, value: &Expr) -> Option<Vec<crate::rules::Number>> {
    let Expr::In(member, set) = condition else { return None };
    let (Expr::List(items), true) = (&**set, **member == *value) else { return None };
    items
        .iter()
        .map(|item| if let Expr::Literal(number) = item { Some(*number) } else { None })
        .collect()
}

/// The characters in classes, and if `quoted_too` those in quotes and sets.
fn characters_in(condition: &Expr, quoted_too: bool) -> Vec<i128> {
    let characters = |part: &Expr| match part {
        Expr::Class(ranges) => ranges
            .iter()
            .flat_map(|range| range.clone().take(256))
            .map(|character| character as i128)
            .collect(),
        Expr::List(items) if quoted_too => items
            .iter()
            .filter_map(
                |item| if let Expr::Literal(code) = item { Some(code.whole()) } else { None },
            )
            .collect(),
        _ => Vec::new(),
    };
    condition.parts().into_iter().flat_map(characters).collect()
}
