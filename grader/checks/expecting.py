"""What a check can expect of a call: an exception, an exit, or work that does not grow."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median_low

from grader.checks.calling import Invocation, as_call, count_work, restart
from grader.checks.inspection import is_written
from grader.checks.screen import Screen
from grader.judge.current import current_trial
from grader.judge.declarations import Required
from grader.judge.failures import CallFailed, Failure
from grader.judge.wording import exception_names

# Large numbers take memory, and a cheap path may be skipped at one size.
_NOISE_STEPS = 100
_COUNTED_CALLS = 3


@dataclass
class Ending:
    """Filled in when the block ends: the exception's text, and what the call printed."""

    message: str = ""
    printed: Screen = Screen("")  # noqa: RUF009 (a screen is a string)


@contextmanager
def raises(exception: type[Exception] | type[Required]) -> Iterator[Ending]:
    """Expect a call in the block to raise a built-in exception, or a declared one."""
    name = exception.__name__
    # Under a stand-in for a missing class any error will do, since that loss is charged already.
    is_missing = issubclass(exception, Required) and not is_written(exception)
    accepted = "Exception" if is_missing and name in current_trial().stand_ins else name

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
    trial, ending = current_trial(), Ending()
    trial.settle()
    try:
        yield ending
        trial.settle()
    except CallFailed as failure:
        if not is_expected(failure):
            failure.expected = expected
            raise
        ending.message, ending.printed = failure.problem.text, Screen(failure.printed)
        trial.calls[-1:] = [each._replace(was_refused=True) for each in trial.calls[-1:]]
        return
    last = trial.calls[-1] if trial.calls else None
    subject = trial.spelt(last.member) if last else "The last call"
    seen = f"the answer {trial.last_answer!r:.200}" if last and last.shows_result else "it went on"
    raise Failure(f"{subject} should have refused this.", expected=expected, seen=seen)


def expect_steady_work(
    prepare: Callable[[int], Invocation], *, sizes: tuple[int, int] = (20, 2000)
) -> None:
    """Expect a call to take about as many steps at the large size as at the small one.

    `prepare(size)` builds what is needed, and gives the call. That is made three times.
    """
    steps = []
    for size in sizes:
        restart(counting=True)
        invocation = prepare(size)
        # The middle count, since a list that is appended to grows in rare jumps.
        steps.append(median_low(count_work(invocation) for _ in range(_COUNTED_CALLS)))
    member = as_call(invocation).member
    restart()
    if steps[1] > 1.5 * steps[0] + _NOISE_STEPS:
        raise Failure(
            f"The work of {current_trial().spelt(member)} grows with the size.",
            expected=f"about as many steps at size {sizes[1]:,} as at size {sizes[0]:,}",
            seen=f"{steps[0]:,} steps at size {sizes[0]:,}, and {steps[1]:,} at size {sizes[1]:,}",
            at=member,
        )
