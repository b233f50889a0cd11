"""Reads the source of a function that a check has passed, for an example to show."""

import ast
import linecache
from contextlib import suppress
from types import FunctionType


def as_lambda(function: FunctionType) -> str | None:
    """Return the source of a lambda, or of a function that has just a return, as a lambda."""
    code = function.__code__
    names = list(code.co_varnames[: code.co_argcount])
    found = set()
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            match node:
                case (
                    ast.Lambda(body=body)
                    | ast.FunctionDef(body=[ast.Return(value=ast.expr() as body)])
                ):
                    is_there = node.lineno == code.co_firstlineno and not node.args.defaults
                    if is_there and [argument.arg for argument in node.args.args] == names:
                        found.add(f"lambda {', '.join(names)}".strip() + f": {ast.unparse(body)}")
    # Two on one line cannot be told apart.
    return found.pop() if len(found) == 1 else None
