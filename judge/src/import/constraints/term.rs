//! A typed piece of a rule that has a value.

use std::fmt;

use crate::class::Type;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// Empty for a plain integer.
    base: String,
    binding: Binding,
    /// Kept apart so that `N - 1` is `len(a)` when `N` is `len(a) + 1`.
    pub offset: i128,
    pub kind: Type,
    /// The indexes in it that stand for an "each", outermost first.
    each: Vec<String>,
}

impl Term {
    pub fn new(text: impl Into<String>, kind: Type) -> Self {
        Self { base: text.into(), binding: Binding::Atom, offset: 0, kind, each: Vec::new() }
    }

    pub fn integer(value: i64) -> Self {
        Self::new("", Type::Int).plus(value.into())
    }

    pub fn quoted(text: &str, kind: Type) -> Self {
        let quote = if kind == Type::Char { '\'' } else { '"' };
        let escaped = text.replace('\\', r"\\").replace(quote, &format!("\\{quote}"));
        Self::new(format!("{quote}{escaped}{quote}"), kind)
    }

    pub fn call(function: &str, arguments: &[Self], kind: Type) -> Self {
        let each = arguments.iter().flat_map(|it| it.each.clone()).collect();
        Self { each, ..Self::new(format!("{function}({})", listed(arguments)), kind) }
    }

    pub fn as_integer(&self) -> Option<i128> {
        self.base.is_empty().then_some(self.offset)
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || self.kind == Type::Double
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.kind, Type::Int | Type::Long)
    }

    pub fn is_array(&self) -> bool {
        matches!(self.kind, Type::Array(_))
    }

    pub fn is_list(&self) -> bool {
        self.item_kind().is_some()
    }

    pub fn is_length(&self) -> bool {
        self.binding == Binding::Atom && self.base.starts_with("len(")
    }

    pub fn is_quantified(&self) -> bool {
        !self.each.is_empty()
    }

    /// Rules round a quotient down, where prose may mean the exact one.
    pub fn is_rounded(&self) -> bool {
        self.is_integer() && self.base.contains(" / ")
    }

    pub fn item_kind(&self) -> Option<Type> {
        match &self.kind {
            Type::Array(item) => Some((**item).clone()),
            Type::String => Some(Type::Char),
            _ => None,
        }
    }

    pub fn length(&self) -> Option<Self> {
        self.is_list().then(|| Self::call("len", std::slice::from_ref(self), Type::Int))
    }

    pub fn at(&self, index: &Self) -> Option<Self> {
        let kind = self.item_kind().filter(|_| index.is_integer())?;
        Some(Self { base: format!("{self}[{index}]"), kind, ..self.clone() })
    }

    pub fn each(&self, index: &str) -> Option<Self> {
        let mut element = self.at(&Self::new(index, Type::Int))?;
        element.each.push(index.into());
        Some(element)
    }

    /// `a`, for "each element of a".
    pub fn container(&self) -> Option<Self> {
        let [index] = self.each.as_slice() else { return None };
        let list = self.base.strip_suffix(&format!("[{index}]")).filter(|_| self.offset == 0)?;
        Some(Self::new(list, self.kind.clone().array()))
    }

    /// The element of `list` at the index of this term's "each".
    pub fn counterpart_in(&self, list: &Self) -> Option<Self> {
        list.each(self.each.first()?)
    }

    /// `list[i + 1]`, for `list[i]`.
    pub fn successor_in(&self, list: &Self) -> Option<Self> {
        list.at(&Self::new(self.each.last()?, Type::Int).plus(1))
    }

    /// `grid[j][i]`, for `grid[i][j]`.
    pub fn transposed_in(&self, grid: &Self) -> Option<Self> {
        let [row, column] = self.each.as_slice() else { return None };
        grid.each(column)?.each(row)
    }

    /// The same, said of the first element instead of each.
    pub fn of_first(&self) -> Self {
        let first = |text: String, index| text.replace(&format!("[{index}]"), "[0]");
        let base = self.each.iter().fold(self.base.clone(), first);
        Self { base, each: Vec::new(), ..self.clone() }
    }

    pub fn plus(&self, amount: i128) -> Self {
        Self { offset: self.offset + amount, ..self.clone() }
    }

    pub fn combined(&self, operator: char, other: &Self) -> Option<Self> {
        if !self.is_number() || !other.is_number() {
            return None;
        }
        let (binding, left, right) = match (operator, self.as_integer(), other.as_integer()) {
            ('+', _, Some(amount)) => return Some(self.plus(amount)),
            ('-', _, Some(amount)) => return Some(self.plus(-amount)),
            ('+', Some(amount), _) => return Some(other.plus(amount)),
            ('+' | '-', ..) => (Binding::Sum, Binding::Sum, Binding::Product),
            ('^', ..) => (Binding::Power, Binding::Atom, Binding::Power),
            _ => (Binding::Product, Binding::Product, Binding::Power),
        };
        let gap = if operator == '^' { "" } else { " " };
        Some(Self {
            base: format!("{}{gap}{operator}{gap}{}", self.operand(left), other.operand(right)),
            binding,
            offset: 0,
            kind: if self.is_integer() { other.kind.clone() } else { Type::Double },
            each: [self.each.clone(), other.each.clone()].concat(),
        })
    }

    pub fn negative(&self) -> Option<Self> {
        if let Some(value) = self.as_integer() {
            return Some(Self { offset: -value, ..self.clone() });
        }
        let base = format!("-{}", self.operand(Binding::Power));
        self.is_number().then(|| Self {
            base,
            binding: Binding::Product,
            offset: 0,
            ..self.clone()
        })
    }

    fn operand(&self, least: Binding) -> String {
        let is_bare = self.offset == 0 || self.as_integer().is_some_and(|value| value > 0);
        let binding = if is_bare { self.binding } else { Binding::Sum };
        if binding < least { format!("({self})") } else { self.to_string() }
    }
}

pub fn listed(terms: &[Term]) -> String {
    crate::common::wording::joined(terms.iter().map(Term::to_string), ", ")
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.base.as_str(), self.offset) {
            ("", value) => write!(f, "{value}"),
            (base, 0) => f.write_str(base),
            (base, amount @ 1..) => write!(f, "{base} + {amount}"),
            (base, amount) => write!(f, "{base} - {}", -amount),
        }
    }
}
