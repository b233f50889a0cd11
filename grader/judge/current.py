"""The trial under way, which lets a check write `Queue(3)` as the handout does."""

from contextvars import ContextVar
from typing import TYPE_CHECKING

from grader.errors import CheckError

if TYPE_CHECKING:
    from grader.judge.trial import Trial

CURRENT: "ContextVar[Trial]" = ContextVar("trial")


def current_trial() -> "Trial":
    try:
        return CURRENT.get()
    except LookupError:
        raise CheckError("a submission can only be used from inside a check") from None
