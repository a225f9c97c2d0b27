"""Blue marbles only ever leave in pairs: one that is drawn with a red is replaced.

So an odd number of blues stays odd until one is left, and an even number stays even until none is.
Each draw takes two marbles out and puts one in, so there is a draw for every marble but the last.
"""


class MarbleJar:
    def lastMarble(self, blue: int, red: int) -> str:
        colour = "blue" if blue % 2 == 1 else "red"
        return f"{colour} {blue + red - 1}"
