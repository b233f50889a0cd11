"""Hooks that notice beginners' slips as the code runs, and can put one of them right.

They are compiled in only when a failure is run again to find its cause.
"""

import ast
import sys
from collections.abc import Callable
from inspect import isroutine
from typing import Any

from grader.contract.descriptions import Trap

from .compiling import call_at

_COMPARED = "__grader_compared__"
_ALTERNATIVE = "__grader_alternative__"
_UNCALLED = "__grader_uncalled__"
_AS_NUMBER = "__grader_as_number__"
_LONGEST_NUMBER = 18


class _MarkSlips(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        self._numbers = {
            target.id
            for node in tree.body
            if isinstance(node, ast.Assign) and _is_whole_number(node.value)
            for target in node.targets
            if isinstance(target, ast.Name)
        }

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        first, *others = node.values
        are_constants = all(isinstance(other, ast.Constant) and other.value for other in others)
        if not (isinstance(node.op, ast.Or) and are_constants and _is_equality(first)):
            return self.generic_visit(node)
        assert isinstance(first, ast.Compare)
        choices = ", ".join(map(ast.unparse, [*first.comparators, *others]))
        meant = ast.Constant(f"{ast.unparse(first.left)} in ({choices})")
        first.left = call_at(node, _COMPARED, first.left)
        node.values[1:] = [call_at(node, _ALTERNATIVE, other, meant) for other in others]
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        self.generic_visit(node)
        node.value = _watched_name(node.value, "statement")
        return node

    def visit_If(self, node: ast.If | ast.While | ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        node.test = _watched_condition(node.test)
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        return self.visit_If(node)

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        return self.visit_If(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        if any(map(self._holds_numbers, sides)):
            node.left, *node.comparators = (
                side if self._holds_numbers(side) else call_at(node, _AS_NUMBER, side)
                for side in sides
            )
        elif isinstance(sides[1], ast.Constant) and isinstance(sides[1].value, bool):
            node.left = _watched_name(node.left, "condition")
        return node

    def visit_Match(self, node: ast.Match) -> ast.AST:
        self.generic_visit(node)
        patterns = [case.pattern for case in node.cases]
        if any(isinstance(one, ast.MatchValue) and _is_whole_number(one.value) for one in patterns):
            node.subject = call_at(node.subject, _AS_NUMBER, node.subject)
        return node

    def _holds_numbers(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Tuple | ast.List | ast.Set):
            return bool(node.elts) and all(map(self._holds_numbers, node.elts))
        return _is_whole_number(node) or (isinstance(node, ast.Name) and node.id in self._numbers)


def mark_slips(tree: ast.Module) -> None:
    _MarkSlips(tree).visit(tree)


def _is_whole_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _is_equality(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) and list(map(type, node.ops)) == [ast.Eq]


def _watched_name(node: ast.expr, kind: str) -> ast.expr:
    if not isinstance(node, ast.Name | ast.Attribute):
        return node
    return call_at(node, _UNCALLED, node, ast.Constant(kind), ast.Constant(ast.unparse(node)))


def _watched_condition(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.BoolOp):
        node.values = list(map(_watched_condition, node.values))
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        node.operand = _watched_condition(node.operand)
    return _watched_name(node, "condition")


class Slips:
    """Answers the hooks. Each behaves as the student's code would, unless its slip is mended."""

    def __init__(self, folder: str, mended: Trap | None) -> None:
        self._folder = folder
        self._mended = mended and (mended.kind, mended.text)
        self._noted: dict[tuple[str, str], Trap] = {}
        self._last_compared: Any = None

    def builtins(self) -> dict[str, Callable[..., Any]]:
        """Return the functions that marked code calls."""
        return {
            _COMPARED: self._compared,
            _ALTERNATIVE: self._alternative,
            _UNCALLED: self._uncalled,
            _AS_NUMBER: self._as_number,
        }

    def take(self) -> list[Trap]:
        """Return the first place of each slip since this was last asked."""
        noted, self._noted = self._noted, {}
        return list(noted.values())

    def _compared(self, value: Any) -> Any:
        self._last_compared = value
        return value

    def _alternative(self, constant: Any, meant: str) -> Any:
        if self._note("or", meant):
            return self._last_compared == constant
        return constant

    def _uncalled(self, value: Any, kind: str, name: str) -> Any:
        # `exit` and `quit` are objects of this class, and not functions.
        is_function = isroutine(value) or type(value).__name__ == "Quitter"
        return value() if is_function and self._note(kind, name) else value

    def _as_number(self, value: Any) -> Any:
        is_digits = (
            type(value) is str and value.strip().isdecimal() and len(value) <= _LONGEST_NUMBER
        )
        return int(value) if is_digits and self._note("text", "") else value

    def _note(self, kind: str, text: str) -> bool:
        """Note a slip on the line that called the hook. Return whether it is to be mended."""
        if (kind, text) not in self._noted:
            frame = sys._getframe(2)
            file = frame.f_code.co_filename.removeprefix(self._folder)
            self._noted[kind, text] = Trap(kind, file, frame.f_lineno, text)
        return (kind, text) == self._mended
