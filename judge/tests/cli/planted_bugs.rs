//! Bugs of the kinds that people write: stress finds each from the rules alone, and shrinks it.

use serde_json::{Value, json};

use crate::support::Folder;

/// A problem, and the bodies of a right and a wrong Rust function for it.
struct Planted {
    signature: &'static str,
    rust_signature: &'static str,
    rules: &'static [&'static str],
    right: &'static str,
    wrong: &'static str,
}

impl Planted {
    /// The shrunk input on which the wrong function earns this verdict.
    #[track_caller]
    fn caught_as(&self, verdict: &str) -> Value {
        let settings = json!({"signature": self.signature, "constraints": self.rules});
        let folder = Folder::problem(settings, &[]);
        for (name, body) in [("right.rs", self.right), ("wrong.rs", self.wrong)] {
            let function = format!("pub fn solve{} {{ {body} }}", self.rust_signature);
            folder.write(name, format!("pub struct Task;\nimpl Task {{ {function} }}\n"));
        }
        let report = folder.report(&[
            "stress",
            "wrong.rs",
            "--against",
            "right.rs",
            "--seed",
            "1",
            "--rounds",
            "3000",
        ]);
        assert_eq!(report["verdict"], verdict, "{report}");
        folder.judge(&["validate"]).exits(0);
        report["input"].clone()
    }
}

fn on_an_array(
    rules: &'static [&'static str],
    right: &'static str,
    wrong: &'static str,
) -> Planted {
    let (signature, rust_signature) = ("long Task.solve(int[] a)", "(a: Vec<i32>) -> i64");
    Planted { signature, rust_signature, rules, right, wrong }
}

fn on_a_number(
    rules: &'static [&'static str],
    right: &'static str,
    wrong: &'static str,
) -> Planted {
    let (signature, rust_signature) = ("long Task.solve(long n)", "(n: i64) -> i64");
    Planted { signature, rust_signature, rules, right, wrong }
}

fn sorted(array: &Value) -> Vec<i64> {
    let mut numbers: Vec<i64> = serde_json::from_value(array.clone()).unwrap();
    numbers.sort();
    numbers
}

#[test]
fn a_sum_that_overflows() {
    let bug = on_an_array(
        &["1 <= len(a) <= 50", "0 <= a[i] <= 10^9"],
        "a.iter().map(|&x| x as i64).sum()",
        "a.iter().sum::<i32>() as i64",
    );
    let a = sorted(&bug.caught_as("WA")["a"]);
    assert_eq!((a.len(), a.iter().sum()), (3, 1_i64 << 31), "{a:?}");
}

#[test]
fn a_product_that_overflows() {
    let bug = on_a_number(&["1 <= n <= 10^9"], "n * n", "(n as i32 * n as i32) as i64");
    assert_eq!(bug.caught_as("WA"), json!({"n": 46341}));
}

#[test]
fn a_crash_on_the_empty_array() {
    let bug = on_an_array(
        &["0 <= len(a) <= 50", "1 <= a[i] <= 100"],
        "a.into_iter().max().unwrap_or(0) as i64",
        "a.into_iter().max().unwrap() as i64",
    );
    assert_eq!(bug.caught_as("RE"), json!({"a": []}));
}

#[test]
fn a_loop_over_pairs_that_misses_a_lone_element() {
    let bug = on_an_array(
        &["1 <= len(a) <= 50", "1 <= a[i] <= 100"],
        "a.into_iter().max().unwrap() as i64",
        "a.windows(2).map(|pair| pair[0].max(pair[1])).max().unwrap_or(0) as i64",
    );
    assert_eq!(bug.caught_as("WA"), json!({"a": [1]}));
}

#[test]
fn a_tie_broken_the_wrong_way_in_a_huge_range() {
    let bug = on_an_array(
        &["1 <= len(a) <= 50", "1 <= a[i] <= 10^9"],
        "(0..a.len()).rev().max_by_key(|&i| a[i]).unwrap() as i64",
        "(0..a.len()).max_by_key(|&i| a[i]).unwrap() as i64",
    );
    assert_eq!(bug.caught_as("WA"), json!({"a": [1, 1]}));
}

#[test]
fn a_maximum_that_starts_at_zero_when_all_are_negative() {
    let bug = on_an_array(
        &["20 <= len(a) <= 50", "-1000 <= a[i] <= 1000"],
        "a.into_iter().max().unwrap() as i64",
        "a.into_iter().fold(0, i32::max) as i64",
    );
    assert_eq!(bug.caught_as("WA"), json!({"a": vec![-1; 20]}));
}

#[test]
fn a_table_one_short_of_the_upper_bound() {
    let bug = on_a_number(
        &["1 <= n <= 10^6"],
        "vec![0; 1_000_001][n as usize]",
        "vec![0; 1_000_000][n as usize]",
    );
    assert_eq!(bug.caught_as("RE"), json!({"n": 1_000_000}));
}

