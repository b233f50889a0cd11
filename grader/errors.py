"""The grader's own errors. None of them is ever a student's lost points."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class GraderError(Exception):
    """The command cannot go on. The message is for whoever ran it, a line for each cause."""

    def __init__(self, message: str, log: str | None = None) -> None:
        super().__init__(message)
        # The traceback for a bug report, if the cause is a failure of the grader's own.
        self.log = log


class NotGradable(GraderError):
    """One submission cannot be judged, through no fault of its code."""


class CheckError(NotGradable):
    """A mistake of the assignment's author."""


class GraderFault(Exception):
    """A bug in the grader."""


class ErrorList:
    """Collects errors, so that one run reports all the bad rows of a file.

    Leaving its `with` block raises them as one.
    """

    def __init__(self) -> None:
        self._messages: list[str] = []

    def __enter__(self) -> "ErrorList":
        return self

    def __exit__(self, kind: object, *_details: object) -> None:
        if self._messages and kind is None:
            raise GraderError("\n".join(self._messages))

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except GraderError as error:
            self._messages.append(str(error))


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """Say which valid name was probably meant. If none is close, say `otherwise` or list them."""
    names = list(known)
    if not names:
        return "There is none to choose from."
    if close := get_close_matches(name, names, n=1):
        return f"Did you mean {close[0]!r}?"
    return otherwise or f"Choose from: {', '.join(names)}."
