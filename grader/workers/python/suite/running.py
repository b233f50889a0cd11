"""Runs tests under pytest, in the same process as the student's code."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.contract.messages import RunTests, TestsRun
from grader.contract.problems import Problem
from grader.contract.suites import CaseEnding, import_folders

from ..console import Console
from ..guard import Guard
from .asserts import failed_statement, without_addresses
from .gradescope import take_credit
from .importing import NotWritten, StudentImports
from .items import facts_of, frameworks_adapted, is_skipped_case

_UNWANTED_PLUGINS = ("cacheprovider", "faulthandler", "junitxml", "skipping")
# Importing the tests is mostly the grader's work.
_COLLECTING_SECONDS = 8
# Called with the test and the case that are next, and how the last one ended.
Pause = Callable[[str, int, CaseEnding | None], None]


class TestRun:
    """A pytest plugin that runs each test within the limits, and says how it ended."""

    def __init__(
        self,
        request: RunTests,
        imports: StudentImports,
        guard: Guard,
        console: Console,
        pause: Pause,
    ) -> None:
        self._request = request
        self._imports = imports
        self._guard = guard
        self._console = console
        self._pause = pause
        self._root = Path.cwd()
        self._suite_files = {str(self._root / file) for file in request.suite_files}
        self._reply = TestsRun()
        self._compared: tuple[Any, Any] | None = None
        self._failure: CaseEnding | None = None

    def run(self) -> TestsRun:
        import pytest

        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        sys.path[:0] = [str(self._root / top) for top in import_folders(self._request.suite_files)]
        arguments = [*self._request.files, "-c", os.devnull, "--rootdir=.", "--confcutdir=."]
        arguments += [
            "--import-mode=importlib",
            "--capture=no",
            "--tb=no",
            "-qq",
            "--basetemp=.tmp/t",
        ]
        arguments += [f"-pno:{name}" for name in _UNWANTED_PLUGINS]
        self._imports.is_lenient = True
        with self._imports.installed(), frameworks_adapted(), self._console.separate():
            seconds = self._request.seconds + _COLLECTING_SECONDS
            stopped = self._guard.attempt(partial(pytest.main, arguments, [self]), seconds)
            if not (self._reply.tests or self._reply.unloaded or stopped):
                printed = self._console.take_text()
                self._reply.problem = Problem("raised", (printed.out + printed.errors)[-1000:])
        self._reply.problem = self._reply.problem or (stopped.problem if stopped else None)
        return self._reply

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._compared = (left, right) if op == "==" else None

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            file = node.path.relative_to(self._root).as_posix()
            cause = error.__cause__ if type(error).__name__ == "CollectError" else None
            self._reply.unloaded[file] = self._ending_for(cause or error)

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            problem = Problem("raised", str(report.longrepr[2]), ("Skipped",))
            self._reply.unloaded[report.nodeid] = CaseEnding("", 0, problem)

    def pytest_runtest_makereport(self, call: Any) -> None:
        if call.excinfo and self._failure is None:
            self._failure = self._ending_for(call.excinfo.value)

    def pytest_runtestloop(self, session: Any) -> bool:
        self._imports.is_lenient = False
        items = [item for item in session.items if hasattr(item, "function")]
        named = [(facts_of(item, self._root), item) for item in items]
        self._reply.tests = list({facts.name: facts for facts, _ in named}.values())
        wanted = [
            (facts.name, item)
            for facts, item in named
            if facts.name in self._request.tests and not is_skipped_case(item)
        ]
        ending = None
        for place in range(self._request.first_case, len(wanted)):
            name, item = wanted[place]
            following = wanted[place + 1][1] if place + 1 < len(wanted) else None
            self._pause(name, place, ending)
            ending = self._run_case(name, item, following)
        self._reply.last = ending
        return True

    def _run_case(self, name: str, item: Any, following: Any) -> CaseEnding:
        self._failure = self._compared = None
        function, started = item.function, time.process_time()
        run = partial(item.ihook.pytest_runtest_protocol, item=item, nextitem=following)
        with self._console.separate():
            stopped = self._guard.attempt(run, self._request.seconds)
        ending = CaseEnding("", 0, stopped.problem) if stopped else self._failure
        credit = take_credit(function)
        return replace(
            ending or CaseEnding("", 0),
            test=name,
            seconds=time.process_time() - started,
            credit=None if credit is None else float(credit),
            message=getattr(function, "__hide_errors__", None),
        )

    def _ending_for(self, error: BaseException) -> CaseEnding:
        missing = error.args[0] if isinstance(error, NotWritten) else None
        statement = failed_statement(error, self._suite_files, self._compared)
        trace = error.__traceback__
        problem = self._guard.describe(error)
        with suppress(Exception):
            # pytest still needs it for its own report.
            error.__traceback__ = trace
        problem = replace(problem, text=without_addresses(problem.text))
        return CaseEnding("", 0, problem, *statement, missing=missing)
