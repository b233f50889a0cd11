"""Tries a suite on its solution, to learn where each test can run and how long it takes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field

import pytest

from grader.errors import CheckError
from grader.intake.submission import Submission
from grader.judge.assignment import Assignment
from grader.judge.checks import namespaces_under
from grader.judge.collecting import with_items
from grader.judge.grading import opened_project
from grader.judge.runs import SubmissionRun
from grader.judge.suite.cases import run_in_judge
from grader.judge.suite.listing import junit_tests
from grader.judge.suite.loading import PythonSuite
from grader.judge.suite.state import patches_undone
from grader.languages.python.project import PythonProject
from grader.languages.suites import CaseResult, SuiteTest
from grader.packaging.adopting.patches import patches_noticed
from grader.result.model import Evidence
from grader.result.scoring import message_of
from grader.rubric.model import Rubric
from grader.sandbox.sandbox import Sandbox

_PASSES_ONLY_THERE = "it passes only there"


@dataclass
class Trial:
    tests: list[SuiteTest] = field(default_factory=list)
    # By the name of the test: why it must run in the worker, why it is skipped, and why it fails.
    in_worker: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)
    # The tests whose files the judge cannot import.
    unloaded: set[str] = field(default_factory=set)
    slowest_seconds: float = 0

    def record(self, results: Iterable[CaseResult]) -> None:
        by_test = defaultdict(list)
        for result in results:
            by_test[result.test].append(result)
            self.slowest_seconds = max(self.slowest_seconds, result.seconds)
        for name, cases in by_test.items():
            self.failed.pop(name, None)
            bad = [case for case in cases if case.status != "passed"]
            if failed := next((case for case in bad if case.status != "skipped"), None):
                self.failed[name] = message_of(failed.evidence or Evidence("It failed."))
            elif bad:
                self.skipped[name] = (
                    bad[0].evidence.summary if bad[0].evidence else "it skips itself"
                )

    def add(self, tests: Iterable[SuiteTest], runs_skipped: bool) -> list[SuiteTest]:
        """Add some tests, and return those that are to be tried."""
        added = list(tests)
        self.tests += added
        if not runs_skipped:
            self.skipped |= {test.name: test.skipped for test in added if test.skipped is not None}
        return [test for test in added if test.name not in self.skipped]


def try_junit(
    assignment: Assignment, rubric: Rubric, solution: Submission, runs_skipped: bool
) -> Trial:
    trial = Trial()
    with Sandbox(rubric.seed) as sandbox:
        if tests := trial.add(junit_tests(assignment, sandbox), runs_skipped):
            with closing(opened_project(assignment, solution, sandbox, rubric)) as project:
                trial.record(project.run_tests(tests))
    return trial


class PythonTrial:
    def __init__(
        self, assignment: Assignment, rubric: Rubric, solution: Submission, imported: set[str]
    ) -> None:
        """`imported` are the modules that the solution imports."""
        self._assignment = assignment
        self._rubric = rubric
        self._solution = solution
        self._imported = imported
        self._suite = PythonSuite(assignment)
        self._trial = Trial()

    def run(self, runs_skipped: bool) -> Trial:
        packages = self._rubric.assignments[self._assignment.name].packages

        def start(items: list[pytest.Item]) -> None:
            self._suite.take_tests(items)
            self._try_all(runs_skipped)

        if self._suite.files:
            with Sandbox(self._rubric.seed, (*packages, "pytest")) as self._sandbox:
                self._sandbox.require_packages()
                with_items(self._assignment, self._suite, start)
        return self._trial

    def _try_all(self, runs_skipped: bool) -> None:
        trial = self._trial
        tests = trial.add(self._suite.tests.values(), runs_skipped)
        state = self._suite.saved_state()
        with self._opened(self._solution) as run:
            for test in tests:
                self._try_in_judge(test, run)
            state.restore()
            settled = {*trial.in_worker, *trial.skipped}
            self._move_tests_that_need_no_code([test for test in tests if test.name not in settled])
            assert isinstance(run.project, PythonProject)
            for file, cause in self._suite.unloaded.items():
                listed = run.project.worker_tests().listed(file)
                if isinstance(listed, str):
                    trial.failed[file] = f"{cause}\nIn the worker: {listed}"
                else:
                    tests += trial.add(listed, runs_skipped)
                    trial.unloaded.update(test.name for test in listed)
                    trial.in_worker |= dict.fromkeys(trial.unloaded - set(trial.in_worker), cause)
            self._try_in_worker(tests, run)

    def _try_in_judge(self, test: SuiteTest, run: SubmissionRun) -> None:
        trial = self._trial
        with patches_noticed(self._imported) as patched:
            try:
                results = self._in_judge(test, run)
            except CheckError as error:
                trial.failed[test.name] = trial.in_worker[test.name] = str(error)
                return
        trial.record(results)
        if patched:
            trial.in_worker[test.name] = patched[0]
        elif test.name in trial.failed:
            trial.in_worker[test.name] = _PASSES_ONLY_THERE

    def _move_tests_that_need_no_code(self, tests: list[SuiteTest]) -> None:
        """Move a test to the worker if an empty submission passes it in the judge alone."""
        with self._opened(Submission("nothing", {"nothing.py": b""})) as run:
            passing = []
            for test in tests:
                with suppress(CheckError):
                    if all(case.status == "passed" for case in self._in_judge(test, run)):
                        passing.append(test)
            if not passing:
                return
            for result in run.project.run_tests(passing):
                if result.status != "passed":
                    self._trial.in_worker[result.test] = "it sees the student's code only there"

    def _try_in_worker(self, tests: list[SuiteTest], run: SubmissionRun) -> None:
        trial = self._trial
        in_judge = dict(trial.failed)
        if moved := [test for test in tests if test.name in trial.in_worker]:
            trial.record(run.project.run_tests(moved))
        # A test may depend on what those before it have left behind.
        for file in {test.file for test in moved if test.name in trial.failed}:
            together = [test for test in tests if test.file == file]
            results = list(run.project.run_tests(together))
            if all(result.status == "passed" for result in results):
                trial.record(results)
                reason = "the tests of its file depend on one another"
                trial.in_worker |= dict.fromkeys((test.name for test in together), reason)
        for name in in_judge.keys() & trial.failed.keys() & trial.in_worker.keys():
            if trial.in_worker[name] == _PASSES_ONLY_THERE:
                # The judge's account is the fuller one.
                trial.failed[name] = in_judge[name]
            elif trial.in_worker[name] == in_judge[name]:
                trial.failed[name] = f"{in_judge[name]}\nIn the worker: {trial.failed[name]}"

    def _in_judge(self, test: SuiteTest, run: SubmissionRun) -> list[CaseResult]:
        cases = self._suite.cases[test.name]
        return [run_in_judge(test.name, case, self._suite.data, run) for case in cases]

    @contextmanager
    def _opened(self, submission: Submission) -> Iterator[SubmissionRun]:
        assignment, rubric = self._assignment, self._rubric
        with (
            closing(opened_project(assignment, submission, self._sandbox, rubric)) as project,
            patches_undone(),
        ):
            names = namespaces_under(assignment.checks)
            yield SubmissionRun(assignment, project, rubric, names, shrinks=False)
