"""Has pytest collect an assignment's checks once, and runs them for submission after submission."""

import io
import os
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, TypeVar
from unittest.mock import patch

import pytest

from grader.errors import GraderError, GraderFault, suggest
from grader.judge.criteria import Claim
from grader.judge.current import CURRENT
from grader.judge.declarations import Assignment
from grader.judge.evidence import belongs_elsewhere, explain
from grader.judge.examination import Examination
from grader.judge.failures import Failure, NeedsReview, PassOver
from grader.judge.trial import Trial

Value = TypeVar("Value")

_NEEDLESS_PLUGINS = (
    *("cacheprovider", "capture", "debugging", "doctest", "faulthandler", "junitxml", "legacypath"),
    *("logging", "pastebin", "stepwise", "subtests", "threadexception", "unittest"),
    *("unraisableexception", "warnings"),
)


@dataclass(frozen=True)
class _Check:
    item: pytest.Function
    criterion: str
    claim: Claim


class Checks:
    """An assignment's collected checks, in the order of its criteria."""

    def __init__(self, items: list[pytest.Item], criteria: list[str]) -> None:
        checks = [_check_for(item, criteria) for item in items]
        for name in criteria:
            if not any(check.criterion == name for check in checks):
                raise GraderError(f"The criterion {name} has no check.")
        self._checks = sorted(checks, key=lambda check: criteria.index(check.criterion))

    def run(self, exam: Examination) -> None:
        try:
            for check in self._checks:
                _judge(check, exam)
        finally:
            # Session fixtures last for one submission.
            last = self._checks[-1].item
            last.ihook.pytest_runtest_teardown(item=last, nextitem=None)


def with_checks(
    assignment: Assignment, criteria: list[str], work: Callable[[Checks], Value]
) -> Value:
    """Do the work inside a pytest session, which nothing in the current folder can configure."""
    folder = str(assignment.checks)
    plugin = _Plugin(criteria, work)
    arguments = [folder, "-c", os.devnull, "--rootdir", folder, "--confcutdir", folder]
    arguments += ["--import-mode=importlib", "-q", *(f"-pno:{name}" for name in _NEEDLESS_PLUGINS)]
    environment = {
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_ADDOPTS": "",
        "PYTEST_PLUGINS": "",
    }
    report = io.StringIO()
    with (
        patch.dict(os.environ, environment),
        redirect_stdout(report),
    ):
        status = pytest.main(arguments, [plugin])
    if plugin.error:
        raise plugin.error
    if not plugin.values:
        if status == pytest.ExitCode.INTERRUPTED and "error" not in report.getvalue():
            raise KeyboardInterrupt
        raise GraderFault(f"the checks in {folder} did not load:\n{report.getvalue()}")
    value: Value = plugin.values[0]
    return value


class _Plugin:
    def __init__(self, criteria: list[str], work: Callable[[Checks], Any]) -> None:
        self._criteria = criteria
        self._work = work
        self.values: list[Any] = []
        self.error: BaseException | None = None

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not session.testsfailed:
            try:
                self.values.append(self._work(Checks(session.items, self._criteria)))
            except BaseException as error:
                self.error = error
        return True


def _check_for(item: pytest.Item, criteria: list[str]) -> _Check:
    place = f"{item.path}, line {(item.location[1] or 0) + 1}"
    claim = getattr(getattr(item, "function", None), "claim", None)
    if claim is None or not isinstance(item, pytest.Function):
        raise GraderError(f"{place}: {item.name} names no criterion.")
    name = claim.criterion.format(**(item.callspec.params if hasattr(item, "callspec") else {}))
    if name not in criteria:
        raise GraderError(f"{place}: no criterion is called {name!r}. {suggest(name, criteria)}")
    return _Check(item, name, claim)


def _judge(check: _Check, exam: Examination) -> None:
    """Try the student's own code, then stand-ins for what is known to be broken, then for all."""
    ledger, leans_on = exam.ledger, check.claim.leans_on
    absent = leans_on & exam.unavailable_classes()
    suspects = absent | (leans_on & ledger.at_fault)
    runs: dict[frozenset[str], tuple[Trial, Failure | PassOver | None]] = {}
    for stand_ins in dict.fromkeys([absent, suspects, leans_on]):
        trial = Trial(exam, check.item.name, stand_ins, check.claim.about)
        trial.may_shrink = (
            exam.shrinks and stand_ins == suspects and not ledger.has_example(check.criterion)
        )
        runs[stand_ins] = trial, ending = trial, _run(check.item, trial)
        if ending is None:
            break
    else:
        # The fault shows best in the student's own code, less what is known to be broken.
        trial, ending = runs[suspects]
        if isinstance(ending, PassOver | NeedsReview) and _is_verdict(runs[leans_on][1]):
            trial, ending = runs[leans_on]

    ledger.notes += trial.notes
    for other, failure in trial.charges:
        ledger.record_failure(other, failure, by_own_check=False)
    if isinstance(ending, Failure):
        ledger.record_failure(check.criterion, ending)
        return
    if ending is None:
        ledger.record_pass(check.criterion, trial.used_stand_ins)
    if ending or trial.passed_over:
        ledger.record_passing_over(check.criterion, str(ending or trial.passed_over))


def _is_verdict(ending: Failure | PassOver | None) -> bool:
    return isinstance(ending, Failure) and not isinstance(ending, NeedsReview)


def _run(item: pytest.Function, trial: Trial) -> Failure | PassOver | None:
    token = CURRENT.set(trial)
    # pytest has no public way to run an item twice. pytest-rerunfailures resets it likewise.
    item._initrequest()
    try:
        item.ihook.pytest_runtest_setup(item=item)
        item.runtest()
    except AssertionError as error:
        failure = explain(error, trial)
        return PassOver(failure.summary) if belongs_elsewhere(failure, trial) else failure
    except PassOver as reason:
        return reason
    finally:
        item.ihook.pytest_runtest_teardown(item=item, nextitem=item.session)
        trial.finish()
        CURRENT.reset(token)
    return None
