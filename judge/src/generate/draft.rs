//! An input that is partly decided.

use std::collections::BTreeMap;
use std::ops::Range;

use super::plan::Plan;
use crate::rules::Datum;

/// A position in [`Draft::cells`]. The first ones are the parameters themselves.
pub type CellId = usize;

/// A list's length, or a value.
pub struct Cell {
    pub parameter: usize,
    pub depth: usize,
    pub parent: Option<CellId>,
    /// `None` until it is decided.
    pub value: Option<i128>,
    list: Option<Box<List>>,
}

/// A list of decided length, and what is known of everything inside it.
pub struct List {
    pub items: Range<CellId>,
    /// How many cells are undecided, by depth.
    pub undecided: Vec<i128>,
    /// Kept only for a parameter that is tallied.
    pub sum: i128,
    pub histogram: BTreeMap<i128, i128>,
}

pub struct Draft<'a> {
    pub plan: &'a Plan,
    pub cells: Vec<Cell>,
}

impl<'a> Draft<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let root = |parameter| Cell { parameter, depth: 0, parent: None, value: None, list: None };
        Self { plan, cells: (0..plan.shapes.len()).map(root).collect() }
    }

    pub fn is_leaf(&self, cell: CellId) -> bool {
        self.cells[cell].depth == self.plan.shapes[self.cells[cell].parameter].depth
    }

    pub fn list(&self, cell: CellId) -> Option<&List> {
        self.cells[cell].list.as_deref()
    }

    pub fn items(&self, cell: CellId) -> Range<CellId> {
        self.list(cell).map_or(0..0, |list| list.items.clone())
    }

    /// The cell, its list, that list's list, and so on.
    pub fn lineage(&self, cell: CellId) -> impl Iterator<Item = CellId> {
        std::iter::successors(Some(cell), |&inner| self.cells[inner].parent)
    }

    /// The subscripts that lead to the cell.
    pub fn path(&self, cell: CellId) -> Vec<usize> {
        let position = |inner: CellId| Some(inner - self.items(self.cells[inner].parent?).start);
        let mut path: Vec<_> = self.lineage(cell).filter_map(position).collect();
        path.reverse();
        path
    }

    pub fn decide(&mut self, cell: CellId, value: i128) {
        let Cell { parameter, depth, .. } = self.cells[cell];
        self.cells[cell].value = Some(value);
        if !self.is_leaf(cell) {
            let first = self.cells.len();
            self.cells.extend((0..value).map(|_| Cell {
                parameter,
                depth: depth + 1,
                parent: Some(cell),
                value: None,
                list: None,
            }));
            let mut undecided = vec![0; self.plan.shapes[parameter].depth + 1];
            undecided[depth + 1] = value;
            self.cells[cell].list = Some(
                List {
                    items: first..self.cells.len(),
                    undecided,
                    sum: 0,
                    histogram: BTreeMap::new(),
                }
                .into(),
            );
        }
        self.tell_ancestors(cell, value, 1);
    }

    /// Makes the cell, and all that is in it, undecided again.
    pub fn undo(&mut self, cell: CellId) {
        self.items(cell).for_each(|item| self.undo(item));
        self.cells[cell].list = None;
        if let Some(value) = self.cells[cell].value.take() {
            self.tell_ancestors(cell, value, -1);
        }
    }

    /// `change` is 1 when `value` is decided, and -1 when it is taken back.
    fn tell_ancestors(&mut self, cell: CellId, value: i128, change: i128) {
        let Cell { parameter, depth, mut parent, .. } = self.cells[cell];
        let shape = &self.plan.shapes[parameter];
        while let Some(Cell { list: Some(list), parent: next, .. }) =
            parent.map(|ancestor| &mut self.cells[ancestor])
        {
            list.undecided[depth] -= change;
            if depth < shape.depth {
                list.undecided[depth + 1] += change * value;
            } else if shape.tallied {
                list.sum += change * value;
                let count = list.histogram.entry(value).or_default();
                *count += change;
                if *count == 0 {
                    list.histogram.remove(&value);
                }
            }
            parent = *next;
        }
    }

    pub fn datum(&self, cell: CellId) -> Datum {
        let Cell { parameter, depth, value, .. } = self.cells[cell];
        if self.is_leaf(cell) {
            Datum::Scalar(self.plan.shapes[parameter].number(depth, value.unwrap_or(0)))
        } else {
            Datum::List(self.items(cell).map(|item| self.datum(item)).collect())
        }
    }
}
