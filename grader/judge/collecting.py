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
from grader.judge.checks import Check, checks_among, refuse_unchecked, refuse_uncollected
from grader.judge.fixtures import SharedFolders
from grader.judge.mistakes import NO_SKIPPING, authors_error, place_of
from grader.remote.modules import importable
from grader.rubric.model import AssignmentRubric
from grader.sandbox.packages import find_packages

Value = TypeVar("Value")

_NEEDLESS_PLUGINS = (
    *("cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "legacypath", "logging"),
    *("pastebin", "stepwise", "subtests", "threadexception", "tmpdir", "unraisableexception"),
    *("warnings", "skipping", "setuponly", "setupplan"),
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
    folder = str(assignment.checks)
    plugin = _Collector(assignment, rubric, work)
    arguments = [folder, "-c", os.devnull, "--rootdir", folder, "--confcutdir", folder]
    arguments += ["--import-mode=importlib", "--capture=no", "-q"]
    arguments += [f"-pno:{name}" for name in _NEEDLESS_PLUGINS]
    if not any(b"assert" in path.read_bytes() for path in assignment.checks.rglob("*.py")):
        # Such checks load faster as they are.
        arguments.append("--assert=plain")
    report = io.StringIO()
    with (
        pytest.MonkeyPatch.context() as patch,
        redirect_stdout(report),
        redirect_stderr(report),
        importable(assignment.modules, assignment.checks),
    ):
        for name, value in _ISOLATION.items():
            patch.setenv(name, value)
        status = pytest.main(arguments, [plugin, SharedFolders()])
    if not plugin.values:
        # The checks may have failed for want of a package.
        find_packages(rubric.packages)
    if plugin.error:
        raise plugin.error
    if not plugin.values:
        if status == pytest.ExitCode.INTERRUPTED:
            raise KeyboardInterrupt
        raise CheckError(f"{shown(folder)}: the checks did not load.\n{report.getvalue().strip()}")
    return cast(Value, plugin.values[0])


class _Collector:
    """A pytest plugin that does the work in place of running the tests."""

    def __init__(
        self, assignment: Assignment, rubric: AssignmentRubric, work: Callable[[list[Check]], Any]
    ) -> None:
        self._assignment = assignment
        self._rubric = rubric
        self._work = work
        self.values: list[Any] = []
        self.error: BaseException | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> None:
        # So that an assert in a helper module shows its values too.
        if early_config.known_args_namespace.assertmode == "rewrite":
            pytest.register_assert_rewrite(self._assignment.checks.name)

    def pytest_exception_interact(self, node: pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and not self.error:
            place = str(shown(node.path))
            self.error = authors_error(call.excinfo.value, self._assignment.checks, place)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped and isinstance(report.longrepr, tuple) and not self.error:
            file, line, reason = report.longrepr
            self.error = CheckError(f"{place_of(file, line)}: {NO_SKIPPING} ({reason}).")

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            if not self.error:
                checks = checks_among(session.items, self._assignment, self._rubric)
                refuse_uncollected(session.items, self._assignment.checks)
                refuse_unchecked(checks, self._rubric)
                self.values.append(self._work(checks))
        except BaseException as error:
            self.error = error
        return True
