//! Bugs in stdin/stdout solutions: stress finds each from a layout and rules, and shrinks it.

use std::time::Instant;

use crate::require;
use crate::support::Folder;

const ARRAYS: (&str, &str) =
    ("t; repeat t { n; a[1..n] }", "1 <= t <= 10^4; 1 <= n; total(n) <= 2*10^5; 1 <= a[i] <= 10^4");
const TREE: (&str, &str) =
    ("n; for i in 1..n-1 { u[i] v[i] }", "2 <= n <= 2*10^5; tree(1..n, u, v)");
const GRAPH: (&str, &str) = (
    "n m; for i in 1..m { u[i] v[i] }",
    "1 <= n <= 2*10^5; 0 <= m <= 2*10^5; 1 <= u[i] <= n; 1 <= v[i] <= n; simple(u, v)",
);
const GRID: (&str, &str) = (
    "h w; for i in 1..h { s[i]:string }",
    "2 <= h; 1 <= w; h * w <= 2*10^5; len(s[i]) == w; s[i][j] in [.#]",
);
const QUERIES: (&str, &str) = (
    "n q; for i in 1..q { 1 p[i] x[i] | 2 l[i] r[i] | 3 }",
    "1 <= n <= 500; 1 <= q <= 500; 1 <= p[i] <= n; 0 <= x[i] <= 10^9; 1 <= l[i] <= r[i] <= n",
);

const PRELUDE: &str = "#include <bits/stdc++.h>\nusing namespace std;\nusing ll = long long;\n\
    #define rep(i, n) for (int i = 0; i < (n); i++)\nll in() { ll x; cin >> x; return x; }\n\
    vector<int> adj[200001];\nvoid edges(int m) { rep(i, m) { int u = in(), v = in(); \
    adj[u].push_back(v); adj[v].push_back(u); } }\n";

/// The shrunk input on which `body` earns `verdict` with `BUG` as 1, but not as 0.
#[track_caller]
fn caught((layout, rules): (&str, &str), body: &str, verdict: &str, options: &[&str]) -> String {
    let folder = Folder::new();
    for (name, bug) in [("right.cpp", "0"), ("wrong.cpp", "1")] {
        let body = body.replace("BUG", bug);
        folder.write(
            name,
            format!("{PRELUDE}int main() {{ ios::sync_with_stdio(false); {body} }}\n"),
        );
    }
    let mut arguments = vec!["wrong.cpp", "--against", "right.cpp", "--layout", layout];
    arguments.extend(rules.split("; ").flat_map(|rule| ["--where", rule]));
    // Rounds, not seconds, so that a busy machine finds the same.
    let (stress, started) = (["stress", "--seed", "1", "--rounds", "1000"], Instant::now());
    let mut report = folder.report(&[&stress[..], &arguments, options].concat());
    // There, shrinking may also have run out of its own time.
    if started.elapsed().as_secs() >= 20 && report["verdict"] == "WA" {
        report = folder.report(
            &[&["shrink", "stress/1", "--seconds", "300"][..], &arguments, options].concat(),
        );
    }
    assert_eq!(report["verdict"], verdict, "{report}");
    report["input"].as_str().unwrap().into()
}

#[track_caller]
fn wrong(problem: (&str, &str), body: &str) -> String {
    caught(problem, body, "WA", &[])
}

