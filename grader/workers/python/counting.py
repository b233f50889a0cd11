"""Counts the work that a call does, without a clock.

Lines run miss whatever a built-in does in one line, so three things are added to them: the words
of memory allocated, the array slots changed, and the length of whatever a built-in scans.
"""

import ast
import operator
import sys
import tracemalloc
from array import array
from collections import deque
from collections.abc import Callable
from types import FrameType
from typing import Any

from .compiling import call_at
from .reflection import Layouts, values_near
from .trees import nodes_in

_SCANNED = "__grader_scanned__"
_SHIFTING = "__grader_shifting__"
_SCANNING_FUNCTIONS = {"all", "any", "max", "min", "sorted", "sum"}
_SCANNING_METHODS = {"count", "find", "index", "remove", "reverse", "sort"}
_SHIFTING_METHODS = {"insert", "pop"}
_ARRAYS = (list, array, bytearray)
_SCANNABLE = (*_ARRAYS, tuple, str, deque)
_WORD_BYTES = 8


def mark_scans(tree: ast.Module) -> None:
    for node in nodes_in(tree):
        if isinstance(node, ast.Compare):
            _mark_comparison(node)
        elif isinstance(node, ast.Call):
            _mark_call(node)


def _mark_comparison(node: ast.Compare) -> None:
    for index, comparison in enumerate(node.ops):
        if isinstance(comparison, ast.In | ast.NotIn | ast.Eq | ast.NotEq):
            node.comparators[index] = call_at(node, _SCANNED, node.comparators[index])


def _mark_call(node: ast.Call) -> None:
    function = node.func
    if isinstance(function, ast.Name) and function.id in _SCANNING_FUNCTIONS:
        if len(node.args) == 1 and not isinstance(node.args[0], ast.Starred):
            node.args[0] = call_at(node, _SCANNED, node.args[0])
    elif isinstance(function, ast.Attribute) and function.attr in _SCANNING_METHODS:
        function.value = call_at(node, _SCANNED, function.value)
    elif isinstance(function, ast.Attribute) and function.attr in _SHIFTING_METHODS:
        node.func = call_at(node, _SHIFTING, function)


class WorkCounter:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._lines = 0
        self._scanned = 0

    def builtins(self) -> dict[str, object]:
        """Return the functions that marked code calls."""
        return {_SCANNED: self._scan, _SHIFTING: self._shift}

    def count(self, subject: object, call: Callable[[], Any], layouts: Layouts) -> int:
        near = values_near(subject, 3, layouts)
        before = [(live, live[:]) for live in near if isinstance(live, _ARRAYS)]
        self._lines = self._scanned = 0
        tracemalloc.start()
        sys.settrace(self._trace)
        try:
            call()
        finally:
            sys.settrace(None)
            allocated = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        slots = sum(_slots_changed(old, live) for live, old in before)
        return self._lines + self._scanned + slots + allocated // _WORD_BYTES

    def _trace(self, frame: FrameType, event: str, _argument: object) -> Any:
        if not frame.f_code.co_filename.startswith(self._folder):
            return None
        if event == "line":
            self._lines += 1
        return self._trace

    def _scan(self, value: Any) -> Any:
        if isinstance(value, _SCANNABLE):
            self._scanned += len(value)
        return value

    def _shift(self, method: Any) -> Any:
        """Wrap pop or insert, which moves everything after the index that it is given."""
        owner = getattr(method, "__self__", None)
        if not isinstance(owner, _ARRAYS):
            return method

        def counted(*arguments: Any) -> Any:
            if arguments and isinstance(arguments[0], int):
                self._scanned += len(range(len(owner))[arguments[0] :])
            return method(*arguments)

        return counted


def _slots_changed(old: Any, new: Any) -> int:
    # Comparing a student's objects would run their code.
    differs = operator.is_not if isinstance(old, list) else operator.ne
    return sum(map(differs, old, new)) + abs(len(old) - len(new))
