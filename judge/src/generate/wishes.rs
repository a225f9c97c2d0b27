//! The values that an attempt aims for: random ones, or those of an input to stay close to.

use fastrand::Rng;

use super::attempt::MOST_CELLS;
use super::bounds::Bounds;
use super::draft::{CellId, Draft};
use super::plan::Plan;
use super::shape::Shape;
use super::span::Span;
use super::style::{Effort, Style, uniform};
use crate::rules::{Datum, Expr, Function};

pub struct Wishes<'a> {
    effort: Effort,
    /// The input to stay close to, if there is one.
    model: Option<&'a [Datum]>,
    styles: Vec<Style>,
    rng: Rng,
    /// Whether the first wish led to a repeat, so that plain random ones are wanted.
    pub retrying: bool,
}

impl<'a> Wishes<'a> {
    pub fn new(plan: &Plan, effort: Effort, model: Option<&'a [Datum]>, mut rng: Rng) -> Self {
        // The largest inputs are for timing, where a list of equal values would be too easy.
        let style = |_| {
            if effort.largest && rng.u8(..3) > 0 { Style::PLAIN } else { Style::random(&mut rng) }
        };
        Self {
            effort,
            model,
            styles: plan.shapes.iter().map(style).collect(),
            rng,
            retrying: false,
        }
    }

    pub fn for_parameter(
        &mut self,
        draft: &Draft,
        parameter: usize,
        span: Span,
        retry: usize,
    ) -> i128 {
        let shape = &draft.plan.shapes[parameter];
        if let Some(wish) = self.modelled(draft, parameter) {
            return wish + retry as i128;
        }
        let effort = self.effort;
        // What was too large is tried a little smaller, and what was random a little larger.
        let span = match retry as i128 {
            retry if effort.largest => Span::new(
                span.low,
                span.clamp(span.high - (span.count() * retry * retry / 12).max(retry)),
            ),
            retry => Span::new(span.clamp(span.low + retry), span.high),
        };
        if shape.depth > 0 || shape.is_size {
            // A size may be the length of every row of an array that is decided already.
            let rows = (0..draft.plan.shapes.len())
                .filter(|&it| draft.plan.shapes[it].depth > 1)
                .map(|it| draft.items(it).len());
            let room = if shape.depth == 0 {
                MOST_CELLS / rows.max().unwrap_or(0).max(1) as i128
            } else {
                MOST_CELLS / 2
            };
            effort.length(Span::new(span.low, span.clamp(room)), &mut self.rng)
        } else if effort.largest && shape.leaf != crate::class::Type::Char {
            span.high
        } else if retry > 0 {
            uniform(span, &mut self.rng)
        } else {
            effort.values(shape, span, 1, &self.styles[parameter], &mut self.rng)[0]
        }
    }

    /// For the lists at one depth: all alike, or each its own.
    pub fn for_lengths(&mut self, draft: &Draft, cells: &[CellId], span: Span) -> Vec<i128> {
        let span = Span::new(span.low, span.clamp(MOST_CELLS / cells.len().max(1) as i128));
        let effort = if self.retrying {
            Effort { size: self.rng.f64().max(self.effort.size), largest: false, ..self.effort }
        } else {
            self.effort
        };
        let common = self.rng.bool().then(|| effort.length(span, &mut self.rng));
        cells
            .iter()
            .map(|&cell| {
                self.modelled(draft, cell)
                    .or(common)
                    .unwrap_or_else(|| effort.length(span, &mut self.rng))
            })
            .collect()
    }

