//! Keeps arrays short enough for rules that are about all pairs of their elements.

use anyhow::{Result, bail};

use super::bounds::Bounds;
use super::draft::Draft;
use super::plan::{Clause, Plan};
use crate::rules::{Expr, Rule};

/// The most combinations of elements that one rule is checked on for one input.
const MOST_COMBINATIONS: i128 = 250_000;

/// Lowers the bounds of such arrays, and returns a warning for each rule that needed it.
pub fn shorten_for_costly_rules(
    plan: &Plan,
    bounds: &mut Bounds,
    rules: &[Rule],
) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for clause in &plan.clauses {
        let arrays = independent_arrays(clause);
        let fits = |longest: &i128| {
            let lengths = arrays.iter().map(|&array| bounds.spans[array][0].high.min(*longest));
            lengths.fold(1, i128::saturating_mul) <= MOST_COMBINATIONS
        };
        if arrays.len() < 2 || fits(&i128::MAX) {
            continue;
        }
        let longest = (1..MOST_COMBINATIONS).take_while(fits).last().unwrap_or(1);
        for &array in &arrays {
            bounds.spans[array][0].high = bounds.spans[array][0].high.min(longest);
        }
        let advice = format!(
            "`{}` is too slow to check on more than {longest} elements; if distinct() or sorted() says the same, use that",
            rules[clause.rule]
        );
        if arrays.iter().any(|&array| bounds.spans[array][0].is_empty())
            || bounds.narrow(&Draft::new(plan)).is_err()
        {
            bail!(advice);
        }
        warnings.push(format!("inputs are kept short, because {advice}"));
    }
    warnings.dedup();
    Ok(warnings)
}

/// The parameters that `clause` goes through in nested loops, each once for every loop.
fn independent_arrays(clause: &Clause) -> Vec<usize> {
    let mut arrays: Vec<_> =
        clause.binders.iter().filter_map(|(_, list)| list.as_parameter()).collect();
    let searched = clause.condition.parts().into_iter().find_map(|part| match part {
        Expr::In(_, collection) => collection.as_parameter(),
        _ => None,
    });
    if let Some(searched) = searched {
        // With no index, the array is searched again as each of its elements is decided.
        arrays.extend([searched].repeat(if arrays.is_empty() { 2 } else { 1 }));
    }
    arrays
}
