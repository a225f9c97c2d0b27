//! How each language reads its input quickly.

use super::Dialect;
use crate::language::{cpp, java, python, rust};

pub const CPP: Dialect = Dialect {
    prelude: "#include <bits/stdc++.h>\nusing namespace std;\n\n",
    frame: "template <class T> T next_value() {
    T value;
    cin >> value;
    return value;
}
$line
$functionsint main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
$main}
",
    line_reader: "
string read_line() {
    string line;
    getline(cin >> ws, line);
    return line;
}
",
    function: "void $name($parameters) {\n$body}\n\n",
    depth: 1,
    context: None,
    parameter: ["$type $name", "$type& $name"],
    argument: ["$name", "$name"],
    types: ["long long", "double", "char", "string", "string"],
    reads: [
        "next_value<long long>()",
        "next_value<double>()",
        "next_value<char>()",
        "next_value<string>()",
        "read_line()",
    ],
    list_type: "vector<$type>",
    new_list: "vector<$type>($count)",
    fill_list: Some("for (auto& $index : $name) cin >> $index;"),
    list_literal: "",
    declaration: "auto $name = $value",
    statement_end: ";",
    for_loop: "for (int $index = 0; $index < $count; $index++) {",
    branches: ["if ($test) {", "} else if ($test) {"],
    equals_word: "$a == $b",
    block_end: Some("}"),
    empty_body: None,
    as_index: "$bare",
    as_integer: "$value",
    functions: [
        "(int) $a.size()",
        "accumulate($a.begin(), $a.end(), 0LL)",
        "min<long long>($a, $b)",
        "max<long long>($a, $b)",
        "abs($a)",
        "$a / $b",
        "llround(pow($a, $b))",
    ],
    comment: "0 /* $text */",
    reserved: [
        cpp::KEYWORDS,
        "next_value cin string vector pow llround min max abs accumulate EOF NULL NAN INFINITY errno stdin stdout unix linux I",
    ],
};

pub const RUST: Dialect = Dialect {
    prelude: "",
    frame: "struct Input(&'static str);

impl Input {
    fn next<T: std::str::FromStr>(&mut self) -> T {
        let rest = self.0.trim_start();
        let token;
        (token, self.0) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        token.parse().ok().unwrap()
    }
$line}

$functions#[allow(unused, non_snake_case)]
fn main() {
    let input = &mut Input(std::io::read_to_string(std::io::stdin()).unwrap().leak());
$main}
",
    line_reader: "
    fn line(&mut self) -> String {
        let rest = self.0.trim_start();
        let line;
        (line, self.0) = rest.split_once('\\n').unwrap_or((rest, \"\"));
        line.into()
    }
",
    function: "#[allow(unused, non_snake_case)]\nfn $name($parameters) {\n$body}\n\n",
    depth: 1,
    context: Some(["input: &mut Input", "input"]),
    parameter: ["$name: $type", "$name: &$type"],
    argument: ["$name", "&$name"],
    types: ["i64", "f64", "char", "String", "String"],
    reads: ["input.next()", "input.next()", "input.next()", "input.next()", "input.line()"],
    list_type: "Vec<$type>",
    new_list: "vec![Default::default(); $count]",
    fill_list: None,
    list_literal: "(0..$count).map(|_| $read).collect()",
    declaration: "let mut $name: $type = $value",
    statement_end: ";",
    for_loop: "for $index in 0..$count {",
    branches: ["if $test {", "} else if $test {"],
    equals_word: "$a == $b",
    block_end: Some("}"),
    empty_body: None,
    as_index: "$value as usize",
    as_integer: "($value as i64)",
    functions: [
        "($a.len() as i64)",
        "$a.iter().sum::<i64>()",
        "i64::min($a, $b)",
        "i64::max($a, $b)",
        "i64::abs($a)",
        "$a / $b",
        "i64::pow($a, $b as u32)",
    ],
    comment: "0 /* $text */",
    reserved: [rust::KEYWORDS, "input Input crate self Self super None Some Ok Err _"],
};

pub const JAVA: Dialect = Dialect {
    prelude: "import java.io.*;\nimport java.util.*;\n\n",
    frame: "public class Main {
    static BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    static PrintWriter out = new PrintWriter(System.out);
    static StringTokenizer tokens = new StringTokenizer(\"\");

    static String next() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(input.readLine());
        return tokens.nextToken();
    }
$line
$functions    public static void main(String[] arguments) throws IOException {
$main        out.flush();
    }
}
",
    line_reader: "
    static String nextLine() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(input.readLine());
        return tokens.nextToken(\"\\n\").trim();
    }
",
    function: "    static void $name($parameters) throws IOException {\n$body    }\n\n",
    depth: 2,
    context: None,
    parameter: ["$type $name", "$type $name"],
    argument: ["$name", "$name"],
    types: ["long", "double", "char", "String", "String"],
    reads: [
        "Long.parseLong(next())",
        "Double.parseDouble(next())",
        "next().charAt(0)",
        "next()",
        "nextLine()",
    ],
    list_type: "$type[]",
    new_list: "new $scalar[$count]$brackets",
    fill_list: Some("for (int $index = 0; $index < $name.length; $index++) $name[$index] = $read;"),
    list_literal: "",
    declaration: "$type $name = $value",
    statement_end: ";",
    for_loop: "for (int $index = 0; $index < $count; $index++) {",
    branches: ["if ($test) {", "} else if ($test) {"],
    equals_word: "$a.equals($b)",
    block_end: Some("}"),
    empty_body: None,
    as_index: "(int) $value",
    as_integer: "$value",
    functions: [
        "$a.length()",
        "Arrays.stream($a).sum()",
        "Math.min($a, $b)",
        "Math.max($a, $b)",
        "Math.abs($a)",
        "$a / $b",
        "Math.round(Math.pow($a, $b))",
    ],
    comment: "0 /* $text */",
    reserved: [java::KEYWORDS, "out arguments Long Double Math Arrays _"],
};

pub const PYTHON: Dialect = Dialect {
    prelude: "import sys\n\n",
    frame: "tokens = []


def read_token():
    while not tokens:
        tokens.extend(next(sys.stdin).split()[::-1])
    return tokens.pop()
$line

$functionsdef main():
$main

main()
",
    line_reader: "

def read_line():
    words = [read_token()]
    while tokens:
        words.append(tokens.pop())
    return \" \".join(words)
",
    function: "def $name($parameters):\n$body\n\n",
    depth: 1,
    context: None,
    parameter: ["$name", "$name"],
    argument: ["$name", "$name"],
    types: [""; 5],
    reads: [
        "int(read_token())",
        "float(read_token())",
        "read_token()",
        "read_token()",
        "read_line()",
    ],
    list_type: "",
    new_list: "[None for _ in range($count)]",
    fill_list: None,
    list_literal: "[$read for _ in range($count)]",
    declaration: "$name = $value",
    statement_end: "",
    for_loop: "for $index in range($count):",
    branches: ["if $test:", "elif $test:"],
    equals_word: "$a == $b",
    block_end: None,
    empty_body: Some("pass"),
    as_index: "$bare",
    as_integer: "$value",
    functions: [
        "len($a)",
        "sum($a)",
        "min($a, $b)",
        "max($a, $b)",
        "abs($a)",
        "$a // $b",
        "$a ** $b",
    ],
    comment: "int(not \"$text\")",
    reserved: [python::KEYWORDS, "int float range len sum min max abs print _"],
};
