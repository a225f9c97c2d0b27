//! One try at an input: decides each length and value in turn, as near to a wish as the rules
//! allow, and gives up at a dead end.

use std::collections::HashSet;

use super::bounds::{Blame, Bounds};
use super::draft::{CellId, Draft};
use super::neighbours::{Neighbours, Use, uses};
use super::plan::Plan;
use super::span::Span;
use super::wishes::Wishes;
use crate::rules::Datum;

/// The most lengths and values in one input, whatever the rules allow.
pub const MOST_CELLS: i128 = 4_000_000;

/// How often a parameter is tried before the attempt starts over.
const TRIES: usize = 4;

pub enum DeadEnd {
    Rule(Blame),
    TooLarge,
    /// Distinct rows or points ran out, or the search did.
    Exhausted,
}

pub struct Attempt<'a> {
    draft: Draft<'a>,
    bounds: Bounds,
    wishes: Wishes<'a>,
    /// How many more clause instances may be checked.
    fuel: &'a mut u64,
}

impl<'a> Attempt<'a> {
    pub fn new(plan: &'a Plan, bounds: Bounds, wishes: Wishes<'a>, fuel: &'a mut u64) -> Self {
        Self { draft: Draft::new(plan), bounds, wishes, fuel }
    }

    /// `order` holds every parameter. With `values_first`, scalars that follow an array's values wait for them.
    pub fn run(mut self, order: &[usize], values_first: bool) -> Result<Vec<Datum>, DeadEnd> {
        let plan = self.draft.plan;
        let (late, early): (Vec<_>, Vec<_>) =
            order.iter().partition(|&&it| values_first && plan.shapes[it].follows_values);
        early.iter().try_for_each(|&parameter| self.decide_parameter(parameter))?;
        for &parameter in &early {
            self.decide_lengths(&[parameter])?;
        }
        plan.distinct_groups.iter().try_for_each(|group| self.decide_distinct(group))?;
        for &parameter in &early {
            self.decide_values(parameter)?;
        }
        late.iter().try_for_each(|&parameter| self.decide_parameter(parameter))?;

        let mut data: Vec<_> =
            (0..order.len()).map(|parameter| self.draft.datum(parameter)).collect();
        for (datum, shape) in data.iter_mut().zip(&plan.shapes) {
            if let (Datum::List(rows), Some((1, rising)), 2..) = (datum, shape.order, shape.depth) {
                rows.sort_by(|a, b| if rising { a.total_cmp(b) } else { b.total_cmp(a) });
            }
        }
        Ok(data)
    }

    /// Decides a scalar or an array's length, and works out what that leaves for the others.
    fn decide_parameter(&mut self, parameter: usize) -> Result<(), DeadEnd> {
        let uses = uses(&self.draft, &self.bounds, parameter, 0);
        let mut blame = 0;
        for retry in 0..TRIES {
            let wish = self.wishes.for_parameter(
                &self.draft,
                parameter,
                self.bounds.spans[parameter][0],
                retry,
            );
            let value = self.decide(parameter, wish, &uses)?;
            let mut narrowed = self.bounds.clone();
            narrowed.spans[parameter][0] = Span::point(value);
            match narrowed.narrow(&self.draft) {
                Ok(()) => {
                    self.bounds = narrowed;
                    return Ok(());
                }
                Err(rule) => blame = rule,
            }
            self.draft.undo(parameter);
        }
        Err(DeadEnd::Rule(blame))
    }

    /// Decides the lengths of all the lists in or among `cells`, which are at one depth of one parameter.
    fn decide_lengths(&mut self, cells: &[CellId]) -> Result<(), DeadEnd> {
        let Some(&first) = cells.first().filter(|&&cell| !self.draft.is_leaf(cell)) else {
            return Ok(());
        };
        let (parameter, depth) = (self.draft.cells[first].parameter, self.draft.cells[first].depth);
        let open: Vec<_> =
            cells.iter().copied().filter(|&cell| self.draft.cells[cell].value.is_none()).collect();
        let uses = uses(&self.draft, &self.bounds, parameter, depth);
        let wishes =
            self.wishes.for_lengths(&self.draft, &open, self.bounds.spans[parameter][depth]);
        for (cell, wish) in open.into_iter().zip(wishes) {
            self.decide(cell, wish, &uses)?;
        }
        self.decide_lengths(
            &cells.iter().flat_map(|&cell| self.draft.items(cell)).collect::<Vec<_>>(),
        )
    }

