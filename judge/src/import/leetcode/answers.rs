//! What a statement says of the answer: its order, its precision, or that there are several.

use super::Statement;
use crate::class::{Signature, Type};
use crate::import::{Imported, choices, remarks};
use crate::problem::AnyOrder;

pub fn add_remarks(imported: &mut Imported, statement: &Statement, signature: &Signature) {
    let sentences = || statement.story.iter().chain(&statement.constraints).map(String::as_str);
    let explanations = || statement.examples.iter().flat_map(|it| it.lines());
    if signature.types().any(|it| it.leaf() == Type::Double) {
        remarks::add_tolerance(imported, &sentences().collect::<Vec<_>>().join(" "));
    }
    let has_choices = !matches!(signature.answer_type(), Type::Bool | Type::Double);
    let free_order = sentences().chain(explanations()).find(|it| allows_any_order(it));
    let mut choice = sentences().find(|it| allows_a_choice(it));
    if !matches!(signature.answer_type(), Type::Int | Type::Long) {
        choice = choice.or_else(|| explanations().find(|it| shows_another_answer(it)));
    }
    match signature.answer_type() {
        Type::Array(element) if free_order.is_some() => {
            let is_nested = matches!(**element, Type::Array(_)) && sentences().any(lists_sets);
            let order = if is_nested { AnyOrder::Nested } else { AnyOrder::Elements };
            imported.settings.comparison.any_order = Some(order);
            // Another order may be all that an example's remark means.
            choice = choice.filter(|it| allows_a_choice(it));
        }
        Type::Int | Type::Long => {}
        _ => choice = choice.or(free_order),
    }
    remarks::add_several_answers(imported, choice.filter(|_| has_choices));
}

/// Only the examples of a copied statement show that the answer is the start of an argument.
pub fn with_counted_prefix(signature: Signature, statement: &Statement) -> Signature {
    let shown = regex!(r"Output:? *\d+, (\w+) = \[").captures(&statement.text);
    shown.and_then(|it| signature.clone().with_result(&it[1]).ok()).unwrap_or(signature)
}

fn allows_any_order(sentence: &str) -> bool {
    regex!(
        r"(?i)\b(return\w*|answers?|output)\b.*\bin any order|"
        r"\border\b.*\b(output|answer|result|return\w*)\b.*(does not|doesn't) matter|"
        r"the order of the elements may be changed"
    )
    .is_match(sentence)
}

/// Whether the arrays inside the answer are sets, and not paths, pairs or arrangements.
fn lists_sets(sentence: &str) -> bool {
    regex!(r"(?i)\b(subsets|triplets|quadruplets|combinations|groups?|anagrams)\b")
        .is_match(sentence)
}

fn allows_a_choice(sentence: &str) -> bool {
    let is_only_order =
        allows_any_order(sentence) && !regex!(r"(?i)any of|return any").is_match(sentence);
    let is_about_error = regex!(r"(?i)\bwithin\b.*\b(actual|correct)|\breturn anything\b");
    let is_offered = regex!(
        r"(?i)\bany (valid|of them|one of them)\b.*\b(accepted|fine)|\breturn a (valid|possible)\b"
    );
    !is_only_order
        && !is_about_error.is_match(sentence)
        && (choices::several_answers(sentence).is_some() || is_offered.is_match(sentence))
}

fn shows_another_answer(line: &str) -> bool {
    regex!(
        r"(?i)\b(also|both|other)\b.*\b(accepted|acceptable|(valid|correct|possible) (answers?|"
        r"outputs?|solutions?))|\balso (be )?(considered )?(valid|correct)\b|"
        r"\b(another|one) (\w+ )?(accepted|valid|possible|correct) (answer|output|solution)"
    )
    .is_match(line)
}
