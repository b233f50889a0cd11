"""The grader's own errors. None of them is ever a student's lost points."""

from collections.abc import Iterable
from difflib import get_close_matches


class GraderError(Exception):
    """The command cannot go on. The message is one line, for whoever ran it."""


class NotGradable(GraderError):
    """One submission cannot be judged, through no fault of its code."""


class CheckError(NotGradable):
    """A mistake of the assignment's author."""


class GraderFault(Exception):
    """A bug in the grader."""


def suggest(name: str, known: Iterable[str]) -> str:
    """Say which valid name was probably meant, or else list them."""
    names = list(known)
    if not names:
        return "There is none to choose from."
    close = get_close_matches(name, names, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
