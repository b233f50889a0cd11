"""The student's program, run in a worker for a test that means to start a process."""

import shlex
from dataclasses import dataclass, field

from grader.contract.messages import Input, ProcessEnded, ProcessWaiting, RunProcess
from grader.contract.problems import Location, Problem
from grader.languages.facts import Unavailable
from grader.languages.python.project import PythonProject
from grader.remote.failures import Blocked, CallFailed, Uncatchable
from grader.remote.session import Session

_LONGEST_TRANSCRIPT_PART = 20_000
# Long input goes to the worker in parts, so that a program which stops reading is not sent it all.
_CHUNK_BYTES = 1_000_000
# A program that catches EOFError and asks again would never end.
_MOST_ENDS = 20


@dataclass
class Command:
    """What Python was asked to run: one of the student's scripts or modules, or else code."""

    # As the test wrote it.
    name: str
    module: str = ""
    code: str = ""
    arguments: list[str] = field(default_factory=list)
    folder: str = "."
    environment: dict[str, str] = field(default_factory=dict)
    is_terminal: bool = False
    merges_errors: bool = False


class ConfinedProcess:
    """It runs only inside its methods, and then until it ends or has used up its input."""

    def __init__(self, session: Session, command: Command) -> None:
        project = session.project
        assert isinstance(project, PythonProject)
        # What it has printed, and nobody has read yet.
        self.out = bytearray()
        self.errors = self.out if command.merges_errors else bytearray()
        # None until it has ended.
        self.status: int | None = None
        self.crash: CallFailed | None = None
        self.place: Location | None = None
        self._session = session
        self._member = f"program {command.module}"
        self._unread = bytearray()
        self._is_input_closed = False
        self._transcript = [f"$ {shlex.join(['python', command.name, *command.arguments])}\n"]
        file = {**project.modules, **project.scripts}[command.module] if command.module else ""
        if isinstance(file, Unavailable):
            raise Uncatchable(Blocked.by(file))
        self.place = Location(file, 1) if file and file not in project.provided else None
        earlier = session.program
        if earlier:
            earlier.abandon()
        self._number: int = earlier._number + 1 if isinstance(earlier, ConfinedProcess) else 0
        session.begin_program(self)
        seed = session.settings.seed_for(session.name, self._number)
        self._worker = project.process_worker(seed, session.is_connected)
        self._seconds = self._time_limit()
        modules = {name: project.module_files().get(name) for name in project.modules}
        request = RunProcess(
            file=file,
            code=command.code,
            modules=modules,
            name=command.name,
            arguments=tuple(command.arguments),
            folder=command.folder,
            environment=command.environment,
            is_terminal=command.is_terminal,
            merges_errors=command.merges_errors,
            seconds=self._seconds,
        )
        self._before_running()
        self._ticket = self._worker.begin(request)
        self._wait()

    def write(self, data: bytes) -> None:
        self._unread += data
        self._run()

    def close_input(self) -> None:
        self._is_input_closed = True
        self._run()

    def fail_for_waiting(self) -> None:
        """Fail the test, which waits for a program that waits for input."""
        problem = Problem("input")
        failure = CallFailed("The program waited for more input than the test gives.", problem)
        self._session.errors.raise_fatal(failure)

    def transcript(self) -> str:
        return "".join(self._transcript).strip("\n")

    def abandon(self) -> None:
        if self.status is None:
            self.status = -9
            self._worker.stop(Problem("abandoned"))

    def _time_limit(self) -> float:
        return self._session.time_limits.seconds_for(self._member)

    def _before_running(self) -> None:
        files = self._session.files
        if files.lender:
            files.lender.take_back()
        files.hand_over()

    def _run(self) -> None:
        ends_given = 0
        while self.status is None and (self._unread or self._is_input_closed):
            data = self._take_input()
            if data:
                self._transcript.append(f"«{data[:200].decode(errors='replace').rstrip()}»\n")
            else:
                ends_given += 1
                if ends_given == 1:
                    self._transcript.append("«end of input»\n")
            if ends_given > _MOST_ENDS:
                self._end(Problem("input"))
            self._before_running()
            self._worker.answer(Input(data.decode("latin-1")))
            self._wait()

    def _take_input(self) -> bytes:
        if len(self._unread) > _LONGEST_TRANSCRIPT_PART:
            data = bytes(self._unread[:_CHUNK_BYTES])
        else:
            # A line at a time shows in the transcript what the program made of each.
            line, newline, _ = self._unread.partition(b"\n")
            data = bytes(line + newline)
        del self._unread[: len(data)]
        return data

    def _wait(self) -> None:
        self._session.settings.times.check_total()
        message = self._worker.wait(self._ticket, self._seconds)
        if not isinstance(message, ProcessWaiting | ProcessEnded):
            self._end(Problem("garbled"))
            return
        out, errors = (text.encode("latin-1", "replace") for text in message.printed)
        self.out += out
        self.errors += errors
        self._transcript.append((out + errors)[-_LONGEST_TRANSCRIPT_PART:].decode(errors="replace"))
        if isinstance(message, ProcessEnded):
            self._end(message.problem)
        elif message.location and message.location.file in self._session.project.sources:
            self.place = message.location

    def _end(self, problem: Problem | None) -> None:
        self.status = 0
        if problem is None or not problem.needs_new_worker:
            self._session.settings.times.record_returns([self._member])
        if problem is None:
            return
        summary = f"The program {problem.in_words(is_program=True)}"
        if problem.kind == "exited":
            self.status = problem.status
            if problem.text:
                self.errors += f"{problem.text}\n".encode(errors="replace")
        elif problem.kind == "raised":
            self.status = 1
            self.crash = CallFailed(summary, problem)
            self.errors += _traceback_of(problem).encode(errors="replace")
        else:
            self.status = -9
            if problem.kind == "input":
                summary = "The program kept on asking for input, after there was no more."
            failure = CallFailed(summary, problem)
            self._worker.stop(problem)
            self._session.time_limits.record_timeout(self._member, failure)
            # How much it printed before it was stopped differs from run to run.
            if problem.kind in ("flood", "timeout"):
                self._transcript.pop()
            self._session.errors.raise_fatal(failure)


def _traceback_of(problem: Problem) -> str:
    lines = [f'  File "{at.file}", line {at.line}, in {at.function}' for at in problem.frames]
    last = f"{problem.exception_name}: {problem.text}".removesuffix(": ")
    return "\n".join(["Traceback (most recent call last):", *lines, last, ""])
