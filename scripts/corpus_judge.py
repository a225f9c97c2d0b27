"""Runs the judge on a corpus, and reports figures against their targets."""

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

INPUTS = 20
TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class Outcome:
    name: str
    miss: str | None = None
    is_silent: bool = False


@dataclass(frozen=True)
class Judge:
    program: Path
    scratch: Path

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        command = [self.program, *arguments]
        # A personal configuration must not change the figures.
        environment = os.environ | {"JUDGE_CONFIG": str(self.scratch / "config.json")}
        try:
            return subprocess.run(
                command,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                env=environment,
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return subprocess.CompletedProcess(command, 2, "", "timed out")

    def imported(self, statement: Path) -> tuple[Path, subprocess.CompletedProcess[str]]:
        folder = Path(tempfile.mkdtemp(dir=self.scratch)) / "problem"
        return folder / "cases", self.run("import", statement, "--into", folder)


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def complaint(result: subprocess.CompletedProcess[str]) -> str | None:
    if result.returncode == 0:
        return None
    words = " ".join((result.stderr + result.stdout).split())
    return words[:300] or f"exit {result.returncode}"


def report(title: str, target_percent: float, outcomes: Sequence[Outcome]) -> bool:
    """Prints a figure with its misses, and says whether it meets the target."""
    misses = [outcome for outcome in outcomes if outcome.miss is not None]
    hits = len(outcomes) - len(misses)
    percent = 100 * hits / max(len(outcomes), 1)
    is_met = percent >= target_percent and not any(it.is_silent for it in misses)
    print(
        f"{'ok' if is_met else 'FAILED'}: {title}: {hits} of {len(outcomes)},",
        f"{percent:.1f}% (target {target_percent}%)",
    )
    for outcome in filter(lambda it: it.miss, misses):
        silence = " (NOT REPORTED TO THE USER)" if outcome.is_silent else ""
        print(f"    {outcome.name}{silence}: {outcome.miss}")
    return is_met
