//! One parameter as generation sees it: lengths down to some depth, and whole numbers there.

use super::interval::{HUGE, Interval};
use super::span::Span;
use crate::class::Type;
use crate::rules::Number;

/// Doubles are searched as whole numbers of billionths.
pub const STEPS_PER_UNIT: i128 = 1_000_000_000;

/// The bound of a length that no rule bounds.
pub const ENDLESS: i128 = i32::MAX as i128;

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

impl Shape {
    pub fn of(mut kind: &Type) -> Self {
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
        steps.clamp(-HUGE, HUGE)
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
