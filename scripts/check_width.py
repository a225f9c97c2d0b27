#!/usr/bin/env python3
"""Fails if a line of source is too long. rustfmt leaves an expression with one as it is."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WIDTH = 100
EXTENSIONS = ("rs", "py", "c", "h", "cpp", "java", "js", "ts", "sh")


def long_lines(name: str) -> list[str]:
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    return [
        f"{name}:{number}: {len(line)} characters, over the limit of {WIDTH}"
        for number, line in enumerate(lines, start=1)
        if len(line) > WIDTH
    ]


def main() -> int:
    command = ["git", "ls-files", *(f"*.{extension}" for extension in EXTENSIONS)]
    names = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    complaints = [complaint for name in names for complaint in long_lines(name)]
    sys.stdout.writelines(f"{complaint}\n" for complaint in complaints)
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
