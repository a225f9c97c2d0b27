"""The parts of the benchmark that make, check and shrink inputs of contest size."""

import json
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from timing import JUDGE, interleaved, peak_megabytes, run

SIZE = 200_000
SEEDS = range(4)

PRELUDE = """
import random, sys
from random import randint
N = int(sys.argv[1])
out = []
def line(*values): out.append(" ".join(map(str, values)))
def array(n): line(n); line(*(randint(1, 10**9) for _ in range(n)))
def permutation(n): line(n); line(*random.sample(range(1, n + 1), n))
def graph(n, m):
    edges = {(randint(1, v - 1), v) for v in range(2, n + 1)}
    while len(edges) < m: edges.add(tuple(sorted(random.sample(range(1, n + 1), 2))))
    line(n, m)
    for edge in edges: line(*edge)
"""
EDGES = "for i in 1..m { u[i] v[i] }"
SIMPLE = "simple(u, v); connected(1..n, u, v)"
TESTS = "1 <= t <= 10^4; 2 <= n; total(n) <= N"


@dataclass(frozen=True)
class Shape:
    """In the rules, N is the size. Each of the `budgets` should come to 90% of it."""

    name: str
    layout: str
    rules: str
    budgets: str
    script: str


SHAPES = [
    Shape("array", "n; a[1..n]", "1 <= n <= N; 1 <= a[i] <= 10^9", "n", "array(N)"),
    Shape(
        "tree",
        "n; for i in 1..n-1 { u[i] v[i] }",
        "2 <= n <= N; tree(1..n, u, v)",
        "n",
        "line(N)\nfor v in range(2, N + 1): line(randint(1, v - 1), v)",
    ),
    Shape("graph", f"n m; {EDGES}", f"2 <= n <= N; m <= N; {SIMPLE}", "n; m", "graph(N, N)"),
    Shape(
        "queries",
        "n q; for i in 1..q { 1 p[i] x[i] | 2 l[i] r[i] }",
        "1 <= n <= N; 1 <= q <= N; 1 <= p[i] <= n; 1 <= x[i] <= 10^9; 1 <= l[i] <= r[i] <= n",
        "n; q",
        "line(N, N)\nfor _ in range(N): l = randint(1, N); line(randint(1, 2), l, randint(l, N))",
    ),
    Shape(
        "grid",
        "h w; for i in 1..h { s[i]:string }",
        "1 <= h; 1 <= w; h * w <= N; len(s[i]) == w; s[i][j] in [.#]",
        "h * w",
        "h = int(N**0.5); line(h, h)\n"
        "for _ in range(h): line(''.join(random.choice('.#') for _ in range(h)))",
    ),
    Shape(
        "tests of arrays",
        "t; repeat t { n; a[1..n] }",
        f"{TESTS}; 1 <= a[i] <= 10^9",
        "total(n)",
        "line(100)\nfor _ in range(100): array(N // 100)",
    ),
    Shape(
        "tests of permutations",
        "t; repeat t { n; p[1..n] }",
        f"{TESTS}; permutation(1..n, p)",
        "total(n)",
        "line(100)\nfor _ in range(100): permutation(N // 100)",
    ),
    Shape(
        "tests of graphs",
        f"t; repeat t {{ n m; {EDGES} }}",
        f"{TESTS}; total(m) <= N; {SIMPLE}",
        "total(n); total(m)",
        "line(100)\nfor _ in range(100): graph(N // 100, N // 100)",
    ),
]


def problem(folder: Path, layout: str, rules: str) -> Path:
    (folder / "cases").mkdir(parents=True)
    settings = {"layout": layout, "constraints": rules.split("; ")}
    (folder / "cases/problem.json").write_text(json.dumps(settings))
    return folder


def measure(folder: Path, shape: Shape, size: int, runs: int) -> tuple[float, float]:
    """Prints the figures of the slowest seed, and returns its seconds and the most megabytes."""
    problem(folder, shape.layout, shape.rules.replace("N", str(size)))
    script = f"{PRELUDE}{shape.script}\nprint('\\n'.join(out))"
    full = [f"--where=10 * {budget} >= 9 * {size}" for budget in shape.budgets.split("; ")]

    def with_seed(seed: int) -> tuple[list[float], float]:
        generate = (JUDGE, "generate", "--max", f"--seed={seed}")
        (folder / "cases/1.in").write_text(run(*generate, cwd=folder))
        run(JUDGE, "validate", *full, cwd=folder)
        times = interleaved(
            runs, lambda: run(*generate, cwd=folder), lambda: run(JUDGE, "validate", cwd=folder)
        )
        return times, peak_megabytes(*generate, cwd=folder)

    times, peaks = zip(*map(with_seed, SEEDS), strict=True)
    [python] = interleaved(runs, lambda: run(sys.executable, "-c", script, str(size), cwd=folder))
    slowest = max(made for made, _ in times)
    print(
        f"{shape.name} at {size}: {slowest:.3f} s, {slowest / python:.2f}x Python,",
        f"{max(peaks):.0f} MB, validate {max(checked / made for made, checked in times):.2f}x",
    )
    return slowest, max(peaks)


def generation(scratch: Path, runs: int) -> None:
    for shape in SHAPES:
        small = measure(scratch / shape.name, shape, SIZE, runs)
        large = measure(scratch / f"{shape.name} x10", shape, 10 * SIZE, 1)
        print(f"  {large[0] / small[0]:.1f}x the time, {large[1] / small[1]:.1f}x the memory")


def shrinking(scratch: Path, _runs: int) -> None:
    folder = problem(scratch, SHAPES[0].layout, SHAPES[0].rules.replace("N", str(SIZE)))
    for name, answer in (("solution", "std::min(n, 100000)"), ("right", "n")):
        body = f"int n, x; std::cin >> n; while (std::cin >> x); std::cout << {answer};"
        (folder / f"{name}.cpp").write_text(f"#include <iostream>\nint main() {{ {body} }}\n")
    stress = (JUDGE, "stress", "--against", "right.cpp", "--seed=1", "--jobs=2", "--format=json")
    run(*stress, "--rounds=1", cwd=folder)
    start = time.perf_counter()
    n, *values = json.loads(run(*stress, cwd=folder, status=1))["input"].split()
    seconds = time.perf_counter() - start
    print(f"needs 100,001 elements: {n}, of the values {set(values)}, after {seconds:.1f} s")
