#!/usr/bin/env python3
"""Writes RGBGame's generated cases to cases/generated/, or with --check verifies them.

Answers are exact fractions, rounded once. The formula is first checked against a minimax search
of every colouring of small boards, so it does not rest on the solution's argument.
"""

import argparse
import itertools
import json
import math
import random
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from pathlib import Path

Board = list[str]
Chances = tuple[Fraction, Fraction]

CASES = Path(__file__).resolve().parent.parent / "cases"
COUNT = 151
SEED = 2011


def by_counting(board: Board) -> Chances:
    """Counts the colourings with an all-red row, and those with a blue cell in every row."""
    total = math.prod(3 ** row.count("?") for row in board)
    no_red_row = math.prod(3 ** row.count("?") - (set(row) <= set("R?")) for row in board)
    blue_in_all = math.prod(
        3 ** row.count("?") - ("B" not in row) * 2 ** row.count("?") for row in board
    )
    return Fraction(total - no_red_row, total), Fraction(blue_in_all, total)


@cache
def minimax(grid: tuple[str, ...]) -> int:
    """1 if Alice wins this coloured grid, -1 if Bob does, 0 for a draw."""
    if len(grid[0]) == 1:
        return {"R": 1, "G": 0, "B": -1}[grid[0]]
    if len(grid) == len(grid[0]):
        return max(minimax(grid[:i] + grid[i + 1 :]) for i in range(len(grid)))
    return min(minimax(tuple(row[:j] + row[j + 1 :] for row in grid)) for j in range(len(grid[0])))


def by_search(board: Board) -> Chances:
    def colourings(row: str) -> list[str]:
        return [
            "".join(cells)
            for cells in itertools.product(*(cell.replace("?", "RGB") for cell in row))
        ]

    results = [minimax(grid) for grid in itertools.product(*map(colourings, board))]
    return Fraction(results.count(1), len(results)), Fraction(results.count(-1), len(results))


def check_formula(rng: random.Random) -> None:
    def every_board(size: int, cells: str) -> Iterator[Board]:
        rows = ["".join(row) for row in itertools.product(cells, repeat=size)]
        return map(list, itertools.product(rows, repeat=size))

    sampled = ([mixed(rng, size, "RRRRGBB?") for _ in range(size)] for size in [3, 4] * 100)
    for board in itertools.chain(
        every_board(2, "RGB?"), every_board(3, "RGB"), [["???"] * 3], sampled
    ):
        if by_counting(board) != by_search(board):
            sys.exit(f"the formula disagrees with minimax on {board}")


def below(rng: random.Random, bound: int) -> int:
    """Only `random()` is promised to stay the same across Python versions."""
    return int(rng.random() * bound)


def mixed(rng: random.Random, size: int, cells: str) -> str:
    return "".join(cells[below(rng, len(cells))] for _ in range(size))


def sprinkled(rng: random.Random, row: str, cell: str, count: int) -> str:
    places = sorted(range(len(row)), key=lambda _: rng.random())[:count]
    return "".join(cell if place in places else old for place, old in enumerate(row))


def boards(rng: random.Random) -> Iterator[tuple[str, str, Board]]:
    """Each board with its group and a note. The last group never ends."""

    def settled(size: int) -> str:
        """A row that neither helps Alice nor hinders Bob."""
        return sprinkled(rng, mixed(rng, size, "RRG?"), "B", 1)

    for size in (4, 5, 6, 8, 12, 15, 18, 20, 25, 35, 49, 50):
        yield "unknown", "every cell is random", ["?" * size] * size
    for size, colour in itertools.product((2, 50), "RGB"):
        yield "plain", "one colour", [colour * size] * size
    for size in (3, 50):
        yield "plain", "one red column", ["R" + "G" * (size - 1)] * size
        yield "plain", "one blue column", ["R" * (size - 1) + "B"] * size
        yield "plain", "one blue row", ["B" * size] + ["G" * size] * (size - 1)
        yield (
            "plain",
            "a blue diagonal",
            ["R" * i + "B" + "R" * (size - 1 - i) for i in range(size)],
        )
    for size, row, column, cell in itertools.product((2, 7, 50), (0, -1), (0, -1), "?GB"):
        board, cells = [settled(size) for _ in range(size)], ["R"] * size
        cells[column] = cell
        board[row] = "".join(cells)
        yield "one-cell", f"the cell in row {row % size}, column {column % size} decides", board
    for size, row in itertools.product((4, 11, 30, 49, 50), (0, -1)):
        board = [settled(size) for _ in range(size)]
        board[row] = sprinkled(rng, "R" * size, "?", 2 + below(rng, 3))
        yield "one-row", f"row {row % size} decides", board
    for unknown in (12, 14, 16, 17, 18, 19, 20, 21, 22, 30):
        board = [sprinkled(rng, "R" * 50, "?", unknown) for _ in range(50)]
        yield "tiny", "each row adds a tiny chance for Alice", board
    for size in (8, 12, 16, 18, 19, 50):
        yield (
            "tiny",
            "a tiny chance for Bob",
            [sprinkled(rng, "G" * size, "?", 1) for _ in range(size)],
        )
    for size in itertools.cycle(range(2, 51)):
        while True:
            typical = 1 + round(math.log(size, 3))
            board = [
                settled(size)
                if rng.random() < size / 70
                else sprinkled(rng, "R" * size, "?", typical + below(rng, 3) - 1)
                for _ in range(size)
            ]
            if all(0.005 < chance < 0.95 for chance in by_counting(board)):
                break
        yield "open", "both players have a real chance", board


def case_files(rng: random.Random) -> dict[Path, str]:
    examples = [json.loads(path.read_text()) for path in sorted(CASES.glob("examples/[0-4].json"))]
    seen = [example["input"]["board"] for example in examples]
    files: dict[Path, str] = {}
    numbers: dict[str, int] = {}
    for group, note, board in boards(rng):
        if board in seen:
            continue
        seen.append(board)
        numbers[group] = numbers.get(group, 0) + 1
        case = {
            "input": {"board": board},
            "expected": list(map(float, by_counting(board))),
            "note": f"generated: {note}",
        }
        files[CASES / "generated" / f"{group}-{numbers[group]}.json"] = (
            json.dumps(case, indent=2) + "\n"
        )
        if len(files) == COUNT:
            break
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a rerun would change a file")
    check = parser.parse_args().check
    check_formula(random.Random(SEED))
    files = case_files(random.Random(SEED))
    outdated = [
        path for path, text in files.items() if not path.exists() or path.read_text() != text
    ]
    if check and outdated:
        sys.exit(f"{outdated[0]} is out of date; run scripts/generate_cases.py")
    for path in outdated:
        path.parent.mkdir(exist_ok=True)
        path.write_text(files[path])
    print(f"{len(files)} generated cases, {len(outdated)} written")


if __name__ == "__main__":
    main()
