//! Evaluates a clause on a draft: true, false, or not known yet.

use super::bounds::Bounds;
use super::draft::{CellId, Draft};
use super::interval::Interval;
use super::plan::Clause;
use super::span::Span;
use crate::rules::{Expr, Function, Number, Relation};

/// What is supposed, to see whether a clause rules it out.
#[derive(Clone, Copy)]
pub enum Assumption<'a> {
    Nothing,
    Cell(CellId, Span),
    Term(&'a Expr, Interval),
}

/// Some cell at one depth of a parameter.
#[derive(Clone, Copy)]
pub struct Place {
    pub parameter: usize,
    pub depth: usize,
    /// `None` if it is not known which.
    pub cell: Option<CellId>,
}

/// A value that may be a list.
#[derive(Clone, Copy)]
enum Operand<'a> {
    Place(Place),
    Other(&'a Expr),
}

/// Its methods give `None` where a subscript is out of range, so that the clause says nothing.
pub struct Estimator<'a> {
    pub draft: &'a Draft<'a>,
    pub bounds: &'a Bounds,
    pub clause: &'a Clause,
    /// An index without a value stands for any.
    pub indexes: &'a [Option<usize>],
    pub assumed: Assumption<'a>,
}

impl<'a> Estimator<'a> {
    pub fn may_hold(&self) -> bool {
        self.estimate(&self.clause.condition) != Some(Interval::FALSE)
    }

    pub fn estimate(&self, expr: &'a Expr) -> Option<Interval> {
        if let Assumption::Term(term, supposed) = self.assumed
            && term == expr
        {
            return Some(supposed);
        }
        let estimate = match expr {
            Expr::Literal(number) => return Some(Interval::point(*number)),
            Expr::Index(index) => return self.index(*index),
            Expr::Arithmetic(operator, a, b) => {
                return Some(self.estimate(a)?.apply(*operator, self.estimate(b)?));
            }
            Expr::Compare(relation, a, b) => return self.compare(*relation, a, b),
            Expr::In(member, collection) => return self.membership(member, collection),
            Expr::Not(inner) => return Some(self.estimate(inner)?.not()),
            Expr::All(parts) => {
                return parts
                    .iter()
                    .try_fold(Interval::TRUE, |all, part| Some(all.min(self.estimate(part)?)));
            }
            Expr::Any(parts) => {
                return parts
                    .iter()
                    .try_fold(Interval::FALSE, |any, part| Some(any.max(self.estimate(part)?)));
            }
            Expr::List(_) | Expr::Class(_) => return Some(Interval::ANY),
            Expr::Parameter(_) | Expr::Element(..) => self.value(self.place(expr)?)?,
            Expr::Call(function, arguments) => self.call(*function, arguments)?,
        };
        let known = self.bounds.terms.iter().find(|(term, _)| term == expr);
        Some(known.and_then(|(_, bound)| estimate.meet(*bound)).unwrap_or(estimate))
    }

    pub fn place(&self, expr: &'a Expr) -> Option<Place> {
        match expr {
            Expr::Parameter(parameter) => {
                Some(Place { parameter: *parameter, depth: 0, cell: Some(*parameter) })
            }
            Expr::Element(list, subscript) => {
                let (list, position) = (self.place(list)?, self.estimate(subscript)?);
                position.meet(Interval::whole(0, self.span(list).high - 1))?;
                let items =
                    list.cell.and_then(|cell| self.draft.list(cell)).zip(position.as_point());
                let cell =
                    items.map(|(list, position)| list.items.start + position.whole() as usize);
                Some(Place { depth: list.depth + 1, cell, ..list })
            }
            _ => None,
        }
    }

    /// The length or the value at a place.
    pub fn span(&self, place: Place) -> Span {
        match (self.assumed, place.cell.and_then(|cell| self.draft.cells[cell].value)) {
            (Assumption::Cell(tried, supposed), _) if Some(tried) == place.cell => supposed,
            (_, Some(value)) => Span::point(value),
            _ => self.bounds.spans[place.parameter][place.depth],
        }
    }

    fn value(&self, place: Place) -> Option<Interval> {
        let span = self.span(place);
        (!span.is_empty())
            .then(|| self.draft.plan.shapes[place.parameter].interval(place.depth, span))
    }

    fn index(&self, index: usize) -> Option<Interval> {
        if let Some(&Some(value)) = self.indexes.get(index) {
            return Some(Interval::point(Number::Integer(value as i128)));
        }
        let Some((_, list)) = self.clause.binders.iter().find(|(bound, _)| *bound == index) else {
            return Some(Interval::ANY);
        };
        Some(Interval::whole(0, self.span(self.place(list)?).high - 1))
    }

