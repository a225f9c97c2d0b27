//! Learns which inputs are too much for a slow reference.

use crate::schema::{Instance, Scalar, Schema, Slot};

/// How large one variable is.
#[derive(Clone, Copy)]
pub struct Extent {
    is_list: bool,
    values: usize,
    /// The largest absolute value among its integers.
    magnitude: u64,
}

impl Extent {
    pub fn of_each(schema: &Schema, input: &Instance) -> Vec<Self> {
        let each = schema.variables.iter().enumerate().map(|(id, variable)| {
            let column = input.column(Slot::Value(id));
            let integers =
                column.iter().filter(|_| matches!(variable.scalar, Scalar::Int | Scalar::Long));
            Self {
                is_list: variable.axes.len() > schema.test_depth(variable.axis()),
                values: column.len(),
                magnitude: integers.map(|it| it.unsigned_abs()).max().unwrap_or(0),
            }
        });
        each.collect()
    }
}

/// Inputs are points with two logarithmic coordinates for each variable: its size and its
/// magnitude.
#[derive(Default)]
pub struct Backoff {
    finished: Vec<f64>,
    ceiling: Vec<f64>,
    /// Inputs that were too slow although each coordinate has been seen to finish.
    slow_mixes: Vec<Vec<f64>>,
}

impl Backoff {
    pub fn new(variables: usize) -> Self {
        Self {
            finished: vec![0.0; 2 * variables],
            ceiling: vec![f64::INFINITY; 2 * variables],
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
            let is_element = axis % 2 == 1 && input[axis / 2].is_list;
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
        .flat_map(|extent| [extent.values as f64, extent.magnitude as f64])
        .map(f64::ln_1p)
        .collect()
}
