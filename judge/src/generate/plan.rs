//! What the rules say about each parameter, worked out once.

use super::shape::Shape;
use crate::class::Signature;
use crate::rules::{Expr, Function, Operator, Relation, Rule};

/// One part of a rule, or something that follows from one.
pub struct Clause {
    pub condition: Expr,
    pub binders: Vec<(usize, Expr)>,
    pub indexes: usize,
    /// The position of the rule.
    pub rule: usize,
    /// Whether it has an instance for every element that it names, as `a[i] < a[i+1]` has not.
    pub covers: bool,
}

pub struct Plan {
    pub shapes: Vec<Shape>,
    pub clauses: Vec<Clause>,
    /// Arrays whose elements at one position, taken together, must differ from all others.
    pub distinct_groups: Vec<Vec<usize>>,
}

impl Plan {
    pub fn new(signature: &Signature, rules: &[Rule]) -> Self {
        let shapes =
            signature.parameters.iter().map(|parameter| Shape::of(&parameter.kind)).collect();
        let mut plan = Self { shapes, clauses: Vec::new(), distinct_groups: Vec::new() };
        for (position, rule) in rules.iter().enumerate() {
            plan.add(rule.condition.clone(), position, rule.indexes.len());
        }
        plan
    }

    /// How many levels of lists `expr` has above its values.
    pub fn levels(&self, expr: &Expr) -> usize {
        match (expr, expr.as_place()) {
            (Expr::List(items), _) => {
                1 + items.iter().map(|item| self.levels(item)).max().unwrap_or(0)
            }
            (_, Some((parameter, subscripts))) => self.shapes[parameter].depth - subscripts.len(),
            _ => 0,
        }
    }

    /// Indexes from `indexes` on are free for the clauses that follow from this one.
    fn add(&mut self, condition: Expr, rule: usize, indexes: usize) {
        if let Expr::All(parts) = condition {
            return parts.into_iter().for_each(|part| self.add(part, rule, indexes));
        }
        self.note_traits(&condition);
        let consequences = self.consequences(&condition, indexes);
        let is_plain = |part: &&Expr| !matches!(part, Expr::Element(_, subscript) if !matches!(**subscript, Expr::Index(_) | Expr::Literal(_)));
        let covers = condition.parts().iter().all(is_plain);
        self.clauses.push(Clause {
            binders: condition.binders(),
            condition,
            indexes,
            rule,
            covers,
        });
        for consequence in consequences {
            self.add(
                consequence,
                rule,
                indexes + 1 + self.shapes.iter().map(|shape| shape.depth).max().unwrap_or(0),
            );
        }
    }

    /// What follows from `condition`, in forms that bound single lengths and elements.
    fn consequences(&self, condition: &Expr, fresh: usize) -> Vec<Expr> {
        let every = |list: &Expr| {
            (0..self.levels(list))
                .fold(list.clone(), |place, level| place.at(Expr::Index(fresh + level)))
        };
        let length = |list: &Expr| match list {
            Expr::List(items) => Expr::integer(items.len() as i128),
            place => place.clone().length(),
        };
        match condition {
            Expr::Call(Function::Sorted, list) if list[0].as_place().is_some() => {
                let next = Expr::Arithmetic(
                    Operator::Add,
                    Expr::Index(fresh).into(),
                    Expr::integer(1).into(),
                );
                vec![
                    list[0]
                        .clone()
                        .at(Expr::Index(fresh))
                        .related(Relation::AtMost, list[0].clone().at(next)),
                ]
            }
            Expr::Compare(Relation::Equal, a, b) if self.levels(a) > 0 => {
                vec![length(a).related(Relation::Equal, length(b))]
            }
            Expr::In(member, collection) if self.levels(member) > 0 => match &**collection {
                Expr::List(items) => vec![Expr::In(
                    length(member).into(),
                    Expr::List(items.iter().map(length).collect()).into(),
                )],
                list => vec![length(list).related(Relation::Greater, Expr::integer(0))],
            },
            // `max(a) <= 9` bounds each element.
            Expr::Compare(relation, a, b) => [(*relation, a, b), (relation.mirrored(), b, a)]
                .into_iter()
                .filter_map(|(relation, extreme, bound)| {
                    let Expr::Call(function, arguments) = &**extreme else { return None };
                    let each = match (function, relation) {
                        (Function::Max, Relation::Less | Relation::AtMost)
                        | (Function::Min, Relation::Greater | Relation::AtLeast) => relation,
                        (Function::Max, Relation::Equal) => Relation::AtMost,
                        (Function::Min, Relation::Equal) => Relation::AtLeast,
                        _ => return None,
                    };
                    let is_simple = arguments.len() == 1
                        && arguments[0].as_place().is_some()
                        && !matches!(**bound, Expr::Call(Function::Min | Function::Max, _));
                    is_simple.then(|| every(&arguments[0]).related(each, (**bound).clone()))
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}

/// For `i`, `i + 1` or `i - 1`: the index and what is added to it.
pub fn offset_index(subscript: &Expr) -> Option<(usize, i128)> {
    match subscript {
        Expr::Index(index) => Some((*index, 0)),
        Expr::Arithmetic(operator, index, offset) => match (operator, &**index, &**offset) {
            (Operator::Add, Expr::Index(index), Expr::Literal(offset)) => {
                Some((*index, offset.whole()))
            }
            (Operator::Subtract, Expr::Index(index), Expr::Literal(offset)) => {
                Some((*index, offset.whole().checked_neg()?))
            }
            _ => None,
        },
        _ => None,
    }
}
