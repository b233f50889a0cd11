"""Leads a student to a fault: patterns for its line, and advice on comparing edges."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from grader.api import CallFailed, Failure, unrecorded, wording

from .model import SIDES
from .strategies import Cut

DRAWS_A_NUMBER = r"(rand[a-z]+|nextLong|nextInt|seed)\(|Random\(\w"
SHORTENS_AN_EDGE = r"(?i)0x3FF|1023|% *[0-9]{3}"
CUTS_TO_32_BITS = r"(?i)\( *int *\)|0xF{8}\b|\b32\b"
_COMPARES = r"(==|!=|\bis\b|equals)"
COMPARES_WITH_WANTED = rf"(?i)(?=.*get_?(top|left)).*{_COMPARES}"


def line_testing(side: str, is_seam: bool) -> str:
    """Return a pattern for the line that tests a side: against a neighbour's, or else alone."""
    facing = SIDES[-1 - SIDES.index(side)]
    if not is_seam:
        return rf"(?i)^(?!.*get_?{facing}).*get_?{side}"
    getter, in_one_test = rf"get_?({side}|{facing})", r"((?!\b(and|or)\b|&&|\|\|).)*"
    return rf"(?i){getter}\W*{_COMPARES}{in_one_test}{getter}"


@contextmanager
def comparison_hint(cut: Cut, check: Callable[[Cut], None], line_like: str) -> Iterator[None]:
    """If the block fails on this puzzle, run `check` with other kinds of edge to find out why."""
    try:
        yield
    except Failure as failure:
        if cut.numbering != "small" and not (failure.hint or is_past_a_limit(failure)):
            failure.hint = _hint_from(check)
            failure.line_like = re.compile(line_like) if failure.hint else None
        raise


def is_past_a_limit(failure: Failure) -> bool:
    """Return whether the call used up its time or memory, which makes it costly to repeat."""
    return isinstance(failure, CallFailed) and failure.problem.needs_new_worker


def _hint_from(check: Callable[[Cut], None]) -> str | None:
    def works(numbering: str) -> bool:
        with unrecorded(), suppress(Failure):
            check(Cut(3, 3, numbering))
            return True
        return False

    if not works("small"):
        return None
    if not works("past the integers that Python shares"):
        advice = wording("with ==, and never with `is`", java="as long, and never as Long")
        return f"It works with small edges, but not with large ones. Compare edges {advice}."
    if works("alike but for their last bits") and not works("alike in their printed digits"):
        return "Different edges can have the same three printed digits. Compare the full numbers."
    return None
