//! What the rules say about each parameter, worked out once.

use super::interval::Interval;
use super::span::Span;
use crate::rules::{Expr, Function, Number, Operator, Relation, Rule};
use crate::signature::Signature;
use crate::value::Type;

/// Doubles are searched as whole numbers of billionths.
pub const STEPS_PER_UNIT: i128 = 1_000_000_000;

/// The bound of a length that no rule bounds.
pub const ENDLESS: i128 = i32::MAX as i128;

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

/// One parameter. Its cells are lengths down to `depth`, and there they are values.
pub struct Shape {
    pub depth: usize,
    pub leaf: Type,
    /// The only values worth trying, in order, when they are few.
    pub choices: Option<Vec<i128>>,
    /// Those of the choices that random inputs are made of.
    pub alphabet: Option<Vec<i128>>,
    /// The depth at which neighbours must be in order, and whether they rise.
    pub order: Option<(usize, bool)>,
    /// Whether the values in each innermost list must differ.
    pub distinct: bool,
    /// Whether a rule ties elements to their neighbours, so that they are decided left to right.
    pub chained: bool,
    /// Whether a rule is about all its values together.
    pub tallied: bool,
    /// For a scalar: whether a rule ties it to a length.
    pub is_size: bool,
    /// For a scalar: whether a rule ties it to an array's values.
    pub follows_values: bool,
}

pub struct Plan {
    pub shapes: Vec<Shape>,
    pub clauses: Vec<Clause>,
    /// Arrays whose elements at one position, taken together, must differ from all others.
    pub distinct_groups: Vec<Vec<usize>>,
}

impl Shape {
    fn of(mut kind: &Type) -> Self {
        let mut depth = 0;
        while let Type::Array(element) = kind {
            (kind, depth) = (element, depth + 1);
        }
        Self {
            depth: depth + usize::from(*kind == Type::String),
            leaf: kind.leaf(),
            choices: None,
            alphabet: None,
            order: None,
            distinct: false,
            chained: false,
            tallied: false,
            is_size: false,
            follows_values: false,
        }
    }

    /// What the type alone allows at `depth`.
    pub fn natural_span(&self, depth: usize) -> Span {
        match self.leaf {
            _ if depth < self.depth => Span::new(0, ENDLESS),
            Type::Int => Span::new(i32::MIN.into(), i32::MAX.into()),
            Type::Long => Span::new(i64::MIN.into(), i64::MAX.into()),
            Type::Double => Span::new(-STEPS_PER_UNIT.pow(3), STEPS_PER_UNIT.pow(3)),
            Type::Bool => Span::new(0, 1),
            _ => Span::new(0, char::MAX as i128),
        }
    }

    pub fn is_real(&self, depth: usize) -> bool {
        depth == self.depth && self.leaf == Type::Double
    }

    pub fn number(&self, depth: usize, steps: i128) -> Number {
        match steps {
            _ if !self.is_real(depth) => Number::Integer(steps),
            // Dividing a large number of steps would not give a whole number back exactly.
            _ if steps % STEPS_PER_UNIT == 0 => Number::Real((steps / STEPS_PER_UNIT) as f64),
            _ => Number::Real(steps as f64 / STEPS_PER_UNIT as f64),
        }
    }

    pub fn steps(&self, depth: usize, number: Number) -> i128 {
        let steps = if self.is_real(depth) {
            (number.real() * STEPS_PER_UNIT as f64).round() as i128
        } else {
            number.whole()
        };
        steps.clamp(-super::interval::HUGE, super::interval::HUGE)
    }

    pub fn interval(&self, depth: usize, span: Span) -> Interval {
        Interval { low: self.number(depth, span.low), high: self.number(depth, span.high) }
    }

    /// How many different values there are in `span`.
    pub fn variety(&self, span: Span) -> i128 {
        self.choices.as_ref().map_or(span.count(), |choices| {
            choices.iter().filter(|&&it| span.contains(it)).count() as i128
        })
    }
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

    fn note_traits(&mut self, condition: &Expr) {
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
        let whole = |list: &Expr| {
            if let Expr::Parameter(parameter) = *list { Some(parameter) } else { None }
        };
        match (lists, lists[0].as_place()) {
            ([list], Some((parameter, _))) if self.levels(list) == 1 => {
                self.shapes[parameter].distinct = true
            }
            _ => self.distinct_groups.extend(lists.iter().map(whole).collect::<Option<Vec<_>>>()),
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
