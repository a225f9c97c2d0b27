//! Every verdict, earned by a program that really misbehaves.

use std::fs::File;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::require;
use crate::support::{Background, Folder, Ran, after_shell, eventually};

const CPP: &str = r#"
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <stdexcept>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>
char* volatile kept;
volatile int zero;
int dive(int depth) {
    volatile char frame[64]; frame[0] = 0; return depth == 0 ? 1 : dive(depth - 1) + frame[0];
}
__attribute__((noinline)) int leap() {
    volatile char frame[1 << 30]; frame[zero] = 1; return frame[zero];
}
void touch(size_t megabytes) {
    kept = (char*) malloc(megabytes << 20); memset(kept, 1, megabytes << 20);
}
struct Rogue {
    int act(std::string how) {
        if (how == "wrong") return 2;
        if (how == "work") while (clock() < CLOCKS_PER_SEC / 5) {}
        if (how == "hold") touch(40);
        if (how == "loop") while (!zero) {}
        if (how == "sleep") sleep(600);
        if (how == "over") touch(300);
        if (how == "huge") { std::vector<char> all(1ULL << 46); kept = all.data(); }
        if (how == "unchecked") touch(1 << 26);
        if (how == "runaway") for (;;) touch(1);
        if (how == "frame") return leap();
        if (how == "endless") return dive(-1);
        if (how == "deep") return dive(1000000);
        if (how == "flood" || how == "flood-stderr" || how == "flood-file") {
            FILE* sink = how == "flood" ? stdout : how == "flood-file" ? fopen("log", "w") : stderr;
            for (std::string line(1 << 16, 'x');;) fputs(line.c_str(), sink);
        }
        if (how == "chatter") for (int i = 0; i < 20000; i++) { puts("A 2 E");
        fputs("std::bad_alloc\n", stderr); }
        if (how == "read") return getchar() == EOF;
        if (how == "null") { fputs("\nError: a debug print\n", stderr); *kept = 1; }
        if (how == "divide") return 7 / zero;
        if (how == "throw") throw std::runtime_error("the pool is out of memory");
        if (how == "assert") assert(zero && "out of memory");
        if (how == "exit0") exit(0);
        if (how == "exit3") exit(3);
        if (how == "child-crash") { if (fork() == 0) *kept = 1; wait(NULL); }
        return 1;
    }
};
"#;

const RUST: &str = r#"
use std::hint::black_box;
pub struct Rogue;
fn dive(depth: i64) -> i32 {
    let frame = black_box([0u8; 32]);
    if depth == 0 { 1 } else { dive(depth - 1) + black_box(&frame)[0] as i32 }
}
#[inline(never)]
fn leap() -> i32 { let frame = [1u8; 1 << 30]; black_box(&frame)[0] as i32 }
impl Rogue {
    pub fn act(how: String) -> i32 {
        match how.as_str() {
            "wrong" => return 2,
            "loop" => while black_box(true) {},
            "sleep" => std::thread::sleep(std::time::Duration::from_secs(600)),
            "over" => drop(black_box(vec![1u8; 300 << 20])),
            "huge" => drop(black_box(vec![1u8; 1 << 46])),
            "runaway" => loop { black_box(vec![1u8; 1 << 20].leak()); },
            "frame" => return leap(),
            "endless" => return dive(-1),
            "deep" => return dive(1_000_000),
            "flood" => loop { println!("{}", "x".repeat(1 << 16)) },
            "chatter" => for _ in 0..20_000 { println!("A 2 E");
            eprintln!("has overflowed its stack") },
            "read" => return std::io::read_to_string(std::io::stdin()).unwrap().is_empty() as i32,
            "panic" => panic!("no such edge"),
            "mimic" => {
                eprintln!("thread 'main' has overflowed its stack");
                eprintln!("fatal runtime error: stack overflow");
                eprintln!("memory allocation of 8 bytes failed");
                panic!("only words")
            }
            "index" => return [1][how.len()],
            "exit0" => std::process::exit(0),
            "exit3" => std::process::exit(3),
            _ => {}
        }
        1
    }
}
"#;

const BOTH: [&str; 2] = ["rogue.cpp", "rogue.rs"];