    /// Decides the values in or at `cell`, whose lengths are all decided.
    fn decide_values(&mut self, cell: CellId) -> Result<(), DeadEnd> {
        let parameter = self.draft.cells[cell].parameter;
        let uses =
            uses(&self.draft, &self.bounds, parameter, self.draft.plan.shapes[parameter].depth);
        for (cell, wish) in self.wishes.for_values(&self.draft, &self.bounds, cell) {
            if self.draft.cells[cell].value.is_none() {
                self.decide(cell, wish, &uses)?;
            }
        }
        Ok(())
    }

    /// Fills `group`'s arrays one position at a time, drawing again whenever a row or point repeats.
    fn decide_distinct(&mut self, group: &[usize]) -> Result<(), DeadEnd> {
        let length = group.iter().map(|&list| self.draft.items(list).len()).min().unwrap_or(0);
        let mut seen = HashSet::new();
        for position in 0..length {
            let cells: Vec<_> =
                group.iter().map(|&list| self.draft.items(list).start + position).collect();
            // The last few of a nearly full set take about `length` draws each.
            for retry in 0.. {
                self.wishes.retrying = retry > 0;
                let filled = cells.iter().try_for_each(|&cell| {
                    self.decide_lengths(&[cell]).and_then(|()| self.decide_values(cell))
                });
                match filled {
                    Ok(())
                        if seen.insert(format!(
                            "{:?}",
                            cells.iter().map(|&cell| self.draft.datum(cell)).collect::<Vec<_>>()
                        )) =>
                    {
                        break;
                    }
                    _ if retry > 20 + 10 * length || *self.fuel == 0 => {
                        return filled.and(Err(DeadEnd::Exhausted));
                    }
                    _ => cells.iter().for_each(|&cell| self.draft.undo(cell)),
                }
            }
        }
        self.wishes.retrying = false;
        Ok(())
    }

    fn decide(&mut self, cell: CellId, wish: i128, uses: &[Use<'a>]) -> Result<i128, DeadEnd> {
        let (parameter, depth) = (self.draft.cells[cell].parameter, self.draft.cells[cell].depth);
        let shape = &self.draft.plan.shapes[parameter];
        let is_leaf = depth == shape.depth;
        let choices = shape.choices.as_deref().filter(|_| is_leaf);
        let span = self.bounds.spans[parameter][depth];
        let neighbours = Neighbours::of(cell, &self.draft, &self.bounds, uses);
        let checks = std::cell::Cell::new(0);
        let possible = |span| {
            checks.set(checks.get() + 1 + neighbours.count() as u64);
            neighbours.objection(span).is_none()
        };

        let is_choice = choices.is_none_or(|choices| choices.binary_search(&wish).is_ok());
        let value = if span.contains(wish) && is_choice && possible(Span::point(wish)) {
            Some(wish)
        } else {
            let narrowed = neighbours.narrow(span);
            let narrowed = if choices.is_some() { narrowed } else { narrowed.trimmed(&possible) };
            let wish = if is_leaf && !narrowed.contains(wish) {
                self.wishes.instead_of(wish, shape, narrowed)
            } else {
                wish
            };
            match choices {
                Some(choices) => self
                    .wishes
                    .ranked(wish, shape, choices)
                    .into_iter()
                    .find(|&it| narrowed.contains(it) && possible(Span::point(it))),
                None => narrowed.nearest(wish, &possible),
            }
        };
        *self.fuel = self.fuel.saturating_sub(checks.get());
        match value {
            _ if *self.fuel == 0 => Err(DeadEnd::Exhausted),
            None => Err(neighbours
                .objection(Span::point(span.clamp(wish)))
                .map_or(DeadEnd::Exhausted, DeadEnd::Rule)),
            Some(length)
                if !is_leaf && self.draft.cells.len() as i128 + length > 2 * MOST_CELLS =>
            {
                Err(DeadEnd::TooLarge)
            }
            Some(value) => {
                self.draft.decide(cell, value);
                Ok(value)
            }
        }
    }
}
