"""Keeps one submission supplied with a worker, replacing each that dies."""

from collections import defaultdict

from grader.contract.messages import InstallJava, InstallPython, Reset
from grader.contract.problems import Problem
from grader.errors import NotGradable
from grader.rubric.model import Limits
from grader.sandbox.process import Runtime
from grader.sandbox.sandbox import Sandbox
from grader.sandbox.scratch import Scratch
from grader.sandbox.worker import Worker

# Parsing, compiling and resetting are the grader's work, so they get more time than a call.
OWN_WORK_SECONDS = 10
DONE = Problem("abandoned")


class Workers:
    def __init__(self, files: dict[str, bytes] | Scratch, sandbox: Sandbox, limits: Limits) -> None:
        self.scratch = files if isinstance(files, Scratch) else sandbox.make_scratch(files, limits)
        self.scratch.stoppers.append(self.stop)
        self.folder = f"{self.scratch.path}/"
        # What coverage.py has seen, in a sandbox that traces.
        self.arcs: dict[str, set[tuple[int, int]]] = defaultdict(set)
        # What the workers could not do on this machine.
        self.warnings: set[str] = set()
        self._sandbox = sandbox
        self._limits = limits
        self._worker: Worker | None = None
        self._runtime: Runtime | None = None
        self._installed: InstallPython | InstallJava | None = None

    def use_runtime(self, runtime: Runtime) -> None:
        """Start this in place of the Python worker."""
        self._runtime = runtime

    def sibling(self) -> "Workers":
        """Return a second supply of workers, with the same code and the same folder."""
        other = Workers(self.scratch, self._sandbox, self._limits)
        other._installed, other.arcs = self._installed, self.arcs
        return other

    def live(self) -> Worker:
        if self._worker is None or self._worker.end:
            self._worker = self._sandbox.start_worker(self.scratch, self._limits, self._runtime)
            if self._installed:
                self._worker.request(self._installed, OWN_WORK_SECONDS)
        return self._worker

    def install(self, request: InstallPython | InstallJava) -> None:
        """Send the compiled submission to this worker, and to every later one."""
        self.live().request(request, OWN_WORK_SECONDS)
        self._installed = request

    def reset(self, request: Reset) -> Worker:
        """Return a worker that has none of the student's code loaded."""
        problem = DONE
        for _ in range(2):
            worker = self.live()
            reply = worker.request(request, OWN_WORK_SECONDS)
            self.warnings.update(reply.warnings)
            for path, arcs in reply.arcs.items():
                self.arcs[path].update(arcs)
            if reply.problem is None:
                return worker
            problem = reply.problem
            worker.stop(problem)
        raise NotGradable(f"A new worker {problem.in_words()}")

    def stop(self) -> None:
        if self._worker:
            self._worker.stop(DONE)

    def close(self) -> None:
        self.stop()
        self.scratch.remove()
