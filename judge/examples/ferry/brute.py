"""Tries every partner for the first cart, and none."""

from functools import cache


@cache
def trips(weights: tuple[int, ...], capacity: int) -> int:
    if not weights:
        return 0
    first, rest = weights[0], weights[1:]
    paired = (rest[:i] + rest[i + 1 :] for i, other in enumerate(rest) if first + other <= capacity)
    return 1 + min(trips(left, capacity) for left in (rest, *paired))


for _ in range(int(input())):
    _, capacity = map(int, input().split())
    print(trips(tuple(map(int, input().split())), capacity))
