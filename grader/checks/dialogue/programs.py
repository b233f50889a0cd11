"""Running a submission's program on a terminal, one line of input at a time."""

import re
import secrets
import shlex
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct, structs

from grader.checks.dialogue.screen import Screen
from grader.contract.copying import TooLarge
from grader.contract.descriptions import MOST_EVENTS, Event, Events
from grader.contract.messages import Abandon, Ended, Reply, RunProgram, Setup, Typed, Waiting
from grader.contract.problems import Location, Problem
from grader.contract.types import ANY
from grader.contract.values import Garbled
from grader.errors import CheckError
from grader.languages.facts import Unavailable
from grader.remote.current import current_session
from grader.remote.failures import Blocked, CallFailed, Failure
from grader.remote.required import Member, member_name
from grader.remote.session import Session

# A task of so many steps may take twice the time of one call, and of so many, sleep twice as long.
_STEPS_PER_TIME_LIMIT = 500
_STEPS_PER_ALLOWANCE = 3
_LONGEST_TRANSCRIPT_PART = 20_000
# A terminal on macOS takes no more at once.
_LONGEST_LINE = 1000


class RecordedCall(Struct, eq=False):
    """A call that the program made to a watched class or method, or a run of equal calls."""

    owner: str
    method: str
    subject: Any
    arguments: list[Any]
    result: Any
    times: int
    # The object's text just before the call and just after, if snapshots were asked for.
    texts: list[Any]
    # Where in the program's output it began and ended. See `Program.output`.
    start: int
    end: int
    # How many lines had been typed by then.
    turn: int


