//! What a statement's prose says about judging: a tolerance, letter case, or several right answers.

use super::Imported;
use crate::common::wording::shortened;
use crate::problem::{CompareMode, Comparison, ToleranceKind};

fn quoted(sentence: &str) -> String {
    shortened(sentence.trim_matches(['.', ' ']), 160)
}

/// Takes the strictest that `prose` states.
pub fn add_tolerance(imported: &mut Imported, prose: &str) {
    let stated = tolerances(prose);
    let strictest = stated.iter().filter_map(|(_, tolerance)| *tolerance).reduce(f64::min);
    let used = &mut imported.settings.comparison.tolerance;
    *used = strictest.unwrap_or(*used);
    let unused =
        stated.iter().find(|(_, it)| strictest.is_none() || it.is_some() && *it != strictest);
    if let Some((sentence, _)) = unused {
        imported.warnings.push(format!(
            "the tolerance is {used:e}, but the statement says \"{}\"; \
             check \"tolerance\" in problem.json",
            quoted(sentence)
        ));
    }
}

/// For printed answers. A checker with a tolerance reads `2` and `2.0` as the same number.
pub fn add_kind_of_error(comparison: &mut Comparison, prose: &str) {
    if tolerances(prose).iter().all(|it| it.1.is_none()) {
        return;
    }
    comparison.numbers = CompareMode::Float;
    let is_absolute = regex!(r"(?i)\babsolute (error|difference|precision|accuracy)");
    // The other kind may be named in another sentence, or only shown as a formula.
    let mentions = |word: &str| prose.to_lowercase().contains(word);
    if is_absolute.is_match(prose) && !mentions("relative") && !mentions("max(1") {
        comparison.tolerance_kind = ToleranceKind::Absolute;
    } else if mentions("relative error") && !mentions("absolute") && !mentions("max(1") {
        comparison.tolerance_kind = ToleranceKind::Relative;
    }
}

pub fn add_several_answers(imported: &mut Imported, sentence: Option<&str>) {
    imported.settings.has_many_answers = sentence.is_some();
    imported.needs.extend(sentence.map(|sentence| {
        format!(
            "This problem needs a checker: \"{}\". Until it has one, a right answer may get \
             WA; `judge helpers` starts one.",
            quoted(sentence)
        )
    }));
}

pub fn add_interaction(imported: &mut Imported) {
    imported.settings.is_interactive = true;
    imported.needs.push(
        "This problem is interactive. Play the other side with `judge exec`, or write it in a few \
         lines: `judge helpers` starts an interactor. The examples only show a conversation, so \
         they are not judged."
            .into(),
    );
}

pub fn ignores_case(prose: &str) -> bool {
    let allowance = regex!(
        r"(?i).\b(any|arbitrary|either|whichever) (letter )?(case|register)\b|case[- ]insensitive|"
        r"not case[- ]sensitive|(upper|lower)[- ]?(case)? or (in )?(upper|lower)[- ]?case\)|"
        r"regardless of (the )?case|case (of (the )?letters )?does(n't| not) matter|(in|using|"
        r"with) either (upper|lower)[- ]?case or"
    );
    let idiom = regex!(r"(?i)^\W*in (any|either) case");
    sentences(prose).any(|it| {
        allowance.is_match(it)
            && !idiom.is_match(it)
            && regex!(r"(?i)\b(print\w*|output|answers?|letters?|judge|checker)\b").is_match(it)
    })
}

pub fn sentences(prose: &str) -> impl Iterator<Item = &str> {
    prose.split(". ")
}

/// Each sentence that says how exact the answer must be, with its tolerance if that can be read.
pub fn tolerances(prose: &str) -> Vec<(&str, Option<f64>)> {
    let names_the_rule =
        regex!(r"(?i)\b(absolute|relative)( or | and |/)(an? )?(absolute|relative)\b");
    let names_the_answer = regex!(r"(?i)\b(return\w*|answers?|results?|your|print|output)\b");
    let names_an_error = regex!(
        r"(?i)\b(absolute|relative) (error|tolerance|precision|accuracy)|\b(accurate|tolerance|"
        r"error of|decimal places)\b|\b(within|differ\w*)\b.*\b(correct|exact|actual|expected|"
        r"ours)\b"
    );
    let is_about_error = |sentence: &&str| {
        names_the_rule.is_match(sentence)
            || names_the_answer.is_match(sentence) && names_an_error.is_match(sentence)
    };
    // Copying as text drops the raising of an exponent, which leaves `10-9`.
    let number = regex!(
        r"(?i)(?:(\d+(?:\.\d+)?) ?(?:e|[*x×] ?10 ?\^?)|\b10 ?(?:\^|\*\*)?) ?[({]? ?[-−] ?(\d+)|"
        r"(\d?\.\d+)"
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
}
