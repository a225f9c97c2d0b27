//! Whether a statement allows several right answers, and the sentence that shows it.

use super::remarks::{ignores_case, sentences, tolerances};

/// For a stdin/stdout problem, from the text of these sections.
pub fn free_choice<'a>(story: &'a str, output: &'a str, notes: &'a str) -> Option<&'a str> {
    let task = || sentences(output).chain(sentences(story)).filter(|it| !is_about_spelling(it));
    let is_numeric =
        [story, output].iter().any(|it| !tolerances(it).is_empty() || ignores_case(it));
    let shown = || sentences(notes).find(|it| shows_another(it) && !is_about_spelling(it));
    let implied = || task().find(|it| asks_for_a_witness(it, output));
    let has_one_answer = regex!(r"(?i)lexicographic|\bunique|(only|exactly) one (such|possible)");
    if let Some(sentence) = task().find(|it| allows_any(it)) {
        return Some(sentence);
    }
    if !is_numeric && let Some(sentence) = shown() {
        return Some(sentence);
    }
    let is_settled = has_one_answer.is_match(story) || has_one_answer.is_match(output);
    if prints_a_structure(output) && !is_settled { implied() } else { None }
}

fn allows_any(sentence: &str) -> bool {
    let allowances = [
        regex!(
            r"(?i)\b(print|output|find|construct|show|give|present|display|report) (out )?"
            r"(any|either (of|one)|an arbitrary|one such|one (of them|possible|valid|example|"
            r"solution|way|optimal))\b"
        ),
        // Elsewhere, "choose any" describes a move.
        regex!(r"(?i)\btask is to choose any\b"),
        regex!(
            r"(?i)\b(any|either|all|whichever)\b.* (be|is|are) (also )?(accepted|acceptable|"
            r"considered correct|judged (as )?correct|fine|allowed to be printed)\b"
        ),
        regex!(
            r"(?i)\b(multiple|several|many|more than one) (\w+ ){0,3}(solutions?|answers?|"
            r"outputs?|ways)\b.*\bany\b"
        ),
    ];
    let any_order =
        regex!(r"(?i)\b(print\w*|output\w*|list them)\b.* in (any|an arbitrary|arbitrary) order");
    let is_of_an_optimum = regex!(r"(?i)\b(print|output) the (minimum|maximum)").is_match(sentence);
    allowances.iter().any(|it| it.is_match(sentence))
        || any_order.is_match(sentence) && !is_of_an_optimum
}

/// Whether the answer is more than a number or a word.
fn prints_a_structure(output: &str) -> bool {
    regex!(
        r"(?i)\b(integers|numbers|characters|string of|(binary|a) string|sequence|permutation|"
        r"matrix|"
        r"grid|edges|operations? (in|as)|following format|(next|following|subsequent) \S+ lines)\b"
    )
    .is_match(output)
}

/// A task to construct something seldom has one answer, even where it never says "any".
fn asks_for_a_witness(sentence: &str, output: &str) -> bool {
    let construction = regex!(
        r"(?i)(^|(task is|need|have|required|asked) to |help \w+ (to )?|please |following: |, )"
        r"((construct|find|restore|build) (a|an|one|such an?|the corresponding)|"
        r"(print|output) (a|an) (\w+ that is a )?valid) (\w+ )?(permutation|array|sequence|way|"
        r"arrangement|matrix|grid|tree|graph|colou?ring|assignment|path|set|subset|configuration|"
        r"partition|string|order|\w+ for)\b"
    );
    let need_not_be_best =
        regex!(r"(?i)\b(not|n't) (have|need|required|necessary) to (minimi|maximi)[sz]e");
    let after_yes = regex!(
        r"(?i)\b(if|otherwise|then|after)\b.*\b(second|next|following|subsequent) (\S+ )?"
        r"(lines?|format|extra)"
    );
    let says_yes = regex!(r"(?i)\b(yes|possible)\b").is_match(output) && output.contains(sentence);
    construction.is_match(sentence)
        || need_not_be_best.is_match(sentence)
        || says_yes && after_yes.is_match(sentence)
}

fn shows_another(sentence: &str) -> bool {
    regex!(
        r"(?i)\b(also|other \w+.*) (be )?(accepted|considered correct|judged (as )?correct)|"
        r"another (valid|correct|possible) (answer|output|solution)|(answer|output)s? .* (is|"
        r"are) also (valid|correct)"
    )
    .is_match(sentence)
}

/// Freedom in digits or letter case is no choice of answer, and neither is "cannot find any".
fn is_about_spelling(sentence: &str) -> bool {
    regex!(
        r"(?i)\berror\b|\b(cannot|can't|not) (find|construct|print|output)|\b(any|arbitrary|"
        r"either) (case|register)|upper|lower ?case|precision|digits after|"
        r"\bfind any\b.*\bif\b.*-1$|\bnot (required|asked|need|have) to (find|construct)"
    )
    .is_match(sentence)
}

/// For a class problem.
pub fn several_answers(prose: &str) -> Option<&str> {
    let allowances = [
        regex!(r"(?i)\b(return|output|construct|find) (any|either|an arbitrary)\b"),
        regex!(r"(?i)\breturn\b.* (containing|with|describing) any (valid|one|such)\b"),
        regex!(r"(?i)\b(may|can) (return|be returned)\b.* in any order"),
        regex!(
            r"(?i)\b(any|either|each \w+ answer|all \w+ (answers|solutions))\b.* (be|is|"
            r"are) (also )?(accepted|acceptable|returned)\b"
        ),
        regex!(
            r"(?i)\b(any|other)\b.* (solutions?|answers?)\b.* (allowed|accepted|will do|"
            r"considered correct)"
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
    fn a_construction_needs_a_checker_unless_its_answer_is_settled() {
        let (task, list) = ("Construct a permutation with no fixed point", "Print n integers");
        assert_eq!(free_choice(task, list, ""), Some(task));
        assert_eq!(free_choice(task, "Print the least cost", ""), None);
        assert_eq!(free_choice(task, "Print n integers, lexicographically first", ""), None);
        let witness = "Otherwise print YES, and n integers on the next line";
        assert_eq!(free_choice("Can it be done?", witness, ""), Some(witness));
        assert_eq!(free_choice("You are not required to find a way", list, ""), None);
        assert_eq!(free_choice("Take two from the list, and join them in any order", "", ""), None);
        assert_eq!(free_choice("Who wins?", "Print either Ann or Bob", ""), None);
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
