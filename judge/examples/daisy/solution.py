"""The second player wins by symmetry, unless the first can pluck the whole daisy at once.

The first move opens the ring into a row. The second player plucks the one or two petals in its
middle, which leaves two equal rows, and from then on copies each move in the other row.
"""


class Daisy:
    def winner(self, petals: int) -> str:
        return "first" if petals <= 2 else "second"
