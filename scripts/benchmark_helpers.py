"""How many rounds and tests a hunt compares each second, with a reference in Python."""

import json
from pathlib import Path

from benchmark_loop import ALL, BODY, RULES
from timing import JUDGE, interleaved, run, wait_for_precompiling

ANSWER = "print(max(sum(a[i:j]) for j in range(n + 1) for i in range(j)))"
READ = "n, a = int(input()), list(map(int, input().split()))"

FILES = {
    "main.cpp": ALL + BODY,
    "brute.py": f"{READ}\n{ANSWER}\n",
    "functions.py": f"def brute(test):\n    n, a = test.n, test.a\n    {ANSWER}\n",
    "tests.cpp": ALL
    + BODY.replace("int main()", "int solve()").replace("endl;", "'\\n';\n    return 0;")
    + "int main() { int t; cin >> t; while (t--) solve(); }\n",
    "tests.py": f"for _ in range(int(input())):\n    {READ}\n    {ANSWER}\n",
}
TINY_TESTS = (
    *("--layout", "t; repeat t { n; a[1..n] }"),
    *("--where", "1 <= t <= 10^4", "--where", "1 <= n <= 6", "--where", "-100 <= a[i] <= 100"),
)
ROUNDS = 1500


def helpers(folder: Path, runs: int) -> None:
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)

    def hunt(*arguments: str, rounds: int = ROUNDS) -> int:
        flags = ("--seed=1", "--jobs=2", f"--rounds={rounds}", "--format=json")
        return int(json.loads(run(JUDGE, "stress", *arguments, *flags, cwd=folder))["tests"])

    def tiny_tests() -> int:
        return hunt("tests.cpp", "--against=tests.py", *TINY_TESTS, rounds=ROUNDS // 3)

    tests = tiny_tests()
    wait_for_precompiling()
    program, function, tiny = interleaved(
        runs,
        lambda: hunt("main.cpp", "--against=brute.py", *RULES),
        lambda: hunt("main.cpp", "--helpers=functions.py", *RULES),
        tiny_tests,
    )
    print(f"brute: program {ROUNDS / program:.0f} rounds/s", end=", ")
    print(f"function {ROUNDS / function:.0f}, {program / function:.1f}x")
    print(f"tiny tests: {tests / tiny:.0f} a second")
