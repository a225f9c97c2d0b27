//! What a statement's prose says about judging: a tolerance, or that several answers are right.

use crate::problem::Comparison;

fn sentences(prose: &str) -> impl Iterator<Item = &str> {
    prose.split(". ")
}

/// Each sentence that says how exact the answer must be, with its tolerance if that can be read.
pub fn tolerances(prose: &str) -> Vec<(&str, Option<f64>)> {
    let names_the_rule =
        regex!(r"(?i)\b(absolute|relative)( or | and |/)(an? )?(absolute|relative)\b");
    let names_the_answer = regex!(r"(?i)\b(return\w*|answers?|results?|your)\b");
    let names_an_error = regex!(
        r"(?i)\b(absolute|relative) (error|tolerance|precision|accuracy)|\b(accurate|tolerance|error of|decimal places)\b|\b(within|differ\w*)\b.*\b(correct|exact|actual|expected|ours)\b"
    );
    let is_about_error = |sentence: &&str| {
        names_the_rule.is_match(sentence)
            || names_the_answer.is_match(sentence) && names_an_error.is_match(sentence)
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
        let is_percentage = regex!(r"^ ?(%|percent)").is_match(&sentence[found.get(0)?.end()..]);
        Comparison::checked_tolerance(text.parse().ok()?).ok().filter(|_| !is_percentage)
    };
    sentences(prose).filter(is_about_error).map(|sentence| (sentence, read(sentence))).collect()
}

/// The sentence that allows more than one answer.
pub fn several_answers(prose: &str) -> Option<&str> {
    let allowances = [
        regex!(r"(?i)\b(return|output|construct|find) (any|either|an arbitrary)\b"),
        regex!(r"(?i)\breturn\b.* (containing|with|describing) any (valid|one|such)\b"),
        regex!(r"(?i)\b(may|can) (return|be returned)\b.* in any order"),
        regex!(
            r"(?i)\b(any|either|each \w+ answer|all \w+ (answers|solutions))\b.* (be|is|are) (also )?(accepted|acceptable|returned)\b"
        ),
        regex!(
            r"(?i)\b(any|other)\b.* (solutions?|answers?)\b.* (allowed|accepted|will do|considered correct)"
        ),
    ];
    let denial = regex!(r"(?i)\berror\b|\b(cannot|can't|not) (find|construct|return)");
    sentences(prose).find(|sentence| {
        allowances.iter().any(|it| it.is_match(sentence)) && !denial.is_match(sentence)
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
            assert_eq!(tolerances(&prose)[0].1, Some(1e-6), "{spelling}");
        }
        assert_eq!(tolerances("Return pairs whose absolute difference is at most 0.5."), []);
        assert_eq!(
            tolerances("Your answer must be within 1e-4 of the exact one.")[0].1,
            Some(1e-4)
        );
        for unread in ["The result needs 4 decimal places.", "Your relative error may be 0.01%."] {
            assert_eq!(tolerances(unread), [(unread, None)]);
        }
    }

    #[test]
    fn only_a_free_choice_needs_a_checker() {
        for free in [
            "Return any of them.",
            "Any such array will be accepted.",
            "You may return them in any order.",
        ] {
            assert_eq!(several_answers(&format!("Paths abound. {free}")), Some(free));
        }
        assert!(
            several_answers("If you cannot find any path, return -1. Walk in any order.").is_none()
        );
    }
}
