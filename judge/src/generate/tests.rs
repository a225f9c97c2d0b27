use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::common::testing::seeded;

/// Parameters, rules, and the length of the first parameter in the largest input.
const STRUCTURES: [(&str, &str, usize); 24] = [
    ("int[] x, int[] y", "1 <= len(x) <= 50; len(y) == len(x); -10^9 <= x[i] < y[i] <= 10^9", 50),
    (
        "string[] g",
        "1 <= len(g) <= 40; 1 <= len(g[0]) <= 30; len(g[i]) == len(g[0]); g[i][j] in [.#]",
        40,
    ),
    (
        "string[] g, int n, int m",
        "1 <= n <= 20; 1 <= m <= 20; len(g) == n; len(g[i]) == m; g[i][j] in [01]",
        20,
    ),
    (
        "string[] g",
        "2 <= len(g) <= 30; len(g[i]) == len(g); g[i][j] in [YN]; g[i][j] == g[j][i]; g[i][i] == 'N'",
        30,
    ),
    (
        "int[][] d",
        "1 <= len(d) <= 20; len(d[i]) == len(d); d[i][i] == 0; d[i][j] == d[j][i]; 1 <= d[i][j] <= 999 if i != j; 0 <= d[i][j]",
        20,
    ),
    ("int[] p", "len(p) <= 500; 0 <= p[i] <= i", 500),
    ("int[] p", "1 <= len(p) <= 99; p[0] == -1; 0 <= p[i] < i if i > 0", 99),
    ("int[] p, int n", "1 <= n <= 500; len(p) == n; 1 <= p[i] <= n; distinct(p)", 500),
    (
        "int[] x, int[] y",
        "len(x) <= 50; len(x) == len(y); 0 <= x[i] <= 5; 0 <= y[i] <= 5; distinct(x, y)",
        36,
    ),
    (
        "int[] a, int[] b, int n",
        "2 <= n <= 20; len(a) <= 50; len(a) == len(b); 0 <= a[i] < b[i] < n; distinct(a, b)",
        50,
    ),
    (
        "string[] g",
        "2 <= len(g) <= 30; len(g[i]) == len(g); g[i][j] in [.#ST]; count(g, 'S') == 1; count(g, 'T') == 1",
        30,
    ),
    ("long[] a", "1 <= len(a) <= 300; 1 <= a[i] <= 10^18; sorted(a)", 300),
    ("int[] a", "1 <= len(a) <= 50; 1 <= a[i] <= 52; a[i] > a[i+1]", 50),
    ("int[] a", "1 <= len(a) <= 50; 1 <= a[i] <= 1000; sum(a) <= 1000", 50),
    ("int[] a, int k", "2 <= len(a) <= 50; 0 <= a[i] <= 100; sum(a) == 100; 1 <= k <= len(a)", 50),
    ("int[] a, int k", "1 <= len(a) <= 50; 1 <= a[i] <= 9; k in a; max(a) - min(a) <= 3", 50),
    (
        "string[] w",
        "1 <= len(w) <= 50; 1 <= len(w[i]) <= 3; w[i][j] in [a-d]; distinct(w); sorted(w)",
        50,
    ),
    (
        "string w, string keys",
        "1 <= len(w) <= 50; len(keys) <= 26; keys[i] in [a-z]; distinct(keys); w[i] in keys",
        50,
    ),
    ("string[] c", "len(c) <= 30; c[i] in {\"red\", \"green\", \"R\"}", 30),
    (
        "string s",
        "2 <= len(s) <= 51; len(s) % 2 == 0; s[i] in [()]; count(s, '(') == count(s, ')')",
        50,
    ),
    ("int[] a", "1 <= len(a) <= 20; 2 <= a[i] <= 10^6; a[i] % a[j] != 0 if i != j", 20),
    ("double[] p, double x", "1 <= len(p) <= 50; 0 < p[i] < 1; -1.5 <= x <= 1e6", 50),
    (
        "int[] a, int n, int m, int k",
        "len(a) == 2; a[i] in {1, 1000, 10^6}; 1 <= n; 1 <= m; n * m <= 1000; k % 7 == 3; n != m or k < 99",
        2,
    ),
    ("int[] a", "1 <= len(a) <= 60; abs(a[i]) <= 10^9; abs(a[i] - a[i+1]) == 1", 60),
];

fn problem(parameters: &str, rules: &str) -> (Signature, Vec<Rule>) {
    let signature = format!("int A.f({parameters})").parse().unwrap();
    let rules =
        rules.split(';').map(|rule| Rule::parse(rule.trim(), &signature).unwrap()).collect();
    (signature, rules)
}

