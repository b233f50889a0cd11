"""Imports a suite of Python tests into the judge, and lists them."""

import ast
import os
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

import pytest

from grader.contract.suites import import_folders, name_of_file
from grader.files.storage import write_tree
from grader.judge.assignment import PROVIDED, Assignment, provided_for, suite_of
from grader.judge.checks import namespaces_under
from grader.judge.mistakes import authors_error
from grader.judge.specs import spec_of
from grader.judge.suite.guard import guarded, take_refusal
from grader.judge.suite.state import SuiteState
from grader.languages.python.suite import as_suite_test
from grader.languages.suites import SuiteTest
from grader.remote.lending import SuiteData
from grader.workers.python.suite.items import facts_of, frameworks_adapted, is_skipped_case

_NAMED_AS_TESTS = re.compile(r"(?i)test.*|.*_?tests?")
_IMPORTS_A_CLOCK = re.compile(rb"\b(import|from)\b.*\b(time|timeit|datetime|resource|asyncio)\b")


def is_test_file(path: str, data: bytes) -> bool:
    """Return whether a file defines tests, or is named so and may inherit them."""
    name = PurePosixPath(path)
    if name.suffix != ".py" or name.stem in ("__init__", "conftest"):
        return False
    is_named = bool(_NAMED_AS_TESTS.fullmatch(name.stem))
    try:
        body = ast.parse(data).body
    except (SyntaxError, ValueError):
        return is_named
    classes = [node for node in body if isinstance(node, ast.ClassDef)]
    if any("TestCase" in ast.unparse(base) for node in classes for base in node.bases):
        return True
    functions = [node for node in body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    has_tests = any(node.name.startswith("test_") for node in functions)
    is_script = not (classes or functions) and b"__main__" in data
    return has_tests or (is_named and not is_script)


class PythonSuite:
    """A pytest plugin that keeps the suite's items, and why any file of it did not load."""

    def __init__(self, assignment: Assignment) -> None:
        suite = suite_of(assignment)
        assert suite
        self._assignment = assignment
        self._suite = suite
        self.files = [path for path, data in suite.files.items() if is_test_file(path, data)]
        self.tests: dict[str, SuiteTest] = {}
        self.cases: dict[str, list[pytest.Function]] = {}
        self.unloaded: dict[str, str] = {}
        self.data = SuiteData({}, [])
        # A test that reads a clock could tell that a call was made early, so none is sent ahead.
        self.uses_a_clock = any(
            path.endswith(".py") and _IMPORTS_A_CLOCK.search(data)
            for path, data in (*suite.files.items(), *provided_for(assignment).files.items())
        )

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Let the suite's files import each other and read their data, far from any submission."""
        checks, files = self._assignment.checks, self._suite.files
        provided = checks.parent / PROVIDED
        given = provided_for(self._assignment).loose_files
        text = b"".join(data for path, data in files.items() if path.endswith(".py"))
        with (
            guarded(checks, provided, uses_pexpect=b"pexpect" in text),
            tempfile.TemporaryDirectory() as folder,
            pytest.MonkeyPatch.context() as patch,
            frameworks_adapted(),
        ):
            self._folder = Path(folder).resolve()
            self.data = SuiteData(files, [checks, self._folder])
            write_tree(self._folder, self.data.files | given)
            folders = [str(checks / top) for top in import_folders(list(files))]
            patch.setattr(sys, "path", [*folders, str(provided), *sys.path])
            tops = {
                part.removesuffix(".py") for path in (*files, *given) for part in path.split("/")
            }
            own = tops - set(sys.stdlib_module_names) - {checks.name, *self._assignment.modules}
            for name in [name for name in sys.modules if name.partition(".")[0] in own]:
                patch.delitem(sys.modules, name)
            if b"hypothesis" in text:
                _make_hypothesis_repeatable()
            before = set(sys.modules)
            try:
                yield
            finally:
                for name in set(sys.modules) - before:
                    if name.partition(".")[0] in own:
                        del sys.modules[name]

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Iterator[None]:
        """A file may add a folder of students' code to sys.path, which must not last."""
        here, search_path = Path.cwd(), sys.path[:]
        os.chdir(self._folder)
        random.seed(0)
        try:
            return (yield)
        finally:
            os.chdir(here)
            sys.path[:] = search_path

    def pytest_exception_interact(self, node: pytest.Collector, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo:
            take_refusal()
            error = authors_error(call.excinfo.value, self._assignment.checks, node.nodeid)
            self.unloaded[self._file_of(node.path)] = str(error)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped and isinstance(report.longrepr, tuple):
            self.unloaded[report.nodeid] = f"{report.nodeid}: {report.longrepr[2]}"

    def take_tests(self, items: list[pytest.Item]) -> list[pytest.Item]:
        """Keep the suite's items. Return the others, which are checks that name their criteria."""
        others = []
        for item in items:
            if not isinstance(item, pytest.Function) or spec_of(item.function, item.cls):
                others.append(item)
            elif not is_skipped_case(item):
                test = as_suite_test(facts_of(item, self._assignment.checks))
                self.tests.setdefault(test.name, test)
                self.cases.setdefault(test.name, []).append(item)
        return others

    def saved_state(self) -> SuiteState:
        cases = [case for found in self.cases.values() for case in found]
        return SuiteState(namespaces_under(self._assignment.checks), cases)

    def tests_of_unloaded(self, names: tuple[str, ...]) -> Iterator[SuiteTest]:
        """Yield those of some tests that are in files which only a worker can import."""
        for file in self.unloaded:
            start = f"{name_of_file(file)}."
            yield from (SuiteTest(name, file) for name in names if name.startswith(start))

    def _file_of(self, path: Path) -> str:
        with suppress(ValueError):
            return path.relative_to(self._assignment.checks).as_posix()
        return path.name


def _make_hypothesis_repeatable() -> None:
    from hypothesis import HealthCheck, settings

    options: dict[str, Any] = {"derandomize": True, "database": None, "deadline": None}
    settings.register_profile(
        "suite", **options, suppress_health_check=list(HealthCheck), report_multiple_bugs=False
    )
    settings.load_profile("suite")