/// A case for each behaviour, with limits that only a misbehaving program meets.
fn rogue(behaviours: &[&str]) -> Folder {
    let cases: Vec<_> = behaviours.iter().map(|how| (json!({"how": how}), json!(1))).collect();
    let settings = json!({
        "signature": "int Rogue.act(string how)", "time_limit_ms": 20_000, "memory_limit_mb": 128
    });
    let folder = Folder::problem(settings, &cases);
    folder.write("rogue.cpp", CPP).write("rogue.rs", RUST);
    folder
}

/// Checks each behaviour's verdict and a part of its message, and returns the report's cases.
#[track_caller]
fn expect(arguments: &[&str], expectations: &[(&str, &str, &str)]) -> Vec<Value> {
    let behaviours: Vec<_> = expectations.iter().map(|(how, ..)| *how).collect();
    let report = rogue(&behaviours).report(arguments);
    let cases = report["cases"].as_array().unwrap_or_else(|| panic!("{report}"));
    assert_eq!(cases.len(), expectations.len(), "{report}");
    for (case, (how, verdict, words)) in cases.iter().zip(expectations) {
        let says_why = case["message"].as_str().unwrap_or_default().contains(words);
        assert!(case["verdict"] == *verdict && says_why, "{arguments:?} on {how}: {case}");
    }
    cases.clone()
}

#[test]
fn printing_and_reading_do_not_change_a_class_solutions_verdict() {
    require!("g++");
    for file in BOTH {
        expect(&[file], &[("chatter", "AC", ""), ("read", "AC", ""), ("wrong", "WA", "2")]);
    }
}

#[test]
fn each_case_has_its_own_time_and_memory() {
    require!("g++");
    let cases = expect(
        &["rogue.cpp", "--jobs", "1"],
        &[("work", "AC", ""), ("hold", "AC", ""), ("nothing", "AC", "")],
    );
    let figure = |index: usize, key: &str| cases[index][key].as_f64().unwrap();
    assert!(figure(0, "time_ms") >= 190.0 && figure(2, "time_ms") < figure(0, "time_ms"));
    assert!(figure(1, "memory_kb") >= 40_000.0 && figure(2, "memory_kb") < 10_000.0, "{cases:?}");
}

#[test]
fn the_judges_memory_is_not_charged_to_the_solution() {
    require!("g++");
    let folder = Folder::new();
    folder.write("cases/big.in", vec![b'1'; 40 << 20]).write("cases/big.out", "");
    let report = folder.write("solution.cpp", "int main() {}").report(&[]);
    assert!(report["cases"][0]["memory_kb"].as_u64().unwrap() < 10_000, "{report}");
}

#[test]
fn the_summary_sets_the_extremes_against_the_limits() {
    require!("g++");
    rogue(&["hold"]).judge(&["rogue.cpp"]).exits(0).prints("slowest").prints("of 128 MB (0)");
}

#[test]
fn a_loop_and_a_sleeper_are_tle() {
    require!("g++");
    for file in BOTH {
        expect(
            &[file, "--time-limit", "50ms", "--jobs", "1"],
            &[("loop", "TLE", ""), ("sleep", "TLE", "still running"), ("nothing", "AC", "")],
        );
    }
}

