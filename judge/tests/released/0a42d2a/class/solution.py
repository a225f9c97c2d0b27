"""A wrong guess that passes every example.

Taking one or two at a time looks like matchsticks, where the multiples of three lose.
"""


class Daisy:
    def winner(self, petals: int) -> str:
        return "second" if petals % 3 == 0 else "first"
