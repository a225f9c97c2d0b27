"""Finds what a compiler would, without running the solution.

    check.py SOURCE [CLASS METHOD ARGUMENT_COUNT]

Prints a syntax error, or `mismatch: ` and what is missing, and then exits with 1.
"""

from __future__ import annotations

import ast
import sys


def binds(node: ast.AST, name: str) -> bool:
    """Whether anything under `node` could define `name`."""
    for part in ast.walk(node):
        names = [getattr(part, field, None) for field in ("name", "asname", "id", "attr")]
        if name in names or "*" in names:
            return True
    return False


def mismatch(tree: ast.Module, class_name: str, method: str, count: int) -> str | None:
    classes = [it for it in tree.body if isinstance(it, ast.ClassDef) and it.name == class_name]
    if not classes:
        return None if binds(tree, class_name) else f"there is no class {class_name}"
    body = classes[-1].body
    methods = [it for it in body if isinstance(it, ast.FunctionDef) and it.name == method]
    if not methods:
        outside = [it for it in tree.body if not isinstance(it, ast.FunctionDef)]
        elsewhere = any(binds(statement, method) for statement in outside)
        return None if elsewhere else f"{class_name} has no method {method}"
    if methods[-1].decorator_list:
        return None
    parameters = methods[-1].args
    most = len(parameters.posonlyargs) + len(parameters.args)
    if most - len(parameters.defaults) <= count + 1 and (parameters.vararg or count + 1 <= most):
        return None
    return f"{method} must take self and {count} more"


def main() -> str | None:
    path, *signature = sys.argv[1:]
    with open(path, encoding="utf-8") as source:
        text = source.read()
    sys.setrecursionlimit(10_000)
    try:
        compile(text, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line, column = getattr(error, "lineno", None) or 1, getattr(error, "offset", None) or 1
        code = "".join(text.split("\n")[line - 1 : line]).replace("\t", " ")
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        return f"{path}:{line}:{column}: {cause}\n{line:5} | {code}\n      | {'^':>{column}}"
    if not signature:
        return None
    class_name, method, count = signature
    missing = mismatch(ast.parse(text), class_name, method, int(count))
    return missing and f"mismatch: {missing}"


sys.exit(main())