    fn call(&self, function: Function, arguments: &'a [Expr]) -> Option<Interval> {
        match (function, arguments) {
            (Function::Len, [list]) => self.length(self.operand(list)?),
            (Function::Abs, [number]) => Some(self.estimate(number)?.abs()),
            (Function::Min | Function::Max, [first, rest @ ..]) if !rest.is_empty() => {
                let pick = if function == Function::Min { Interval::min } else { Interval::max };
                rest.iter().try_fold(self.estimate(first)?, |extreme, next| {
                    Some(pick(extreme, self.estimate(next)?))
                })
            }
            _ if arguments[0].as_place().is_none() => Some(Interval::ANY),
            _ => self.aggregate(function, arguments),
        }
    }

    fn compare(&self, relation: Relation, a: &'a Expr, b: &'a Expr) -> Option<Interval> {
        let (first, second) = (self.operand(a)?, self.operand(b)?);
        match relation {
            _ if !self.is_list(first) => {
                Some(self.estimate(a)?.compare(relation, self.estimate(b)?))
            }
            Relation::Equal => self.equality(first, second),
            Relation::Unequal => Some(self.equality(first, second)?.not()),
            _ => Some(Interval::MAYBE),
        }
    }

    fn membership(&self, member: &'a Expr, collection: &'a Expr) -> Option<Interval> {
        let operand = self.operand(member)?;
        if !self.is_list(operand) {
            return self.holds(collection, self.estimate(member)?);
        }
        let Some(items) = self.items(self.operand(collection)?) else {
            return Some(Interval::MAYBE);
        };
        items
            .into_iter()
            .try_fold(Interval::FALSE, |any, item| Some(any.max(self.equality(operand, item)?)))
    }

    /// Whether `collection` holds a scalar.
    pub fn holds(&self, collection: &'a Expr, member: Interval) -> Option<Interval> {
        if let Expr::Class(ranges) = collection {
            let ranges = ranges
                .iter()
                .map(|range| Interval::whole(*range.start() as i128, *range.end() as i128));
            let overlaps = ranges.filter_map(|range| range.meet(member));
            return Some(overlaps.fold(Interval::FALSE, |any, overlap| {
                any.max(Interval::truth(overlap == member, true))
            }));
        }
        let Some(items) = self.items(self.operand(collection)?) else {
            return Some(Interval::MAYBE);
        };
        items.into_iter().try_fold(Interval::FALSE, |any, item| {
            Some(any.max(self.scalar(item)?.compare(Relation::Equal, member)))
        })
    }

    fn equality(&self, a: Operand<'a>, b: Operand<'a>) -> Option<Interval> {
        if !self.is_list(a) {
            return Some(self.scalar(a)?.compare(Relation::Equal, self.scalar(b)?));
        }
        let same_length = self.length(a)?.compare(Relation::Equal, self.length(b)?);
        let Some((a, b)) = self.items(a).zip(self.items(b)) else {
            return Some(same_length.min(Interval::MAYBE));
        };
        a.into_iter()
            .zip(b)
            .try_fold(same_length, |all, (a, b)| Some(all.min(self.equality(a, b)?)))
    }

    fn operand(&self, expr: &'a Expr) -> Option<Operand<'a>> {
        match expr {
            Expr::Parameter(_) | Expr::Element(..) => self.place(expr).map(Operand::Place),
            _ => Some(Operand::Other(expr)),
        }
    }

    fn is_list(&self, operand: Operand) -> bool {
        match operand {
            Operand::Place(place) => place.depth < self.draft.plan.shapes[place.parameter].depth,
            Operand::Other(expr) => matches!(expr, Expr::List(_)),
        }
    }

    fn scalar(&self, operand: Operand<'a>) -> Option<Interval> {
        match operand {
            Operand::Place(place) => self.value(place),
            Operand::Other(expr) => self.estimate(expr),
        }
    }

    fn length(&self, operand: Operand<'a>) -> Option<Interval> {
        match operand {
            Operand::Place(place) => self.value(place),
            Operand::Other(expr) => {
                Some(Interval::point(Number::Integer(expr.children().len() as i128)))
            }
        }
    }

    /// `None` while the length is undecided.
    fn items(&self, operand: Operand<'a>) -> Option<Vec<Operand<'a>>> {
        match operand {
            Operand::Place(place) => {
                let cells = self.draft.list(place.cell?)?.items.clone();
                Some(
                    cells
                        .map(|cell| {
                            Operand::Place(Place {
                                depth: place.depth + 1,
                                cell: Some(cell),
                                ..place
                            })
                        })
                        .collect(),
                )
            }
            Operand::Other(expr) => {
                expr.children().into_iter().map(|item| self.operand(item)).collect()
            }
        }
    }
}