fn first_number(text: &str, line: usize) -> usize {
    text.lines().nth(line).unwrap().split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn state_that_is_not_reset_between_tests() {
    require!("g++");
    let body = "ll best = 0; for (int t = in(); t--;) { if (!BUG) best = 0; for (int n = in(); \
        n--;) best = max(best, in()); cout << best << '\\n'; }";
    assert_eq!(wrong(ARRAYS, body), "2\n1\n2\n1\n1\n");
}

#[test]
fn an_early_return_that_leaves_a_test_unread() {
    require!("g++");
    let body = "for (int t = in(); t--;) { bool odd = true; for (int n = in(); \
        n-- && (odd || !BUG);) odd &= in() % 2; cout << odd << '\\n'; }";
    assert!(wrong(ARRAYS, body).len() <= 14);
}

#[test]
fn an_array_that_is_cleared_in_full_for_every_test() {
    require!("g++");
    let body = "static volatile int seen[200001]; for (int t = in(); t--;) { int n = in(); \
        rep(i, BUG ? 200001 : n) seen[i] = 0; rep(i, n) in(); cout << n << '\\n'; }";
    let input = caught(ARRAYS, body, "TLE", &["--time-limit", "400ms"]);
    assert!(first_number(&input, 0) >= 100, "{}", input.len());
}

#[test]
fn a_sum_that_overflows_only_at_full_size() {
    require!("g++");
    let body = "for (int t = in(); t--;) { ll sum = 0; for (int n = in(); n--;) sum += 2 * in(); \
        cout << (BUG ? (int) sum : sum) << '\\n'; }";
    let n = first_number(&wrong(ARRAYS, body), 1);
    assert!((107_375..108_400).contains(&n), "{n}");
}

#[test]
fn a_buffer_that_holds_a_hundred_thousand() {
    require!("g++");
    let body = "for (int t = in(); t--;) { int n = in(); rep(i, n) in(); \
        cout << (BUG ? min(n, 100000) : n) << '\\n'; }";
    let input = wrong(ARRAYS, body);
    assert!(
        (100_001..101_000).contains(&first_number(&input, 1))
            && input.lines().last().unwrap().split(' ').all(|it| it == "1")
    );
}

#[test]
fn a_tree_deeper_than_a_hundred() {
    require!("g++");
    let body = "edges(in() - 1); function<int(int, int)> depth = [&](int v, int from) { int d = \
        0; for (int w : adj[v]) if (w != from) d = max(d, depth(w, v) + 1); return d; }; \
        cout << min(depth(1, 0), BUG ? 100 : INT_MAX);";
    assert_eq!(first_number(&wrong(TREE, body), 0), 102);
}

#[test]
fn a_star_that_takes_quadratic_time() {
    require!("g++");
    let body = "int n = in(); edges(n - 1); volatile ll paths = 0; rep(v, n + 1) for (int w : \
        adj[v]) { if (BUG) rep(i, (int) adj[w].size() - 1) paths += 1; \
        else paths += adj[w].size() - 1; } cout << paths;";
    assert!(first_number(&caught(TREE, body, "TLE", &["--time-limit", "400ms"]), 0) > 1000);
}

#[test]
fn edges_taken_to_lead_from_parent_to_child() {
    require!("g++");
    let body = "int n = in(), at_root = 0; rep(i, n - 1) { int u = in(), v = in(); \
        at_root += u == 1 || (v == 1 && !BUG); } cout << at_root;";
    assert_eq!(wrong(TREE, body), "2\n2 1\n");
}

#[test]
fn a_parent_array_whose_last_vertex_is_taken_for_the_deepest() {
    require!("g++");
    let body = "int n = in(); vector<int> d(n + 1); for (int i = 2; i <= n; \
        i++) d[i] = d[in()] + 1; cout << (BUG ? d[n] : *max_element(d.begin(), d.end()));";
    assert_eq!(wrong(("n; p[2..n]", "2 <= n <= 2*10^5; 1 <= p[i] < i"), body), "4\n1 2 1\n");
}

#[test]
fn a_graph_taken_to_be_connected() {
    require!("g++");
    let body = "int n = in(); edges(in()); vector<int> seen(n + 1); int ends = 0; \
        function<void(int)> go = [&](int v) { if (!seen[v]++) for (int w : adj[v]) ends++, go(w); \
        }; rep(v, BUG ? 1 : n) go(v + 1); cout << ends;";
    assert!(["3 1\n2 3\n", "3 1\n3 2\n"].contains(&&*wrong(GRAPH, body)));
}

#[test]
fn a_connected_graph_taken_to_have_one_cycle_at_most() {
    require!("g++");
    let problem = (GRAPH.0, "2 <= n <= 2*10^5; m <= 2*10^5; simple(u, v); connected(1..n, u, v)");
    assert!(
        wrong(problem, "int n = in(), m = in(); cout << min(m - n + 1, BUG ? 1 : m);")
            .starts_with("4 5\n")
    );
}

#[test]
fn a_grid_of_one_column() {
    require!("g++");
    let body = "int h = in(), w = in(), rim = 0; rep(i, h) { string s; cin >> s; \
        rim += (s[0] == '.') + ((BUG || w > 1) && s[w - 1] == '.'); } cout << rim;";
    let input = wrong(GRID, body);
    assert!(input.starts_with("2 1\n") && input.matches('.').count() == 1, "{input}");
}

#[test]
fn one_kind_of_query_right_after_another() {
    require!("g++");
    // Clang 14 optimises the bug away unless `previous` is volatile.
    let body = "in(); volatile int previous = 0; for (int q = in(); q--;) { int kind = in(); if \
        (kind < 3) in(), in(); if (kind == 2) cout << (BUG && previous == 3) << '\\n'; \
        previous = kind; }";
    assert_eq!(wrong(QUERIES, body), "1 2\n3\n2 1 1\n");
}

#[test]
fn a_range_that_leaves_out_its_last_element() {
    require!("g++");
    let body = "vector<ll> a(in() + 1); for (int q = in(); q--;) { int kind = in(); \
        if (kind == 3) continue; ll x = in(), y = in(); if (kind == 1) a[x] = y; else cout << \
        accumulate(a.begin() + x, a.begin() + y + (!BUG || x == y), 0LL) << '\\n'; }";
    assert_eq!(wrong(QUERIES, body), "2 2\n1 2 1\n2 1 2\n");
}

#[test]
fn a_permutation_whose_cycles_are_taken_to_be_short() {
    require!("g++");
    let body = "int n = in(); vector<int> p(n); for (int& x : p) x = in() - 1; int length = 1; \
        for (int v = p[0]; v && (!BUG || length < 6); v = p[v]) length++; cout << length;";
    assert_eq!(
        first_number(&wrong(("n; p[1..n]", "1 <= n <= 2*10^5; permutation(1..n, p)"), body), 0),
        7
    );
}

#[test]
fn a_long_palindrome_of_several_letters() {
    require!("g++");
    let body = "string s; cin >> s; cout << (s == string(s.rbegin(), s.rend()) && !(BUG && \
        s.size() >= 12 && s[0] != s[1]));";
    assert_eq!(wrong(("s:string", "len(s) <= 10^5; s[i] in [a-z]"), body).len(), 13);
}
