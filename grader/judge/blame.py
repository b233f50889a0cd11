"""Decides whether an exception that has ended a check is the student's fault."""

import re
from pathlib import Path
from traceback import extract_tb

import pytest

from grader.errors import CheckError
from grader.files.storage import PACKAGE
from grader.judge.array_asserts import compared_arrays, is_raised_in_library
from grader.judge.asserts import failure_from_assert
from grader.judge.runs import CheckRun
from grader.remote.display import show_value
from grader.remote.failures import Failure
from grader.remote.required import Required
from grader.remote.session import Session

# What a right check raises when an answer is not of the kind or the shape that it should be.
_FROM_AN_ODD_ANSWER = (
    *(TypeError, AttributeError, LookupError, ValueError, ArithmeticError, StopIteration),
    *(FileNotFoundError, RecursionError),
)
# How pytest and unittest say that no exception came.
_NOT_RAISED = re.compile(r"DID NOT RAISE (?:<class ')?(?:[\w.]+\.)?(\w+)|(\w+) not raised")


def failure_for(error: BaseException, run: CheckRun) -> Failure | None:
    """Return what an exception says of the submission, or None if it is no student's fault."""
    session, checks = run.session, run.submission.assignment.checks
    if failure := session.errors.fatal or session.errors.failure_behind(error):
        return failure
    if isinstance(error, pytest.xfail.Exception | pytest.FixtureLookupError):
        return None
    if isinstance(error, AssertionError | pytest.fail.Exception):
        if missed := _NOT_RAISED.match(str(error)):
            return refusal_missed(missed[1] or missed[2], session)
        if not isinstance(error, AssertionError):
            return Failure(str(error))
        return None if is_raised_in_grader(error, checks) else failure_from_assert(error, run)
    if session.log.wrong_return and isinstance(error, TypeError | AttributeError):
        member, declared, value = session.log.wrong_return
        summary = f"{session.student_name(member)} returned a value of the wrong type."
        return Failure(summary, expected=declared, seen=show_value(value), at=member)
    if isinstance(error, AttributeError) and _is_declared(error.obj):
        owner = getattr(error.obj, "__name__", type(error.obj).__name__)
        mistake = CheckError(f"{owner} declares no method {error.name}")
        raise mistake.with_traceback(error.__traceback__) from None
    is_odd = isinstance(error, _FROM_AN_ODD_ANSWER) or is_raised_in_library(error)
    if is_odd and isinstance(error, Exception) and not is_raised_in_grader(error, checks):
        failure = _unusable_answer(error, session)
        if failure and compared_arrays(error, session.log):
            return failure_from_assert(error, run)
        return failure
    return None


def refusal_missed(expected: str, session: Session) -> Failure:
    """Return the failure of a call that should have raised or exited."""
    last = session.log.last
    subject = session.student_name(last.member) if last else "The last call"
    seen = "no exception, and no exit"
    if last and last.shows_result:
        seen = f"the answer {show_value(session.log.last_answer):.200}"
    return Failure(
        f"{subject} should reject this input, but it did not.", expected=expected, seen=seen
    )


def _unusable_answer(error: Exception, session: Session) -> Failure | None:
    """With no declared type to go by, any answer that the check cannot use is a wrong one."""
    last = session.log.last
    if last is None:
        return None
    name = session.student_name(last.member)
    if isinstance(error, FileNotFoundError):
        if not error.filename or session.files.is_outside(error.filename):
            return None
        return Failure(f"After {name}, there is no file {Path(error.filename).name}.")
    if not session.log.has_undeclared_calls:
        return None
    session.log.show_last_result()
    return Failure(
        f"The check could not use what {name} returned ({type(error).__name__}: {error}).",
        seen=show_value(session.log.last_answer),
    )


def _is_declared(value: object) -> bool:
    return issubclass(value if isinstance(value, type) else type(value), Required)


def is_raised_in_grader(error: BaseException, checks: Path) -> bool:
    raised_in = Path(extract_tb(error.__traceback__)[-1].filename)
    return raised_in.is_relative_to(PACKAGE) and not raised_in.is_relative_to(checks)
