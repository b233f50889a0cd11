"""Advice for a solver or a checker that works with some edges and not with others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from grader.api import CallFailed, Failure, unrecorded, wording

from .strategies import Cut


@contextmanager
def comparison_hint(cut: Cut, check: Callable[[Cut], None]) -> Iterator[None]:
    """If the block fails on this puzzle, run `check` with other kinds of edge to find out why."""
    try:
        yield
    except Failure as failure:
        if cut.numbering != "small" and not (failure.hint or is_past_a_limit(failure)):
            failure.hint = _hint_from(check)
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
