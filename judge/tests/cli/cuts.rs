//! Cut markers remove test code, and nothing else.

use serde_json::json;

use crate::require;
use crate::support::{Folder, cpp};

fn marked(code: &str) -> String {
    format!("//BEGIN CUT HERE\n{code}\n//END CUT HERE\n")
}

#[test]
fn a_header_is_cut_only_if_the_text_does_not_compile_otherwise() {
    require!("g++");
    let folder = Folder::sum(json!({}));
    folder.write("useful.h", marked("long long add(long long a, long long b) { return a + b; }"));
    folder.write(
        "tested.h",
        format!("const int zero = 0;\n{}", marked("int main() { return add(1, 1); }")),
    );
    folder.earns("a.cpp", &cpp("#include \"useful.h\"", "cout << add(a, b);"), "AC", "");
    let both = "#include \"useful.h\"\n#include \"tested.h\"";
    folder.earns("a.cpp", &cpp(both, "cout << add(a, b) + zero;"), "AC", "");
    folder.judge(&["paste", "a.cpp"]).exits(0).prints("long long add").never_says("add(1, 1)");
    folder.earns(
        "a.cpp",
        &cpp(both, "cout << add(a, b) + typo;"),
        "CE",
        "(tested.h:2-4); --no-cut",
    );

    folder.write("lib.rs", marked("pub const IT: i32 = 5;"));
    folder.earns("a.rs", "mod lib;\nfn main() { print!(\"{}\", lib::IT); }", "AC", "");
}

#[test]
fn a_marker_in_a_string_is_text() {
    require!("g++", "python3");
    let folder = Folder::sum(json!({}));
    let raw = format!("string s = R\"(\n{})\";", marked("5"));
    folder.earns("a.cpp", &cpp(&raw, "cout << s[18];"), "AC", "");
    let python = "s = \"\"\"\n# BEGIN CUT HERE\n5\n# END CUT HERE\n\"\"\"\nprint(s.split()[4])";
    folder.earns("a.py", python, "AC", "");
    folder.earns("a.rs", "fn main() { let _ = \"\n// CUT begin\n\"; print!(\"5\"); }", "AC", "");
}

#[test]
fn a_failure_names_the_cut_lines_and_the_flag_that_keeps_them() {
    require!("python3");
    let folder = Folder::sum(json!({}));
    folder.write("solution.py", "x = 4\n# BEGIN CUT HERE\nx += 1\n# END CUT HERE\nprint(x)\n");
    folder.judge(&[]).exits(1).prints("solution.py:2-4").prints("--no-cut");
    folder.judge(&["--no-cut"]).exits(0).never_says("cut markers");
    folder.judge(&["paste", "--no-cut"]).exits(0).prints("x += 1");
}
