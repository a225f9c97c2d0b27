#!/usr/bin/env python3
"""Measures the release judge beside `oj` and a bare loop. docs/performance.md gives the method.

Needs g++, GNU time, and `oj` on PATH (pip install online-judge-tools setuptools).
"""

import argparse
import itertools
import json
import os
import shutil
import tempfile
import time
from pathlib import Path

from benchmark_inputs import generation, shrinking
from timing import JUDGE, ROOT, Task, interleaved, peak_megabytes, run

MAIN = """
int main() {
    int size;
    cin >> size;
    vector<string> board(size);
    for (string& row : board) cin >> row;
    for (double chance : RGBGame().probabilities(board)) printf("%.17f\\n", chance);
}
"""

# `oj` runs until it finds a failure, so after enough rounds this prints an empty board.
GENERATOR = """
#include <cstdio>
#include <cstdlib>
int main(int, char** arguments) {
    FILE* rounds = fopen("rounds", "a");
    long round = ftell(rounds);
    fputc('.', rounds);
    srand(round);
    int size = round < atoi(arguments[1]) ? 2 + rand() % 49 : 0;
    printf("%d", size);
    for (int cell = 0; cell < size * size; cell++) {
        printf("%s%c", cell % size ? "" : " ", "RGB?"[rand() % 4]);
    }
}
"""

# `oj` without its check for updates, which would time the network.
OJ = """
import sys, onlinejudge_command.main as oj
oj.update_checking.run = lambda: True
oj.main(sys.argv[1:])
"""


def oj(*arguments: str, cwd: Path) -> str:
    script = shutil.which("oj")
    if script is None:
        raise SystemExit("oj is not on PATH: pip install online-judge-tools setuptools")
    python = Path(script).read_text().splitlines()[0].removeprefix("#!")
    return run(*python.split(), "-c", OJ, *arguments, cwd=cwd)


def boards(folder: Path, count: int) -> Path:
    """`count` of RGBGame's boards, as JSON for the judge and as text for the rest."""
    cases = [json.loads(path.read_text()) for path in sorted(ROOT.glob("cases/*/*.json"))]
    for name in ("cases", "test"):
        (folder / name).mkdir(parents=True)
    shutil.copy(ROOT / "cases/problem.json", folder / "cases")
    for index, case in zip(range(count), itertools.cycle(cases)):
        board = case["input"]["board"]
        (folder / f"cases/{index}.json").write_text(json.dumps(case))
        (folder / f"test/{index}.in").write_text("\n".join([str(len(board)), *board, ""]))
        (folder / f"test/{index}.out").write_text(
            "".join(f"{it:.17f}\n" for it in case["expected"])
        )
    edit(folder)
    run("g++", "-std=c++17", "-O2", "-static", "main.cpp", "-o", "static", cwd=folder)
    run("g++", "-O2", "-pthread", ROOT / "scripts/bare_loop.cpp", "-o", "bare", cwd=folder)
    return folder


def edit(folder: Path) -> None:
    solution = (ROOT / "solution/RGBGame.cpp").read_text()
    text = f"#include <bits/stdc++.h>\n{solution}int edited = {time.time_ns() % 10**9};\n"
    (folder / "solution.cpp").write_text(text)
    (folder / "main.cpp").write_text(text + MAIN)


def judge(folder: Path, status: int = 0) -> Task:
    return lambda: run(JUDGE, "--jobs", "2", cwd=folder, status=status)


def bare(folder: Path) -> Task:
    inputs = [str(path) for path in folder.glob("test/*.in")]
    return lambda: run("./bare", "./static", *inputs, cwd=folder)


def cached(scratch: Path, runs: int) -> None:
    folder = boards(scratch, 1560)
    ours, theirs, floor = interleaved(
        runs,
        judge(folder),
        lambda: oj("test", "-e", "1e-9", "-j", "2", "-c", "./static", cwd=folder),
        bare(folder),
    )
    print(f"1,560 cases: judge {ours:.3f} s, oj {theirs:.2f} s, bare loop {floor:.3f} s")
    print(f"  {theirs / ours:.1f}x faster than oj, {ours / floor:.2f}x the bare loop")


