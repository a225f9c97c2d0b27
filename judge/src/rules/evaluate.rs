//! Checks a rule against whole arguments.

use std::borrow::Cow;

use super::datum::Datum;
use super::expr::{Expr, Function};
use super::number::{Number, Operator};
use super::{Breach, Rule};
use crate::common::wording::joined;

/// Why an expression has no value.
enum Undefined {
    /// A subscript is out of range or an array has no minimum, so the rule says nothing here.
    OutOfRange,
    Arithmetic(&'static str),
}

type Evaluated<T> = Result<T, Undefined>;

/// The first way in which `arguments` break `rule`, within the first `most_instances` values of its indexes.
pub fn breach(rule: &Rule, arguments: &[Datum], most_instances: u64) -> Option<Breach> {
    let mut evaluator = Evaluator {
        arguments,
        indexes: vec![0; rule.indexes.len()],
        known_calls: Vec::new(),
        instances_left: most_instances,
    };
    if !rule.binders.is_empty() {
        // `a[i] <= sum(a)` must not add the array up for every element.
        let fixed_calls = rule
            .condition
            .parts()
            .into_iter()
            .filter(|part| matches!(part, Expr::Call(..)) && !part.has_index());
        evaluator.known_calls =
            fixed_calls.filter_map(|call| Some((call, evaluator.number(call).ok()?))).collect();
    }
    let error = evaluator.search(rule, &rule.binders).err()?;
    let indexes = rule
        .indexes
        .iter()
        .zip(&evaluator.indexes)
        .map(|(name, value)| format!("{name} = {value}"));
    let mut values: Vec<_> = indexes.collect();
    for mention in &rule.mentions {
        let Ok(value) = evaluator.datum(&mention.expr) else { continue };
        let shown =
            format!("{} = {}", &rule.text[mention.span.clone()], value.describe(&mention.kind));
        if !values.contains(&shown) {
            values.push(shown);
        }
    }
    values.extend(error.map(str::to_owned));
    Some(Breach { rule: rule.text.clone(), values: joined(values, ", ") })
}

struct Evaluator<'a> {
    arguments: &'a [Datum],
    indexes: Vec<usize>,
    known_calls: Vec<(&'a Expr, Number)>,
    instances_left: u64,
}

impl<'a> Evaluator<'a> {
    /// Fails with the indexes left where the rule breaks, and the reason if it was arithmetic.
    fn search(
        &mut self,
        rule: &Rule,
        binders: &[(usize, Expr)],
    ) -> Result<(), Option<&'static str>> {
        let [(index, list), inner @ ..] = binders else {
            self.instances_left = self.instances_left.saturating_sub(1);
            let error = match self.truth(&rule.condition) {
                Ok(true) | Err(Undefined::OutOfRange) => return Ok(()),
                Ok(false) => None,
                Err(Undefined::Arithmetic(why)) => Some(why),
            };
            // `and` may have stopped before a subscript that is out of range.
            let is_out_of_range = |part: &Expr| {
                part.has_index() && matches!(self.datum(part), Err(Undefined::OutOfRange))
            };
            return if rule.condition.parts().into_iter().any(is_out_of_range) {
                Ok(())
            } else {
                Err(error)
            };
        };
        for value in 0..self.datum(list).map_or(0, |list| list.items().len()) {
            if self.instances_left == 0 {
                break;
            }
            self.indexes[*index] = value;
            self.search(rule, inner)?;
        }
        Ok(())
    }

