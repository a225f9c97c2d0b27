"""The LeetCode part of the corpus: leetcode/NAME/ with reply.json and truth.json.

A quarter is held out, as corpus_stdio.py describes. Problems that only the site can run are left
out.
"""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from corpus_judge import INPUTS, Judge, Outcome, complaint, read_json
from corpus_stdio import Result, figure

JUDGED_SHAPES = ("plain", "tree", "list", "design", "in-place")
TARGETS = {
    "signature and examples exact": 99,
    "nothing unchecked": 79,
    f"of those, {INPUTS} valid inputs and a --max input": 99,
}
TYPE_NAMES = {"integer": "int", "boolean": "bool", "character": "char", "String": "string"}


def type_name(listed: str) -> str:
    """The judge's spelling of a type in the site's metaData."""
    depth = listed.count("list<") + listed.count("[]")
    leaf = re.sub(r"list<|>|\[\]", "", listed)
    return TYPE_NAMES.get(leaf, leaf) + "[]" * depth


def listed_types(function: dict[str, Any]) -> list[str]:
    parameters = [it["type"] for it in function["params"] if "lang" not in it]
    returns = [function["return"]["type"]] if "return" in function else []
    return [type_name(it) for it in returns + parameters]


def declared_types(declaration: str) -> list[str]:
    return re.findall(r"([\w\[\]]+) [\w.]+", declaration)


def signature_miss(signature: str | list[str], driver: dict[str, Any]) -> str | None:
    if isinstance(signature, str):
        found, wanted = [declared_types(signature)], [listed_types(driver)]
    else:
        found = [declared_types(it) for it in signature]
        wanted = [listed_types(it) for it in [driver["constructor"], *driver["methods"]]]
    return None if found == wanted else f"the types are {found}, not {wanted}"


def examples_miss(cases: Path, truth: dict[str, Any]) -> str | None:
    examples = [read_json(it) for it in sorted(cases.glob("examples/*.json"))]
    found = [{"input": list(it["input"].values()), "expected": it["expected"]} for it in examples]
    return None if found == truth.get("examples", found) else "the examples differ"


def generation_miss(judge: Judge, cases: Path) -> str | None:
    inputs = []
    for flags in (["--count", str(INPUTS)], ["--max"]):
        made = judge.run("generate", "--cases", cases, "--seed=1", *flags)
        if miss := complaint(made):
            return miss
        inputs += made.stdout.splitlines()
    generated = ",".join(f'{{"input": {it}, "expected": null}}' for it in inputs)
    (cases / "generated.json").write_text(f"[{generated}]", encoding="utf-8")
    miss = complaint(judge.run("validate", "--cases", cases))
    (cases / "generated.json").unlink()
    return miss


def check(judge: Judge, problem: Path) -> Result | None:
    name, truth = f"leetcode/{problem.name}", read_json(problem / "truth.json")
    cases, imported = judge.imported(problem / "reply.json")
    if truth["shape"] not in JUDGED_SHAPES or "its answers are random" in imported.stderr:
        return None
    if miss := complaint(imported):
        return Result(name, (Outcome(name, miss), Outcome(name, miss), None))
    settings = read_json(cases / "problem.json")
    driver = json.loads(read_json(problem / "reply.json")["data"]["question"]["metaData"])
    exact = signature_miss(settings["signature"], driver) or examples_miss(cases, truth)
    unchecked = " | ".join(settings.get("unchecked", []))[:200] or None
    generated = None if unchecked else Outcome(name, generation_miss(judge, cases))
    return Result(name, (Outcome(name, exact), Outcome(name, unchecked), generated))


def measure(judge: Judge, corpus: Path) -> bool:
    problems = sorted(path.parent for path in corpus.glob("leetcode/*/truth.json"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = [it for it in pool.map(lambda it: check(judge, it), problems) if it]
    verdicts = [
        figure(f"leetcode: {title}", target, [(it, it.outcomes[at]) for it in results])
        for at, (title, target) in enumerate(TARGETS.items())
    ]
    return all(verdicts)