#[test]
fn a_buffer_one_short_of_the_longest_array() {
    let bug = on_an_array(
        &["1 <= len(a) <= 50", "1 <= a[i] <= 100"],
        "a.iter().sum::<i32>() as i64",
        "a.iter().take(49).sum::<i32>() as i64",
    );
    assert_eq!(bug.caught_as("WA"), json!({"a": vec![1; 50]}));
}

#[test]
fn greedy_change_for_coins_of_one_three_and_four() {
    let bug = on_a_number(
        &["0 <= n <= 10000"],
        "(0..=n / 4).map(|fours| { let rest = n - 4 * fours; fours + rest / 3 + rest % 3 })
             .min().unwrap()",
        "n / 4 + n % 4 / 3 + n % 4 % 3",
    );
    assert_eq!(bug.caught_as("WA"), json!({"n": 6}));
}

#[test]
fn a_greedy_knapsack_over_tied_arrays() {
    let bug = Planted {
        signature: "int Task.solve(int[] weight, int[] worth, int room)",
        rust_signature: "(weight: Vec<i32>, worth: Vec<i32>, mut room: i32) -> i32",
        rules: &[
            "1 <= len(weight) <= 30",
            "len(worth) == len(weight)",
            "1 <= weight[i] <= 100",
            "1 <= worth[i] <= 100",
            "1 <= room <= 1000",
        ],
        right: "let mut best = vec![0; room as usize + 1];
            for (weight, worth) in weight.into_iter().zip(worth) {
                for used in (weight..=room).rev() {
                    let with_it = best[(used - weight) as usize] + worth;
                    best[used as usize] = best[used as usize].max(with_it);
                }
            }
            best[room as usize]",
        wrong: "let mut items: Vec<_> = weight.into_iter().zip(worth).collect();
            items.sort_by(|a, b| (b.1 * a.0).cmp(&(a.1 * b.0)));
            let mut total = 0;
            for (weight, worth) in items {
                if weight <= room { room -= weight; total += worth; }
            }
            total",
    };
    let input = bug.caught_as("WA");
    let (weight, worth) = (sorted(&input["weight"]), sorted(&input["worth"]));
    assert!(weight.len() == 2 && weight.iter().chain(&worth).all(|&x| x <= 3), "{input}");
}

#[test]
fn the_last_row_of_a_grid_left_out() {
    let bug = Planted {
        signature: "int Task.solve(string[] grid)",
        rust_signature: "(grid: Vec<String>) -> i32",
        rules: &[
            "3 <= len(grid) <= 50",
            "len(grid[i]) == len(grid)",
            "grid[i][j] in [.*]",
            "count(grid, '*') == 1",
        ],
        right: "grid.iter().position(|row| row.contains('*')).unwrap() as i32",
        wrong: "(0..grid.len() - 1).find(|&row| grid[row].contains('*')).unwrap_or(0) as i32",
    };
    let input = bug.caught_as("WA");
    assert_eq!(input["grid"].as_array().unwrap()[..2], ["...", "..."], "{input}");
}

#[test]
fn an_alphabet_without_its_last_letter() {
    let bug = Planted {
        signature: "int Task.solve(string word)",
        rust_signature: "(word: String) -> i32",
        rules: &["1 <= len(word) <= 50", "word[i] in [a-z]"],
        right: "('a'..='z').filter(|&letter| word.contains(letter)).count() as i32",
        wrong: "('a'..'z').filter(|&letter| word.contains(letter)).count() as i32",
    };
    assert_eq!(bug.caught_as("WA"), json!({"word": "z"}));
}

#[test]
fn a_remainder_that_goes_negative() {
    let bug = on_a_number(&["-10^18 <= n <= 10^18"], "n.rem_euclid(7)", "n % 7");
    assert_eq!(bug.caught_as("WA"), json!({"n": -1}));
}

#[test]
fn a_long_rounded_through_a_double() {
    let bug = on_a_number(&["0 <= n <= 10^18"], "n / 2", "(n as f64 / 2.0) as i64");
    assert_eq!(bug.caught_as("WA"), json!({"n": (1_i64 << 53) + 3}));
}

#[test]
fn a_tree_taken_to_be_deepest_at_its_last_node() {
    let bug = on_an_array(
        &["1 <= len(a) <= 50", "0 <= a[i] <= i"],
        "let mut depth = vec![0];
         for parent in a { depth.push(depth[parent as usize] + 1); }
         depth.into_iter().max().unwrap()",
        "let mut depth = vec![0];
         for parent in a { depth.push(depth[parent as usize] + 1); }
         depth.pop().unwrap()",
    );
    assert_eq!(bug.caught_as("WA"), json!({"a": [0, 1, 0]}));
}

#[test]
fn a_permutation_taken_for_its_own_inverse() {
    let bug = on_an_array(
        &["1 <= len(a) <= 50", "0 <= a[i] < len(a)", "distinct(a)"],
        "a.iter().position(|&x| x == 0).unwrap() as i64",
        "a[0] as i64",
    );
    assert_eq!(sorted(&bug.caught_as("WA")["a"]), [0, 1, 2]);
}
