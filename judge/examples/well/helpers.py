from typing import Any


def interact(test: Any, io: Any) -> None:
    io.print(test.n)
    while io.word() == "?":
        io.query(30)
        io.print("wet" if io.int(1, test.n) >= test.d else "dry")
    assert io.int() == test.d, "that is not the depth"
