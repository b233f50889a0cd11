"""A pool of judge processes, which grade in parallel and cannot crash one another."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, cast

from grader import catalog
from grader.errors import GraderError
from grader.intake.submission import Submission
from grader.interpreter import collect_garbage_rarely
from grader.judge.assignment import Assignment
from grader.judge.grading import USUAL, Judge, Options, with_judge
from grader.result.findings import Findings, ungraded
from grader.result.model import Result
from grader.result.scoring import scored
from grader.rubric.model import Rubric

_MOST_DEFAULT_JOBS = 8
# A judge keeps to submission_seconds by itself, unless a check blocks or loops with no call to
# student code. It may use that time more than once, and must first start and draw its examples.
_LIMITS_PER_SUBMISSION = 3
_START_SECONDS = 600
_EXIT_SECONDS = 60
# The system refuses a much longer timeout.
_LONGEST_WAIT_SECONDS = 10**6


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_DEFAULT_JOBS)


class JudgePool:
    def __init__(
        self, assignment: Assignment, rubric: Rubric, jobs: int, options: Options = USUAL
    ) -> None:
        self._options = options
        self._assignment = assignment
        self._rubric = rubric
        self._jobs = jobs
        self._processes: dict[Connection, Any] = {}
        self._idle: list[Connection] = []
        self._busy: dict[Connection, str] = {}
        self._deadlines: dict[Connection, float] = {}

    def __enter__(self) -> "JudgePool":
        return self

    def __exit__(self, *_details: object) -> None:
        for judge in self._idle:
            with suppress(OSError):
                judge.send(None)
        for judge in list(self._processes):
            self._stop(judge, at_once=judge not in self._idle)

    def grade(self, submissions: Iterable[Submission]) -> Iterator[Result]:
        return (scored(findings, self._rubric) for findings in self.examine(submissions))

    def examine(self, submissions: Iterable[Submission]) -> Iterator[Findings]:
        """Yield findings as they are ready. Submissions are taken only as judges come free."""
        for submission in submissions:
            yield from self.submit(submission)
        yield from self.remaining()

    def submit(self, submission: Submission) -> Iterator[Findings]:
        """Send a submission to a judge.

        If all judges are busy, first wait for one to finish, and return its findings.
        """
        ready = [self._next_findings()] if len(self._busy) == self._jobs else []
        judge = self._idle.pop() if self._idle else self._start()
        self._busy[judge] = submission.name
        seconds = self._rubric.limits.submission_seconds * _LIMITS_PER_SUBMISSION + _START_SECONDS
        self._deadlines[judge] = time.monotonic() + seconds
        with suppress(OSError):
            judge.send(submission)
        return iter(ready)

    def remaining(self) -> Iterator[Findings]:
        """Wait for the busy judges, and yield their findings."""
        while self._busy:
            yield self._next_findings()

    def _next_findings(self) -> Findings:
        oldest = min(self._busy, key=self._deadlines.__getitem__)
        seconds = min(self._deadlines[oldest] - time.monotonic(), _LONGEST_WAIT_SECONDS)
        ready = wait(list(self._busy), seconds)
        judge = cast(Connection, ready[0]) if ready else oldest
        name = self._busy.pop(judge)
        if not ready:
            reason = "A check never ended, long after submission_seconds. Does it wait or loop?"
            return self._give_up(judge, name, reason)
        try:
            answer = judge.recv()
        except (EOFError, OSError):
            reason = "The judge's process died. Run the same command again to retry."
            return self._give_up(judge, name, reason)
        if isinstance(answer, GraderError):
            raise answer
        if answer.unscored.log:
            # Whatever failed may have left this judge unfit for the next submission.
            self._stop(judge, at_once=True)
        else:
            self._idle.append(judge)
        return cast(Findings, answer)

    def _give_up(self, judge: Connection, name: str, reason: str) -> Findings:
        self._stop(judge, at_once=True)
        return Findings(ungraded(name, self._assignment.name, self._rubric.seed, reason))

    def _start(self) -> Connection:
        """Start a judge process, and return the connection to it."""
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        # The rubric holds the assignment's policies, so the judge must load the assignment before
        # it unpickles the rubric.
        given = catalog.address_of(self._assignment), pickle.dumps(self._rubric), self._options
        process = context.Process(target=_serve, args=(theirs, *given))
        # A new interpreter imports from the current folder first, and that may be a student's.
        here = Path.cwd()
        os.chdir(sys.prefix)
        try:
            process.start()
        finally:
            os.chdir(here)
        theirs.close()
        self._processes[ours] = process
        return ours

    def _stop(self, judge: Connection, at_once: bool) -> None:
        """Kill a judge process. Unless `at_once` is true, first give it time to end by itself."""
        process = self._processes.pop(judge)
        self._deadlines.pop(judge, None)
        if not at_once:
            process.join(_EXIT_SECONDS)
        process.kill()
        process.join(_EXIT_SECONDS)
        judge.close()


def _serve(connection: Connection, address: str, rubric: bytes, options: Options) -> None:
    """Run in a judge process: examine submissions until the parent sends None."""
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()

    def work(judge: Judge) -> None:
        while (submission := connection.recv()) is not None:
            connection.send(judge.examine(submission))

    try:
        with_judge(catalog.find(address), pickle.loads(rubric), work, options)
    except (EOFError, ConnectionError):
        pass
    except GraderError as error:
        connection.send(error)
    except OSError as error:
        connection.send(GraderError(f"The judge could not start: {error}."))
    except Exception:
        connection.send(GraderError("The judge could not start.", traceback.format_exc()))


def _exit_with_parent() -> None:
    """Exit when the parent process ends, even if it was killed. The launcher stops the workers."""
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
