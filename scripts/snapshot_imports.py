"""Writes what the importer makes of each statement in a corpus, to compare two builds with diff.

The held-out quarter is left out. The snapshot quotes the statements: keep it out of the repository.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from corpus_stdio import is_held_out


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--judge", default="judge", help="the binary to run")
    arguments = parser.parse_args()
    statements = [
        path
        for path in sorted(arguments.corpus.glob("stdio/*/*/statement.*"))
        if not is_held_out(f"{path.parent.parent.name}/{path.parent.name}")
    ]
    command = [arguments.judge, "import", "--explain", *statements]
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
