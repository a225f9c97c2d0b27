from collections import Counter
from itertools import pairwise
from typing import Any


def check(test: Any, out: Any, jury: Any) -> None:
    is_possible = 2 * max(Counter(test.c).values()) <= test.n + 1
    assert out.word() == ("YES" if is_possible else "NO")
    if is_possible:
        string = out.ints(test.n)
        assert sorted(string) == sorted(test.c), "these are other beads"
        assert all(left != right for left, right in pairwise(string)), "two neighbours match"
