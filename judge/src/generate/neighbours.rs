//! The instances of clauses that one cell takes part in.

use super::bounds::{Blame, Bounds, names_every_element};
use super::draft::{CellId, Draft};
use super::estimate::{Assumption, Estimator};
use super::plan::{Clause, offset_index};
use super::span::Span;
use crate::rules::{Expr, Function, Relation};

/// One place where a clause reads a parameter's cells at some depth.
pub struct Use<'a> {
    clause: &'a Clause,
    subscripts: Vec<&'a Expr>,
    /// Whether it reads a whole list, such as in `sum(a)`.
    whole: bool,
}

/// The uses of the cells at `depth` of `parameter`, in clauses that do not hold already.
pub fn uses<'a>(
    draft: &Draft<'a>,
    bounds: &Bounds,
    parameter: usize,
    depth: usize,
) -> Vec<Use<'a>> {
    let mut found = Vec::new();
    for clause in draft.plan.clauses.iter().filter(|clause| !is_settled_by_choices(clause)) {
        let mut pending = vec![(&clause.condition, false)];
        let first = found.len();
        while let Some((expr, for_length)) = pending.pop() {
            let Some((owner, subscripts)) = expr.as_place() else {
                pending.extend(
                    expr.children()
                        .into_iter()
                        .map(|child| (child, matches!(expr, Expr::Call(Function::Len, _)))),
                );
                continue;
            };
            pending.extend(subscripts.iter().map(|&subscript| (subscript, false)));
            let whole = subscripts.len() < depth;
            let is_new =
                !found[first..].iter().any(|earlier: &Use| earlier.subscripts == subscripts);
            if owner == parameter && is_new && (subscripts.len() == depth || (whole && !for_length))
            {
                found.push(Use { clause, subscripts, whole });
            }
        }
        if found.len() > first && bounds.ensure(draft, clause) {
            found.truncate(first);
        }
    }
    found
}

/// Characters are only ever taken from those that such a clause, `s[i] in [a-z]`, has left.
fn is_settled_by_choices(clause: &Clause) -> bool {
    let Expr::In(member, set) = &clause.condition else { return false };
    matches!(**set, Expr::Class(_))
        && member.as_place().is_some_and(|(_, at)| names_every_element(&at))
}

pub struct Neighbours<'a> {
    draft: &'a Draft<'a>,
    bounds: &'a Bounds,
    cell: CellId,
    instances: Vec<(&'a Clause, Vec<Option<usize>>)>,
}

impl<'a> Neighbours<'a> {
    pub fn of(cell: CellId, draft: &'a Draft, bounds: &'a Bounds, uses: &[Use<'a>]) -> Self {
        let mut neighbours = Self { draft, bounds, cell, instances: Vec::new() };
        let path = if uses.is_empty() { Vec::new() } else { draft.path(cell) };
        let is_last = || {
            draft.cells[cell]
                .parent
                .and_then(|list| draft.list(list))
                .is_some_and(|list| list.undecided.iter().sum::<i128>() == 1)
        };
        for Use { clause, subscripts, whole } in uses {
            let Some(mut indexes) = indexes_reaching(&path, subscripts, clause.indexes) else {
                continue;
            };
            // Going through every index of `a[i] <= sum(a)` for every cell would take too long.
            let has_free_index = clause.binders.iter().any(|(index, _)| indexes[*index].is_none());
            if !(*whole && has_free_index) || is_last() {
                neighbours.add_instances(clause, &clause.binders, &mut indexes);
            }
        }
        neighbours
    }

    pub fn count(&self) -> usize {
        self.instances.len()
    }

    /// A rule that forbids every value in `span`.
    pub fn objection(&self, span: Span) -> Option<Blame> {
        let assumed = Assumption::Cell(self.cell, span);
        self.instances
            .iter()
            .find(|(clause, indexes)| !self.estimator(clause, indexes, assumed).may_hold())
            .map(|(clause, _)| clause.rule)
    }

    /// Applies the instances that compare the cell itself with something, which needs no search.
    pub fn narrow(&self, mut span: Span) -> Span {
        let cell = &self.draft.cells[self.cell];
        let shape = &self.draft.plan.shapes[cell.parameter];
        for (clause, indexes) in &self.instances {
            let Expr::Compare(relation, a, b) = &clause.condition else { continue };
            let estimator = self.estimator(clause, indexes, Assumption::Nothing);
            let is_the_cell = |expr| {
                self.draft.is_leaf(self.cell)
                    && estimator.place(expr).is_some_and(|place| place.cell == Some(self.cell))
            };
            let (relation, other) = match (is_the_cell(a), is_the_cell(b)) {
                (true, false) => (*relation, b),
                (false, true) => (relation.mirrored(), a),
                _ => continue,
            };
            let Some(other) = estimator.estimate(other) else { continue };
            let (low, high) =
                (shape.steps(cell.depth, other.low), shape.steps(cell.depth, other.high));
            span = span.meet(match relation {
                Relation::Less | Relation::AtMost => Span::new(span.low, high),
                Relation::Greater | Relation::AtLeast => Span::new(low, span.high),
                Relation::Equal => Span::new(low, high),
                Relation::Unequal => span,
            });
        }
        span
    }

    fn add_instances(
        &mut self,
        clause: &'a Clause,
        binders: &'a [(usize, Expr)],
        indexes: &mut Vec<Option<usize>>,
    ) {
        let [(index, list), inner @ ..] = binders else {
            return self.instances.push((clause, indexes.clone()));
        };
        if indexes[*index].is_some() {
            return self.add_instances(clause, inner, indexes);
        }
        let list = self
            .estimator(clause, indexes, Assumption::Nothing)
            .place(list)
            .and_then(|place| place.cell);
        for value in 0..list.map_or(0, |list| self.draft.items(list).len()) {
            indexes[*index] = Some(value);
            self.add_instances(clause, inner, indexes);
        }
        indexes[*index] = None;
    }

    fn estimator<'b>(
        &'b self,
        clause: &'b Clause,
        indexes: &'b [Option<usize>],
        assumed: Assumption<'b>,
    ) -> Estimator<'b> {
        Estimator { draft: self.draft, bounds: self.bounds, clause, indexes, assumed }
    }
}

/// The values of the indexes with which `subscripts` lead along `path`, if they can.
fn indexes_reaching(
    path: &[usize],
    subscripts: &[&Expr],
    count: usize,
) -> Option<Vec<Option<usize>>> {
    let mut indexes = vec![None; count];
    for (subscript, &position) in subscripts.iter().zip(path) {
        match (subscript, offset_index(subscript)) {
            (Expr::Literal(fixed), _) if fixed.whole() != position as i128 => return None,
            (_, Some((index, offset))) => {
                let value = usize::try_from((position as i128).checked_sub(offset)?).ok()?;
                if *indexes[index].get_or_insert(value) != value {
                    return None;
                }
            }
            _ => {}
        }
    }
    Some(indexes)
}
