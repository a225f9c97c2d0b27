//! Recognises order, distinctness and ties in a clause, so that wishes can respect them from the start.

use super::plan::{Plan, offset_index};
use crate::rules::{Expr, Function, Relation};

impl Plan {
    pub fn note_traits(&mut self, condition: &Expr) {
        let parts = condition.parts();
        let (mut has_length, mut has_tally) = (false, false);
        for part in &parts {
            match part {
                Expr::Call(Function::Len, _) => has_length = true,
                Expr::Call(_, arguments) if self.levels(&arguments[0]) > 0 => {
                    has_tally = true;
                    arguments[0]
                        .as_place()
                        .into_iter()
                        .for_each(|(parameter, _)| self.shapes[parameter].tallied = true);
                }
                Expr::In(_, collection) => has_tally |= collection.as_place().is_some(),
                Expr::Element(list, subscript)
                    if !matches!(**subscript, Expr::Index(_) | Expr::Literal(_)) =>
                {
                    has_tally = true;
                    list.as_place()
                        .into_iter()
                        .for_each(|(parameter, _)| self.shapes[parameter].chained = true);
                }
                _ => {}
            }
        }
        for part in parts {
            if let Expr::Parameter(parameter) = *part {
                let shape = &mut self.shapes[parameter];
                shape.is_size |= shape.depth == 0 && has_length;
                shape.follows_values |= shape.depth == 0 && has_tally;
            }
        }
        match condition {
            Expr::Call(Function::Distinct, lists) => self.note_distinct(lists),
            Expr::Compare(relation, a, b) => self.note_order(*relation, a, b, None),
            Expr::Any(options) => {
                if let [Expr::Not(guard), Expr::Compare(relation, a, b)] = options.as_slice() {
                    self.note_order(*relation, a, b, Some(guard));
                }
            }
            _ => {}
        }
    }

    fn note_distinct(&mut self, lists: &[Expr]) {
        match (lists, lists[0].as_place()) {
            ([list], Some((parameter, _))) if self.levels(list) == 1 => {
                self.shapes[parameter].distinct = true
            }
            _ => self
                .distinct_groups
                .extend(lists.iter().map(Expr::as_parameter).collect::<Option<Vec<_>>>()),
        }
    }

    /// Recognises `a[i] < a[i+1]`, `a[i] <= a[j] if i < j` and `a[i] != a[j] if i != j`.
    fn note_order(&mut self, relation: Relation, a: &Expr, b: &Expr, guard: Option<&Expr>) {
        let (
            Expr::Element(list, first),
            Expr::Element(same_list, second),
            Some((parameter, subscripts)),
        ) = (a, b, a.as_place())
        else {
            return;
        };
        let positions = match (offset_index(first), offset_index(second), guard) {
            _ if list != same_list => return,
            (Some((i, first)), Some((j, second)), _) if i == j && relation != Relation::Unequal => {
                if first < second {
                    Relation::Less
                } else {
                    Relation::Greater
                }
            }
            (_, _, Some(Expr::Compare(positions, i, j))) if (i, j) == (first, second) => *positions,
            (_, _, Some(Expr::Compare(positions, j, i))) if (i, j) == (first, second) => {
                positions.mirrored()
            }
            _ => return,
        };
        let is_below = |relation| matches!(relation, Relation::Less | Relation::AtMost);
        if !matches!(relation, Relation::Equal | Relation::Unequal) {
            self.shapes[parameter].order =
                Some((subscripts.len(), is_below(relation) == is_below(positions)));
        }
        if matches!(relation, Relation::Less | Relation::Greater | Relation::Unequal) {
            self.note_distinct(std::slice::from_ref(list));
        }
    }
}
