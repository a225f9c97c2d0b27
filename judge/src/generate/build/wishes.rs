//! The values that an attempt aims for: random ones, or those of an input to stay close to.

use rustc_hash::FxHashMap;

use super::style::{self, Style};
use super::{Attempt, List};
use crate::generate::effort::Split;
use crate::generate::plan::sizes::Size;
use crate::generate::plan::step::{Step, VariesBy};
use crate::generate::span::Span;
use crate::schema::{AxisId, Instance, Scalar, Slot, VariableId};

impl<'a> Attempt<'a> {
    /// Which shape a structure takes. Only a largest input follows its turn.
    pub(super) fn shape(&mut self, is_retry: bool) -> usize {
        let has_tests = self.generator.has_tests;
        if self.effort.largest && !is_retry {
            self.effort.shape(has_tests)
        } else {
            self.rng.usize(..1 << 30)
        }
    }

    /// The largest inputs are for overflow and for timing, where equal values would be too easy.
    pub(super) fn style(&mut self, step: &Step, is_retry: bool) -> Style {
        let is_amount = step.uppers.is_empty()
            && self.domain(step).choices.is_none()
            && self.domain(step).span.count() > 16;
        match self.shape(is_retry) % 3 {
            _ if !self.effort.largest || is_retry => Style::random(self.effort, self.rng),
            0 if is_amount => Style::HIGH,
            0 | 1 => Style::PLAIN,
            _ => Style::random(self.effort, self.rng),
        }
    }

    /// One for each row of `list`.
    pub(super) fn wishes(
        &mut self,
        step: &'a Step,
        list: &List,
        style: &Style,
        is_retry: bool,
    ) -> Vec<i128> {
        let Some(model) = self.model else {
            return self.random_wishes(step, list, style, is_retry);
        };
        let domain = self.domain(step);
        let rows = step.path.last().map_or(Some(0..1), |&axis| {
            model.list(axis, self.origin(model, self.schema.axes[axis].parent, list.parent)?)
        });
        let kept = model.column(step.slot).get(rows.unwrap_or_default()).unwrap_or_default().iter();
        let wishes =
            kept.map(|&cell| domain.steps_of_cell(cell)).chain(std::iter::repeat(domain.floor()));
        let mut wishes: Vec<_> = wishes.take(list.rows.len()).collect();
        self.fit_pattern(step, list, &mut wishes);
        wishes
    }

    /// The row of `model` that stands where `row` does.
    fn origin(&self, model: &Instance, axis: Option<AxisId>, row: usize) -> Option<usize> {
        let Some(axis) = axis else { return Some(0) };
        let parent = self.instance.parent(axis, row);
        let position = row - self.instance.list(axis, parent)?.start;
        model.list(axis, self.origin(model, self.schema.axes[axis].parent, parent)?)?.nth(position)
    }

    pub(super) fn random_wishes(
        &mut self,
        step: &'a Step,
        list: &List,
        style: &Style,
        is_retry: bool,
    ) -> Vec<i128> {
        let rows: Vec<_> = list.rows.clone().filter(|&row| self.has(step, row)).collect();
        let mut values = match self.structure(step, list, &rows, is_retry) {
            Some(values) => values,
            None => self.loose_values(step, list, &rows, style, is_retry),
        };
        values.resize(rows.len(), list.span.low);
        if rows.len() < list.rows.len() {
            let mut spread = vec![0; list.rows.len()];
            rows.iter().zip(values).for_each(|(row, value)| spread[row - list.rows.start] = value);
            values = spread;
        }
        self.fit_pattern(step, list, &mut values);
        values
    }

    fn loose_values(
        &mut self,
        step: &'a Step,
        list: &List,
        rows: &[usize],
        style: &Style,
        is_retry: bool,
    ) -> Vec<i128> {
        let (domain, order) = (self.domain(step), self.generator.order(step.slot));
        let scalar = if let Slot::Value(it) = step.slot {
            Some(&self.schema.variables[it].scalar)
        } else {
            None
        };
        let is_single = step.depth() == self.schema.test_depth(step.path.last().copied());
        let spans = |this: &Self| -> Vec<_> {
            rows.iter().map(|&row| this.span_in(step, list, row, VariesBy::Row)).collect()
        };
        if let Some(size) = self.generator.size(step.slot) {
            return self.sizes(step, size, &spans(self), is_retry);
        } else if matches!(scalar, Some(Scalar::Kind(_))) && !domain.alphabet.is_empty() {
            return style::kinds(&domain.alphabet, rows.len(), self.rng);
        } else if is_single
            && self.effort.largest
            && !is_retry
            && rows.len() <= 2
            && scalar != Some(&Scalar::Char)
        {
            return spans(self).iter().map(|span| span.high).collect();
        } else if is_single && order.is_none() && !self.generator.is_distinct(step.slot) {
            // Each test draws its own, within its own bounds.
            let (effort, spans) = (self.effort, spans(self));
            let draw =
                |span| Style::random(effort, self.rng).values(domain, span, 1, None, self.rng)[0];
            return spans.into_iter().map(draw).collect();
        }
        let distinct = self.generator.is_distinct(step.slot);
        let gap = order.map(|it| it.gap).max(distinct.then_some(1));
        let mut values = style.values(domain, list.span, rows.len(), gap, self.rng);
        match order {
            Some(order) if order.rising => {}
            Some(_) => values.reverse(),
            None => style.arrange(&mut values, !distinct, self.rng),
        }
        values
    }

