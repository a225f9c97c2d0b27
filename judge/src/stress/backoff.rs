//! Learns which inputs are too much for a slow reference.

use crate::class::Value;

/// How large one argument is.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// Its length, if it is an array or a string.
    pub length: Option<usize>,
    /// How many values it holds, at any depth.
    values: usize,
    /// The largest absolute value among its numbers.
    pub magnitude: Option<u64>,
    pub has_negative: bool,
}

impl Extent {
    pub fn of(value: &Value) -> Self {
        let single = Self { values: 1, ..Self::default() };
        match value {
            Value::Integer(number) => {
                Self { magnitude: Some(number.unsigned_abs()), has_negative: *number < 0, ..single }
            }
            Value::String(text) => {
                Self { length: Some(text.chars().count()), values: text.len(), ..single }
            }
            Value::Array(items) => items.iter().map(Self::of).fold(
                Self { length: Some(items.len()), ..Self::default() },
                |all, item| Self {
                    values: all.values + item.values,
                    magnitude: all.magnitude.max(item.magnitude),
                    has_negative: all.has_negative || item.has_negative,
                    ..all
                },
            ),
            Value::Double(_) | Value::Bool(_) | Value::Char(_) => single,
        }
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            length: self.length.max(other.length),
            values: self.values.max(other.values),
            magnitude: self.magnitude.max(other.magnitude),
            has_negative: self.has_negative || other.has_negative,
        }
    }
}

/// Inputs are points with two logarithmic coordinates for each argument: its size and its magnitude.
#[derive(Default)]
pub struct Backoff {
    finished: Vec<f64>,
    ceiling: Vec<f64>,
    /// Inputs that were too slow although each coordinate has been seen to finish.
    slow_mixes: Vec<Vec<f64>>,
}

impl Backoff {
    pub fn new(arguments: usize) -> Self {
        Self {
            finished: vec![0.0; 2 * arguments],
            ceiling: vec![f64::INFINITY; 2 * arguments],
            slow_mixes: Vec::new(),
        }
    }

    pub fn allows(&self, input: &[Extent]) -> bool {
        let point = coordinates(input);
        let is_like =
            |slow: &Vec<f64>| point.iter().zip(slow).all(|(this, slow)| *this >= 0.9 * slow);
        (0..point.len()).all(|axis| point[axis] <= self.ceiling[axis].max(self.finished[axis]))
            && !self.slow_mixes.iter().any(is_like)
    }

    pub fn note_finished(&mut self, input: &[Extent]) {
        self.finished
            .iter_mut()
            .zip(coordinates(input))
            .for_each(|(most, this)| *most = most.max(this));
    }

    /// Halves the gap to what has finished, on the axis that is most likely to blame.
    pub fn note_slow(&mut self, input: &[Extent]) {
        let point = coordinates(input);
        // The values in an array rarely decide a running time.
        let suspicion = |axis: usize| {
            let is_element = axis % 2 == 1 && input[axis / 2].length.is_some();
            (point[axis] - self.finished[axis]) * if is_element { 0.01 } else { 1.0 }
        };
        match (0..point.len())
            .filter(|&axis| suspicion(axis) > 0.0)
            .max_by(|&a, &b| suspicion(a).total_cmp(&suspicion(b)))
        {
            Some(axis) => {
                self.ceiling[axis] =
                    self.ceiling[axis].min(point[axis].midpoint(self.finished[axis]))
            }
            None => self.slow_mixes.push(point),
        }
    }
}

fn coordinates(input: &[Extent]) -> Vec<f64> {
    input
        .iter()
        .flat_map(|extent| [extent.values as f64, extent.magnitude.unwrap_or(0) as f64])
        .map(f64::ln_1p)
        .collect()
}
