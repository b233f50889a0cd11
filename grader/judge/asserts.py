"""Puts a failed `assert`, or one of unittest's, into words that a student can act on."""

import ast
import re
from contextlib import suppress
from itertools import pairwise
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple

from grader.contract.names import CONSTRUCTOR, normalize_name
from grader.judge.array_asserts import compared_arrays
from grader.judge.runs import CheckRun, Comparison
from grader.judge.statements import SIGNS, called_name, statement_at
from grader.languages.examples import changed_argument
from grader.remote.display import show_value
from grader.remote.failures import Failure
from grader.remote.log import CallLog
from grader.remote.session import Session

_WANTED = {
    "==": "{}",
    "is": "{}",
    "!=": "anything but {}",
    "is not": "anything but {}",
    "<": "less than {}",
    "<=": "at most {}",
    ">": "more than {}",
    ">=": "at least {}",
    "in": "one of {}",
    "not in": "none of {}",
    "about": "about {}",
    "like": "{}, in any order",
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_UNITTEST_SIGNS = {
    **{
        f"assert{kind}Equal": "=="
        for kind in ("", "List", "Tuple", "Dict", "Set", "Sequence", "MultiLine")
    },
    "assertNotEqual": "!=",
    "assertAlmostEqual": "about",
    "assertCountEqual": "like",
    "assertLess": "<",
    "assertLessEqual": "<=",
    "assertGreater": ">",
    "assertGreaterEqual": ">=",
    "assertIs": "is",
    "assertIsNot": "is not",
    "assertIn": "in",
    "assertNotIn": "not in",
}
_UNITTEST_CONSTANTS = {
    "assertTrue": ("==", True),
    "assertFalse": ("==", False),
    "assertIsNone": ("is", None),
    "assertIsNotNone": ("is not", None),
}
_NAMES_AN_EXPECTED_VALUE = re.compile(r"expect|want|correct|approx", re.IGNORECASE)
_COLLECTS_ITEMS = re.compile(r"\b(list|tuple|set|sorted)\(| for ")


class _Assertion(NamedTuple):
    """What a failed assert stated."""

    source: str
    # The author's own words.
    message: str
    comparison: Comparison | None = None
    # The source of the values that were compared.
    operands: tuple[ast.expr, ...] = ()


def failure_from_assert(error: Exception, run: CheckRun) -> Failure:
    session, log = run.session, run.session.log
    frames = list(walk_tb(error.__traceback__))
    arrays = compared_arrays(error, log)
    stated = _plain_assert(error, *frames[-1], run) or _unittest_assert(error, frames)
    if arrays:
        message = stated.message if stated else arrays.message
        stated = _Assertion(arrays.source, message, arrays.comparison, arrays.operands)
    if stated is None:
        return Failure(str(error) or "A check failed.")
    sides, seen = _sides(stated, log)
    if arrays:
        sides["hint"] = arrays.hint(seen)
    last = log.last
    is_named = last and normalize_name(last.method) in normalize_name(stated.source)
    is_last_answer = bool(sides and log.answers) and seen is log.last_answer
    if last and last.action != "declared" and (is_named or is_last_answer) and not last.was_refused:
        log.show_last_result()
    has_answered = log.last and (log.last.shows_result or log.last.ended_iteration)
    summary = f"This should be true, but it is not: {stated.source}"
    if session.program:
        summary = "The program did not answer as it should."
    elif has_answered and (is_named or is_last_answer):
        summary = _wrong_answer(session)
    elif last and last.ended_iteration and sides and _COLLECTS_ITEMS.search(stated.source):
        summary = f"{session.name_of_call(last)} gave the wrong items."
    elif last and log.follows_printing and isinstance(seen, str):
        summary = f"{session.student_name(last.member)} did not print what it should."
    elif sides and last:
        name = session.student_name(last.member)
        summary = f"After {name}, this should be true, but it is not: {stated.source}"
    can_be_seen = last is not None and (
        last.action != "declared" or last.shows_result or changed_argument(last) is not None
    )
    return Failure(stated.message or summary, shows_itself=can_be_seen, **sides)


def _wrong_answer(session: Session) -> str:
    """Name the last call that changed the state too, since the fault may well be there."""
    calls = session.log.calls
    summary = f"{session.name_of_call(calls[-1])} gave the wrong answer"
    for call in reversed(calls):
        is_change = not (call.shows_result or call.was_refused) and call.method != CONSTRUCTOR
        if is_change and (call.action == "declared" or call.subject is calls[-1].subject):
            return f"{summary}, after {session.student_name(call.member)}."
    return f"{summary}."


def _sides(stated: _Assertion, log: CallLog) -> tuple[dict[str, Any], Any]:
    """Return the texts of what was expected and what was seen, and the value that was seen."""
    if stated.comparison is None:
        return {}, None
    operator, seen, wanted = stated.comparison
    is_mirrored = _is_answer_on_the_right(stated.comparison, stated.operands, log)
    if operator in ("in", "not in") and (is_mirrored or isinstance(wanted, str)):
        kind = "something with" if operator == "in" else "something without"
        return {"expected": f"{kind} {show_value(seen)}", "seen": _as_text(wanted)}, wanted
    if is_mirrored:
        operator, seen, wanted = _MIRRORED.get(operator, operator), wanted, seen
    expected = _WANTED[operator].format(_as_text(wanted))
    if operator == "is" and expected == _as_text(seen):
        return {
            "expected": f"the same object (not a copy), {expected}",
            "seen": "an equal copy",
        }, seen
    return {"expected": expected, "seen": _as_text(seen)}, seen


def _is_answer_on_the_right(
    sides: Comparison, operands: tuple[ast.expr, ...], log: CallLog
) -> bool:
    literals = list(map(_is_literal, operands))
    if literals in ([True, False], [False, True]):
        return literals[0]
    for answer in reversed(log.answers):
        if (answer is sides.left) != (answer is sides.right):
            return answer is sides.right
    if len(operands) > 2:
        # As in 5 <= len(items) <= 9.
        return literals[0] and ast.unparse(operands[0]) == show_value(sides.left)
    return bool(operands and _NAMES_AN_EXPECTED_VALUE.search(ast.unparse(operands[0])))


def _plain_assert(
    error: Exception, frame: FrameType, line: int, run: CheckRun
) -> _Assertion | None:
    comparison = run.take_comparison()
    node = statement_at(frame, line, ast.Assert)
    if node is None or not isinstance(error, AssertionError):
        return None
    # pytest adds its own account below the author's message.
    message = re.split(r"\nassert ", str(error))[0].replace("\n  ", "\n") if node.msg else ""
    test, source, log = node.test, ast.unparse(node.test), run.session.log
    if isinstance(test, ast.Compare):
        operands = (test.left, *test.comparators)
        return _Assertion(source, message, comparison or _read_sides(test, frame), operands)
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        are_comparisons = all(isinstance(part, ast.Compare) for part in test.values)
        return _Assertion(source, message, comparison if are_comparisons else None)
    is_negated = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
    call = test.operand if isinstance(test, ast.UnaryOp) else test
    if isinstance(call, ast.Call) and log.last:
        called = called_name(call)
        if normalize_name(called) == normalize_name(log.last.method):
            truth = Comparison("==", log.last_answer, not is_negated)
            return _Assertion(source, message, truth, (call, ast.Constant(not is_negated)))
    return _Assertion(source, message)


def _read_sides(test: ast.Compare, frame: FrameType) -> Comparison | None:
    """Read the sides from variables, in a file that was imported before pytest could rewrite it."""
    names = {**frame.f_globals, **frame.f_locals}
    with suppress(KeyError, ValueError):
        left, right = (
            names[side.id] if isinstance(side, ast.Name) else ast.literal_eval(side)
            for side in (test.left, *test.comparators)
        )
        return Comparison(SIGNS[type(test.ops[0])], left, right)
    return None


def _unittest_assert(error: Exception, frames: list[tuple[FrameType, int]]) -> _Assertion | None:
    calls = [
        (caller, frame)
        for caller, (frame, _) in pairwise(frames)
        if frame.f_globals.get("__name__") == "unittest.case"
    ]
    if not calls:
        return None
    caller, frame = calls[0]
    method = frame.f_code.co_name
    given = [frame.f_locals.get(name) for name in frame.f_code.co_varnames[1:3]]
    if method in _UNITTEST_SIGNS:
        comparison = Comparison(_UNITTEST_SIGNS[method], *given)
    elif method in _UNITTEST_CONSTANTS:
        operator, constant = _UNITTEST_CONSTANTS[method]
        comparison = Comparison(operator, given[0], constant)
    else:
        return None
    message = str(frame.f_locals.get("msg") or "")
    if message == str(error) and method != "assertEqual":
        # The author's words come after unittest's.
        message = message.partition(" : ")[2]
    statement = statement_at(*caller, ast.Expr)
    if statement is None or not isinstance(statement.value, ast.Call):
        return _Assertion(method, message, comparison)
    operands = tuple(statement.value.args[:2])
    if method in _UNITTEST_CONSTANTS:
        operands = (*operands[:1], ast.Constant(comparison.right))
    source = f" {comparison.operator} ".join(map(ast.unparse, operands))
    return _Assertion(source, message, comparison, operands)


def _as_text(value: object) -> str:
    return value if type(value) is str and "\n" in value else show_value(value)


def _is_literal(node: ast.expr) -> bool:
    if isinstance(node, ast.JoinedStr):
        return True
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True
