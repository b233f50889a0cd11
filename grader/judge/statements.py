"""Finds the values of the parts of a statement that has failed, without running any of it again."""

import ast
import linecache
from collections import ChainMap
from contextlib import suppress
from copy import deepcopy
from functools import cache
from types import FrameType
from typing import Any

from grader.contract.names import normalize_name
from grader.judge import pytest_adapter
from grader.remote.log import CallLog

UNKNOWN: Any = object()
SIGNS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}


class Statement:
    """The assert, or the call on a line of its own, at which a frame has stopped."""

    def __init__(self, frame: FrameType, line: int, log: CallLog) -> None:
        self._names = ChainMap(frame.f_locals, frame.f_globals)
        self._log = log
        self._kept: dict[str, Any] = {}
        self.expression: ast.expr | None = None
        match statement_at(frame, line, ast.Assert) or statement_at(frame, line, ast.Expr):
            case ast.Assert() as node:
                self.expression = node.test
                self._read_kept_parts(node)
            case ast.Expr() as node:
                self.expression = node.value

    def value_of(self, part: ast.expr) -> Any:
        """Return what a part came to, or UNKNOWN."""
        if isinstance(part, ast.Name):
            return self._names.get(part.id, UNKNOWN)
        with suppress(KeyError):
            return self._kept[ast.unparse(part)]
        with suppress(ValueError, TypeError):
            return ast.literal_eval(part)
        return self._log.last_answer if self._is_last_call(part) else UNKNOWN

    def _is_last_call(self, part: ast.expr) -> bool:
        last = self._log.last
        if not (last and self.expression and isinstance(part, ast.Call)) or last.was_refused:
            return False
        calls = [
            node
            for node in ast.walk(self.expression)
            if isinstance(node, ast.Call)
            and normalize_name(called_name(node)) == normalize_name(last.method)
        ]
        return calls == [part]

    def _read_kept_parts(self, node: ast.Assert) -> None:
        """pytest keeps each part of an assert in a variable, which is still in the frame."""
        parts = _Expander()
        for step in _assignments(pytest_adapter.rewritten(ast.unparse(node))):
            name = ast.unparse(step.targets[0])
            # The variable for `a and b` is set again for each side, and so is no one side's.
            if name in self._names and name not in parts.known and not _is_copy(step):
                parts.known[name] = parts.visit(deepcopy(step.value))
                self._kept[ast.unparse(parts.known[name])] = self._names[name]


class _Expander(ast.NodeTransformer):
    """Puts each part back in place of the variable that holds it."""

    def __init__(self) -> None:
        self.known: dict[str, ast.expr] = {}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.known.get(node.id, node)


def called_name(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def statement_at(frame: FrameType, line: int, kind: Any) -> Any:
    """Return the statement of a kind that covers a line of a frame's file, or None."""
    for node in ast.walk(_tree_of(frame.f_code.co_filename)):
        if isinstance(node, kind) and node.lineno <= line <= node.end_lineno:
            return node
    return None


@cache
def _tree_of(file: str) -> ast.Module:
    with suppress(SyntaxError, ValueError):
        return ast.parse("".join(linecache.getlines(file)))
    return ast.Module([], [])


def _is_copy(step: ast.Assign) -> bool:
    return isinstance(step.value, ast.Name) and not step.value.id.isidentifier()


def _assignments(node: ast.AST) -> list[ast.Assign]:
    """List the assignments in a tree, in the order in which they run."""
    if isinstance(node, ast.Assign):
        return [node]
    return [found for child in ast.iter_child_nodes(node) for found in _assignments(child)]
