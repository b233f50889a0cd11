"""What a check can expect of a call: an exception or an exit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from grader.checks.dialogue.screen import Screen
from grader.checks.inspection import is_written
from grader.languages.wording import exception_names
from grader.remote.current import current_session
from grader.remote.failures import CallFailed, Uncatchable
from grader.remote.modules import resolved
from grader.remote.required import Required


@dataclass
class Ending:
    """Filled in when the block ends: the exception's text, and what the call printed."""

    message: str = ""
    printed: Screen = Screen("")  # noqa: RUF009 (a screen is a string)


@contextmanager
def raises(exception: type[Exception] | type[Required]) -> Iterator[Ending]:
    """Expect a call in the block to raise a built-in exception, or one of the student's."""
    name = resolved(exception).__name__
    # Under a stand-in for a missing class any error will do, since that loss is charged already.
    is_missing = (
        isinstance(exception, type)
        and issubclass(exception, Required)
        and not is_written(exception)
    )
    accepted = "Exception" if is_missing and name in current_session().stand_ins else name

    def is_expected(failure: CallFailed) -> bool:
        # A stub's error is a RuntimeError too, and doing nothing earns nothing.
        return failure.raised(accepted) and failure.unwritten == (exception is NotImplementedError)

    with _refusal(" or ".join(exception_names(name)), is_expected) as ending:
        yield ending


@contextmanager
def exits(status: int) -> Iterator[Ending]:
    """Expect a call in the block to end the program with this status."""
    with _refusal(f"exit status {status}", lambda failure: failure.exit_status == status) as ending:
        yield ending


@contextmanager
def _refusal(expected: str, is_expected: Callable[[CallFailed], bool]) -> Iterator[Ending]:
    # This imports pytest, which a program that only reads an assignment does without.
    from grader.judge.blame import refusal_missed

    session, ending = current_session(), Ending()
    session.settle()
    try:
        yield ending
        session.settle()
    except (Exception, SystemExit, Uncatchable) as error:
        failure = session.errors.failure_behind(error)
        if not isinstance(failure, CallFailed):
            raise
        if not is_expected(failure):
            failure.expected = expected
            raise
        ending.message, ending.printed = failure.problem.text, Screen(failure.printed)
        return
    raise refusal_missed(expected, session)
