"""A submission together with the suite that tests it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader.contract.messages import InstallJava, WorkerLimits
from grader.errors import CheckError
from grader.languages.java.junit.build import SuiteBuild
from grader.languages.java.junit.data import data_files
from grader.languages.java.junit.discovery import JUnitTest
from grader.languages.java.junit.explaining import Explainer
from grader.languages.java.junit.reading import CHECKS, LoadedSuite
from grader.languages.java.junit.running import Runner
from grader.languages.suites import CaseResult, SuiteTest, is_private
from grader.languages.workers import Workers
from grader.rubric.model import Rubric
from grader.sandbox.sandbox import Sandbox


class Tested:
    def __init__(
        self,
        suite: LoadedSuite,
        build: SuiteBuild,
        explainer: Explainer,
        files: Mapping[str, bytes],
        provided: Sequence[str],
        limits: WorkerLimits,
        sandbox: Sandbox,
        rubric: Rubric,
    ) -> None:
        """`files` are those that student code starts with, and `provided` the course's sources."""
        self._suite = suite
        self._build = build
        self._explainer = explainer
        self._files = files
        self._course_files = [*provided, *(CHECKS + path for path in suite.texts)]
        self._limits = limits
        self._sandbox = sandbox
        self._rubric = rubric
        # Private tests have a worker and a folder of their own, which no public test ever uses.
        self._runners: dict[bool, Runner] = {}
        self._in_order: dict[str, list[CaseResult]] = {}

    def run(self, tests: Sequence[SuiteTest]) -> Iterator[CaseResult]:
        names = [test.name for test in tests]
        for name in names:
            if name not in self._suite.tests:
                raise CheckError(f"The suite has no test called {name}.")
            test = self._suite.tests[name]
            if (fault := self._build.fault_that_stops(test)) is not None:
                yield self._explainer.blocked(name, fault)
            elif not test.is_ordered:
                yield from self._runner(test).run([test])[name]
            else:
                if name not in self._in_order:
                    self._in_order |= self._runner(test).run(self._class_of(test, names))
                yield from self._in_order[name]

    def warnings(self) -> set[str]:
        return {text for runner in self._runners.values() for text in runner.workers.warnings}

    def close(self) -> None:
        for runner in self._runners.values():
            runner.workers.close()

    def _class_of(self, test: JUnitTest, asked_for: list[str]) -> list[JUnitTest]:
        """Return the tests that run together with one whose class sets an order."""
        return [
            other
            for name, other in self._suite.tests.items()
            if (other.classes, other.framework) == (test.classes, test.framework)
            and (name in asked_for or other.listed.skipped is None)
            and self._build.fault_that_stops(other) is None
        ]

    def _runner(self, test: JUnitTest) -> Runner:
        private = is_private(Path(test.listed.file))
        if private not in self._runners:
            limits = self._rubric.limits
            files = {**self._files, **data_files(self._suite, private)}
            workers = Workers(files, self._sandbox, limits)
            runner = Runner(workers, self._explainer, self._rubric)
            self._runners[private] = runner
            workers.use_runtime(self._suite.runtime(limits.memory_mb))
            code = self._build.code(private)
            workers.install(InstallJava([], None, code, self._limits, self._course_files))
        return self._runners[private]
