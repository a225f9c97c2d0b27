"""Plays out every game, remembering the piles it has already met."""

from functools import cache


class Matchsticks:
    def winner(self, pile: int, moves: tuple[int, ...], misere: bool) -> str:
        @cache
        def wins(left: int) -> bool:
            options = [left - taken for taken in moves if taken <= left]
            if not options:
                return misere
            for option in options:
                if not wins(option):
                    return True
            return False

        return "first" if wins(pile) else "second"