    fn place(&self, expr: &Expr) -> Evaluated<&'a Datum> {
        match expr {
            Expr::Element(list, subscript) => {
                let position = match **subscript {
                    Expr::Index(index) => self.indexes[index],
                    _ => usize::try_from(self.number(subscript)?.whole()).unwrap_or(usize::MAX),
                };
                self.place(list)?.items().get(position).ok_or(Undefined::OutOfRange)
            }
            Expr::Parameter(position) => Ok(&self.arguments[*position]),
            _ => Err(Undefined::OutOfRange),
        }
    }

    fn datum(&self, expr: &Expr) -> Evaluated<Cow<'a, Datum>> {
        Ok(match expr {
            Expr::Parameter(_) | Expr::Element(..) => Cow::Borrowed(self.place(expr)?),
            Expr::List(items) => Cow::Owned(Datum::List(
                items
                    .iter()
                    .map(|item| self.datum(item).map(Cow::into_owned))
                    .collect::<Evaluated<_>>()?,
            )),
            _ => Cow::Owned(Datum::Scalar(self.number(expr)?)),
        })
    }

    fn number(&self, expr: &Expr) -> Evaluated<Number> {
        match expr {
            Expr::Literal(number) => Ok(*number),
            Expr::Index(index) => Ok(Number::Integer(self.indexes[*index] as i128)),
            Expr::Parameter(_) | Expr::Element(..) => Ok(self.place(expr)?.number()),
            Expr::Arithmetic(operator, a, b) => {
                self.number(a)?.apply(*operator, self.number(b)?).map_err(Undefined::Arithmetic)
            }
            Expr::Call(function, arguments) => {
                match self.known_calls.iter().find(|(call, _)| std::ptr::eq(*call, expr)) {
                    Some(&(_, known)) => Ok(known),
                    None => self.call(*function, arguments),
                }
            }
            Expr::List(_) | Expr::Class(_) => Ok(Number::Integer(0)),
            _ => self.truth(expr).map(|truth| Number::Integer(truth.into())),
        }
    }

    fn truth(&self, expr: &Expr) -> Evaluated<bool> {
        let first_that_is = |decisive: bool, parts: &[Expr]| {
            let mut truths = parts.iter().map(|part| self.truth(part));
            truths
                .find(|truth| !matches!(truth, Ok(truth) if *truth != decisive))
                .unwrap_or(Ok(!decisive))
        };
        match expr {
            Expr::Compare(relation, a, b) => {
                Ok(relation.holds(self.datum(a)?.partial_cmp(&self.datum(b)?)))
            }
            Expr::In(member, collection) => self.contains(collection, &*self.datum(member)?),
            Expr::Not(inner) => Ok(!self.truth(inner)?),
            Expr::All(parts) => first_that_is(false, parts),
            Expr::Any(parts) => first_that_is(true, parts),
            _ => Ok(self.number(expr)?.whole() != 0),
        }
    }

    fn contains(&self, collection: &Expr, member: &Datum) -> Evaluated<bool> {
        Ok(match (collection, member) {
            (Expr::Class(ranges), Datum::Scalar(code)) => {
                let code = code.whole();
                ranges
                    .iter()
                    .any(|range| *range.start() as i128 <= code && code <= *range.end() as i128)
            }
            _ => self.datum(collection)?.items().contains(member),
        })
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Evaluated<Number> {
        let data =
            arguments.iter().map(|argument| self.datum(argument)).collect::<Evaluated<Vec<_>>>()?;
        let leaves = || data.iter().flat_map(|datum| datum.leaves());
        let zero = Number::Integer(0);
        let whole = |count: usize| Ok(Number::Integer(count as i128));
        match function {
            Function::Len => whole(data[0].items().len()),
            Function::Sum => leaves()
                .try_fold(zero, |sum, next| sum.apply(Operator::Add, next))
                .map_err(Undefined::Arithmetic),
            Function::Min => leaves().reduce(Number::min).ok_or(Undefined::OutOfRange),
            Function::Max => leaves().reduce(Number::max).ok_or(Undefined::OutOfRange),
            Function::Abs => Ok(zero
                .apply(Operator::Subtract, data[0].number())
                .map_err(Undefined::Arithmetic)?
                .max(data[0].number())),
            Function::Sorted => whole(data[0].items().is_sorted().into()),
            Function::Distinct => {
                let length = data.iter().map(|list| list.items().len()).min().unwrap_or(0);
                let compare = |a: &usize, b: &usize| {
                    let mut orders =
                        data.iter().map(|list| list.items()[*a].total_cmp(&list.items()[*b]));
                    orders.find(|order| order.is_ne()).unwrap_or(std::cmp::Ordering::Equal)
                };
                let mut positions: Vec<_> = (0..length).collect();
                positions.sort_by(compare);
                whole(positions.windows(2).all(|pair| compare(&pair[0], &pair[1]).is_ne()).into())
            }
            Function::Count => {
                let mut count = 0;
                for item in data[0].items() {
                    item.visit(&mut |datum| {
                        count += usize::from(self.contains(&arguments[1], datum).unwrap_or(false))
                    });
                }
                whole(count)
            }
        }
    }
}
