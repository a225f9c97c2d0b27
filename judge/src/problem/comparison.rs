//! The settings that say which answers count as the same.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub tolerance: f64,
    pub numbers: CompareMode,
    pub ignore_case: bool,
    pub any_order: Option<AnyOrder>,
    /// A package's own, which replace the tolerance.
    pub margins: Option<Margins>,
    /// Whether the whitespace between tokens must be the same too.
    pub exact_spaces: bool,
}

impl Default for Comparison {
    fn default() -> Self {
        Self {
            tolerance: 1e-9,
            numbers: CompareMode::Auto,
            ignore_case: false,
            any_order: None,
            margins: None,
            exact_spaces: false,
        }
    }
}

impl Comparison {
    pub fn checked_tolerance(tolerance: f64) -> Result<f64, String> {
        if (0.0..1.0).contains(&tolerance) {
            Ok(tolerance)
        } else {
            Err("a tolerance must be at least 0 and below 1, like 1e-9; check for a typo".into())
        }
    }
}

/// Which numbers in text output the tolerance covers: expected decimals, all, or none.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum CompareMode {
    Auto,
    Float,
    Exact,
}

/// What an output may give in any order.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum AnyOrder {
    Lines,
    Tokens,
}

/// A number passes if it is within either, bounds included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    pub absolute: f64,
    pub relative: f64,
}

/// What `problem.json` or the command line states.
#[derive(Clone, Copy, Default)]
pub struct ComparisonChanges {
    pub tolerance: Option<f64>,
    pub numbers: Option<CompareMode>,
    pub ignore_case: Option<bool>,
    pub any_order: Option<AnyOrder>,
}

impl ComparisonChanges {
    pub fn apply_to(self, comparison: &mut Comparison) {
        if let Some(tolerance) = self.tolerance {
            comparison.tolerance = tolerance;
            if comparison.margins.take().is_some() {
                comparison.numbers = CompareMode::Float;
            }
        }
        comparison.numbers = self.numbers.unwrap_or(comparison.numbers);
        comparison.ignore_case = self.ignore_case.unwrap_or(comparison.ignore_case);
        comparison.any_order = self.any_order.or(comparison.any_order);
    }
}
