"""Keeps annotations from stopping student code, on any Python.

Before 3.14 an annotation is evaluated where it is written, so `def copy(self) -> Stack` inside
`Stack` raises NameError. Here each keeps its value if it has one, and otherwise becomes its own
text, as if the student had quoted it.
"""

import ast
import builtins
import sys
import typing
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from .survey import Function, last_name, statements_in

ANNOTATION = "__grader_annotation__"
# These cannot be moved into a lambda.
_BOUND_TO_THEIR_SCOPE = (ast.Await, ast.Yield, ast.YieldFrom, ast.NamedExpr)
# annotationlib.Format.VALUE, which an older Python lacks.
_AS_VALUES = 1
_RECORDS = ("NamedTuple", "TypedDict")


def value_or_text(evaluate: Callable[[], object], text: str, is_in_class: bool) -> object:
    if is_in_class:
        # A lambda cannot see the names of the class around it, but an annotation can.
        names = sys._getframe(1).f_locals
        # From 3.14 the caller is a function of its own, which is given the class's names.
        visible = {**evaluate.__globals__, **names.get("__classdict__", names)}
        evaluate = FunctionType(evaluate.__code__, visible, closure=evaluate.__closure__)
    try:
        return evaluate()
    except Exception:
        return text


def keep_annotations(names: dict[str, Any]) -> None:
    """Store those of a module's last statement. From 3.14 the next one would replace them."""
    if annotate := names.pop("__annotate__", None):
        names.setdefault("__annotations__", {}).update(annotate(_AS_VALUES))


def guard_annotations(statement: ast.stmt, are_postponed: bool) -> None:
    """Rewrite each annotation in a statement as a call of `value_or_text`, on the same line.

    They are postponed, and so are text already, after `from __future__ import annotations`.
    """
    for node, scope in _with_scopes(statement):
        if isinstance(node, Function):
            _trim_if_registered(node)
        if are_postponed:
            continue
        if isinstance(node, Function):
            _guard_signature(node, scope)
        elif isinstance(node, ast.AnnAssign) and not isinstance(scope, Function):
            _guard_variable(node, scope)


def _with_scopes(statement: ast.stmt) -> Iterator[tuple[ast.AST, ast.AST | None]]:
    """Yield a statement and those inside it, each with the function or class that it is in."""
    pending: list[tuple[ast.AST, ast.AST | None]] = [(statement, None)]
    while pending:
        node, scope = pending.pop()
        yield node, scope
        inner = node if isinstance(node, Function | ast.ClassDef) else scope
        pending += [(part, inner) for part in statements_in(node)]


def _annotated(function: Function) -> list[tuple[ast.AST, str]]:
    """Return the node and the field of each annotation in a signature."""
    given = function.args
    parameters = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    places: list[tuple[ast.AST, str]] = [(one, "annotation") for one in parameters if one]
    return [place for place in [*places, (function, "returns")] if getattr(*place)]


def _trim_if_registered(function: Function) -> None:
    """Keep only the annotation that `singledispatch` uses. It fails unless all have a value."""
    if any(getattr(one, "attr", "") == "register" for one in function.decorator_list):
        for owner, field in _annotated(function)[1:]:
            setattr(owner, field, None)


def _guard_signature(function: Function, scope: ast.AST | None) -> None:
    # Python 3.12 allows no lambda in the signature of a generic method.
    is_generic = bool(getattr(function, "type_params", None))
    is_generic_method = is_generic and isinstance(scope, ast.ClassDef)
    for owner, field in _annotated(function):
        written = getattr(owner, field)
        setattr(owner, field, _quoted(written) if is_generic_method else _guarded(written, scope))


def _guard_variable(node: ast.AnnAssign, scope: ast.AST | None) -> None:
    written = node.annotation
    # Python 3.10 refuses a field such as `marks: [int]` in a named tuple.
    is_display = isinstance(written, ast.List | ast.Tuple | ast.Set | ast.Dict)
    is_field = any(last_name(base) in _RECORDS for base in getattr(scope, "bases", ()))
    node.annotation = _quoted(written) if is_display and is_field else _guarded(written, scope)


def _guarded(annotation: ast.expr, scope: ast.AST | None) -> ast.expr:
    is_builtin = isinstance(annotation, ast.Name) and hasattr(builtins, annotation.id)
    if is_builtin or isinstance(annotation, ast.Constant):
        return annotation
    if isinstance(annotation, ast.Starred):
        return _quoted(annotation)
    if any(isinstance(part, _BOUND_TO_THEIR_SCOPE) for part in ast.walk(annotation)):
        return annotation
    evaluate = ast.Lambda(ast.arguments([], [], None, [], [], None, []), annotation)
    arguments = [evaluate, _quoted(annotation), ast.Constant(isinstance(scope, ast.ClassDef))]
    call = ast.Call(ast.Name(ANNOTATION, ast.Load()), arguments, [])
    return ast.fix_missing_locations(ast.copy_location(call, annotation))


def _quoted(annotation: ast.expr) -> ast.expr:
    if isinstance(annotation, ast.Constant):
        return annotation
    return ast.copy_location(ast.Constant(ast.unparse(annotation)), annotation)


class _Qualifier:
    """Takes the place of a form such as `NotRequired[int]`, which says nothing at run time."""

    def __class_getitem__(cls, inner: object) -> object:
        return inner


def add_newer_typing_names() -> None:
    """Give this Python the names for type checkers that `typing` gained after 3.10."""
    newer: dict[str, Any] = {
        **dict.fromkeys(("NotRequired", "ReadOnly", "Required", "Unpack"), _Qualifier),
        "LiteralString": str,
        "Never": typing.NoReturn,
        "Self": typing.TypeVar("Self"),
        "TypeIs": typing.TypeGuard,
        "override": lambda method: method,
    }
    for name, value in newer.items():
        if not hasattr(typing, name):
            setattr(typing, name, value)
