"""Runs the student's program as a test's `subprocess` or pexpect would have."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from grader.contract.messages import Input, ProcessEnded, ProcessWaiting, RunProcess

from ..channel import AskJudge
from ..console import Console
from ..guard import Guard
from ..loader import Loader
from .importing import StudentImports


def run_process(
    request: RunProcess, loader: Loader, guard: Guard, console: Console, ask: AskJudge
) -> ProcessEnded:
    def printed() -> tuple[str, str]:
        console.flush()
        # Latin-1 carries any bytes.
        out, errors = (data.decode("latin-1") for data in console.take_both())
        return out, errors

    def read() -> bytes:
        guard.set_clock(0)
        answer = ask(ProcessWaiting([], guard.asking_place(), printed()), Input)
        guard.set_clock(request.seconds)
        return (answer.line or "").encode("latin-1")

    start = _starter(request, loader)
    environment = dict(os.environ)
    os.environ.update(request.environment)
    with suppress(OSError):
        os.chdir(request.folder)
    with console.separate(read, request.is_terminal, keeps_apart=not request.merges_errors):
        stopped = guard.attempt(start, request.seconds)
        reply = ProcessEnded(stopped.problem if stopped else None, printed())
    os.environ.clear()
    os.environ.update(environment)
    return reply


def _starter(request: RunProcess, loader: Loader) -> Callable[[], None]:
    def run_file() -> None:
        loader.run_as_main(request.file, request.arguments, request.name)

    def run_code() -> None:
        sys.argv[:] = [request.name, *request.arguments]
        with StudentImports(loader, request.modules).installed():
            exec(request.code, {"__name__": "__main__", "__file__": request.name})

    return run_file if request.file else run_code
