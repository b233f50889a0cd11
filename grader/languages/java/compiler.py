"""The judge's side of the compiler, which is confined too and serves a whole batch."""

from typing import Any

import msgspec

from grader.errors import NotGradable
from grader.languages.java.jdk import Jvm
from grader.languages.java.surveys import JavaFile
from grader.languages.workers import DONE, Workers
from grader.rubric.model import Limits
from grader.sandbox.messages import Message
from grader.sandbox.problems import what_it_did
from grader.sandbox.sandbox import Sandbox

_SECONDS = 60
_HEAP_MB = 192
_LIMITS = Limits(_SECONDS, 0, _SECONDS, _HEAP_MB, output_mb=1, scratch_mb=1)


class Compiler:
    def __init__(self, sandbox: Sandbox) -> None:
        self.jvm = Jvm(sandbox)
        self._workers = Workers({}, sandbox, _LIMITS)
        self._workers.runtime = self.jvm.runtime("compiler", _HEAP_MB)

    def survey(self, sources: dict[str, str]) -> dict[str, JavaFile]:
        surveys: Any = self._ask("survey", sources).surveys if sources else {}
        return msgspec.convert(surveys, dict[str, JavaFile])

    def compile(self, sources: dict[str, str]) -> Message:
        """Give the errors, or else the code for a worker."""
        return self._ask("compile", sources)

    def close(self) -> None:
        self._workers.close()

    def _ask(self, op: str, sources: dict[str, str]) -> Message:
        worker = self._workers.live()
        reply = worker.request(op, {"sources": sources}, _SECONDS)
        if reply.problem:
            worker.stop(DONE)
            raise NotGradable(f"The Java compiler {what_it_did(reply.problem)}")
        return reply
