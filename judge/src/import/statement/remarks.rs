//! What a statement's prose says about judging: a tolerance, or that several answers are right.

use crate::problem::Comparison;

fn sentences(prose: &str) -> impl Iterator<Item = &str> {
    prose.split(". ")
}

/// The sentence that states how exact the answer must be, and the tolerance if it can be read.
pub fn tolerance(prose: &str) -> Option<(&str, Option<f64>)> {
    let is_about_error = |sentence: &&str| {
        regex!(r"(?i)\b(absolute|relative)\b.*\b(error|tolerance|precision|accuracy|difference)|\b(error|tolerance|accurate|within)\b.*\b(absolute|relative)\b").is_match(sentence)
            || regex!(r"(?i)\b(return\w*|answer|result)\b.*\b(accurate to|tolerance|error of)").is_match(sentence)
    };
    // Copying as text drops the raising of an exponent, which leaves `10-9`.
    let number = regex!(
        r"(?i)(?:(\d+(?:\.\d+)?) ?(?:e|[*x×] ?10 ?\^?)|\b10 ?(?:\^|\*\*)?) ?[({]?[-−] ?(\d+)|(\d?\.\d+)"
    );
    let read = |sentence: &str| {
        let found = number.captures(sentence)?;
        let text = match found.get(2) {
            Some(exponent) => {
                format!("{}e-{}", found.get(1).map_or("1", |it| it.as_str()), exponent.as_str())
            }
            None => found[0].into(),
        };
        Comparison::checked_tolerance(text.parse().ok()?).ok()
    };
    let candidates =
        sentences(prose).filter(is_about_error).map(|sentence| (sentence, read(sentence)));
    candidates.min_by_key(|(_, tolerance)| tolerance.is_none())
}

/// The sentence that allows more than one answer.
pub fn several_answers(prose: &str) -> Option<&str> {
    let allows = regex!(
        r"(?i)\b(return|output|construct|find) (any|either|an arbitrary)\b|\breturn\b.* (containing|with|describing) any (valid|one|such)\b|\b(any|each|every|all)\b.* (solutions?|answers?|of them|valid \w+)\b.* (be accepted|is accepted|is acceptable|will do|considered correct)"
    );
    sentences(prose).find(|sentence| {
        allows.is_match(sentence)
            && !regex!(r"(?i)\berror\b|\b(cannot|can't|not) (find|construct)").is_match(sentence)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tolerance_is_read_in_each_spelling() {
        for spelling in ["1e-6", "1.0E-6", "10^-6", "10^(-6)", "10-6", "0.000001", "1*10^-6"] {
            let prose =
                format!("Half is 0.5. Answers with a relative error up to {spelling} pass.");
            assert_eq!(tolerance(&prose).unwrap().1, Some(1e-6), "{spelling}");
        }
        assert_eq!(tolerance("Take the absolute value of 0.5."), None);
    }

    #[test]
    fn only_a_free_choice_needs_a_checker() {
        assert!(several_answers("Several paths may exist. Return any of them.").is_some());
        assert!(
            several_answers("If you cannot find any path, return -1. Walk in any order.").is_none()
        );
    }
}
