//! Values as rules see them: a number, or a list of such values.

use std::cmp::Ordering;

use super::kind::Kind;
use super::number::Number;
use crate::class::{Type, Value};
use crate::common::wording::{joined, shortened};

/// A string is the list of its characters' codes.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Datum {
    Scalar(Number),
    List(Vec<Datum>),
}

impl Datum {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::String(text) => Self::List(
                text.chars()
                    .map(|character| Self::Scalar(Number::Integer(character as i128)))
                    .collect(),
            ),
            Value::Array(items) => Self::List(items.iter().map(Self::of).collect()),
            scalar => Number::of(scalar).map_or(Self::List(Vec::new()), Self::Scalar),
        }
    }

    /// The datum must be in the range of `kind`.
    pub fn to_value(&self, kind: &Type) -> Value {
        match kind {
            Type::Int | Type::Long => Value::Integer(self.number().whole() as i64),
            Type::Double => Value::Double(self.number().real()),
            Type::Bool => Value::Bool(self.number().whole() != 0),
            Type::Char => Value::Char(self.character()),
            Type::String => Value::String(self.items().iter().map(Self::character).collect()),
            Type::Array(element) => {
                Value::Array(self.items().iter().map(|item| item.to_value(element)).collect())
            }
        }
    }

    /// Rules are type-checked, so a list is never asked for its number.
    pub fn number(&self) -> Number {
        match self {
            Self::Scalar(number) => *number,
            Self::List(_) => Number::Integer(0),
        }
    }

    pub fn items(&self) -> &[Self] {
        match self {
            Self::Scalar(_) => &[],
            Self::List(items) => items,
        }
    }

    /// Visits this and everything in it, in order.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Self)) {
        visitor(self);
        self.items().iter().for_each(|item| item.visit(visitor));
    }

    pub fn leaves(&self) -> Vec<Number> {
        let mut leaves = Vec::new();
        self.visit(&mut |datum| {
            if let Self::Scalar(number) = datum {
                leaves.push(*number);
            }
        });
        leaves
    }

    /// An order for sorting, which puts NaN last.
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Scalar(a), Self::Scalar(b)) => {
                a.partial_cmp(b).unwrap_or_else(|| a.real().is_nan().cmp(&b.real().is_nan()))
            }
            _ => {
                let (a, b) = (self.items(), other.items());
                a.iter()
                    .zip(b)
                    .map(|(a, b)| a.total_cmp(b))
                    .find(|order| order.is_ne())
                    .unwrap_or(a.len().cmp(&b.len()))
            }
        }
    }

    pub(super) fn describe(&self, kind: &Kind) -> String {
        let text = match kind {
            Kind::Char => format!("{:?}", self.character()),
            Kind::Truth => (self.number().whole() != 0).to_string(),
            Kind::List(item) if **item == Kind::Char => format!(
                "{:?}",
                self.items().iter().take(80).map(Self::character).collect::<String>()
            ),
            Kind::List(item) => format!(
                "[{}]",
                joined(self.items().iter().take(40).map(|it| it.describe(item)), ", ")
            ),
            Kind::Number | Kind::Class => self.number().to_string(),
        };
        shortened(&text, 70)
    }

    fn character(&self) -> char {
        char::from_u32(self.number().whole() as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}
