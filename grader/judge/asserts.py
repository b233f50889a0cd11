"""Puts a check's plain `assert` into words that a student can act on."""

import ast
import re
from pathlib import Path
from traceback import FrameSummary
from typing import TYPE_CHECKING, Any

from grader.contract.names import CONSTRUCTOR
from grader.judge.authoring import tree_of
from grader.judge.failures import Failure
from grader.languages.examples import changes_a_list

if TYPE_CHECKING:
    from grader.judge.trial import Trial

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
}


def failure_from_assert(error: AssertionError, frame: FrameSummary, trial: "Trial") -> Failure:
    node = _assert_at(frame)
    comparison, trial.comparison = trial.comparison, None
    if node is None:
        return Failure(str(error) or "A check failed.")
    message = re.split(r"\nassert ", str(error))[0].replace("\n  ", "\n") if node.msg else ""
    test, is_negated = node.test, False
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        test, is_negated = test.operand, True
    last = trial.calls[-1] if trial.calls else None
    answers = last and last.shows_result and last.method.strip("_") in ast.unparse(test)
    summary = f"This does not hold: {ast.unparse(node.test)}"
    if trial.program:
        summary = "The program did not answer as it should."
    elif last and answers:
        summary = _wrong_answer(trial)

    details: dict[str, Any] = {}
    if comparison and isinstance(test, ast.Compare) and not is_negated:
        details = _sides(*comparison, is_literal_first=_is_literal(test.left))
    elif answers and isinstance(test, ast.Call) and isinstance(test.func, ast.Attribute):
        details = {"expected": not is_negated, "seen": repr(trial.last_answer)}
    can_be_seen = bool(last and (last.shows_result or changes_a_list(last)))
    return Failure(message or summary, shows_itself=can_be_seen, **details)


def _wrong_answer(trial: "Trial") -> str:
    """An answer about the state may be wrong because of the call that changed it."""
    summary = f"{trial.spelt(trial.calls[-1].member)} gave the wrong answer"
    for each in reversed(trial.calls):
        if not each.shows_result and each.method != CONSTRUCTOR:
            return f"{summary}, after {trial.spelt(each.member)}."
    return f"{summary}."


def _sides(operator: str, left: Any, right: Any, is_literal_first: bool) -> dict[str, Any]:
    if operator in ("in", "not in") and (isinstance(right, str) or is_literal_first):
        wanted = "something with" if operator == "in" else "something without"
        return {"expected": f"{wanted} {left!r}", "seen": _as_text(right)}
    if operator == "==" and is_literal_first:
        left, right = right, left
    return {"expected": _WANTED[operator].format(_as_text(right)), "seen": _as_text(left)}


def _as_text(value: object) -> str:
    return value if isinstance(value, str) and "\n" in value else repr(value)


def _is_literal(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant | ast.List | ast.JoinedStr)


def _assert_at(frame: FrameSummary) -> ast.Assert | None:
    for node in ast.walk(tree_of(Path(frame.filename))):
        lines = (
            range(node.lineno, (node.end_lineno or 0) + 1) if isinstance(node, ast.Assert) else ()
        )
        if isinstance(node, ast.Assert) and frame.lineno in lines:
            return node
    return None
