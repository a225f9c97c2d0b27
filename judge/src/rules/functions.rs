//! The functions that rules may call on whole lists.

use std::cmp::Ordering;

use super::evaluate::{Evaluated, Evaluator, Operand, Undefined};
use crate::schema::{Expr, Function, Number, Operator};
use crate::structure::{Edge, graph, permutation, tree};

const ZERO: Number = Number::Integer(0);

impl Evaluator<'_> {
    pub(super) fn call(&self, function: Function, arguments: &[Expr]) -> Evaluated<Number> {
        let truth = |holds: Evaluated<bool>| holds.map(|holds| Number::Integer(holds.into()));
        let fold = |combine: fn(Number, Number) -> Evaluated<Number>| {
            let mut result = None;
            for argument in arguments {
                self.for_each_number(self.operand(argument)?, &mut |next| {
                    result = Some(result.map_or(Ok(next), |so_far| combine(so_far, next))?);
                    Ok(())
                })?;
            }
            Ok(result)
        };
        match function {
            Function::Len => Ok(Number::Integer(self.length(self.operand(&arguments[0])?)?.into())),
            Function::Sum => {
                Ok(fold(|a, b| a.apply(Operator::Add, b).map_err(Undefined::Arithmetic))?
                    .unwrap_or(ZERO))
            }
            Function::Min => fold(|a, b| Ok(a.min(b)))?.ok_or(Undefined::Missing),
            Function::Max => fold(|a, b| Ok(a.max(b)))?.ok_or(Undefined::Missing),
            Function::Abs => {
                let number = self.number(&arguments[0])?;
                Ok(ZERO
                    .apply(Operator::Subtract, number)
                    .map_err(Undefined::Arithmetic)?
                    .max(number))
            }
            Function::Count => {
                let depth = self.schema.levels(&arguments[0]) + 1
                    - self.schema.levels(&arguments[1]).max(1);
                self.count(self.operand(&arguments[0])?, depth, &arguments[1]).map(Number::Integer)
            }
            Function::Sorted => truth(self.is_sorted(self.operand(&arguments[0])?)),
            Function::Distinct => truth(self.is_distinct(arguments)),
            Function::Simple => truth(
                self.pairs(arguments)
                    .map(|it| it.is_some_and(|it| graph::is_simple(it.into_iter()))),
            ),
            Function::Permutation | Function::Tree | Function::Connected | Function::Acyclic => {
                truth(self.is_structure(function, arguments))
            }
        }
    }

    /// The values in a list, or none if it is not decided.
    pub fn values_of(&self, list: &Expr) -> Vec<Number> {
        self.operand(list).and_then(|it| self.numbers(it)).unwrap_or_default()
    }

    /// The values in a list, at any depth.
    pub(super) fn numbers(&self, list: Operand) -> Evaluated<Vec<Number>> {
        let mut numbers = Vec::new();
        self.for_each_number(list, &mut |number| {
            numbers.push(number);
            Ok(())
        })?;
        Ok(numbers)
    }

    fn for_each_number(
        &self,
        operand: Operand,
        visit: &mut impl FnMut(Number) -> Evaluated<()>,
    ) -> Evaluated<()> {
        match operand {
            Operand::Number(number) => visit(number),
            list => self.items(list)?.try_for_each(|item| self.for_each_number(item?, visit)),
        }
    }

    /// How many of the things `depth` levels down are in `set`.
    fn count(&self, operand: Operand, depth: usize, set: &Expr) -> Evaluated<i128> {
        if depth == 0 {
            return self.contains(set, operand).map(Into::into);
        }
        self.items(operand)?.map(|item| self.count(item?, depth - 1, set)).sum()
    }

    fn is_sorted(&self, list: Operand) -> Evaluated<bool> {
        let mut previous = None;
        for item in self.items(list)? {
            let item = item?;
            if let Some(previous) = previous.replace(item)
                && !self.compare(previous, item)?.is_some_and(Ordering::is_le)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether no two positions have the same things in all the lists.
    fn is_distinct(&self, lists: &[Expr]) -> Evaluated<bool> {
        let lists = lists.iter().map(|list| self.operand(list)).collect::<Evaluated<Vec<_>>>()?;
        let lengths = lists.iter().map(|&list| self.length(list)).collect::<Evaluated<Vec<_>>>()?;
        let (mut cells, mut tuples) = (Vec::new(), Vec::new());
        for position in 0..lengths.into_iter().min().unwrap_or(0) as usize {
            let (start, mut is_whole) = (cells.len(), true);
            for &list in &lists {
                match self.item(list, position)? {
                    Some(item) => self.flatten(item, &mut cells)?,
                    None => is_whole = false,
                }
            }
            tuples.extend(is_whole.then_some(start..cells.len()));
        }
        let mut seen = rustc_hash::FxHashSet::default();
        Ok(tuples.into_iter().all(|tuple| seen.insert(&cells[tuple])))
    }

    /// Adds cells that are the same exactly for equal things.
    fn flatten(&self, operand: Operand, cells: &mut Vec<i64>) -> Evaluated<()> {
        match operand {
            Operand::Number(Number::Integer(number)) => cells.push(number as i64),
            // Adding zero makes one zero of the two.
            Operand::Number(Number::Real(number)) => cells.push((number + 0.0).to_bits() as i64),
            list => {
                cells.push(self.length(list)?);
                self.items(list)?.try_for_each(|item| self.flatten(item?, cells))?;
            }
        }
        Ok(())
    }

    /// The values at each position that both lists have. `None` if their lengths differ.
    fn pairs(&self, lists: &[Expr]) -> Evaluated<Option<Vec<(i64, i64)>>> {
        let (u, v) = (self.operand(&lists[0])?, self.operand(&lists[1])?);
        let length = self.length(u)?;
        if length != self.length(v)? {
            return Ok(None);
        }
        let mut pairs = Vec::with_capacity(length as usize);
        for position in 0..length as usize {
            if let (Some(Operand::Number(u)), Some(Operand::Number(v))) =
                (self.item(u, position)?, self.item(v, position)?)
            {
                pairs.push((u.whole() as i64, v.whole() as i64));
            }
        }
        Ok(Some(pairs))
    }

    fn is_structure(&self, function: Function, arguments: &[Expr]) -> Evaluated<bool> {
        let (low, high) =
            (self.number(&arguments[0])?.whole(), self.number(&arguments[1])?.whole());
        let n = usize::try_from(high.saturating_sub(low).saturating_add(1).max(0))
            .unwrap_or(usize::MAX);
        let vertex = |label: i64| {
            (low..=high).contains(&label.into()).then(|| i128::from(label).abs_diff(low) as usize)
        };
        let lists = &arguments[2..];
        if let [list] = lists {
            let (mut vertices, operand) = (Vec::new(), self.operand(list)?);
            self.for_each_number(operand, &mut |label| {
                vertices.push(vertex(label.whole() as i64));
                Ok(())
            })?;
            if function == Function::Permutation {
                return Ok(vertices
                    .into_iter()
                    .collect::<Option<Vec<_>>>()
                    .is_some_and(|it| permutation::check(n, &it)));
            }
            let first = if let Operand::Stored(place) = operand { self.rows(place)?.0 } else { 0 };
            let children: Option<Vec<_>> = (first..).take(vertices.len()).map(vertex).collect();
            let links = children
                .iter()
                .flatten()
                .zip(vertices)
                .filter_map(|(&child, parent)| Some((child, parent?)));
            return Ok(children.is_some() && tree::check(n, &links.collect::<Vec<_>>()));
        }
        let edges: Option<Vec<Edge>> = self
            .pairs(lists)?
            .and_then(|pairs| pairs.into_iter().map(|(u, v)| vertex(u).zip(vertex(v))).collect());
        Ok(edges.is_some_and(|edges| match function {
            Function::Tree => tree::check(n, &edges),
            Function::Connected => graph::is_connected(n, &edges),
            _ => graph::is_acyclic(&edges),
        }))
    }
}
