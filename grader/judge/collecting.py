"""Has pytest collect an assignment's checks, once for any number of submissions."""

import io
import os
from collections.abc import Callable
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import pytest

from grader.errors import CheckError
from grader.files.storage import shown
from grader.judge import fixtures
from grader.judge.assignment import Assignment, module_names
from grader.judge.checks import Check, checks_among, refuse_unchecked, refuse_uncollected
from grader.judge.mistakes import NO_SKIPPING, authors_error, place_of
from grader.judge.pytest_adapter import ISOLATION, module_in_package
from grader.judge.student_imports import importable
from grader.judge.suite.criteria import SuiteCheck
from grader.judge.suite.listing import junit_checks, python_checks
from grader.languages.suites import is_private
from grader.rubric.model import AssignmentRubric
from grader.sandbox.packages import find_packages
from grader.sandbox.sandbox import Sandbox

if TYPE_CHECKING:
    from grader.judge.suite.loading import PythonSuite

Value = TypeVar("Value")
AnyCheck = Check | SuiteCheck

_NEEDLESS_PLUGINS = (
    *("cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "legacypath", "logging"),
    *("pastebin", "stepwise", "subtests", "threadexception", "tmpdir", "unraisableexception"),
    *("warnings", "skipping", "setuponly", "setupplan"),
)


def with_checks(
    assignment: Assignment,
    rubric: AssignmentRubric,
    work: Callable[[list[AnyCheck]], Value],
    sandbox: Sandbox | None = None,
) -> Value:
    """Do the work with an assignment's checks. A JUnit suite is listed in a sandbox."""
    if assignment.suite == "junit":
        return work([*junit_checks(assignment, rubric, sandbox)])
    suite = python_suite(assignment)

    def start(items: list[pytest.Item]) -> Value:
        own = suite.take_tests(items) if suite else items
        checks: list[AnyCheck] = [*checks_among(own, assignment, rubric)]
        refuse_uncollected(items, assignment.checks)
        if suite:
            checks += python_checks(
                suite, assignment, rubric, {check.criterion for check in checks}
            )
        refuse_unchecked({check.criterion for check in checks}, rubric)
        return work(checks)

    try:
        return with_items(assignment, suite, start)
    except CheckError:
        # The checks may have failed for want of a package.
        find_packages(rubric.packages)
        raise


def python_suite(assignment: Assignment) -> "PythonSuite | None":
    if assignment.suite != "pytest":
        return None
    from grader.judge.suite.loading import PythonSuite

    return PythonSuite(assignment)


def with_items(
    assignment: Assignment, suite: "PythonSuite | None", work: Callable[[list[pytest.Item]], Value]
) -> Value:
    """Do the work inside a pytest session, which nothing in the current folder can configure."""
    folder = str(assignment.checks)
    plugin = _Collector(assignment, work, is_strict=suite is None)
    arguments = [str(assignment.checks / file) for file in suite.files] if suite else []
    arguments = [
        *(arguments or [folder]),
        "-c",
        os.devnull,
        "--rootdir",
        folder,
        "--confcutdir",
        folder,
    ]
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
        importable(module_names(assignment), assignment.checks),
        suite.entered() if suite else nullcontext(),
    ):
        for name, value in ISOLATION.items():
            patch.setenv(name, value)
        status = pytest.main(arguments, [plugin, fixtures, *filter(None, [suite])])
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
        self, assignment: Assignment, work: Callable[[list[pytest.Item]], Any], is_strict: bool
    ) -> None:
        self._assignment = assignment
        # A suite's file that does not load here may yet load in the worker.
        self._is_strict = is_strict
        self._work = work
        self.values: list[Any] = []
        self.error: BaseException | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> None:
        # So that an assert in a helper module shows its values too.
        if early_config.known_args_namespace.assertmode == "rewrite":
            pytest.register_assert_rewrite(self._assignment.checks.name)

    def pytest_pycollect_makemodule(
        self, module_path: Path, parent: pytest.Collector
    ) -> pytest.Module | None:
        checks = self._assignment.checks
        is_top_private = module_path.parent.parent == checks and is_private(
            module_path.relative_to(checks)
        )
        # A suite's other files are imported as they were before it came here.
        if self._assignment.suite and not is_top_private:
            return None
        return module_in_package(module_path, checks, parent)

    def pytest_exception_interact(self, node: pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and self._is_strict and not self.error:
            place = str(shown(node.path))
            self.error = authors_error(call.excinfo.value, self._assignment.checks, place)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if (
            report.skipped
            and isinstance(report.longrepr, tuple)
            and self._is_strict
            and not self.error
        ):
            file, line, reason = report.longrepr
            self.error = CheckError(f"{place_of(file, line)}: {NO_SKIPPING} ({reason}).")

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            if not self.error:
                self.values.append(self._work(session.items))
        except BaseException as error:
            self.error = error
        return True
