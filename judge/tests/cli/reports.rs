//! What failures look like, to people and to programs.

use serde_json::{Value, json};

use crate::require;
use crate::support::Folder;

/// A problem whose solution prints a line and returns its argument.
fn echo(kind: &str, rust: &str, cases: &[(Value, Value)]) -> Folder {
    let cases: Vec<_> =
        cases.iter().map(|(given, expected)| (json!({"x": given}), expected.clone())).collect();
    let folder =
        Folder::problem(json!({"signature": format!("{kind} Echo.same({kind} x)")}), &cases);
    let body = r#"{ println!("debug \x1b[2J"); x }"#;
    folder.write(
        "solution.rs",
        format!("pub struct Echo;\nimpl Echo {{ pub fn same(x: {rust}) -> {rust} {body} }}"),
    );
    folder
}

fn marked(report: &str) -> Vec<&str> {
    report
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("- [") || line.starts_with("+ ["))
        .collect()
}

#[test]
fn only_elements_outside_the_tolerance_are_marked() {
    let folder = echo("double[]", "Vec<f64>", &[(json!([1.0000000001, 2.5, 3]), json!([1, 2, 3]))]);
    let ran = folder.judge(&[]).exits(1).prints("debug \\u{1b}[2J").prints("judge --filter 0");
    assert_eq!(
        marked(&ran.stdout),
        ["- [1] 2.0", "+ [1] 2.5  (absolute error 0.500, relative 0.250)"]
    );
}

#[test]
fn a_missing_element_is_the_only_mark() {
    let folder =
        echo("double[]", "Vec<f64>", &[(json!([1, 3.0000000001, 4]), json!([1, 2, 3, 4]))]);
    assert_eq!(
        marked(&folder.judge(&[]).prints("expected 4 elements, returned 3").stdout),
        ["- [1] 2.0"]
    );
}

#[test]
fn grids_look_like_grids_and_invisible_differences_show() {
    let folder =
        echo("string[]", "Vec<String>", &[(json!(["a\u{a0}b", "cd\t"]), json!(["a b", "cd"]))]);
    folder
        .judge(&[])
        .prints("x = [\"a\\u{a0}b\",\n                 \"cd\\t\"]")
        .prints("+ [1] \"cd\\t\"");
}

#[test]
fn long_values_are_cut_around_the_first_difference() {
    let long = |middle: &str| json!([format!("{0}{middle}{0}", "x".repeat(50_000))]);
    let many = |wrong: &str| {
        (0..50_000).map(|index| if index >= 31_337 { wrong } else { "same" }).collect::<Value>()
    };
    let folder = echo(
        "string[]",
        "Vec<String>",
        &[(long("left"), long("right")), (many("left"), many("right"))],
    );
    let ran = folder.judge(&[]).prints("xxrightxx").prints("+ [31337] \"left\"");
    assert!(ran.stdout.len() < 3000, "{}", ran.stdout);
}

#[test]
fn the_first_failures_are_shown_in_full_and_the_rest_in_a_line() {
    let folder =
        echo("int", "i32", &(0..8).map(|given| (json!(given), json!(0))).collect::<Vec<_>>());
    let brief = folder
        .judge(&[])
        .exits(1)
        .prints("WA  7  expected 0, returned 7")
        .prints("1 of 8 passed, 7 WA");
    assert_eq!(brief.stdout.matches("rerun").count(), 3);
    assert_eq!(folder.judge(&["--verbose"]).stdout.matches("rerun").count(), 7);

    let report = folder.report(&["--fail-fast", "--jobs", "1"]);
    let counts =
        ["format", "verdict", "passed", "skipped", "total"].map(|key| report[key].to_string());
    assert_eq!(counts, ["1", "\"WA\"", "1", "6", "8"]);
    assert_eq!(report["cases"][1]["message"], "expected 0, returned 1");
}

#[test]
fn compile_errors_point_at_the_users_line_or_show_the_declaration() {
    require!("g++");
    let folder = echo("long", "i64", &[(json!(1), json!(1))]);
    folder.write(
        "typo.cpp",
        "struct Echo {\n  long long same(long long x) {\n    return y;\n  }\n};",
    );
    folder.write("other.cpp", "struct Echo { int different(int x) { return x; } };");
    folder.write("open.rs", "pub struct Echo;\nimpl Echo {\n");
    folder.write("other.rs", "pub struct Echo;\nimpl Echo { pub fn same(x: i32) -> i32 { x } }");
    folder.judge(&["typo.cpp"]).exits(1).prints("typo.cpp:3:");
    folder.judge(&["other.cpp"]).exits(1).prints("long long same(long long x)");
    folder.judge(&["other.rs"]).exits(1).prints("other.rs:2:").prints("pub fn same(x: i64) -> i64");
    let report = folder.report(&["open.rs"]);
    assert_eq!((&report["verdict"], &report["cases"]), (&json!("CE"), &json!([])));
    assert!(report["message"].as_str().unwrap().contains("open.rs:2:"), "{report}");
}

#[test]
fn a_cpp_answer_is_never_narrowed_into_the_right_one() {
    require!("g++");
    let folder = echo("int", "i32", &[(json!(3), json!(3))]);
    folder.write("wide.cpp", "struct Echo { long long same(int x) { return x + (1LL << 32); } };");
    folder.write("real.cpp", "struct Echo { double same(int x) { return x + 0.5; } };");
    folder.judge(&["wide.cpp"]).exits(1).prints("expected 3, returned 4294967299");
    folder.judge(&["real.cpp"]).exits(1).prints("CE").prints("int same(int x)");
}

#[test]
fn likely_causes_outside_the_algorithm_are_named() {
    require!("g++");
    let folder = Folder::problem(json!({}), &[(json!(""), json!("1"))]);
    let source =
        b"#include <cstdio>\nint main() { freopen(\"out\", \"w\", stdout); puts(\"\xe9\"); }";
    folder
        .write("solution.cpp", source)
        .judge(&[])
        .exits(1)
        .prints(r#""output_file": "out""#)
        .complains("solution.cpp:2: this text is not UTF-8");
    folder.write("check.rs", "fn main() { println!(\"too short\"); std::process::exit(1) }");
    folder.judge(&["--checker", "check.rs"]).exits(1).prints("too short");
}

#[test]
fn a_rust_thread_has_the_deep_stack_too() {
    let folder = Folder::problem(json!({}), &[(json!(""), json!("1000000"))]);
    folder.write(
        "solution.rs",
        "fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
         fn main() { print!(\"{}\", std::thread::spawn(|| depth(1_000_000)).join().unwrap()) }",
    );
    folder.judge(&[]).exits(0);
}
