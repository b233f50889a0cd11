"""Hints for Java's own traps. The worker reports one only when it has really sprung."""

import re

from grader.contract.descriptions import Trap
from grader.contract.problems import Problem

_BOXED = "== on two {0}s compares the objects, not their values. Use a.equals(b)."
_HINTS = {
    "String": _BOXED.format("String"),
    "Integer": _BOXED.format("Integer") + " (== works only by luck, from -128 to 127.)",
    "Long": _BOXED.format("Long") + " (== works only by luck, from -128 to 127.)",
    "remainder": "In Java, % of a negative number is negative: -1 % 5 is -1. Use Math.floorMod.",
    "nextLine": "This nextLine() does not wait for the user. It gets the empty rest of the line "
    "that nextInt() or next() read from. Call nextLine() once more before it.",
    "closed": "Closing a Scanner also closes System.in, so no other Scanner can read after that.",
}


def hint_for(trap: Trap, problem: Problem | None) -> str | None:
    """Return the hint for a trap, unless the trap cannot have caused the problem."""
    # Right code often takes a negative remainder, and corrects it in the next step.
    if trap.kind == "remainder" and not (problem and _is_negative_index(problem)):
        return None
    return _HINTS.get(trap.kind)


def _is_negative_index(problem: Problem) -> bool:
    return "IndexOutOfBoundsException" in problem.types and bool(re.search(r"-\d", problem.text))