    fn sizes(&mut self, step: &Step, size: &Size, spans: &[Span], is_retry: bool) -> Vec<i128> {
        let siblings = self.instance.rows(step.path.last().copied()).max(1);
        let one = |this: &mut Self, span: Span| match this.effort.cells.is_infinite() {
            true => this.largest_size(size, span, siblings, is_retry),
            false => this.random_size(size, span, siblings),
        };
        let is_alike = spans.windows(2).all(|pair| pair[0] == pair[1])
            && !size.counts_tests
            && self.rng.u8(..4) == 0;
        let common = spans.first().filter(|_| is_alike).map(|&span| one(self, span));
        let mut wishes: Vec<_> =
            spans.iter().map(|&span| common.unwrap_or_else(|| one(self, span))).collect();
        // Lists that must differ cannot all be short.
        if let Some(variable) = self.distinct_lists_of(step) {
            let letters = self.generator.ranges[Slot::Value(variable)].variety();
            let mut used = FxHashMap::<i128, i128>::default();
            for (wish, span) in wishes.iter_mut().zip(spans) {
                let has_room = |it: &i128| {
                    used.get(it)
                        .is_none_or(|count| *count < letters.saturating_pow((*it).min(127) as u32))
                };
                *wish = (*wish..=span.high)
                    .chain((span.low..*wish).rev())
                    .find(has_room)
                    .unwrap_or(*wish);
                *used.entry(*wish).or_default() += 1;
            }
        }
        if let Some(order) = self.generator.order(step.slot) {
            wishes.sort_unstable_by_key(|&it| if order.rising { it } else { -it });
        }
        wishes
    }

    /// The variable whose lists must differ, if `step` decides their lengths.
    pub(super) fn distinct_lists_of(&self, step: &Step) -> Option<VariableId> {
        let mut variables = self.generator.demands.distinct_lists.iter().map(|it| it.0);
        variables.find(|&it| self.schema.variables[it].axis().map(Slot::Length) == Some(step.slot))
    }

    fn random_size(&mut self, size: &Size, span: Span, siblings: usize) -> i128 {
        let cells = self.effort.cells;
        let reach =
            (cells / siblings as f64).max(cells.min(8.0)).powf(1.0 / size.factors as f64).max(2.0);
        let reach = if size.is_exponent { reach.log2() + 1.0 } else { reach }.round() as i128;
        let up_to = |reach: i128| span.meet(Span::new(span.low, span.low + reach));
        match self.rng.u8(..20) {
            _ if self.effort.largest => up_to(reach).high,
            // State that is left over from one test shows only in the next.
            0..3 if size.counts_tests => span.low,
            _ if size.counts_tests => {
                Span::new(span.clamp(2), up_to(reach.max(4)).high).uniform(self.rng)
            }
            // One row, or one column.
            0..2 if size.factors > 1 => span.low,
            2 | 3 => span.clamp(span.low + self.rng.i128(0..2)),
            4..7 => up_to((reach as f64).powf(self.rng.f64()) as i128).uniform(self.rng),
            7..11 => span.clamp(up_to(reach).high - i128::from(self.rng.u8(..4) == 0)),
            // A size that another one bounds, such as the edges of a graph, is worth taking to its
            // end.
            11 | 12 if !size.is_exponent && size.factors == 1 => up_to(8 * reach).high,
            _ => up_to(reach).uniform(self.rng),
        }
    }

    fn largest_size(&mut self, size: &Size, span: Span, siblings: usize, is_retry: bool) -> i128 {
        let wish = if let Some(product) = size.product {
            let share = product.budget / if product.is_shared { siblings as i128 } else { 1 };
            let fewest = (share + product.largest_partner - 1) / product.largest_partner.max(1);
            // A square, one row, one column, and anything between.
            match self.shape(is_retry) % 4 {
                0 => share.max(0).isqrt().max(fewest),
                1 => fewest,
                2 => share,
                _ => ((share as f64).powf(self.rng.f64()) as i128).max(fewest),
            }
        } else if let Some(fewest) = size.fewest_to_fill {
            match self.effort.split() {
                Split::OneHuge => fewest,
                Split::Even => fewest.saturating_mul(span.high).max(0).isqrt(),
                Split::ManyTiny => span.high,
            }
        } else {
            span.high
        };
        span.clamp(wish)
    }
}
