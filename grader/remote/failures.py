"""The ways in which a check can end, other than by passing."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from grader.contract.problems import Location, Problem
from grader.languages.facts import Unavailable
from grader.languages.wording import exception_names

_ABSENT: Any = object()


class Failure(AssertionError):
    """The submission is wrong. The calls that led here are added as the example.

    `at` is the class, the method or the place at fault: by default, the method called last.
    `credit` is the share of the criterion's points that is earned all the same.
    `shows_itself` is false where running the example would show nothing wrong.
    `line_like` is a pattern for the line to mark, among those that the example ran.
    """

    # The work is still to be done, and is no mistake.
    unwritten = False

    def __init__(
        self,
        summary: str,
        *,
        expected: object = _ABSENT,
        seen: object = _ABSENT,
        hint: str | None = None,
        at: Callable[..., Any] | Location | str | None = None,
        credit: Fraction | int = 0,
        shows_itself: bool = True,
        line_like: str | None = None,
    ) -> None:
        super().__init__(summary)
        self.summary = summary
        self.expected = None if expected is _ABSENT else str(expected)
        self.seen = None if seen is _ABSENT else str(seen)
        self.hint = hint
        self.at = at
        self.credit = Fraction(credit)
        self.shows_itself = shows_itself
        # Compiled at once, so that a bad pattern is reported at the check that wrote it.
        self.line_like = re.compile(line_like) if line_like else None

    def __str__(self) -> str:
        return self.summary


class CallFailed(Failure):
    """Student code did not return: it raised, exited, or went past a limit."""

    def __init__(self, summary: str, problem: Problem, printed: str = "", at: str | None = None):
        super().__init__(summary, at=at)
        self.problem = problem
        self.printed = printed
        self.unwritten = self.raised("NotImplementedError")

    def raised(self, name: str) -> bool:
        """Return whether it raised an exception of this class, or of one derived from it."""
        names = {name, *exception_names(name)}
        return self.problem.kind == "raised" and not names.isdisjoint(self.problem.types)

    @property
    def exit_status(self) -> int | None:
        return self.problem.status if self.problem.kind == "exited" else None


class Blocked(Failure):
    """What the criterion is about cannot be observed, for the cause given."""

    @classmethod
    def by(cls, cause: Unavailable) -> "Blocked":
        blocked = cls(cause.reason, at=cause.location)
        blocked.unwritten = cause.unwritten
        return blocked


class NeedsReview(Failure):
    """The grader cannot tell. A person must mark the criterion."""


class Inconclusive(Exception):
    """This example shows nothing about the criterion, because of a fault that is charged elsewhere.

    If every example of a criterion is passed over, the criterion is blocked.
    """


class Uncatchable(BaseException):
    """Carries a failure past `except Exception` and `pytest.raises(Exception)`."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.summary)
        self.failure = failure
