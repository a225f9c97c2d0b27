//! Contest code, as contestants and their editor plugins write it.

use serde_json::json;

use crate::require;
use crate::support::Folder;

const SIGNATURE: &str = "int Sums.total(int[] values)";

fn sums() -> Folder {
    Folder::problem(json!({"signature": SIGNATURE}), &[(json!({"values": [1, 2]}), json!(3))])
}

/// What `judge paste` prints, which must also pass far from the files that it came from.
#[track_caller]
fn pasted(folder: &Folder, file: &str) -> String {
    let text = folder.judge(&["paste", file]).exits(0).stdout;
    let name = file.rsplit('/').next().unwrap();
    sums().write(name, &text).judge(&[name]).exits(0);
    text
}

/// One solution per language, with a comment to fill in.
fn plain_solutions(comment: &str) -> [(&'static str, String); 4] {
    [
        (
            "my first try.cpp",
            format!(
                "// {comment}\n#include <vector>\n\
                 struct Sums {{\n int total(std::vector<int> v) {{ return v[0] + v[1]; }} }};\n"
            ),
        ),
        (
            "2 fast-ish.rs",
            format!(
                "// {comment}\npub struct Sums;\n\
                 impl Sums {{ pub fn total(v: Vec<i32>) -> i32 {{ v[0] + v[1] }} }}\n"
            ),
        ),
        (
            "not the class.java",
            format!(
                "// {comment}\npublic class Sums {{\n public int total(int[] v) {{ return v[0] + \
                 v[1]; }} }}\n"
            ),
        ),
        (
            "random.py",
            format!(
                "# {comment}\nimport random\nclass Sums:\n    def total(self, v): return sum(v) * \
                 random.randint(1, 1)\n"
            ),
        ),
    ]
}

#[test]
fn any_file_name_with_crlf_and_a_byte_order_mark() {
    require!("g++", "javac", "python3");
    for (file, source) in plain_solutions("plain") {
        sums()
            .write(file, format!("\u{feff}{}", source.replace('\n', "\r\n")))
            .judge(&[file])
            .exits(0);
    }
}

#[test]
fn comments_in_a_legacy_encoding() {
    require!("g++", "javac", "python3");
    for (file, source) in plain_solutions("coding: cp1251 @") {
        let (before, after) = source.split_once('@').unwrap();
        let bytes =
            [before.as_bytes(), b"\xf1\xf3\xec\xec\xe0 \x85\x81", after.as_bytes()].concat();
        sums().write(file, bytes).judge(&[file]).exits(0);
    }
}

#[test]
fn a_cpp_main_is_not_run_and_not_pasted() {
    require!("g++");
    let folder = sums();
    folder.write(
        "a.cpp",
        "#include <vector>\nstruct Sums { int main() { return 3; }\n\
         int total(const std::vector<int>& v) { return main(); } };\n\
         signed\nmain(int argc, char** argv) {\n  if (argc) { return '}'; }\n}\nint after;\n",
    );
    folder.judge(&["a.cpp"]).exits(0);
    let text = pasted(&folder, "a.cpp");
    assert!(text.ends_with("return main(); } };\nint after;\n"), "{text}");
}

#[test]
fn rust_and_python_mains_are_not_run() {
    require!("python3");
    let rust = "#![allow(unused)]\nstruct Sums;\n\
        impl Sums { fn total(v: Vec<i32>) -> i32 { 3 } }\nfn main() { panic!() }\n";
    sums().write("a.rs", rust).judge(&["a.rs"]).exits(0);
    let python = "from dataclasses import dataclass\n\
        class Sums:\n    @dataclass\n    class Pair:\n        a: 'int'\n    @staticmethod\n    \
        def total(v): return Sums.Pair(3).a\nif __name__ == '__main__':\n    raise SystemExit(1)\n";
    sums().write("a.py", python).judge(&["a.py"]).exits(0);
}

#[test]
fn java_with_a_package_a_static_method_nested_classes_and_a_main() {
    require!("javac");
    let folder = sums();
    folder.write(
        "a.java",
        "/* public class Decoy */\npackage srm.div2;\nimport java.util.*;\n\
         class Driver { static int zero; }\n\
         public final class Sums {\n  public static class Pair { int a = 3; }\n  \
         public static int total(int[] v) { return new Pair().a + Driver.zero; }\n  \
         public static void main(String[] a) { System.exit(1); }\n}\n",
    );
    folder.judge(&["a.java"]).exits(0);
    assert!(!pasted(&folder, "a.java").contains("package"));
}

#[test]
fn plugin_test_code_is_neither_judged_nor_pasted() {
    require!("g++", "javac", "python3");
    for (file, source) in plain_solutions("plain") {
        let comment = if file.ends_with(".py") { "#" } else { "//" };
        let folder = sums();
        folder.write(
            file,
            format!(
                "{comment} BEGIN CUT HERE\nnot code (\n{comment} END CUT HERE \n{source}  \
                 {comment} CUT begin\nnor this\n{comment}CUT end\n"
            ),
        );
        assert_eq!(folder.judge(&["paste", file]).exits(0).stdout, source);
    }
}

#[test]
fn line_numbers_stay_right_after_a_cut() {
    require!("g++", "javac", "python3");
    let cut = "// BEGIN CUT HERE\ntests\n// END CUT HERE\n";
    for (file, rest) in [
        ("a.cpp", "#include <vector>\nint x = missing;\n"),
        ("a.rs", "pub struct Sums;\nimpl Sums { pub fn total(v: Vec<i32>) -> i32 { v[9] } }\n"),
        ("a.java", "public class Sums {\nint total(int[] v) { return v[9]; } }\n"),
        ("a.py", "class Sums:\n    def total(self, v): return v[9]\n"),
    ] {
        let cut = if file == "a.py" { cut.replace("//", "#") } else { cut.into() };
        sums().write(file, cut + rest).judge(&[file]).exits(1).prints(&format!("{file}:5"));
    }
}

#[test]
fn a_plugins_line_directive_does_not_mislead_messages() {
    require!("g++");
    let source = "#line 70 \"Sums.cpp\"\n#include <vector>\nint x = missing;\n";
    sums().write("a.cpp", source).judge(&["a.cpp"]).exits(1).prints("CE").prints("a.cpp:3:");
}

#[test]
fn a_cut_that_never_ends_is_an_error() {
    let ran = sums().write("a.cpp", "\n// CUT begin\n").judge(&["a.cpp"]);
    ran.exits(2).complains("a.cpp:2").complains("// CUT end");
}

#[test]
fn cpp_macros_globals_references_and_huge_members() {
    require!("g++");
    let source = "#include <vector>\nusing namespace std;\n#define int long long\n\
        #define size() size() * 1\n\
        #define swap(a, b) nonsense\n#define Item 1\n#define value_type 2\n\
        #define double long double\n\
        int read, write, input, output, result, answer, arguments, reply, exit_code, solution, \
        mmap, close;\n\
        class Sums {\n  int table[20000000];\npublic:\n  signed total(vector<signed>& v) {\n    \
        read = write = mmap = close = 1;\n    return v[0] + v[1] + table[12345678];\n  }\n};\n";
    sums().write("a.cpp", source).judge(&["a.cpp"]).exits(0);
}

#[test]
fn a_vector_of_redefined_int_is_a_compile_error_with_a_hint() {
    require!("g++");
    let source = "#include <vector>\n#define int long long\n\
        struct Sums { int total(std::vector<int> v) { return 3; } };\n";
    sums().write("a.cpp", source).judge(&["a.cpp"]).exits(1).prints("CE").prints("vector<signed>");
}

#[test]
fn flags_serve_older_code() {
    require!("g++");
    let folder = sums();
    folder.write(
        "a.cpp",
        "#include <vector>\n\
        struct Sums { int total(std::vector<int> v) throw(int) { return 3; } };\n",
    );
    folder.judge(&["a.cpp"]).exits(1).prints("CE");
    let settings = json!({"signature": SIGNATURE, "flags": {"cpp": ["-std=gnu++98"]}});
    folder.write("cases/problem.json", settings.to_string()).judge(&["a.cpp"]).exits(0);
}

#[test]
fn local_includes_are_inlined_once_and_keep_their_lines() {
    require!("g++");
    let folder = sums();
    folder
        .write("lib/one.h", "#pragma once\nconst int one = 1;\n")
        .write(
            "lib/two.h",
            "#ifndef TWO\n#define TWO\n#include \"one.h\"\n\
            const int two = one + one;\n#endif",
        )
        .write(
            "a.cpp",
            "#include \"vector\"\n#include \"lib/two.h\" // mine\n#include \"lib/one.h\"\n\
             #include \"lib/two.h\"\n\
             #ifdef LOCAL\n#include \"absent.h\"\n#endif\n\
             struct Sums { int total(std::vector<int>) { return one + two; } };\n",
        );
    let text = pasted(&folder, "a.cpp");
    assert_eq!(text.matches("const int").count(), 2, "{text}");
    folder.write("lib/one.h", "#pragma once\nconst int one = missing;\n");
    folder.judge(&["a.cpp"]).exits(1).prints("lib/one.h:2:");
}

#[test]
fn rust_modules_are_inlined_and_keep_their_lines() {
    let folder = sums();
    folder
        .write("maths/mod.rs", "pub mod add;\n")
        .write(
            "maths/add.rs",
            "//! Adds.\npub fn all(v: &[i32]) -> i32 { v[0] + v[1] } // no \
            newline",
        )
        .write("shared/zero.rs", "pub const ZERO: i32 = 0;\n")
        .write(
            "a.rs",
            "mod maths;\n#[path = \"shared/zero.rs\"]\nmod z;\npub struct Sums;\n\
             impl Sums { pub fn total(v: Vec<i32>) -> i32 { crate::maths::add::all(&v) + z::ZERO \
             } }\n",
        );
    assert!(pasted(&folder, "a.rs").contains("pub mod add {"));
    folder.write("maths/add.rs", "\npub fn all(v: &[i32]) -> i32 { v[9] }\n");
    folder.judge(&["a.rs"]).exits(1).prints("maths/add.rs:2");
}
