"""Keeps one submission supplied with a worker, replacing each that dies."""

from collections import defaultdict
from typing import Any

from grader.errors import NotGradable
from grader.rubric.model import Limits
from grader.sandbox.messages import Problem
from grader.sandbox.problems import what_it_did
from grader.sandbox.process import Runtime
from grader.sandbox.sandbox import Sandbox
from grader.sandbox.worker import Worker

# Parsing, compiling and resetting are the grader's work, so they get more time than a call.
OWN_WORK_SECONDS = 10
DONE = Problem("abandoned")


class Workers:
    def __init__(self, files: dict[str, bytes], sandbox: Sandbox, limits: Limits) -> None:
        # What coverage.py has seen, in a sandbox that traces.
        self.arcs: dict[str, set[tuple[int, int]]] = defaultdict(set)
        self._sandbox = sandbox
        self._limits = limits
        self._scratch = sandbox.make_scratch(files, limits)
        self._worker: Worker | None = None
        # What to start in place of the Python worker.
        self.runtime: Runtime | None = None
        self._installed: dict[str, Any] = {}
        self.folder = f"{self._scratch.path}/"

    def live(self) -> Worker:
        if self._worker is None or self._worker.end:
            self._worker = self._sandbox.start_worker(self._scratch, self._limits, self.runtime)
            if self._installed:
                self._worker.request("install", self._installed, OWN_WORK_SECONDS)
        return self._worker

    def install(self, project: dict[str, Any]) -> None:
        """Give the compiled submission to this worker, and to every later one."""
        worker, self._installed = self.live(), project
        worker.request("install", project, OWN_WORK_SECONDS)

    def reset(self, setup: dict[str, Any]) -> Worker:
        """Give a worker that has none of the student's modules loaded."""
        for _ in range(2):
            worker = self.live()
            reply = worker.request("reset", setup, OWN_WORK_SECONDS)
            for path, arcs in (reply.arcs or {}).items():
                self.arcs[path].update(arcs)
            if reply.problem is None:
                return worker
            worker.stop(reply.problem)
        raise NotGradable(f"A new worker {what_it_did(reply.problem or DONE)}")

    def close(self) -> None:
        if self._worker:
            self._worker.stop(DONE)
        self._scratch.remove()