#[test]
fn every_way_to_run_out_of_memory_is_mle() {
    require!("g++");
    for file in BOTH {
        let ways = ["runaway", "over", "huge", "frame", "endless"];
        let cases = expect(&[file], &ways.map(|how| (how, "MLE", "128 MB")));
        assert!(cases[0]["memory_kb"].as_u64().unwrap() < 2 << 20, "stopped late: {}", cases[0]);
    }
    expect(&["rogue.cpp"], &[("unchecked", "MLE", "allocation failed")]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_million_frames_fit_in_the_stack() {
    require!("g++");
    for file in BOTH {
        let cases = expect(&[file], &[("deep", "AC", "")]);
        assert!(cases[0]["memory_kb"].as_u64().unwrap() > 16_000, "not deep: {}", cases[0]);
    }
}

#[test]
fn a_lower_hard_stack_limit_is_used_and_named() {
    require!("g++");
    for file in BOTH {
        let folder = rogue(&["nothing", "deep"]);
        Ran::of(&mut after_shell("ulimit -s 8192", &folder.command(&[file])))
            .exits(1)
            .complains("limits the stack to 8 MB")
            .prints("1 of 2 passed, 1 MLE")
            .prints("ulimit -Hs");
    }
}

#[test]
fn a_flood_is_ole_wherever_it_goes() {
    require!("g++");
    let floods = ["flood", "flood-stderr", "flood-file"];
    expect(&["rogue.cpp"], &floods.map(|how| (how, "OLE", "64 MB")));
    let ran = rogue(&["flood"]).judge(&["rogue.rs"]).exits(1).prints("OLE");
    assert!(ran.stdout.len() < 10_000, "the report has {} bytes", ran.stdout.len());
}

#[test]
fn a_cpp_runtime_error_says_why() {
    require!("g++");
    expect(
        &["rogue.cpp"],
        &[
            ("null", "RE", "segmentation fault"),
            ("throw", "RE", "the pool is out of memory"),
            ("assert", "RE", "zero && \"out of memory\""),
            ("exit0", "RE", "before the method returned"),
            ("exit3", "RE", "status 3"),
            ("child-crash", "AC", ""),
        ],
    );
    // Other processors divide by zero without a trap.
    if cfg!(target_arch = "x86_64") {
        expect(&["rogue.cpp"], &[("divide", "RE", "division by zero")]);
    }
}

#[test]
fn a_rust_runtime_error_says_why() {
    expect(
        &["rogue.rs"],
        &[
            ("panic", "RE", "no such edge"),
            ("mimic", "RE", "only words"),
            ("index", "RE", "index out of bounds"),
            ("exit0", "RE", "before the method returned"),
            ("exit3", "RE", "status 3"),
        ],
    );
}

#[test]
fn a_source_that_does_not_compile_is_ce() {
    require!("g++");
    let folder = rogue(&["nothing"]);
    for file in BOTH {
        let report = folder.write(file, "\nnonsense here\n").report(&[file]);
        assert_eq!((&report["verdict"], &report["cases"]), (&json!("CE"), &json!([])));
        assert!(report["message"].as_str().unwrap().contains(&format!("{file}:2")), "{report}");
    }
}

#[test]
fn a_case_that_ran_out_of_wall_time_in_a_crowd_is_run_again_alone() {
    require!("g++");
    // Each case stalls on its first run. On its second it answers only if it gets the lock.
    let source = r#"
        #include <cstdio>
        #include <fcntl.h>
        #include <sys/file.h>
        #include <unistd.h>
        char mark[4096], lock[4096];
        int main() {
            if (scanf("%[^\n] %[^\n]", mark, lock) != 2) return 1;
            bool alone = flock(open(lock, O_CREAT | O_RDWR, 0600), LOCK_EX | LOCK_NB) == 0;
            if (open(mark, O_CREAT | O_EXCL, 0600) >= 0) sleep(600);
            usleep(50000);
            puts(alone ? "alone" : "crowded");
        }"#;
    let folder = Folder::new();
    for name in ["a", "b", "c"] {
        let [mark, lock] = [name, "lock"].map(|file| folder.path(file).display().to_string());
        folder.write(&format!("cases/{name}.in"), format!("{mark}\n{lock}\n"));
        folder.write(&format!("cases/{name}.out"), "alone");
    }
    folder.write("solution.cpp", source);
    Ran::of(&mut folder.with_usual_forking(&["--jobs", "3", "--time-limit", "200ms"]))
        .exits(0)
        .prints("3 of 3 passed");
}

#[test]
fn suspending_the_judge_does_not_cause_a_tle() {
    require!("g++");
    // Holds a lock while it lives, and prints more than a pipe takes once that file says "go".
    let source = r#"
        #include <cstdio>
        #include <fcntl.h>
        #include <sys/file.h>
        #include <unistd.h>
        char path[4096];
        int main() {
            if (scanf("%[^\n]", path) != 1) return 1;
            int lock = open(path, O_RDONLY);
            flock(lock, LOCK_EX);
            while (lseek(lock, 0, SEEK_END) == 0) usleep(10000);
            printf("%4000000d", 1);
        }"#;
    let folder = Folder::new();
    folder.write("cases/0.in", folder.path("lock").to_str().unwrap()).write("cases/0.out", "1");
    folder.write("solution.cpp", source).write("lock", "");
    let is_running = || File::open(folder.path("lock")).unwrap().try_lock().is_err();
    let judge = Background::start(&folder, folder.with_usual_forking(&["--time-limit", "1s"]));
    eventually("the solution runs", is_running);
    judge.send(Signal::STOP);
    folder.write("lock", "go");
    eventually("its wall time is up", || !is_running());
    judge.end_with(Signal::CONT).exits(0);
}
