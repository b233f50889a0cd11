"""Hints for Java's own traps. The worker reports one only when it has really sprung."""

import re

from grader.sandbox.messages import Problem, Trap

_BOXED = "== on two {0}s asks if they are one object, which equal ones need not be. Use equals."
_HINTS = {
    "String": _BOXED.format("String"),
    "Integer": _BOXED.format("Integer") + " It happens to work from -128 to 127.",
    "Long": _BOXED.format("Long") + " It happens to work from -128 to 127.",
    "remainder": "In Java, % of a negative number is negative: -1 % 5 is -1. Use Math.floorMod.",
    "closed": "Closing a Scanner closes System.in for good, so no later Scanner can read.",
}


def hint_for(trap: Trap, problem: Problem | None) -> str | None:
    if trap.kind == "remainder":
        # Right code often takes a negative remainder and mends it in the next step.
        is_bad_index = problem and "IndexOutOfBoundsException" in problem.types
        return (
            _HINTS[trap.kind]
            if problem and is_bad_index and re.search(r"-\d", problem.text)
            else None
        )
    return _HINTS.get(trap.kind)
