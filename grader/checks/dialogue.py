"""Running a submission's program on a terminal, one line of input at a time."""

import re
import secrets
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from grader.checks.screen import Screen
from grader.errors import CheckError
from grader.judge.current import current_trial
from grader.judge.declarations import Member, member_name
from grader.judge.failures import Blocked, CallFailed, Failure
from grader.judge.stand_ins import Models
from grader.judge.trial import Trial
from grader.languages.facts import Unavailable
from grader.result.model import Location
from grader.sandbox.messages import Event, Message, Problem

# A task of so many steps may take twice the time of one call, and of so many, sleep twice as long.
_STEPS_PER_TIME_LIMIT = 500
_STEPS_PER_ALLOWANCE = 3
_LONGEST_TRANSCRIPT_PART = 20_000
# A terminal on macOS takes no more at once.
_LONGEST_LINE = 1000


@dataclass(eq=False, slots=True)
class RecordedCall:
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

    def __init__(self, trial: Trial, file: str, arguments: tuple[str, ...]) -> None:
        # What has been printed since the last line was typed.
        self.screen = Screen("")
        self.ended = False
        self.turn = 0
        # The student's line that asked the latest question to be answered.
        self.place: Location | None = None
        self._asking: Location | None = None
        # Why it ended, unless it ended cleanly.
        self.crash: CallFailed | None = None
        self.calls: list[RecordedCall] = []
        self._trial = trial
        self._worker = trial.worker
        self._key = "program" + "".join(f" {name}" for name in sorted(trial.stand_ins))
        self._output = bytearray()
        self._transcript: list[str] = []
        self._marker = f"\0{secrets.token_hex(8)}\0"
        seconds = self._time_limit()
        self._transcript += [f"(with the arguments {shlex.join(arguments)})\n"] * bool(arguments)
        content = {"file": file, "arguments": arguments, "marker": self._marker, "seconds": seconds}
        self._ticket = self._worker.begin("run", content)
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
        self.place = self._asking
        self._transcript.append(shown)
        self._trial.settle()
        self._worker.resume({"line": line, "seconds": seconds, "allowance": allowance})
        self._advance(seconds)
        return self

    @property
    def position(self) -> int:
        """How far the output has come, in the measure that `output` takes."""
        return len(self._output)

    def output(self, start: int = 0, end: int | None = None) -> Screen:
        """Give what was printed between two points, such as a recorded call's start and end."""
        return Screen(self._output[start:end].decode(errors="replace"))

    def transcript(self) -> str:
        return "".join(self._transcript).strip("\n")

    def abandon(self) -> None:
        if not self.ended:
            self.ended = True
            self._worker.resume({})
            reply = self._worker.wait(self._ticket, self._trial.exam.limits.cpu_seconds / 10)
            if reply.kind != "reply" or reply.problem is None or reply.problem.kind != "abandoned":
                self._worker.stop(Problem("abandoned"))
            self._worker.read_screen(self._marker.encode())

    def _time_limit(self) -> float:
        return self._trial.time_limit(self._key) + self._trial.exam.project.warm_up_seconds

    def _advance(self, seconds: float) -> None:
        message = self._worker.wait(self._ticket, seconds, self._trial.listen)
        printed = self._worker.read_screen(self._marker.encode())
        start = len(self._output)
        self._output += printed
        self.screen = self.output(start)
        self._transcript.append(self.screen[-_LONGEST_TRANSCRIPT_PART:])
        self.calls += map(self._record, message.events)
        if message.kind == "waiting" and message.file in self._trial.exam.project.sources:
            self._asking = Location(message.file, message.index)
        if not (message.problem and message.problem.spoils_worker):
            self._trial.exam.stalls.returned.add(self._key)
        if message.kind == "reply" or self._worker.end:
            self._end(message)

    def _record(self, event: Event) -> RecordedCall:
        objects = self._trial.objects
        subject = objects.handle(event.subject, event.owner)
        arguments, result = (
            event.arguments and objects.decode(event.arguments),
            objects.decode(event.result),
        )
        return RecordedCall(
            event.owner,
            event.method,
            subject,
            arguments,
            result,
            event.times,
            event.texts,
            event.start,
            event.end,
            self.turn,
        )

    def _end(self, message: Message) -> None:
        self.ended = True
        problem = message.problem or self._worker.end
        if problem and not (problem.kind == "exited" and problem.status == 0):
            self.crash = self._trial.failure_for(self._key, "The program", problem)
            if problem.kind == "exited":
                self._transcript.append(problem.text)
            if problem.spoils_worker:
                # How much it printed before it was stopped differs from run to run.
                self._transcript[-1] = "\n".join(self.screen[:400].split("\n")[:5])


def _as_whole_words(text: str) -> re.Pattern[str]:
    """Keep 3 from being found in 13 or in 3.5, and "full" in "fully"."""
    words = r"\s+".join(map(re.escape, text.split()))
    before = r"(?<![\w-])(?<!\d\.)" if text[:1].isdigit() else r"(?<!\w)" * text[:1].isalnum()
    after = r"(?!\w|\.\d|,\d{3})" * text[-1:].isalnum()
    return re.compile(before + words + after, re.IGNORECASE)


def run_program(
    *arguments: str,
    watch: Iterable[Member] = (),
    snapshots: bool = False,
    stand_ins: Models | None = None,
) -> Program:
    """Start the program afresh, recording its outermost calls to the classes and methods watched.

    `stand_ins` replace the assignment's usual ones, should any be in use.
    """
    trial = current_trial()
    if trial.exam.assignment.program is None:
        raise CheckError("run_program needs the Assignment to name its program")
    file = trial.exam.project.program
    if isinstance(file, Unavailable):
        raise Blocked.by(file)
    trial.restart(stand_ins, watched=[member_name(each) for each in watch], snapshots=snapshots)
    program = trial.program = Program(trial, file, tuple(map(str, arguments)))
    return program
