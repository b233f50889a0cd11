"""Repeats a failed check on a smaller case, only to give a shorter example."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from grader.judge.outcomes import ExplainedFailure
from grader.judge.runs import current_run
from grader.remote.failures import Inconclusive

CheckFunction = Callable[..., Any]


def shrinks_to(**smaller: Any) -> Callable[[CheckFunction], CheckFunction]:
    """If a check fails, run it again with these in place of its parameters' defaults.

    The student sees that failure, if it is of the same kind. The score never depends on it.
    """

    def decorate(check: CheckFunction) -> CheckFunction:
        @wraps(check)
        def run(*instance: Any, **given: Any) -> None:
            if current_run().only.is_smaller:
                check(*instance, **given, **smaller)
                return
            first = _failure_of(lambda: check(*instance, **given))
            if first is None:
                return
            check_run = current_run()
            if check_run.may_shrink and first.outcome.status == "failed" and not first.is_slow:
                with check_run.without_lasting_effect():
                    try:
                        second = _failure_of(lambda: check(*instance, **given, **smaller))
                    except Inconclusive:
                        second = None
                if second and second.is_like(first):
                    second.case = second.case._replace(is_smaller=True)
                    raise second
            raise first

        return run

    return decorate


def _failure_of(check: Callable[[], object]) -> ExplainedFailure | None:
    # This imports pytest, which a program that only reads an assignment does without.
    from grader.judge.evidence import explain

    try:
        check()
    except BaseException as error:
        if failure := explain(error, current_run()):
            return failure
        raise
    return None