fn inputs(generator: &Generator, seed: u64, count: u64) -> Result<Vec<Vec<Datum>>> {
    let input = |round| {
        let rng = &mut round_rng(seed, round);
        generator.generate(Effort::growing(round, rng), rng)
    };
    (0..count).map(input).collect()
}

#[test]
fn every_structure_is_constructed_in_variety_and_at_full_size() {
    for (parameters, text, longest) in STRUCTURES {
        let (signature, rules) = problem(parameters, text);
        let generator = Generator::new(&signature, &rules).unwrap();
        let different: HashSet<_> =
            inputs(&generator, 1, 60).unwrap().iter().map(|input| format!("{input:?}")).collect();
        assert!(different.len() >= 15, "{text}: {}", different.len());
        for seed in 0..2 {
            let largest = generator.generate(Effort::LARGEST, &mut round_rng(seed, 0)).unwrap();
            assert_eq!(largest[0].items().len(), longest, "{text}");
        }
    }
}

#[test]
fn inputs_favour_bounds_zero_and_repeats() {
    let (signature, rules) = problem("int[] a", "len(a) <= 20; -10^9 <= a[i] <= 10^9");
    let all = inputs(&Generator::new(&signature, &rules).unwrap(), 1, 300).unwrap();
    let lists: Vec<Vec<_>> =
        all.iter().map(|input| input[0].leaves().iter().map(|it| it.whole()).collect()).collect();
    for wanted in [-1_000_000_000, 0, 999_999_999, 1_000_000_000] {
        assert!(lists.iter().any(|list| list.contains(&wanted)), "{wanted}");
    }
    assert!([0, 1, 20].iter().all(|length| lists.iter().any(|list| list.len() == *length)));
    assert!(lists.iter().any(|list| {
        list.windows(2).any(|pair| pair[0] == pair[1] && (1000..999_999_000).contains(&pair[0]))
    }));
}

#[test]
fn a_rule_on_all_pairs_keeps_a_long_array_short_and_says_so() {
    let (signature, rules) = problem("int[] a", "len(a) <= 200000; a[i] != a[j] if i != j");
    let generator = Generator::new(&signature, &rules).unwrap();
    assert!(generator.warnings[0].contains("distinct()"));
    assert_eq!(
        generator.generate(Effort::LARGEST, &mut round_rng(1, 0)).unwrap()[0].items().len(),
        500
    );
}

#[test]
fn hopeless_rules_are_named() {
    for (parameters, text, named) in [
        ("int n", "5 <= n; n <= 4", "`n <= 4`"),
        ("int a, int b", "a < b; b < a", "`b < a`"),
        ("int n", "n % 2 == 0; n % 4 == 1", "`n % "),
        ("int[] a", "len(a) == 5; 1 <= a[i] <= 4; distinct(a)", "`distinct(a)`"),
        ("int[] a", "1 <= len(a) <= 5; a[i] == a[i] + 1", "`a[i] == a[i] + 1`"),
        ("int[] a", "1 <= a[i] <= 4", "size of `a`"),
        ("string[] g", "len(g) <= 4", "size of `g[i]`"),
        ("int[] a", "len(a) == 10^9", "more than 4000000 values"),
    ] {
        let (signature, rules) = problem(parameters, text);
        let error = Generator::new(&signature, &rules)
            .and_then(|generator| inputs(&generator, 1, 1))
            .unwrap_err();
        assert!(error.to_string().contains(named), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded() })]

    #[test]
    fn inputs_are_valid_in_any_order_of_rules_and_parameters(structure in 0..STRUCTURES.len(), seed: u64) {
        let shuffled = |text: &str, separator| {
            let mut parts: Vec<_> = text.split(separator).collect();
            fastrand::Rng::with_seed(seed).shuffle(&mut parts);
            parts.join(separator)
        };
        let (signature, rules) = problem(&shuffled(STRUCTURES[structure].0, ","), &shuffled(STRUCTURES[structure].1, ";"));
        let generator = Generator::new(&signature, &rules).unwrap();
        let all = inputs(&generator, seed, 8).unwrap();
        prop_assert_eq!(&all, &inputs(&generator, seed, 8).unwrap());
        for input in all {
            prop_assert!(crate::rules::breaches(&rules, &generator.values(&input), u64::MAX).is_empty());
            prop_assert_eq!(generator.mend(&input), Some(input));
        }
    }
}
