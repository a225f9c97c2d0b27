//! Messages say what is true, and what to do.

use serde_json::json;

use crate::require;
use crate::support::Folder;

#[test]
fn a_decimal_that_is_nearly_right_names_the_tolerance() {
    require!("python3");
    let text = Folder::problem(json!({}), &[(json!(""), json!("0.333333"))]);
    text.earns("a.py", "print(1 / 3)", "WA", "--tolerance 1e-6");
    text.judge(&["a.py", "--tolerance", "1e-6"]).exits(0);
    text.write("a.py", "print(0.5)").judge(&["a.py"]).exits(1).never_says("--tolerance");
    let class =
        Folder::problem(json!({"signature": "double[] A.f()"}), &[(json!({}), json!([0.3333]))]);
    class.earns("a.py", "class A:\n    def f(self): return [1 / 3]", "WA", "--tolerance 1e-4");
}

#[test]
fn hidden_lines_are_counted_even_if_they_were_not_kept() {
    require!("python3");
    let folder = Folder::sum(json!({}));
    for lines in [30, 200_000] {
        folder.write(
            "solution.py",
            format!("import sys\nfor i in range({lines}): print('line', i, file=sys.stderr)"),
        );
        let hidden = format!(
            "line 4\n            … {} more lines …\n            line {}",
            lines - 9,
            lines - 4
        );
        folder.judge(&[]).exits(1).prints(&hidden);
    }
}

#[test]
fn cases_with_no_answer_are_not_counted_against_a_pass() {
    require!("python3");
    let folder = Folder::problem(json!({}), &[(json!("1"), json!(null))]);
    folder.write("solution.py", "print(5)");
    folder.judge(&[]).exits(0).prints("AC  1 ran with no expected answer").never_says("0 of");
    folder.judge(&["add", "--input", "2", "--expected", "5"]).exits(0);
    folder.judge(&[]).exits(0).prints("AC  1 of 1 passed, 1 ran with no expected answer");
}

#[test]
fn add_warns_of_a_typed_backslash_n_and_stores_a_case_once() {
    let folder = Folder::sum(json!({}));
    folder.judge(&["add", "--input", r"1\n2", "--expected", "3"]).exits(0).complains("line break");
    let again = ["add", "--input", "2 3\n", "--expected", "5\n"];
    folder.judge(&again).exits(0).prints("Already stored as 0");
    assert!(!folder.path("cases/added/2.json").exists());
    folder.judge(&[&again[..], &["twin"]].concat()).exits(0).prints("Added cases/twin.json");
    folder.judge(&["add", "--input", "2 3", "--expected", "6"]).exits(0).prints("Added");
}
