"""Hints for Java's own traps. The worker reports one only when it has really sprung."""

import re

from grader.contract.descriptions import Trap
from grader.contract.problems import Problem

_BOXED = "== on two {0}s asks if they are one object, which equal ones need not be. Use equals."
_HINTS = {
    "String": _BOXED.format("String"),
    "Integer": _BOXED.format("Integer") + " It happens to work from -128 to 127.",
    "Long": _BOXED.format("Long") + " It happens to work from -128 to 127.",
    "remainder": "In Java, % of a negative number is negative: -1 % 5 is -1. Use Math.floorMod.",
    "closed": "Closing a Scanner closes System.in for good, so no later Scanner can read.",
}


def hint_for(trap: Trap, problem: Problem | None) -> str | None:
    """Return the hint for a trap, unless the trap cannot have caused the problem."""
    # Right code often takes a negative remainder, and corrects it in the next step.
    if trap.kind == "remainder" and not (problem and _is_negative_index(problem)):
        return None
    return _HINTS.get(trap.kind)


def _is_negative_index(problem: Problem) -> bool:
    return "IndexOutOfBoundsException" in problem.types and bool(re.search(r"-\d", problem.text))
