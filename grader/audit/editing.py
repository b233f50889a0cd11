"""Small edits of Python source that leave the rest of its text as it was."""

import ast
import re
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef


def replace_node(source: str, node: Any, text: str) -> str:
    """Return the source with the node's text replaced."""
    # Columns count bytes.
    lines = source.encode().split(b"\n")
    before = b"\n".join([*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]])
    after = b"\n".join(
        [lines[node.end_lineno - 1][node.end_col_offset :], *lines[node.end_lineno :]]
    )
    return before.decode() + text + after.decode()


def indentation(source: str, node: ast.stmt) -> str:
    line = source.split("\n")[node.lineno - 1]
    return line[: len(line) - len(line.lstrip())]


def insert_before(source: str, node: ast.stmt, statement: str) -> str:
    """Return the source with a statement added above the node and its decorators."""
    lines = source.split("\n")
    first_line = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    lines.insert(first_line - 1, indentation(source, node) + statement)
    return "\n".join(lines)


def rename(source: str, names: dict[str, str]) -> str:
    """Return the source with each whole word in `names` replaced."""
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), source)


def is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def first_real_statement(function: Function) -> ast.stmt | None:
    """Return the first statement that is not a docstring or `pass`, if it has its own line."""
    body = [
        node for node in function.body if not is_docstring(node) and not isinstance(node, ast.Pass)
    ]
    return body[0] if body and body[0].lineno > function.lineno else None