    /// For every value in or at `root`, in the order in which to decide them.
    pub fn for_values(
        &mut self,
        draft: &Draft,
        bounds: &Bounds,
        root: CellId,
    ) -> Vec<(CellId, i128)> {
        let parameter = draft.cells[root].parameter;
        let shape = &draft.plan.shapes[parameter];
        let span = bounds.spans[parameter][shape.depth];
        let mut rows: Vec<_> = std::iter::once(root..root + 1).collect();
        for _ in draft.cells[root].depth..shape.depth {
            rows = rows.into_iter().flatten().map(|list| draft.items(list)).collect();
        }
        let (effort, style) = if self.retrying {
            (Effort::LARGEST, &Style::PLAIN)
        } else {
            (self.effort, &self.styles[parameter])
        };
        let mut wishes = Vec::new();
        for row in rows {
            let mut values = effort.values(shape, span, row.len(), style, &mut self.rng);
            match shape.order {
                Some((depth, true)) if depth == shape.depth => values.sort(),
                Some((depth, false)) if depth == shape.depth => values.sort_by(|a, b| b.cmp(a)),
                _ => {}
            }
            wishes.extend(
                row.zip(values)
                    .map(|(cell, random)| (cell, self.modelled(draft, cell).unwrap_or(random))),
            );
        }
        if self.model.is_none() && root == parameter {
            self.fit_sum(&mut wishes, shape, span, bounds, parameter);
        }
        // What the rules force falls on the last cells, which should not always be the same ones.
        if self.model.is_none() && shape.tallied && !shape.chained {
            self.rng.shuffle(&mut wishes);
        }
        wishes
    }

    /// A wish within `span`, for one that the rules have refused.
    pub fn instead_of(&mut self, wish: i128, shape: &Shape, span: Span) -> i128 {
        if self.model.is_some() || shape.order.is_some() || span.is_empty() {
            return wish;
        }
        match self.rng.u8(..4) {
            0 => wish,
            _ => uniform(span, &mut self.rng),
        }
    }

    /// `choices` in the order in which to try them when `wish` is refused.
    pub fn ranked(&mut self, wish: i128, shape: &Shape, choices: &[i128]) -> Vec<i128> {
        let mut ranked = choices.to_vec();
        if self.model.is_some() || shape.order.is_some() {
            ranked.sort_by_key(|choice| choice.abs_diff(wish));
        } else {
            self.rng.shuffle(&mut ranked);
            ranked.sort_by_key(|choice| {
                shape
                    .alphabet
                    .as_ref()
                    .is_some_and(|alphabet| alphabet.binary_search(choice).is_err())
            });
        }
        ranked
    }

    /// Moves all wishes toward one bound until their sum fits, so that the first few do not use it up.
    fn fit_sum(
        &self,
        wishes: &mut [(CellId, i128)],
        shape: &Shape,
        span: Span,
        bounds: &Bounds,
        parameter: usize,
    ) {
        let sum = Expr::Call(Function::Sum, vec![Expr::Parameter(parameter)]);
        let Some((_, allowed)) = bounds.terms.iter().find(|(term, _)| *term == sum) else { return };
        let allowed = Span::new(
            shape.steps(shape.depth, allowed.low),
            shape.steps(shape.depth, allowed.high),
        );
        let (total, count) =
            (wishes.iter().map(|(_, wish)| wish).sum::<i128>(), wishes.len() as i128);
        if allowed.contains(total) {
            return;
        }
        let anchor = if total > allowed.high { span.low } else { span.high };
        let share =
            (allowed.clamp(total) - anchor * count) as f64 / (total - anchor * count) as f64;
        for (_, wish) in wishes {
            *wish = anchor + ((*wish - anchor) as f64 * share.clamp(0.0, 1.0)) as i128;
        }
    }

    fn modelled(&self, draft: &Draft, cell: CellId) -> Option<i128> {
        let (parameter, depth) = (draft.cells[cell].parameter, draft.cells[cell].depth);
        let root = &self.model.filter(|_| !self.retrying)?[parameter];
        Some(
            match draft
                .path(cell)
                .into_iter()
                .try_fold(root, |list, position| list.items().get(position))?
            {
                Datum::Scalar(number) => draft.plan.shapes[parameter].steps(depth, *number),
                Datum::List(items) => items.len() as i128,
            },
        )
    }
}
