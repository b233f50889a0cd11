"""Runs those of a suite's tests that need to share a process with the student's code."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal, InvalidOperation
from pathlib import Path

from grader.contract.messages import BetweenTests, Input, Reset, RunTests, TestsRun
from grader.contract.names import normalize_name
from grader.contract.problems import Location, Problem
from grader.contract.suites import SKIPS, CaseEnding, TestFacts
from grader.errors import NotGradable
from grader.files.text import printable
from grader.languages.facts import Unavailable
from grader.languages.python.files import PythonFiles
from grader.languages.suites import CaseResult, Suite, SuiteTest, is_private, with_own_score
from grader.languages.workers import OWN_WORK_SECONDS, Workers
from grader.result.model import Evidence
from grader.rubric.model import Limits
from grader.workers.python.suite.gradescope import as_share

# A test makes several calls, and pytest's own work counts too.
_CALLS_IN_A_TEST = 2
_FAILED_ASSERTS = {"AssertionError", "Failed"}


def as_suite_test(facts: TestFacts) -> SuiteTest:
    try:
        weight = None if facts.weight is None else max(Decimal(facts.weight), Decimal(0))
    except InvalidOperation:
        weight = None
    return SuiteTest(
        facts.name, facts.file, facts.rule, facts.skipped, facts.has_cases, weight, facts.is_hidden
    )


class WorkerTests:
    """The tests get workers of their own, and their files are there only while they run."""

    def __init__(
        self,
        suite: Suite,
        files: PythonFiles,
        modules: Mapping[str, str | Unavailable],
        workers: Workers,
        reset: Callable[[], Reset],
        limits: Limits,
    ) -> None:
        self._suite = suite
        self._files = files
        self._modules = modules
        self._workers = workers
        self._reset = reset
        self._seconds = limits.cpu_seconds * _CALLS_IN_A_TEST
        self._deadline = time.monotonic() + limits.submission_seconds

    def listed(self, file: str) -> list[SuiteTest] | str:
        """Return a file's tests, or else why it cannot be imported."""
        _, reply = self._run_file(file, [])
        if ending := self._why_unloaded(reply):
            evidence = self._result(file, ending).evidence
            return evidence.summary if evidence else ""
        return list(map(as_suite_test, reply.tests))

    def run(self, tests: Sequence[SuiteTest]) -> Iterator[CaseResult]:
        by_file = defaultdict(list)
        for test in tests:
            by_file[test.file].append(test.name)
        for file, names in by_file.items():
            endings, reply = self._run_file(file, names)
            yield from (self._result(ending.test, ending) for ending in endings)
            cause = self._why_unloaded(reply) or CaseEnding("", 0, Problem("missing"))
            ended = {ending.test for ending in endings}
            yield from (self._result(name, cause) for name in names if name not in ended)

    def _why_unloaded(self, reply: TestsRun) -> CaseEnding | None:
        if reply.unloaded:
            return next(iter(reply.unloaded.values()))
        return CaseEnding("", 0, reply.problem) if reply.problem else None

    def _run_file(self, file: str, names: list[str]) -> tuple[list[CaseEnding], TestsRun]:
        """Run some tests of one file. After a test that ends its worker, the rest get another."""
        given = self._suite.laid_out(with_private=is_private(Path(file)))
        modules = {
            name: path if isinstance(path, str) else None for name, path in self._modules.items()
        }
        sources = [name for name in given if name.endswith(".py")]
        request = RunTests(sources, [file], names, 0, modules, self._seconds)
        endings: list[CaseEnding] = []
        # pytest would run a conftest.py of the student's.
        with self._workers.scratch.holding(given, without="conftest.py"):
            try:
                while (reply := self._run_some(request, endings)) is None:
                    self._workers.stop()
            finally:
                self._workers.stop()
        return [ending for ending in endings if ending.test in names], reply

    def _run_some(self, request: RunTests, endings: list[CaseEnding]) -> TestsRun | None:
        """Add to the endings. Return None, and move the request on, if a new worker must go on."""
        worker = self._workers.reset(self._reset())
        ticket = worker.begin(request)
        message = worker.wait(ticket, self._seconds + OWN_WORK_SECONDS)
        running = None
        while isinstance(message, BetweenTests):
            if time.monotonic() > self._deadline:
                raise NotGradable("The tests in the worker took longer than submission_seconds.")
            if last := message.last:
                endings.append(last)
                if running and last.problem and last.problem.needs_new_worker:
                    request.first_case += 1
                    return None
            if running:
                request.first_case += 1
            running = message.test
            worker.answer(Input(None))
            message = worker.wait(ticket, self._seconds)
        reply = message if isinstance(message, TestsRun) else TestsRun(Problem("garbled"))
        if running and reply.last is None:
            endings.append(CaseEnding(running, self._seconds, reply.problem or Problem("garbled")))
            request.first_case += 1
            return None
        endings += filter(None, [reply.last])
        return reply

    def _result(self, test: str, ending: CaseEnding) -> CaseResult:
        result = self._plain_result(test, ending)
        credit = None if ending.credit is None else as_share(ending.credit)
        return with_own_score(result, credit, ending.message and printable(ending.message))

    def _plain_result(self, test: str, ending: CaseEnding) -> CaseResult:
        problem = ending.problem
        if problem is None:
            return CaseResult(test, "passed", seconds=ending.seconds)
        if ending.missing:
            return self._missing(test, ending.missing)
        if SKIPS.intersection(problem.types) and not problem.frames:
            return CaseResult(test, "skipped", Evidence(printable(problem.text)))
        summary = f"Your code {problem.in_words()}"
        if problem.kind == "missing":
            summary = "The test did not run."
        elif problem.kind == "raised" and not problem.frames:
            summary = f"The test {problem.in_words()}"
            if _FAILED_ASSERTS.intersection(problem.types):
                summary = problem.text if ending.expected is None else ""
                summary = summary or f"This should be true, but it is not: {ending.statement}"
        places = [frame for frame in problem.frames if frame.file in self._files.sources]
        trace = [
            f"{frame.file}:{frame.line}, in {frame.function}\n  {code.strip()}"
            for frame in (dict.fromkeys(places) if problem.location else ())
            for code in self._files.sources[frame.file].split("\n")[frame.line - 1 : frame.line]
        ]
        texts = summary, ending.statement, ending.expected, ending.seen, "\n".join(trace)
        folder = self._workers.folder
        summary, steps, expected, seen, lines = (
            printable((text or "").replace(folder, "")) for text in texts
        )
        evidence = Evidence(
            summary,
            steps=None if steps in summary else steps,
            expected=expected or None,
            seen=seen or None,
            trace=lines or None,
            unwritten="NotImplementedError" in problem.types,
        )
        location = problem.location if places else None
        location = location or self._definition(
            [*(frame.function for frame in reversed(places)), *ending.names]
        )
        return CaseResult(test, "failed", evidence, location, ending.seconds)

    def _missing(self, test: str, dotted: str) -> CaseResult:
        module, _, name = printable(dotted).rpartition(".")
        file = self._modules.get(module)
        if isinstance(file, Unavailable):
            evidence = Evidence(file.reason, unwritten=file.unwritten)
            return CaseResult(test, "blocked", evidence, file.location)
        evidence = Evidence(f"{module} has no {name}.", unwritten=True)
        return CaseResult(test, "failed", evidence, Location(file, 1) if file else None)

    def _definition(self, names: list[str]) -> Location | None:
        """Return where the student defines the first of some functions that they have."""
        places = {
            normalize_name(method.name): Location(path, method.line)
            for path in self._files.in_use()
            for method in self._files.surveys[path].all_methods
        }
        return next(filter(None, map(places.get, map(normalize_name, names))), None)
