#!/usr/bin/env python3
"""Measures `judge import` on a corpus of statements, and fails below a target.

The corpus holds statements/expected.jsonl with the statements that it names, and
archive/CLASS/ folders with a statement.html and a system.json each. Those are
TopCoder's; corpus_stdio.py and corpus_leetcode.py describe the rest.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import corpus_leetcode
import corpus_stdio
from corpus_judge import INPUTS, Judge, Outcome, complaint, read_json, report

ROOT = Path(__file__).resolve().parent.parent
DEFAULT_LIMITS = {"time_limit_ms": 2000, "memory_limit_mb": 256}


@dataclass(frozen=True)
class ArchiveOutcomes:
    validated: Outcome
    translated: Outcome
    generated: Outcome | None = None


def difference(cases: Path, expected: dict[str, Any]) -> str | None:
    settings = read_json(cases / "problem.json")
    parameters = ", ".join(f"{p['type']} {p['name']}" for p in expected["parameters"])
    name = f"{expected['class']}.{expected['method']}"
    if settings["signature"] != f"{expected['returns']} {name}({parameters})":
        return f"the signature is {settings['signature']}"
    for key, default in DEFAULT_LIMITS.items():
        if settings.get(key, default) != (expected[key] or default):
            return f"{key} is {settings.get(key, default)}, not {expected[key]}"
    count = len(list(cases.glob("examples/*.json")))
    if count != len(expected["examples"]):
        return f"{count} examples, not {len(expected['examples'])}"
    for number, example in enumerate(expected["examples"]):
        path = cases / "examples" / f"{number}.json"
        case = read_json(path) if path.exists() else {}
        if any(case.get(key) != example[key] for key in ("input", "expected")):
            return f"example {number} differs"
    return None


def check_statement(judge: Judge, folder: Path, expected: dict[str, Any]) -> Outcome:
    cases, result = judge.imported(folder / expected["file"])
    miss = complaint(result) or difference(cases, expected)
    lines = result.stderr.splitlines()
    is_reported = any(line.startswith(("warning:", "error:")) for line in lines)
    return Outcome(expected["file"], miss, miss is not None and not is_reported)


def generation_miss(judge: Judge, cases: Path) -> str | None:
    result = judge.run("generate", "--cases", cases, "--count", str(INPUTS), "--seed=1")
    if miss := complaint(result):
        return miss
    inputs = [json.loads(line) for line in result.stdout.splitlines()]
    if len(inputs) != INPUTS:
        return f"{len(inputs)} inputs, not {INPUTS}"
    generated = [{"input": it, "expected": None} for it in inputs]
    (cases / "generated.json").write_text(json.dumps(generated), encoding="utf-8")
    return complaint(judge.run("validate", "--cases", cases))


def check_archived(judge: Judge, folder: Path) -> ArchiveOutcomes:
    cases, result = judge.imported(folder / "statement.html")
    if miss := complaint(result):
        return ArchiveOutcomes(Outcome(folder.name, miss), Outcome(folder.name, miss))
    system = Path(shutil.copyfile(folder / "system.json", cases / "system.json"))
    validated = Outcome(folder.name, complaint(judge.run("validate", "--cases", cases)))
    system.unlink()
    if unchecked := read_json(cases / "problem.json").get("unchecked"):
        return ArchiveOutcomes(validated, Outcome(folder.name, " | ".join(unchecked)))
    generated = Outcome(folder.name, generation_miss(judge, cases))
    return ArchiveOutcomes(validated, Outcome(folder.name), generated)


def measure(judge: Judge, corpus: Path) -> bool:
    folder = corpus / "statements"
    lines = (folder / "expected.jsonl").read_bytes().splitlines()
    problems = sorted(path.parent for path in corpus.glob("archive/*/system.json"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        read = list(pool.map(lambda line: check_statement(judge, folder, json.loads(line)), lines))
        archive = list(pool.map(lambda it: check_archived(judge, it), problems))
    figures = [
        ("statements read exactly", 99, read),
        ("problems whose system tests all validate", 99, [it.validated for it in archive]),
        ("problems with nothing unchecked", 82, [it.translated for it in archive]),
        (
            f"of those, problems that generate {INPUTS} valid inputs",
            98,
            [it.generated for it in archive if it.generated],
        ),
    ]
    results = [report(*figure) for figure in figures]
    return all(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="CORPUS_FOLDER")
    parser.add_argument("--judge", type=Path, metavar="PATH", help="default: a fresh release build")
    parser.add_argument("--only", choices=["topcoder", "stdio", "leetcode"])
    arguments = parser.parse_args()
    if not (arguments.corpus / "statements" / "expected.jsonl").is_file():
        parser.error(f"{arguments.corpus} has no statements/expected.jsonl")
    if arguments.judge is None:
        subprocess.run(
            ["cargo", "build", "--quiet", "--release", "-p", "judge"], cwd=ROOT, check=True
        )
    program = arguments.judge or ROOT / "target" / "release" / "judge"
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "config.json").write_text("{}")
        parts = {
            "topcoder": measure,
            "stdio": corpus_stdio.measure,
            "leetcode": corpus_leetcode.measure,
        }
        results = [
            part(Judge(program, Path(scratch)), arguments.corpus)
            for name, part in parts.items()
            if arguments.only in (None, name)
        ]
        return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
