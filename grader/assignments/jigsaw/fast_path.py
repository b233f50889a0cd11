"""The fast path of the checks, which tries all of a check's cases in one request to the worker.

Nearly always they all pass. If any does not, the check itself is run on each of them, from freshly
loaded code, to find what went wrong.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from grader.api import Failure, at_fault, restart, stand_in_for

from .classes import PuzzlePiece, SolutionChecker

Case = TypeVar("Case")


def all_at_once(all_pass: Callable[[list[Case]], bool]) -> Callable[[list[Case]], list[bool]]:
    """Make a rehearsal for `for_all`, from a function that says whether all the cases pass."""

    def rehearse(cases: list[Case]) -> list[bool]:
        if len(cases) > 1 and _is_worth_trying():
            with suppress(Failure):
                if all_pass(cases):
                    return [True] * len(cases)
            restart()
        return [False] * len(cases)

    return rehearse


def _is_worth_trying() -> bool:
    # With these broken, what passes may depend on the order in which the objects are made.
    if at_fault(PuzzlePiece) or at_fault(SolutionChecker):
        return False
    # A stand-in costs a round trip for each piece, and is used only once something has failed.
    return stand_in_for(PuzzlePiece) is None
