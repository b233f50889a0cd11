"""Runs tests in a worker, and replaces the worker if a test ends it."""

import time
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from grader.contract.descriptions import Trap
from grader.contract.messages import Input, JUnitCase, Notice, Reset, Setup, TrapsSprung
from grader.contract.problems import Problem
from grader.errors import NotGradable
from grader.languages.java.junit.discovery import JUnitTest
from grader.languages.java.junit.explaining import Explainer
from grader.languages.java.junit.messages import Ending, Framework, JUnitRun, RunJUnit
from grader.languages.suites import CaseResult
from grader.languages.workers import Workers
from grader.rubric.model import Rubric
from grader.sandbox.worker import Worker

# What a case may take beyond its limit, since it may be the first to load a part of a library.
_WARM_UP_SECONDS = 0.5
_LOADING_SECONDS = 30
_MOST_CASES = 20_000
# Tests of thread safety start threads by the hundred.
_MOST_THREADS = 1100


class Runner:
    def __init__(self, workers: Workers, explainer: Explainer, rubric: Rubric) -> None:
        self.workers = workers
        self._explainer = explainer
        self._seconds = rubric.limits.cpu_seconds + _WARM_UP_SECONDS
        self._deadline = time.monotonic() + rubric.limits.submission_seconds
        self._reset = Reset(Setup(rubric.seed))
        self._warm: dict[Framework, Worker] = {}

    def run(self, group: Sequence[JUnitTest]) -> dict[str, list[CaseResult]]:
        """Run tests of one class together, on freshly loaded classes."""
        results: dict[str, list[CaseResult]] = {}
        fatal: list[str] = []
        while any(test.listed.name not in results for test in group):
            # The tests that have ended run again, since those after them may lean on them.
            attempt = _Attempt([test for test in group if test.listed.name not in fatal])
            self._run(attempt)
            whole = {name: [result] for name, result in attempt.failed_whole.items()}
            results = attempt.results | whole | results
            fatal += filter(None, [attempt.fatal])
        return {
            test.listed.name: _merged(results[test.listed.name], test.listed.has_cases)
            for test in group
        }

    def _run(self, attempt: "_Attempt") -> None:
        framework = attempt.tests[0].framework
        worker = self._fresh_worker(framework)
        selected = [
            {"name": test.listed.name, "classes": test.classes, "method": test.method}
            for test in attempt.tests
        ]
        traps: list[Trap] = []

        def listen(notice: Notice) -> None:
            traps.extend(notice.traps if isinstance(notice, TrapsSprung) else ())

        def add(names: Sequence[str], ending: Ending) -> None:
            for name in names:
                result = self._explainer.result(name, ending, traps, self.workers.folder)
                attempt.results.setdefault(name, []).append(replace(result, seconds=seconds))
                if ending.problem and not ending.label:
                    attempt.failed_whole.setdefault(name, attempt.results[name][-1])
            traps.clear()

        ticket = worker.begin(RunJUnit(framework, selected, _WARM_UP_SECONDS))
        running, seconds, cases = None, 0.0, 0
        while isinstance(message := worker.wait(ticket, self._seconds, listen), JUnitCase):
            seconds, cases = max(seconds, worker.seconds_waited), cases + 1
            if time.monotonic() > self._deadline:
                raise NotGradable("The tests took longer than submission_seconds.")
            ending = _ending_in(message)
            if message.test not in (None, *attempt.names) or isinstance(ending, Problem):
                worker.stop(Problem("garbled"))
            elif cases > 2 * _MOST_CASES:
                worker.stop(Problem("endless"))
            elif ending is None:
                running = message.test
            else:
                add([message.test] if message.test else attempt.charged_for_class(), ending)
                running, seconds = None, 0.0
            worker.answer(Input(None))
        reply = _as_reply(message)
        problem = reply.problem
        if problem and problem.needs_new_worker:
            worker.stop(problem)
        # Plain JUnit does not mind a thread that outlives its test.
        if problem and (running or problem.kind != "threads" or not attempt.results):
            attempt.fatal = running
            charged = [running] if running else attempt.charged_for_class()
            add(charged, Ending(problem=problem, entered=reply.entered))
        if not attempt.fatal:
            add(attempt.unfinished(), Ending(skipped="JUnit found no case of it to run."))

    def _fresh_worker(self, framework: Framework) -> Worker:
        """Return a worker with nothing of the student's loaded, and with the framework loaded."""
        self.workers.scratch.renew()
        worker = self.workers.reset(self._reset)
        if self._warm.get(framework) is worker:
            return worker
        worker.most_threads = _MOST_THREADS
        ticket = worker.begin(RunJUnit(framework, [], _LOADING_SECONDS))
        problem: Problem | None = Problem("garbled")
        while isinstance(message := worker.wait(ticket, _LOADING_SECONDS), JUnitCase):
            if isinstance(ending := _ending_in(message), Ending):
                problem = ending.problem
            worker.answer(Input(None))
        if problem := _as_reply(message).problem or problem:
            raise NotGradable(
                f"JUnit does not start. Are its jars all of one version? It {problem.in_words()}"
            )
        self._warm[framework] = worker
        return self.workers.reset(self._reset)


class _Attempt:
    """One run of some tests. It ends early if one of them ends the worker."""

    def __init__(self, tests: list[JUnitTest]) -> None:
        self.tests = tests
        self.names = [test.listed.name for test in tests]
        self.results: dict[str, list[CaseResult]] = {}
        # A failure that is no one case's may have kept others from running, so it leaves no share.
        self.failed_whole: dict[str, CaseResult] = {}
        self.fatal: str | None = None

    def unfinished(self) -> list[str]:
        return [name for name in self.names if name not in self.results]

    def charged_for_class(self) -> list[str]:
        """Return the tests that a failure outside any test costs: those that it kept from running.

        After them all, as in @AfterAll, it costs the last.
        """
        return self.unfinished() or list(self.results)[-1:]


def _as_reply(message: object) -> JUnitRun:
    return message if isinstance(message, JUnitRun) else JUnitRun(problem=Problem("garbled"))


def _ending_in(message: JUnitCase) -> Ending | Problem | None:
    try:
        return msgspec.convert(message.ending, Ending | None)
    except msgspec.ValidationError:
        return Problem("garbled")


def _merged(results: list[CaseResult], has_cases: bool) -> list[CaseResult]:
    """Return the results to report. One stands for all if none of them could be judged."""
    if has_cases and not all(result.status == "blocked" for result in results):
        return [
            replace(result, status="failed") if result.status == "blocked" else result
            for result in results
        ]
    return [next((result for result in results if result.status != "passed"), results[0])]
