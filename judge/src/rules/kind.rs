//! The types of the parts of a rule.

use std::fmt;

use super::expr::{Expr, Function};
use crate::class::Type;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number,
    Char,
    Truth,
    Class,
    /// An array, a set, or a string as a list of characters.
    List(Box<Kind>),
}

impl Kind {
    pub fn of(declared: &Type) -> Self {
        match declared {
            Type::Int | Type::Long | Type::Double => Self::Number,
            Type::Bool => Self::Truth,
            Type::Char => Self::Char,
            Type::String => Self::List(Self::Char.into()),
            Type::Array(element) => Self::List(Self::of(element).into()),
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Number | Self::Char | Self::Truth)
    }

    fn item(&self) -> Option<&Self> {
        match self {
            Self::List(item) => Some(item),
            _ => None,
        }
    }

    /// The kinds inside this one, outermost first.
    fn levels(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(self.item(), |kind| kind.item())
    }

    /// `expr` as something of the `wanted` kind. One quoted character also serves as a string.
    pub fn convert((expr, kind): (Expr, Self), wanted: &Self) -> Option<Expr> {
        match (&kind, wanted) {
            (Self::Class, _) => None,
            _ if kind == *wanted
                || expr == Expr::List(Vec::new()) && matches!(wanted, Self::List(_)) =>
            {
                Some(expr)
            }
            (Self::Char, Self::List(item)) if **item == Self::Char => Some(Expr::List(vec![expr])),
            (Self::List(item), Self::List(wanted)) => match expr {
                Expr::List(items) => items
                    .into_iter()
                    .map(|it| Self::convert((it, (**item).clone()), wanted))
                    .collect::<Option<_>>()
                    .map(Expr::List),
                _ => None,
            },
            _ => None,
        }
    }

    /// A call and the kind of its result, or else how the function is used.
    pub fn call(
        function: Function,
        arguments: Vec<(Expr, Self)>,
    ) -> Result<(Expr, Self), &'static str> {
        let (mut exprs, kinds): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
        let leaf = kinds.first().and_then(|kind| kind.levels().last());
        let result = match (function, kinds.as_slice()) {
            (Function::Len, [Self::List(_)]) | (Function::Abs, [Self::Number]) => Self::Number,
            (Function::Len, _) => return Err("len(x), for an array or a string"),
            (Function::Abs, _) => return Err("abs(x), for a number"),
            (Function::Sum, [_]) if matches!(leaf, Some(Self::Number | Self::Truth)) => {
                Self::Number
            }
            (Function::Sum, _) => return Err("sum(x), for an array of numbers"),
            (Function::Min | Function::Max, [Self::List(_)]) => {
                leaf.cloned().unwrap_or(Self::Number)
            }
            (Function::Min | Function::Max, [first, _, ..])
                if first.is_scalar() && kinds.iter().all(|kind| kind == first) =>
            {
                first.clone()
            }
            (Function::Min | Function::Max, _) => {
                return Err("max(x) for an array, or max(a, b) for numbers");
            }
            (Function::Sorted, [Self::List(_)]) => Self::Truth,
            (Function::Sorted, _) => return Err("sorted(x), for an array or a string"),
            (Function::Distinct, [_, ..])
                if kinds.iter().all(|kind| matches!(kind, Self::List(_))) =>
            {
                Self::Truth
            }
            (Function::Distinct, _) => {
                return Err("distinct(x) or distinct(x, y), for arrays or strings");
            }
            (Function::Count, [list, Self::Class])
                if list.levels().any(|kind| *kind == Self::Char) =>
            {
                Self::Number
            }
            (Function::Count, [list, target]) if list.levels().any(|kind| kind == target) => {
                // Counting is by membership, so one value becomes a set of one.
                exprs[1] = Expr::List(vec![exprs[1].clone()]);
                Self::Number
            }
            (Function::Count, [list, Self::List(target)])
                if list.levels().any(|kind| kind == &**target) =>
            {
                Self::Number
            }
            (Function::Count, _) => return Err("count(x, 0), count(grid, '*') or count(s, [a-z])"),
        };
        Ok((Expr::Call(function, exprs), result))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Char => "a character",
            Self::Truth => "a condition",
            Self::Class => "a set of characters",
            Self::List(item) if **item == Self::Char => "a string",
            Self::List(_) => "an array",
        })
    }
}
