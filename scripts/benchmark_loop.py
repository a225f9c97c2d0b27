"""The two loops of a contest, beside `oj`: from an edit to the verdict, and stress rounds."""

import json
import os
import sys
import time
from pathlib import Path

from timing import JUDGE, ROOT, interleaved, oj, run, wait_for_precompiling

SIZE = 50
RULES = ("--layout", "n; a[1..n]", "--where", f"n == {SIZE}", "--where", "-100 <= a[i] <= 100")

# The largest sum of a subarray. It fails on an empty array, which is what stops `oj`.
BODY = """
using namespace std;
int main() {
    int n;
    cin >> n;
    if (n == 0) return 1;
    vector<long long> sums(n + 1);
    set<long long> earlier{0};
    long long best = -1000;
    for (int i = 1; i <= n; i++) {
        cin >> sums[i];
        sums[i] += sums[i - 1];
        best = max(best, sums[i] - *earlier.begin());
        earlier.insert(sums[i]);
    }
    cout << best << endl;
}
"""
ALL = "#include <bits/stdc++.h>\n"
HEADERS = ("algorithm", "cmath", "iostream", "map", "numeric", "queue", "set", "string", "vector")

REFERENCES = {
    "brute.py": """
n, a = int(input()), list(map(int, input().split()))
print(max((max(sum(a[i:j]) for j in range(i + 1, n + 1)) for i in range(n)), default=0))
""",
    "Brute.java": """
public class Brute {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int n = in.nextInt(), best = -1000, sums[] = new int[n + 1];
        for (int i = 1; i <= n; i++) {
            sums[i] = sums[i - 1] + in.nextInt();
            for (int j = 0; j < i; j++) best = Math.max(best, sums[i] - sums[j]);
        }
        System.out.println(best);
    }
}
""",
    "brute.cpp": ALL
    + """
int main() {
    int n, best = -1000, sums[99] = {};
    std::cin >> n;
    for (int i = 1; i <= n; i++) {
        std::cin >> sums[i];
        sums[i] += sums[i - 1];
        for (int j = 0; j < i; j++) best = std::max(best, sums[i] - sums[j]);
    }
    std::cout << best << std::endl;
}
""",
}

# `oj` gives no seed and has no count of rounds, so for it they are counted in a file.
GENERATOR = """
#include <cstdio>
#include <cstdlib>
int main(int count, char** arguments) {
    long seed = atol(arguments[1]);
    int size = SIZE;
    if (count > 2) {
        FILE* rounds = fopen("rounds", "a");
        if (ftell(rounds) >= seed) size = 0;
        seed = ftell(rounds);
        fputc('.', rounds);
    }
    srand(seed);
    printf("%d\\n", size);
    for (int i = 0; i < size; i++) printf("%d ", rand() % 201 - 100);
    puts("");
}
""".replace("SIZE", str(SIZE))

