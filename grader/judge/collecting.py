"""Has pytest collect an assignment's checks, once for any number of submissions."""

import io
import os
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, TypeVar, cast

import pytest

from grader.errors import CheckError
from grader.files.storage import shown
from grader.judge.assignment import Assignment
from grader.judge.authoring import authors_error, refuse_unfit_checks
from grader.judge.checks import Check, checks_among, refuse_unchecked
from grader.judge.current import CURRENT
from grader.rubric.model import AssignmentRubric

Value = TypeVar("Value")

_NEEDLESS_PLUGINS = (
    *("cacheprovider", "capture", "debugging", "doctest", "faulthandler", "junitxml", "legacypath"),
    *("logging", "pastebin", "stepwise", "subtests", "threadexception", "unittest"),
    *("unraisableexception", "warnings", "skipping", "setuponly", "setupplan"),
)
_ISOLATION = {
    "HYPOTHESIS_NO_PLUGINS": "1",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "PYTEST_ADDOPTS": "",
    "PYTEST_PLUGINS": "",
}


def with_checks(
    assignment: Assignment, rubric: AssignmentRubric, work: Callable[[list[Check]], Value]
) -> Value:
    """Do the work inside a pytest session, which nothing in the current folder can configure."""
    if assignment.folder:
        refuse_unfit_checks(assignment.checks)
    folder = str(assignment.checks)
    session = _Session(assignment, rubric, work)
    arguments = [folder, "-c", os.devnull, "--rootdir", folder, "--confcutdir", folder]
    arguments += ["--import-mode=importlib", "-q", *(f"-pno:{name}" for name in _NEEDLESS_PLUGINS)]
    # The built-in checks hold no plain assert, and load faster as they are.
    arguments += [] if assignment.folder else ["--assert=plain"]
    report = io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(report), redirect_stderr(report):
        for name, value in _ISOLATION.items():
            patch.setenv(name, value)
        status = pytest.main(arguments, [session, Comparisons()])
    if session.error:
        raise session.error
    if not session.values:
        if status == pytest.ExitCode.INTERRUPTED:
            raise KeyboardInterrupt
        raise CheckError(f"{shown(folder)}: the checks did not load.\n{report.getvalue().strip()}")
    return cast(Value, session.values[0])


class Comparisons:
    """Keeps the two sides of a failed assert, to show as what was expected and what was seen."""

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        if trial := CURRENT.get(None):
            trial.comparison = op, left, right


class _Session:
    def __init__(
        self, assignment: Assignment, rubric: AssignmentRubric, work: Callable[[list[Check]], Any]
    ) -> None:
        self._assignment = assignment
        self._rubric = rubric
        self._work = work
        self.values: list[Any] = []
        self.error: BaseException | None = None

    def pytest_exception_interact(self, node: pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and not self.error:
            unplaced = CheckError(f"{shown(node.path)}: {call.excinfo.value}")
            self.error = authors_error(call.excinfo.value, self._assignment.checks) or unplaced

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            if not self.error:
                self._checks = checks_among(session.items, self._assignment, self._rubric)
                refuse_unchecked(self._checks, self._rubric)
                # pytest explains asserts only inside this hook, so all the work is done in one.
                first = session.items[0]
                first.ihook.pytest_runtest_protocol(item=first, nextitem=None)
        except BaseException as error:
            self.error = error
        return True

    def pytest_runtest_protocol(self) -> bool:
        self.values.append(self._work(self._checks))
        return True
