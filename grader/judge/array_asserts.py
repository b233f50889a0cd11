"""Finds the two sides of a failed comparison that was made with NumPy or pandas."""

import ast
import sys
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple

from grader.contract.actions import COMPARISONS
from grader.contract.kinds import LIBRARIES, kind_of
from grader.judge.differences import difference, in_own_words
from grader.judge.runs import Comparison
from grader.judge.statements import SIGNS, UNKNOWN, Statement, called_name
from grader.remote.log import CallLog

_TESTING_MODULES = ("numpy.testing.", "numpy.ma.testutils", "pandas._testing.")
# np.testing wraps some of its functions with contextlib.
_NOT_THE_AUTHORS = (*LIBRARIES, "unittest", "contextlib")
_FUNCTIONS = {"allclose": "about", "isclose": "about", "array_equal": "==", "array_equiv": "=="}
_ASSERTS = {
    **{f"assert_{name}_equal": "==" for name in ("array", "frame", "series", "index")},
    **{f"assert_{name}_equal": "about" for name in ("almost", "array_almost", "approx")},
    "assert_equal": "==",
    "assert_allclose": "about",
    "assert_array_less": "<",
}


class ComparedArrays(NamedTuple):
    source: str
    comparison: Comparison
    operands: tuple[ast.expr, ...]
    # The author's own words.
    message: str = ""
    # What np.testing or pd.testing has said.
    account: str = ""

    def hint(self, seen: Any) -> str | None:
        operator, left, right = self.comparison
        account = in_own_words(self.account, is_seen_first=seen is left)
        if operator not in ("==", "about"):
            return account or None
        return difference(seen, right if seen is left else left, operator == "==", account)


class _AnyOfType(NamedTuple):
    owner: type

    def __repr__(self) -> str:
        return f"an object of type {self.owner.__name__}"


def compared_arrays(error: Exception, log: CallLog) -> ComparedArrays | None:
    """Return the comparison that has failed, or has raised an error, if it is one of arrays."""
    if "numpy" not in sys.modules:
        return None
    frames = list(walk_tb(error.__traceback__))
    own = [place for place in frames if not _is_in(place[0], *_NOT_THE_AUTHORS)]
    statement = Statement(*own[-1], log)
    for frame, _ in frames[frames.index(own[-1]) :]:
        if _module_of(frame).startswith(_TESTING_MODULES) and frame.f_code.co_name in _ASSERTS:
            return _from_testing(error, statement, frame)
    if statement.expression is None:
        return None
    return _from_test(statement.expression, statement)


def is_raised_in_library(error: BaseException) -> bool:
    """They refuse an odd value with errors of many classes, such as pandas' MergeError."""
    return _is_in(list(walk_tb(error.__traceback__))[-1][0], *LIBRARIES)


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_in(frame: FrameType, *packages: str) -> bool:
    return _module_of(frame).partition(".")[0] in packages


def _from_testing(error: Exception, statement: Statement, frame: FrameType) -> ComparedArrays:
    """Read the arguments of a function of np.testing or pd.testing."""
    code, call = frame.f_code, statement.expression
    sides = [frame.f_locals.get(name) for name in code.co_varnames[:2]]
    operands = tuple(call.args[:2]) if isinstance(call, ast.Call) else ()
    if len(operands) == 2:
        # The function may have converted them since.
        given = map(statement.value_of, operands)
        sides = [now if was is UNKNOWN else was for was, now in zip(given, sides, strict=True)]
    comparison = Comparison(_ASSERTS[code.co_name], *sides)
    source = ast.unparse(call) if call else code.co_name
    message = frame.f_locals.get("err_msg")
    account = str(error).strip() if isinstance(error, AssertionError) else ""
    return ComparedArrays(source, comparison, operands, str(message or ""), account)


def _from_test(test: ast.expr, statement: Statement) -> ComparedArrays | None:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        failed = [part for part in test.values if not _has_held(statement.value_of(part))]
        return _from_test(failed[0], statement) if failed else None
    if isinstance(test, ast.Call) and called_name(test) == "isinstance" and len(test.args) == 2:
        return _from_isinstance(test, statement)
    found = _operands(test)
    if found is None:
        return None
    operator, *operands = found
    sides = list(map(statement.value_of, operands))
    if any(side is UNKNOWN for side in sides):
        return None
    is_by_numpy = any(
        isinstance(node, ast.Call) and ast.unparse(node.func).startswith(("np.", "numpy."))
        for node in ast.walk(test)
    )
    if not (is_by_numpy or any(map(_is_library_value, sides))):
        return None
    return ComparedArrays(ast.unparse(test), Comparison(operator, *sides), tuple(operands))


def _from_isinstance(test: ast.Call, statement: Statement) -> ComparedArrays | None:
    value, owner = map(statement.value_of, test.args)
    if (
        value is UNKNOWN
        or not isinstance(owner, type)
        or not owner.__module__.startswith(LIBRARIES)
    ):
        return None
    comparison = Comparison("==", value, _AnyOfType(owner))
    return ComparedArrays(ast.unparse(test), comparison, (test.args[0], ast.Constant("a type")))


def _has_held(value: Any) -> bool:
    return value is True or value is sys.modules["numpy"].True_


def _is_library_value(value: Any) -> bool:
    return kind_of(value) is not None and type(value).__module__.startswith(LIBRARIES)


def _operands(test: ast.expr, is_inner: bool = False) -> tuple[str, ast.expr, ast.expr] | None:
    """Find the comparison inside any number of calls of `all`."""
    match test:
        case ast.Compare(left=left, ops=[sign], comparators=[right]) if is_inner:
            operator = SIGNS[type(sign)]
            return (operator, left, right) if operator in COMPARISONS.values() else None
        case ast.Call(args=[left, right, *_]) if called_name(test) in _FUNCTIONS:
            return _FUNCTIONS[called_name(test)], left, right
        case ast.Call(func=ast.Attribute(value=left, attr="equals"), args=[right]):
            return "==", left, right
        case ast.Call(args=[inner, *_]) if called_name(test) == "assertTrue":
            return _operands(inner)
        case ast.Call(args=[inner]) | ast.Call(func=ast.Attribute(value=inner), args=[]) if (
            called_name(test) in ("all", "to_numpy")
        ):
            return _operands(inner, is_inner=True)
        case ast.Attribute(value=inner, attr="values") if is_inner:
            return _operands(inner, is_inner=True)
    return None
