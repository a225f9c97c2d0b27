//! Takes one rule apart into clauses, and into the structures that are built whole.

use super::clause::{Clause, Origin, every, plain_indexes, renumbered};
use super::demands::{Demands, Group, Structure};
use crate::rules::Rule;
use crate::schema::{self, Expr, Function, Operator, Pattern, Relation, Schema, Slot};

pub fn add_rule(demands: &mut Demands, schema: &Schema, rule: &Rule, origin: Origin) {
    Splitter { schema, demands, origin, fresh: rule.indexes.len() }.split(&[], &rule.condition);
}

struct Splitter<'a> {
    schema: &'a Schema,
    demands: &'a mut Demands,
    origin: Origin,
    /// The first index that the rule does not use.
    fresh: usize,
}

impl Splitter<'_> {
    /// Adds that `condition` holds, `unless` one of those does.
    fn split(&mut self, unless: &[Expr], condition: &Expr) {
        let mut options = alternatives(condition);
        let conjunction = options.iter().rposition(|it| matches!(it, Expr::All(_)));
        let last = options.remove(conjunction.unwrap_or(options.len() - 1));
        let unless = [unless, &options].concat();
        if let Expr::All(parts) = &last {
            return parts.iter().for_each(|part| self.split(&unless, part));
        }
        let last = self.pairwise(&unless, &last).unwrap_or(last);
        if !(unless.is_empty() && self.is_built_whole(&last)) {
            let clause =
                Clause::new(self.schema, unless.iter().cloned().chain([last.clone()]), self.origin);
            self.demands.clauses.push(clause);
        }
        for consequence in self.consequences(&last) {
            self.fresh = self.fresh.max(consequence.index_count());
            self.split(&unless, &consequence);
        }
    }

    /// Notes the order or the distinctness that a rule about all pairs implies. Equal lengths need
    /// no pairs at all, and get a cheaper form.
    fn pairwise(&mut self, unless: &[Expr], condition: &Expr) -> Option<Expr> {
        let Expr::Compare(relation, a, b) = condition else { return None };
        let ((slot, first), (same, second)) = (self.schema.as_cell(a)?, self.schema.as_cell(b)?);
        let (&&Expr::Index(i), &&Expr::Index(j)) = (first.last()?, second.last()?) else {
            return None;
        };
        let with = |at: [Expr; 2]| {
            condition.with_indexes(|index| {
                [i, j]
                    .iter()
                    .position(|&it| it == index)
                    .map_or(Expr::Index(index), |it| at[it].clone())
            })
        };
        if slot != same || i == j || first.split_last()?.1 != second.split_last()?.1 {
            return None;
        }
        let excuse = match unless {
            [] if *relation == Relation::Equal => {
                return Some(with([
                    Expr::Index(i),
                    self.schema.axes[self.schema.home(slot)?].first.clone(),
                ]))
                .filter(|_| {
                    self.schema
                        .home(slot)
                        .is_some_and(|it| self.schema.axes[it].first.is_constant())
                });
            }
            [Expr::Compare(excuse, x, y)] if (&**x, &**y) == (&Expr::Index(i), &Expr::Index(j)) => {
                *excuse
            }
            [Expr::Compare(excuse, y, x)] if (&**x, &**y) == (&Expr::Index(i), &Expr::Index(j)) => {
                excuse.mirrored()
            }
            _ => return None,
        };
        let (this, next) = (Expr::Index(i), Expr::Index(i).apply(Operator::Add, Expr::integer(1)));
        for (order, at) in [(0.cmp(&1), [this.clone(), next.clone()]), (1.cmp(&0), [next, this])] {
            match (excuse.holds(Some(order)), relation, slot) {
                (true, ..) => {}
                (false, Relation::Unequal, Slot::Value(variable)) => {
                    self.demands.distinct.push((variable, self.origin))
                }
                _ => self.split(&[], &with(at)),
            }
        }
        None
    }

    /// Notes a condition that construction will meet, so that no clause has to.
    fn is_built_whole(&mut self, condition: &Expr) -> bool {
        let (schema, origin) = (self.schema, self.origin);
        let whole = |list: &Expr| {
            let (variable, at) = list.as_place()?;
            Some((variable, schema.levels(list), plain_indexes(&at)?))
        };
        if let Some((text, pattern)) = self.as_pattern(condition)
            && let Some((variable, ..)) = whole(text)
        {
            self.demands.patterns.push((variable, pattern, origin));
            return true;
        }
        let Expr::Call(function, arguments) = condition else { return false };
        let (labels, lists) =
            arguments.split_at(arguments.iter().take_while(|it| schema.levels(it) == 0).count());
        let Some(lists) = lists.iter().map(whole).collect::<Option<Vec<_>>>() else { return false };
        let structure = match (function, &lists[..]) {
            (Function::Distinct, [(variable, levels @ (1 | 2), _)]) => {
                let demands = &mut *self.demands;
                (if *levels == 1 { &mut demands.distinct } else { &mut demands.distinct_lists })
                    .push((*variable, origin));
                return true;
            }
            (Function::Sorted, [(variable, levels @ (1 | 2), _)]) => {
                self.demands.sorted_lists.extend((*levels == 2).then_some(*variable));
                return true;
            }
            (Function::Distinct, _) => Structure::Points,
            (Function::Permutation, _) => Structure::Permutation,
            (Function::Tree, [_]) => Structure::Parents,
            (Function::Tree, _) => Structure::Tree,
            (Function::Simple | Function::Connected | Function::Acyclic, _) => Structure::Graph,
            _ => return false,
        };
        let indexes = &lists[0].2;
        let mut variables: Vec<_> = lists.iter().map(|it| it.0).collect();
        variables.dedup();
        let is_plain = lists.iter().all(|(_, levels, own)| *levels == 1 && own == indexes)
            && variables.len() == lists.len();
        if !is_plain || labels.iter().flat_map(Expr::free_indexes).any(|it| !indexes.contains(&it))
        {
            return false;
        }
        let groups = &mut self.demands.groups;
        let is_same = |group: &Group| {
            group.variables == variables || group.variables.iter().rev().eq(&variables)
        };
        let position = groups.iter().position(is_same).unwrap_or_else(|| {
            groups.push(Group {
                variables,
                structure,
                labels: None,
                graph: Default::default(),
                relation: None,
                origin,
            });
            groups.len() - 1
        });
        let group = &mut groups[position];
        group.structure = group.structure.max(structure);
        if let [low, high] = labels {
            group.labels = Some([low, high].map(|it| renumbered(it, indexes, indexes.len() + 1)));
        }
        let is = |wanted: &[Function]| wanted.contains(function);
        group.graph.connected |= is(&[Function::Connected, Function::Tree]);
        group.graph.acyclic |= is(&[Function::Acyclic]);
        group.graph.no_repeats |= is(&[Function::Simple, Function::Distinct]);
        group.graph.no_loops |= is(&[Function::Simple, Function::Acyclic, Function::Tree]);
        group.graph.undirected |= is(&[Function::Simple, Function::Acyclic]);
        true
    }

    /// `matches`, or a string that must be one of several written ones.
    fn as_pattern<'e>(&self, condition: &'e Expr) -> Option<(&'e Expr, Pattern)> {
        let (text, options) = match condition {
            Expr::Matches(text, pattern) => return Some((text, pattern.clone())),
            Expr::In(text, set) => {
                (text, if let Expr::List(items) = &**set { &items[..] } else { return None })
            }
            Expr::Compare(Relation::Equal, text, word) => (text, std::slice::from_ref(&**word)),
            _ => return None,
        };
        let is_text = self.schema.variables[text.as_place()?.0].scalar == schema::Scalar::Char
            && self.schema.levels(text) == 1;
        let word = |option: &Expr| {
            let Expr::List(codes) = option else { return None };
            let word =
                codes.iter().map(|it| Some(schema::character(it.as_literal()?.whole() as i64)));
            word.collect::<Option<String>>()
                .filter(|it| is_text && it.is_ascii())
                .map(|it| regex_lite::escape(&it))
        };
        Some((
            text,
            Pattern::new(&options.iter().map(word).collect::<Option<Vec<_>>>()?.join("|")).ok()?,
        ))
    }

    /// What follows from `condition`, in forms that bound single lengths and elements.
    fn consequences(&self, condition: &Expr) -> Vec<Expr> {
        let schema = self.schema;
        let any = |list: &Expr| every(schema, list, self.fresh).0;
        let length = |list: &Expr| list.clone().length();
        let is_place = |it: &Expr| it.as_place().is_some();
        let index = Expr::Index(self.fresh);
        match condition {
            Expr::Call(Function::Sorted, list)
                if is_place(&list[0]) && schema.levels(&list[0]) == 1 =>
            {
                let next = list[0].clone().at(index.apply(Operator::Add, Expr::integer(1)));
                vec![any(&list[0]).related(Relation::AtMost, next)]
            }
            Expr::Call(Function::Simple, ends) if ends.iter().all(is_place) => vec![
                length(&ends[0]).related(Relation::Equal, length(&ends[1])),
                any(&ends[0]).related(Relation::Unequal, any(&ends[1])),
            ],
            Expr::Call(
                function @ (Function::Permutation
                | Function::Tree
                | Function::Connected
                | Function::Acyclic),
                arguments,
            ) if arguments[2..].iter().all(is_place) => {
                self.of_structure(*function, &arguments[..2], &arguments[2..])
            }
            Expr::Compare(Relation::Equal, a, b) if schema.levels(a) > 0 => {
                let items = (is_place(a) && is_place(b)).then(|| {
                    (**a)
                        .clone()
                        .at(index.clone())
                        .related(Relation::Equal, (**b).clone().at(index))
                });
                [length(a).related(Relation::Equal, length(b))].into_iter().chain(items).collect()
            }
            Expr::In(member, set) => match &**set {
                Expr::List(items) if schema.levels(member) > 0 => {
                    vec![Expr::In(
                        length(member).into(),
                        Expr::List(items.iter().map(length).collect()).into(),
                    )]
                }
                list if is_place(list)
                    && schema.levels(member) == 0
                    && member.free_indexes().iter().all(|it| list.free_indexes().contains(it)) =>
                {
                    let count = Expr::Call(
                        Function::Count,
                        vec![list.clone(), Expr::List(vec![(**member).clone()])],
                    );
                    vec![count.related(Relation::AtLeast, Expr::integer(1))]
                }
                _ => Vec::new(),
            },
            Expr::Compare(relation, a, b) => [(*relation, a, b), (relation.mirrored(), b, a)]
                .into_iter()
                .flat_map(|it| self.of_extreme(it.0, it.1, it.2))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn of_structure(&self, function: Function, labels: &[Expr], lists: &[Expr]) -> Vec<Expr> {
        let (low, high) = (labels[0].clone(), labels[1].clone());
        let edges_of_a_tree = high.clone().apply(Operator::Subtract, low.clone());
        let count = edges_of_a_tree.clone().apply(Operator::Add, Expr::integer(1));
        let length =
            |relation, other: &Expr| lists[0].clone().length().related(relation, other.clone());
        let any = |list: &Expr| every(self.schema, list, self.fresh).0;
        if let (Function::Tree, [_]) = (function, lists) {
            return vec![
                length(Relation::AtLeast, &edges_of_a_tree),
                length(Relation::AtMost, &count),
                low.related(Relation::AtMost, high),
            ];
        }
        let in_range = |list| {
            [
                low.clone().related(Relation::AtMost, any(list)),
                any(list).related(Relation::AtMost, high.clone()),
            ]
        };
        let mut all: Vec<_> = lists.iter().flat_map(in_range).collect();
        all.extend(lists[1..].iter().map(|other| length(Relation::Equal, &other.clone().length())));
        let is_in_every_row =
            lists[0].as_place().is_some_and(|it| self.schema.variables[it.0].presence.is_none());
        match function {
            Function::Acyclic => {
                all.push(any(&lists[0]).related(Relation::Unequal, any(&lists[1])))
            }
            Function::Permutation => all.push(Expr::Call(Function::Distinct, lists.to_vec())),
            _ => {}
        }
        all.extend(match function {
            Function::Permutation if is_in_every_row => Some(length(Relation::Equal, &count)),
            Function::Tree if is_in_every_row => Some(length(Relation::Equal, &edges_of_a_tree)),
            Function::Connected => Some(length(Relation::AtLeast, &edges_of_a_tree)),
            _ => None,
        });
        all
    }

    /// `max(a) <= 9` bounds each element, and `abs(x) <= 9` both signs.
    fn of_extreme(&self, relation: Relation, extreme: &Expr, bound: &Expr) -> Vec<Expr> {
        let Expr::Call(function, arguments) = extreme else { return Vec::new() };
        let each = match (function, relation) {
            _ if matches!(bound, Expr::Call(Function::Min | Function::Max, it)
                if it.len() == 1) =>
            {
                return Vec::new();
            }
            (Function::Max | Function::Abs, Relation::Less | Relation::AtMost)
            | (Function::Min, Relation::Greater | Relation::AtLeast) => relation,
            (Function::Max | Function::Abs, Relation::Equal) => Relation::AtMost,
            (Function::Min, Relation::Equal) => Relation::AtLeast,
            _ => return Vec::new(),
        };
        let mut parts = arguments.clone();
        let mut all = Vec::new();
        match &arguments[..] {
            [number] if *function == Function::Abs => {
                parts.push(Expr::integer(0).apply(Operator::Subtract, number.clone()))
            }
            [list] if list.as_place().is_some() => {
                parts = vec![every(self.schema, list, self.fresh).0];
                let hits = Expr::Call(
                    Function::Count,
                    vec![list.clone(), Expr::List(vec![bound.clone()])],
                );
                all.extend(
                    (relation == Relation::Equal)
                        .then(|| hits.related(Relation::AtLeast, Expr::integer(1))),
                );
            }
            [_] => parts.clear(),
            _ => {}
        }
        all.extend(parts.into_iter().map(|part| part.related(each, bound.clone())));
        all
    }
}

/// The parts of which one must hold, with each `not` moved inward.
fn alternatives(condition: &Expr) -> Vec<Expr> {
    let negated =
        |parts: &[Expr]| parts.iter().map(|part| Expr::Not(part.clone().into())).collect();
    match condition {
        Expr::Any(parts) => parts.iter().flat_map(alternatives).collect(),
        Expr::Not(inner) => match &**inner {
            Expr::Not(twice) => alternatives(twice),
            Expr::All(parts) => alternatives(&Expr::Any(negated(parts))),
            Expr::Any(parts) => vec![Expr::All(negated(parts))],
            Expr::Compare(relation, a, b) => {
                vec![Expr::Compare(relation.opposite(), a.clone(), b.clone())]
            }
            _ => vec![condition.clone()],
        },
        _ => vec![condition.clone()],
    }
}
