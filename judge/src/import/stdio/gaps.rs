//! What a statement leaves open: a number without a bound, or a string without an alphabet.

use super::findings::bounded_names;
use crate::class::Type;
use crate::generate::open_ends;
use crate::import::constraints::{Claim, Context, Declared, Relation};
use crate::rules::Rule;
use crate::schema::{Scalar, Slot};

pub fn find(context: &Context, rules: &[Rule], claims: &[Claim]) -> Vec<String> {
    let schema = &context.schema;
    let mut gaps = Vec::new();
    for slot in open_ends(schema, rules) {
        let is_bounded_by_cases = matches!(slot, Slot::Value(id)
            if is_bounded_in_each_case(&schema.variables[id].name, claims));
        gaps.extend(
            (!is_bounded_by_cases)
                .then(|| format!("No bound is known for {}.", schema.describe(slot))),
        );
    }
    for variable in &context.variables {
        if variable.term.kind.leaf() == Type::Char && !has_alphabet(variable, claims) {
            gaps.push(format!("No alphabet is known for {}.", variable.name()));
        }
    }
    let is_endless = |it: &&crate::schema::Variable| it.scalar == Scalar::Double { places: None };
    gaps.extend(
        schema
            .variables
            .iter()
            .filter(is_endless)
            .map(|it| format!("The decimal places of {} are not known.", it.name)),
    );
    gaps
}

/// Whether it has a range under each of several guards, such as the type of a query.
fn is_bounded_in_each_case(name: &str, claims: &[Claim]) -> bool {
    let bounds = |claim: &Claim| {
        let Claim::Guarded(inner, _) = claim else { return false };
        matches!(**inner, Claim::Between { .. } | Claim::Chain(..))
            && bounded_names(inner).contains(&name)
    };
    claims.iter().filter(|it| bounds(it)).count() > 1
}

pub fn has_alphabet(variable: &Declared, claims: &[Claim]) -> bool {
    let is_any_cell = |term: &crate::import::constraints::Term| {
        term.as_place().is_some_and(|(it, at)| {
            it.name == variable.name() && at.iter().all(|it| it.as_index().is_some())
        })
    };
    claims.iter().any(|claim| match claim {
        Claim::Member { value, is_in: true, .. }
        | Claim::Between { value, .. }
        | Claim::Compare(value, Relation::Equal, _) => {
            is_any_cell(value)
                && claim.terms().iter().filter(|it| it.as_place().is_some()).count() == 1
        }
        Claim::Any(options) => options.iter().all(|it| has_alphabet(variable, it)),
        Claim::Call("matches" | "balanced", arguments) => is_any_cell(&arguments[0]),
        Claim::Call("permutation", arguments) => is_any_cell(&arguments[1]),
        _ => false,
    })
}