# The same problem, as LeetCode's editor holds it.
CLASS = """
class Solution {
public:
    int best(vector<int>& nums) {
        set<int> earlier{0};
        int sum = 0, best = -1000;
        for (int number : nums) {
            sum += number;
            best = max(best, sum - *earlier.begin());
            earlier.insert(sum);
        }
        return best;
    }
};
"""
CLASS_MAIN = """
int main() {
    for (int last : {1, 2, 3}) {
        vector<int> nums{1, -5, last};
        if (Solution().best(nums) != last) return 1;
    }
}
"""
SANITIZED = ("-std=gnu++2b", "-O2", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")

PYTHON_FLOOR = """
import os, sys
first = os.fork()
for _ in range(int(sys.argv[1]) // 2):
    os.waitpid(os.fork() or os._exit(0), 0)
if first:
    os.wait()
"""


def fork_floor(folder: Path, runs: int, count: int) -> float:
    """Seconds for each fork, two at a time."""
    run("g++", "-O2", "-static", ROOT / "scripts/fork_loop.cpp", "-o", "forks", cwd=folder)
    [seconds] = interleaved(runs, lambda: run("./forks", str(count), cwd=folder))
    return seconds / count


def rounds_per_second(folder: Path, runs: int, reference: str, command: str, rounds: int) -> str:
    def ours(*inputs: str) -> None:
        # With no cases, since the one that stops `oj` would stop the judge too.
        (folder / "none").mkdir(exist_ok=True)
        budget = (f"--rounds={10 * rounds}", "--seed=1", "--jobs=2", "--cases=none")
        run(JUDGE, "stress", "main.cpp", "--against", reference, *inputs, *budget, cwd=folder)

    def theirs() -> None:
        (folder / "rounds").write_text("")
        programs = ("--hack-actual", "./main", "--hack-expected", command)
        oj("generate-input", "-j", "2", *programs, f"./generator {rounds} oj", "1", cwd=folder)

    seconds = interleaved(runs, lambda: ours("-g", "generator.cpp"), lambda: ours(*RULES), theirs)
    own, ruled, base = 10 * rounds / seconds[0], 10 * rounds / seconds[1], rounds / seconds[2]
    return (
        f"oj {base:.0f} rounds/s; judge {own:.0f} ({own / base:.1f}x), "
        f"from rules {ruled:.0f} ({ruled / base:.1f}x)"
    )


def stress(folder: Path, runs: int) -> None:
    folder.mkdir()
    for name, text in {**REFERENCES, "main.cpp": ALL + BODY, "generator.cpp": GENERATOR}.items():
        (folder / name).write_text(text)
    for name in ("main", "brute", "generator"):
        run("g++", "-O2", "-static", f"{name}.cpp", "-o", name, cwd=folder)
    run("javac", "Brute.java", cwd=folder)
    run(
        JUDGE,
        "stress",
        "main.cpp",
        "-a",
        "brute.cpp",
        "-g",
        "generator.cpp",
        "--rounds=1",
        cwd=folder,
    )
    wait_for_precompiling()
    for reference, command, rounds in (
        # The interpreter itself, since a version manager's shim would slow `oj` alone.
        ("brute.py", f"{sys.executable} brute.py", 150),
        ("Brute.java", "java Brute", 100),
        ("brute.cpp", "./brute", 800),
    ):
        print(f"stress, {reference}: {rounds_per_second(folder, runs, reference, command, rounds)}")
    fork = fork_floor(folder, runs, 20_000)
    [python] = interleaved(runs, lambda: run("python3", "-c", PYTHON_FLOOR, "2000", cwd=folder))
    print(f"  floors: {1 / (3 * fork):.0f} rounds/s for three forks", end=", ")
    print(f"{1 / (2 * fork + python / 2000):.0f} if one is Python's")


def edit_to_verdict(folder: Path, runs: int, preamble: str, is_new: bool) -> str:
    def edit() -> None:
        wait_for_precompiling()
        stamp = time.time_ns() % 10**9
        opening = f"#define NEW {stamp}\n" if is_new else ""
        (folder / "main.cpp").write_text(f"{opening}{preamble}{BODY}int edited = {stamp};\n")

    def by_hand() -> None:
        run("g++", "-O2", "main.cpp", cwd=folder)
        oj("test", "-j", "2", cwd=folder)

    def compile_nothing() -> None:
        run("g++", "-O2", "empty.cpp", "-o", "empty", cwd=folder)

    # The judge goes last, so that what it precompiles afterwards slows nothing else.
    tasks = (edit, compile_nothing, by_hand, lambda: run(JUDGE, "main.cpp", "-j", "2", cwd=folder))
    _, floor, theirs, ours = interleaved(runs, *tasks)
    return (
        f"judge {ours:.2f} s, g++ then oj {theirs:.2f} s, {theirs / ours:.1f}x; floor {floor:.2f} s"
    )


def edits(folder: Path, runs: int) -> None:
    (folder / "test").mkdir(parents=True)
    (folder / "empty.cpp").write_text("int main() {}")
    for number in range(3):
        (folder / f"test/{number}.in").write_text(f"3\n1 -5 {number + 1}\n")
        (folder / f"test/{number}.out").write_text(f"{number + 1}\n")
    preambles = {
        "a pragma first": f'#pragma GCC optimize("O3")\n{ALL}',
        "standard headers": "".join(f"#include <{name}>\n" for name in HEADERS),
    }
    if library := os.environ.get("AC_LIBRARY"):
        os.environ["CPLUS_INCLUDE_PATH"] = library
        preambles["ac-library"] = f"{ALL}#include <atcoder/all>\n"
    else:
        print("edit, ac-library: skipped; set AC_LIBRARY to the folder that holds atcoder/")
    for name, preamble in preambles.items():
        print(f"edit, {name}: {edit_to_verdict(folder, runs, preamble, is_new=False)}")
    print(
        f"new preamble: {edit_to_verdict(folder, runs, preambles['a pragma first'], is_new=True)}"
    )
    wait_for_precompiling()


def leetcode(folder: Path, runs: int) -> None:
    (folder / "cases").mkdir(parents=True)
    settings = {"dialect": "leetcode", "signature": "int Solution.best(int[] nums)"}
    cases = [{"input": {"nums": [1, -5, last]}, "expected": last} for last in (1, 2, 3)]
    (folder / "cases/problem.json").write_text(json.dumps(settings))
    (folder / "cases/examples.json").write_text(json.dumps(cases))

    def edit() -> None:
        wait_for_precompiling()
        text = f"{CLASS}int edited = {time.time_ns() % 10**9};\n"
        (folder / "solution.cpp").write_text(text)
        (folder / "whole.cpp").write_text(f"{ALL}using namespace std;\n{text}{CLASS_MAIN}")

    def by_hand() -> None:
        run("g++", *SANITIZED, "whole.cpp", "-o", "whole", cwd=folder)
        run("./whole", cwd=folder)

    tasks = (edit, by_hand, lambda: run(JUDGE, "solution.cpp", "-j", "2", cwd=folder))
    _, theirs, ours = interleaved(runs, *tasks)
    print(f"edit, LeetCode: judge {ours:.2f} s, sanitized g++ {theirs:.2f} s, {theirs / ours:.1f}x")