class Program:
    """A running program. Between the lines typed it is either waiting for input or has ended."""

    def __init__(self, session: Session, file: str, arguments: tuple[str, ...]) -> None:
        # What has been printed since the last line was typed.
        self.screen = Screen("")
        self.ended = False
        self.turn = 0
        # The student's line that asked the latest question to be answered.
        self.place: Location | None = None
        # The student's line that asked each question so far, where that is known.
        self.questions: list[Location | None] = []
        # Why it ended, unless it ended cleanly.
        self.crash: CallFailed | None = None
        self.calls: list[RecordedCall] = []
        self._session = session
        self._connection = session.connection
        self._worker = self._connection.worker
        self._key = "program" + "".join(f" {name}" for name in sorted(session.stand_ins))
        self._output = bytearray()
        self._transcript: list[str] = []
        self._marker = f"\0{secrets.token_hex(8)}\0"
        seconds = self._time_limit()
        if arguments:
            self._transcript.append(f"(with the arguments {shlex.join(arguments)})\n")
        session.files.hand_over()
        self._ticket = self._worker.begin(RunProgram(file, arguments, self._marker, seconds))
        self._advance(seconds)

    def type(self, line: str, steps: int = 0) -> "Program":
        """Answer the program. `steps` is how much work the line asks for, and widens the limits."""
        if (
            not isinstance(line, str)
            or not line.isprintable()
            or len(line.encode()) > _LONGEST_LINE
        ):
            raise CheckError(f"type takes one line of text, of up to {_LONGEST_LINE} bytes")
        return self._resume(line, f"«{line}»\n", steps)

    def close_input(self) -> "Program":
        """End the input, as Ctrl-D does."""
        return self._resume(None, "«end of input»\n", 0)

    def expect(self, text: str | re.Pattern[str], hint: str | None = None) -> "Program":
        """Expect these words, in any letter case and spacing, since the last line was typed."""
        pattern = _as_whole_words(text) if isinstance(text, str) else text
        if not pattern.search(self.screen):
            wanted = text if isinstance(text, str) else f"something like {text.pattern}"
            seen = self.screen.strip() or "nothing printed"
            summary = "The program did not print what it should."
            raise self.crash or Failure(summary, expected=wanted, seen=seen, hint=hint)
        return self

    def expect_exit(self, status: int = 0) -> "Program":
        """Expect the program to have ended with this status, and with no exception."""
        if not self.ended:
            raise Failure("The program should have ended, but it waited for more input.")
        if (self.crash.exit_status if self.crash else 0) != status:
            failure = self.crash or Failure("The program ended with exit status 0.")
            failure.expected = f"exit status {status}"
            raise failure
        return self

    def _resume(self, line: str | None, shown: str, steps: int) -> "Program":
        if self.ended:
            raise self.crash or Failure("The program ended before it had read all of its input.")
        seconds = self._time_limit() * (1 + steps / _STEPS_PER_TIME_LIMIT)
        allowance = 1 + steps / _STEPS_PER_ALLOWANCE
        self.turn += 1
        self.place = self.questions[-1] or self.place
        self._transcript.append(shown)
        self._session.settle()
        self._session.log.note_turn(line)
        self._worker.answer(Typed(line, seconds, allowance))
        self._advance(seconds)
        return self

    @property
    def position(self) -> int:
        """How far the output has come, in the measure that `output` takes."""
        return len(self._output)

    def output(self, start: int = 0, end: int | None = None) -> Screen:
        """Return what was printed between two points, such as a recorded call's start and end."""
        return Screen(self._output[start:end].decode(errors="replace"))

    def transcript(self) -> str:
        return "".join(self._transcript).strip("\n")

    def abandon(self) -> None:
        if not self.ended:
            self.ended = True
            self._worker.answer(Abandon())
            seconds = self._session.settings.times.limits.cpu_seconds / 10
            reply = self._worker.wait(self._ticket, seconds)
            if isinstance(reply, Waiting) or not reply.problem or reply.problem.kind != "abandoned":
                self._worker.stop(Problem("abandoned"))
            self._worker.read_screen(self._marker.encode())

    def _time_limit(self) -> float:
        seconds = self._session.time_limits.seconds_for(self._key)
        return seconds + self._session.project.warm_up_seconds

    def _advance(self, seconds: float) -> None:
        message = self._worker.wait(self._ticket, seconds, self._connection.listen)
        problem = message.problem if isinstance(message, Reply) else None
        self._connection.catch_up(problem)
        printed = self._worker.read_screen(self._marker.encode())
        start = len(self._output)
        self._output += printed
        self.screen = self.output(start)
        self._transcript.append(self.screen[-_LONGEST_TRANSCRIPT_PART:])
        if isinstance(message, Waiting | Ended):
            self.calls += self._records(message.events)
        if isinstance(message, Waiting):
            asking, sources = message.location, self._session.project.sources
            self.questions.append(asking if asking and asking.file in sources else None)
        if not (problem and problem.needs_new_worker):
            self._session.settings.times.record_returns([self._key])
        if isinstance(message, Reply) or self._worker.end:
            self._end(problem or self._worker.end)

    def _records(self, events: Events) -> list[RecordedCall]:
        calls: list[RecordedCall] = []
        for event in events[: MOST_EVENTS + 1]:
            if not isinstance(event, int):
                calls.append(self._record(event))
            elif 0 <= event < len(calls):
                calls.append(structs.replace(calls[event], arguments=[], texts=[]))
        return calls

    def _record(self, event: Event) -> RecordedCall:
        number, owner, method, arguments, result, texts, start, end, times = event
        subject = self._connection.handles.by_number(number, owner)
        arguments = arguments and list(map(self._decode, arguments))
        result = result and self._decode(result)
        return RecordedCall(
            owner, method, subject, arguments, result, times, texts, start, end, self.turn
        )

    def _decode(self, data: Any) -> Any:
        """Return a recorded value, or None if it is past the limits."""
        if type(data) is not dict and type(data) is not list:
            return data
        codec = self._connection.handles.new_codec(for_declared=True)
        try:
            return self._session.settings.converter(codec).convert(codec.decode(data), ANY)
        except (TooLarge, Garbled):
            return None

    def _end(self, problem: Problem | None) -> None:
        self.ended = self._session.log.trail.has_ended = True
        if problem and not (problem.kind == "exited" and problem.status == 0):
            summary = f"The program {problem.in_words(is_program=True)}"
            self.crash = self._session.failure_for(self._key, summary, problem)
            if problem.kind == "exited":
                self._transcript.append(problem.text)
            if problem.needs_new_worker:
                # How much it printed before it was stopped differs from run to run.
                self._transcript[-1] = "\n".join(self.screen[:400].split("\n")[:5])


def _as_whole_words(text: str) -> re.Pattern[str]:
    """Return a pattern that does not find 3 in 13 or in 3.5, or "full" in "fully"."""
    words = r"\s+".join(map(re.escape, text.split()))
    before = r"(?<!\w)" if text[:1].isalnum() else ""
    if text[:1].isdigit():
        before = r"(?<![\w-])(?<!\d\.)"
    after = r"(?!\w|\.\d|,\d{3})" if text[-1:].isalnum() else ""
    return re.compile(before + words + after, re.IGNORECASE)


def run_program(
    *arguments: str,
    watch: Iterable[Member] = (),
    snapshots: bool = False,
    stand_ins: Mapping[Any, Callable[..., object]] | None = None,
) -> Program:
    """Start the program afresh, recording its outermost calls to the classes and methods watched.

    `stand_ins` replace the assignment's usual ones, should any be in use.
    """
    session = current_session()
    if session.project.requirements.program is None:
        raise CheckError("run_program needs the Assignment to name its program")
    file = session.project.program
    if isinstance(file, Unavailable):
        raise Blocked.by(file)
    models = {declared.__name__: model for declared, model in (stand_ins or {}).items()}
    session.restart(models, Setup(watched=tuple(map(member_name, watch)), snapshots=snapshots))
    program = Program(session, file, tuple(map(str, arguments)))
    session.begin_program(program)
    return program
