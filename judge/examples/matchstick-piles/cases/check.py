"""Accepts any legal move that leaves the opponent in a lost position."""

from __future__ import annotations

import json
import sys
from itertools import count
from pathlib import Path


def is_lost(piles: list[int], moves: list[int]) -> bool:
    grundy: list[int] = []
    for size in range(max(piles) + 1):
        reachable = {grundy[size - taken] for taken in moves if taken <= size}
        grundy.append(next(value for value in count() if value not in reachable))
    total = 0
    for size in piles:
        total ^= grundy[size]
    return total == 0


def objection(piles: list[int], moves: list[int], move: list[int], known: list[int]) -> str | None:
    if not move:
        return f"no move was returned, but {known} wins" if known else None
    if len(move) != 2:
        return f"{move} is neither [pile, amount] nor []"
    pile, amount = move
    if not 0 <= pile < len(piles):
        return f"there is no pile {pile}"
    if amount not in moves or amount > piles[pile]:
        return f"taking {amount} from pile {pile} is not allowed"
    left = piles.copy()
    left[pile] -= amount
    return None if is_lost(left, moves) else f"{move} leaves {left}, which the opponent wins"


game, returned, expected = (json.loads(Path(name).read_text()) for name in sys.argv[1:])
# Exiting with a message rejects the answer, and exiting with None accepts it.
sys.exit(objection(game["piles"], game["moves"], returned, expected))
