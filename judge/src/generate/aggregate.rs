//! Estimates for functions of a whole list, from its running totals.

use super::draft::List;
use super::estimate::{Assumption, Estimator, Place};
use super::interval::{HUGE, Interval};
use super::span::Span;
use crate::rules::{Expr, Function, Number, Operator};

/// The values in a list, at any depth.
struct Contents<'a> {
    decided: Option<&'a List>,
    /// The assumed value, if it is one of them.
    tried: Option<Span>,
    /// How many others there are still to decide, and what each may be.
    undecided: Interval,
    each: Span,
}

impl<'a> Estimator<'a> {
    pub fn aggregate(&self, function: Function, arguments: &'a [Expr]) -> Option<Interval> {
        let place = self.place(&arguments[0])?;
        let shape = &self.draft.plan.shapes[place.parameter];
        let value = |span| shape.interval(shape.depth, span);
        let Contents { decided, tried, undecided, each } = self.contents(place);
        let histogram = || decided.into_iter().flat_map(|list| &list.histogram);
        let is_flat = place.depth + 1 == shape.depth;
        match function {
            Function::Sum => {
                let known = decided.map_or(0, |list| list.sum);
                let known = tried.map_or(Span::point(known), |tried| {
                    Span::new(known + tried.low, known + tried.high)
                });
                let mut rest = undecided.apply(Operator::Multiply, value(each));
                if shape.distinct && is_flat && !shape.is_real(shape.depth) {
                    // Values that must differ cannot all be at one bound.
                    let fewest = undecided.low.whole();
                    let spread = fewest * (fewest - 1) / 2;
                    rest = Interval::whole(rest.low.whole() + spread, rest.high.whole() - spread);
                }
                Some(value(known).apply(Operator::Add, rest))
            }
            Function::Min | Function::Max => {
                let (pick, known): (fn(_, _) -> _, _) = match function {
                    Function::Min => (Interval::min, histogram().next()),
                    _ => (Interval::max, histogram().next_back()),
                };
                let known = known
                    .map(|(&known, _)| Span::point(known))
                    .into_iter()
                    .chain(tried)
                    .map(value)
                    .reduce(pick);
                let rest = (undecided.high.whole() > 0).then(|| value(each));
                match known.zip(rest) {
                    // The rest may turn out to be no values at all.
                    Some((known, rest)) => Some(Interval {
                        low: pick(known, rest).low.min(known.low),
                        high: pick(known, rest).high.max(known.high),
                    }),
                    None => known.or(rest),
                }
            }
            Function::Count if self.draft.plan.levels(&arguments[1]) > 1 => {
                Some(Interval::whole(0, HUGE))
            }
            Function::Count => {
                let matching = |span, times: Interval| {
                    Some(self.holds(&arguments[1], value(span))?.apply(Operator::Multiply, times))
                };
                let mut count = matching(each, undecided)?;
                for (span, times) in histogram()
                    .map(|(&known, &times)| (Span::point(known), times))
                    .chain(tried.map(|tried| (tried, 1)))
                {
                    count =
                        count.apply(Operator::Add, matching(span, Interval::whole(times, times))?);
                }
                Some(count)
            }
            Function::Distinct => {
                let repeats = |tried: Span| {
                    tried.count() == 1
                        && decided.is_some_and(|list| list.histogram.contains_key(&tried.low))
                };
                let places =
                    arguments.iter().map(|list| self.place(list)).collect::<Option<Vec<_>>>()?;
                let length = places.iter().map(|&list| self.span(list).low).max()?;
                let room = places.iter().fold(1i128, |room, list| {
                    room.saturating_mul(self.variety(list.parameter, list.depth + 1))
                });
                Some(Interval::truth(
                    false,
                    length <= room
                        && !(arguments.len() == 1 && is_flat && tried.is_some_and(repeats)),
                ))
            }
            Function::Sorted | Function::Len | Function::Abs => Some(Interval::MAYBE),
        }
    }

    /// How many different things there can be at `depth`.
    fn variety(&self, parameter: usize, depth: usize) -> i128 {
        let (shape, span) =
            (&self.draft.plan.shapes[parameter], self.bounds.spans[parameter][depth]);
        if depth == shape.depth {
            return shape.variety(span);
        }
        let items = self.variety(parameter, depth + 1);
        if items <= 1 || span.high > 127 {
            return if items <= 1 { span.count() } else { HUGE };
        }
        (span.low..=span.high)
            .fold(0, |total, length| total.saturating_add(items.saturating_pow(length as u32)))
    }

    fn contents(&self, place: Place) -> Contents<'a> {
        let spans = &self.bounds.spans[place.parameter];
        let leaf_depth = spans.len() - 1;
        let whole = |span: Span| Interval::whole(span.low.min(span.high), span.high);
        // How many values `count` undecided cells at `depth` will hold.
        let values_in = |count: Interval, depth: usize| {
            spans[depth..leaf_depth]
                .iter()
                .fold(count, |count, &span| count.apply(Operator::Multiply, whole(span)))
        };
        let each = spans[leaf_depth];
        let Some(list) = place.cell.and_then(|cell| self.draft.list(cell)) else {
            return Contents {
                decided: None,
                tried: None,
                undecided: values_in(whole(self.span(place)), place.depth + 1),
                each,
            };
        };
        let inside = match self.assumed {
            Assumption::Cell(cell, span)
                if self.draft.lineage(cell).any(|outer| Some(outer) == place.cell) =>
            {
                Some((self.draft.cells[cell].depth, span))
            }
            _ => None,
        };
        let mut undecided = Interval::FALSE;
        for (depth, &count) in list.undecided.iter().enumerate().filter(|(_, count)| **count > 0) {
            let others = count - i128::from(inside.is_some_and(|(tried, _)| tried == depth));
            undecided = undecided
                .apply(Operator::Add, values_in(Interval::point(Number::Integer(others)), depth));
        }
        if let Some((depth, length)) = inside.filter(|(depth, _)| *depth < leaf_depth) {
            undecided = undecided.apply(Operator::Add, values_in(whole(length), depth + 1));
        }
        Contents {
            decided: Some(list),
            tried: inside.filter(|(depth, _)| *depth == leaf_depth).map(|(_, span)| span),
            undecided,
            each,
        }
    }
}
