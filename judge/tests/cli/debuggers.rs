//! `judge exec --debugger`, with the real gdb, lldb and pdb.

use std::fs::File;

use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::json;

use crate::require;
use crate::support::{Background, Folder, Ran, cpp, eventually};

/// Debugs `file` on the first case, with these commands typed.
fn debug(folder: &Folder, file: &str, flag: &str, typed: &str) -> Ran {
    folder.write("typed.txt", typed);
    let mut judge = folder.command(&["exec", file, "--case", "0", flag]);
    Ran::of(judge.stdin(File::open(folder.path("typed.txt")).unwrap()))
}

fn class_problem(dialect: &str) -> Folder {
    let settings = json!({"signature": "int Solution.addUp(int[] nums)", "dialect": dialect});
    Folder::problem(settings, &[(json!({"nums": [40, 2]}), json!(42))])
}

const CLASS: &str = "#include <vector>\nclass Solution {\npublic:\n\
    int addUp(std::vector<int> nums) {\nint sum = nums[0] + nums[1];\nreturn sum;\n}\n};";

#[test]
fn gdb_has_the_case_and_the_users_own_lines() {
    require!("g++", "gdb");
    let folder = Folder::sum(json!({}));
    folder
        .write("it's \"here\"/lib.h", "// One.\n// Two.\nint twice(int x) {\n  return 2 * x;\n}\n");
    let prelude = "#pragma GCC optimize(\"O3\")\n#include \"lib.h\"";
    let file = "it's \"here\"/a.cpp";
    folder.write(file, cpp(prelude, "int sum = a + b;\n    cout << twice(sum) / 2;"));
    let typed = "break a.cpp:9\ncontinue\nprint sum\nstep\nrun\nprint b\n";
    debug(&folder, file, "--debugger=gdb", typed)
        .exits(0)
        .prints("$1 = 5")
        .prints("lib.h:4\n4\t  return 2 * x;")
        .prints("$2 = 3");
}

#[test]
fn gdb_stops_in_a_classs_method() {
    require!("g++", "gdb");
    for dialect in ["topcoder", "leetcode"] {
        let folder = class_problem(dialect);
        debug(folder.write("a.cpp", CLASS), "a.cpp", "--debugger=gdb", "next\nprint sum\n")
            .prints("Solution::addUp")
            .prints("$1 = 42");
    }
}

#[test]
fn the_debugger_and_its_program_end_with_the_terminal() {
    require!("g++", "gdb");
    let folder = Folder::sum(json!({}));
    folder.write("a.cpp", cpp("", "cout << a + b;"));
    let (keyboard, mut typing) = std::io::pipe().unwrap();
    let mut command = folder.command(&["exec", "a.cpp", "--case", "0", "--debugger=gdb"]);
    command.stdin(keyboard);
    let judge = Background::start(&folder, command);
    std::io::Write::write_all(&mut typing, b"info inferiors\n").unwrap();
    let process = regex_lite::Regex::new(r"process (\d+) ").unwrap();
    eventually("it names its program", || process.is_match(&judge.stdout()));
    let program = Pid::from_raw(process.captures(&judge.stdout()).unwrap()[1].parse().unwrap());

    judge.end_with(Signal::HUP);
    eventually("the program ends", || test_kill_process(program.unwrap()).is_err());
}

#[test]
fn gdb_takes_rust() {
    require!("gdb");
    let folder = Folder::sum(json!({}));
    let source = "fn main() {\n    \
        let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
        let length = text.len();\n    println!(\"{}\", &text[length + 1..]);\n}";
    let typed = "break a.rs:4\ncontinue\nprint length\ncontinue\nbacktrace\n";
    debug(folder.write("a.rs", source), "a.rs", "--debugger=gdb", typed)
        .prints("$1 = 4")
        .prints(" in judged_source::main ()");
}

#[test]
fn lldb_has_the_case_too() {
    require!("g++", "lldb");
    let folder = Folder::sum(json!({}));
    folder.write("a.cpp", cpp("", "cout << a + b;"));
    // Commands from a file wait for the program to stop, and typed ones do not.
    let steps = folder.write("steps", "b a.cpp:7\ncontinue\nframe variable b\n").path("steps");
    let typed = format!("command source --stop-on-continue false {}\n", steps.display());
    debug(&folder, "a.cpp", "--debugger=lldb", &typed).prints("b = 3");

    let folder = class_problem("topcoder");
    debug(folder.write("a.cpp", CLASS), "a.cpp", "--debugger=lldb", "").prints("at a.cpp:5");
}

#[test]
fn pdb_reads_the_terminal_while_the_solution_reads_the_case() {
    require!("python3");
    let folder = Folder::sum(json!({}));
    folder.write("a.py", "a, b = map(int, open(0).read().split())\nprint(a // (b - 3))");
    debug(&folder, "a.py", "--debugger", "next\np ('a is', a)\ncontinue\np ('b is', b)\n")
        .exits(1)
        .prints("a.py(1)")
        .prints("('a is', 2)")
        .complains("ZeroDivisionError")
        .prints("('b is', 3)")
        .never_says("judge_debugger");

    folder.write(
        "a.py",
        "import sys\ninput = sys.stdin.readline\na = input()\nb = open(0).read()\nprint(a)",
    );
    let twice = "break 5\ncontinue\nrun\ncontinue\np ('again', a)\ncontinue\n";
    debug(&folder, "a.py", "--debugger", twice).exits(0).prints(r"('again', '2 3\n')");

    for dialect in ["topcoder", "leetcode"] {
        let folder = class_problem(dialect);
        folder
            .write("a.py", "class Solution:\n    def addUp(self, nums):\n        return sum(nums)");
        debug(&folder, "a.py", "--debugger", "run\np ('first', nums[0])\ncontinue\n")
            .exits(0)
            .prints("addUp()")
            .prints("('first', 40)");
    }
}

#[test]
fn what_cannot_be_debugged_says_what_to_do() {
    require!("node", "python3");
    let folder = Folder::sum(json!({}));
    folder.write("a.js", "1").write("a.py", "print(");
    debug(&folder, "a.js", "--debugger", "").exits(2).complains("judge show CASE");
    debug(&folder, "a.py", "--debugger", "").exits(1).complains("a.py:1:6: ");
}
