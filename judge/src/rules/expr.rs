//! The parsed form of a rule.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::number::{Number, Operator};

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A number; or a character or a truth value, by its code.
    Literal(Number),
    /// A quoted string, or `{1, 2, 5}`.
    List(Vec<Expr>),
    /// `[a-z.]`
    Class(Vec<RangeInclusive<char>>),
    Parameter(usize),
    Index(usize),
    Element(Box<Expr>, Box<Expr>),
    Arithmetic(Operator, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Compare(Relation, Box<Expr>, Box<Expr>),
    In(Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Len,
    Sum,
    Min,
    Max,
    Abs,
    Distinct,
    Sorted,
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    /// `None` stands for a comparison with NaN.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Self::Unequal, |order| match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        })
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }

    /// The relation with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            symmetric => symmetric,
        }
    }
}

impl Expr {
    pub fn integer(value: i128) -> Self {
        Self::Literal(Number::Integer(value))
    }

    pub fn at(self, subscript: Self) -> Self {
        Self::Element(self.into(), subscript.into())
    }

    pub fn length(self) -> Self {
        Self::Call(Function::Len, vec![self])
    }

    pub fn related(self, relation: Relation, other: Self) -> Self {
        Self::Compare(relation, self.into(), other.into())
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Literal(_) | Self::Class(_) | Self::Parameter(_) | Self::Index(_) => Vec::new(),
            Self::Element(a, b)
            | Self::Arithmetic(_, a, b)
            | Self::Compare(_, a, b)
            | Self::In(a, b) => vec![a, b],
            Self::Not(inner) => vec![inner],
            Self::List(items) | Self::Call(_, items) | Self::All(items) | Self::Any(items) => {
                items.iter().collect()
            }
        }
    }

    /// This and everything in it, inner parts first.
    pub fn parts(&self) -> Vec<&Self> {
        self.children().into_iter().flat_map(Self::parts).chain([self]).collect()
    }

    pub fn has_index(&self) -> bool {
        self.parts().iter().any(|part| matches!(part, Self::Index(_)))
    }

    pub fn as_parameter(&self) -> Option<usize> {
        if let Self::Parameter(parameter) = *self { Some(parameter) } else { None }
    }

    /// For `p[a][b]`, the parameter and the subscripts.
    pub fn as_place(&self) -> Option<(usize, Vec<&Self>)> {
        match self {
            Self::Parameter(parameter) => Some((*parameter, Vec::new())),
            Self::Element(list, subscript) => {
                let (parameter, mut subscripts) = list.as_place()?;
                subscripts.push(subscript);
                Some((parameter, subscripts))
            }
            _ => None,
        }
    }

    /// Each index with a list that it runs over, ordered so that a list needs only earlier indexes.
    pub fn binders(&self) -> Vec<(usize, Self)> {
        let mut binders: Vec<(usize, Self)> = Vec::new();
        while let Some(next) = self.parts().into_iter().find_map(|part| {
            let Self::Element(list, subscript) = part else { return None };
            let Self::Index(index) = **subscript else { return None };
            let is_bound = |index: usize| binders.iter().any(|(bound, _)| *bound == index);
            let is_ready = list
                .parts()
                .iter()
                .all(|part| !matches!(part, Self::Index(other) if !is_bound(*other)));
            (is_ready && !is_bound(index)).then(|| (index, (**list).clone()))
        }) {
            binders.push(next);
        }
        binders
    }
}