def edited(scratch: Path, runs: int) -> None:
    folder = boards(scratch, 156)

    def by_hand() -> None:
        run("g++", "-std=c++17", "-O2", "main.cpp", cwd=folder)
        oj("test", "-e", "1e-9", "-j", "2", cwd=folder)

    _, ours, theirs = interleaved(runs, lambda: edit(folder), judge(folder), by_hand)
    print(f"edit to verdict: judge {ours:.2f} s, g++ then oj {theirs:.2f} s, {theirs / ours:.1f}x")


def through_cargo(scratch: Path, runs: int) -> None:
    whole, help_only, floor = interleaved(
        runs,
        lambda: run("cargo", "run", "-p", "judge", cwd=ROOT),
        lambda: run("cargo", "run", "-p", "judge", "--", "--help", cwd=ROOT),
        bare(boards(scratch, 156)),
    )
    print(f"cargo run: {whole:.3f} s, --help {help_only:.3f} s, bare loop {floor:.3f} s")
    print(f"  {whole / (help_only + floor):.2f}x their sum")


def scaling(scratch: Path, runs: int) -> None:
    for count in (1000, 10_000):
        folder = boards(scratch / f"cases{count}", count)
        [seconds] = interleaved(runs, judge(folder))
        peak = peak_megabytes(JUDGE, "--jobs", "2", cwd=folder)
        print(f"{count} cases: {seconds:.2f} s, {peak:.0f} MB")
    for length in (10**5, 10**6):
        folder = scratch / f"array{length}"
        (folder / "cases").mkdir(parents=True)
        (folder / "cases/problem.json").write_text('{"signature": "int[] A.f(int n)"}')
        (folder / "cases/0.json").write_text(
            json.dumps({"input": {"n": length}, "expected": list(range(length))})
        )
        (folder / "solution.rs").write_text(
            "struct A; impl A { fn f(n: i32) -> Vec<i32> { (0..n).rev().collect() } }"
        )
        [seconds] = interleaved(runs, judge(folder, status=1))
        lines = run(JUDGE, cwd=folder, status=1).count("\n")
        peak = peak_megabytes(JUDGE, "--jobs", "2", cwd=folder, status=1)
        print(f"wrong array of {length}: {seconds:.3f} s, {peak:.0f} MB, {lines} lines")


def stress(scratch: Path, runs: int) -> None:
    folder = boards(scratch, 1)
    (folder / "generator.cpp").write_text(GENERATOR)
    run("g++", "-O2", "-static", "generator.cpp", "-o", "generator", cwd=folder)
    (folder / "picky.cpp").write_text(
        (folder / "main.cpp")
        .read_text()
        .replace("cin >> size;", "cin >> size; if (!size) return 1;")
    )
    run("g++", "-O2", "-static", "picky.cpp", "-o", "picky", cwd=folder)
    rounds = 1000

    def ours() -> None:
        budget = ("--rounds", str(rounds), "--seed", "1", "--jobs", "2")
        run(JUDGE, "stress", "--against", ROOT / "solution/RGBGame.cpp", *budget, cwd=folder)

    def theirs() -> None:
        (folder / "rounds").write_text("")
        programs = ("--hack-actual", "./picky", "--hack-expected", "./static")
        oj("generate-input", "-j", "2", *programs, f"./generator {rounds}", "1", cwd=folder)

    our_rate, their_rate = (rounds / seconds for seconds in interleaved(runs, ours, theirs))
    print(
        f"stress: judge {our_rate:.0f} rounds/s, oj {their_rate:.0f}, {our_rate / their_rate:.1f}x"
    )


PARTS = {
    part.__name__: part
    for part in (cached, edited, through_cargo, scaling, stress, generation, shrinking)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    run("cargo", "build", "--release", "-p", "judge", cwd=ROOT)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["JUDGE_CACHE"] = f"{scratch}/cache"
        for name in options.parts or PARTS:
            PARTS[name](Path(scratch) / name, options.runs)


if __name__ == "__main__":
    main()
