"""A conversation with one worker. Nothing that it sends is trusted to be well formed."""

import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import msgspec

from grader.contract.messages import (
    Answer,
    Bug,
    Notice,
    Reply,
    Request,
    SomeReply,
    StandInCall,
    Typed,
    Waiting,
)
from grader.contract.problems import Problem, ProblemKind
from grader.errors import GraderFault, NotGradable
from grader.files.storage import MB
from grader.rubric.model import Limits
from grader.sandbox.process import Process
from grader.sandbox.scratch import Scratch
from grader.sandbox.watch import INTERVAL_SECONDS, MOST_THREADS, Watch

_LONGEST_MESSAGE = 16 * MB
# The worker's own streams allow a long task five times the limit. This is for writes past them.
_SCREEN_FACTOR = 6
_KEPT_OF_A_FLOOD = 4096
# Reading a large request is the grader's work, so it adds to the time allowed.
_BYTES_PER_SECOND = 2 * MB
_NOTICES = {
    notice.__name__.encode(): notice
    for notice in (*Notice.__subclasses__(), *Waiting.__subclasses__())
}
_ENDINGS = (Reply, Waiting)

_encode_in_ascii = json.JSONEncoder(separators=(",", ":")).encode
_encode_quickly = msgspec.json.Encoder().encode

Listener = Callable[[Notice], None]


class Ticket(NamedTuple):
    """Marks the answers to one request, which tells them from whatever student code writes."""

    prefix: bytes
    reply_type: type[Reply]
    extra_seconds: float


def parse_message(line: bytes, reply_type: type[Reply]) -> Reply | Notice | None:
    """Read a message's name and its JSON. Return None if they do not fit the protocol."""
    name, _, body = line.partition(b" ")
    kind: Any = reply_type if name == b"Reply" else _NOTICES.get(name)
    if kind is None:
        return None
    message: Reply | Notice | None = None
    try:
        message = _decoder(kind).decode(body)
    except (ValueError, RecursionError):
        # The quick way refuses half a surrogate pair, which a student's text may hold.
        with suppress(ValueError, RecursionError):
            message = msgspec.convert(json.loads(body), kind)
    return message


@cache
def _decoder(kind: type) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(kind)


def _encode(message: object) -> bytes:
    try:
        if (line := _encode_quickly(message)).isascii():
            return line
    except UnicodeError:
        # The text holds half a surrogate pair.
        pass
    return _encode_in_ascii(msgspec.to_builtins(message)).encode()


class Worker:
    def __init__(
        self, process: Process, scratch: Scratch, limits: Limits, memory_bytes: int
    ) -> None:
        self._memory_bytes = memory_bytes
        self._process = process
        self._scratch = scratch
        self._limits = limits
        self._received = bytearray()
        self._screen = bytearray()
        self._tidied_at = time.monotonic()
        self._key = secrets.token_hex(8)
        self._requests = 0
        self.bytes_received = 0
        self.most_threads = MOST_THREADS
        # Roughly what the latest wait used of its time limit.
        self.seconds_waited = 0.0
        # Why the worker is gone, once it is.
        self.end: Problem | None = None

    def request(
        self, request: Request[SomeReply], seconds: float, listener: Listener | None = None
    ) -> SomeReply:
        """Send a request and return its reply. The listener gets each notice before that."""
        reply = self.wait(self.begin(request), seconds, listener)
        if not isinstance(reply, request.reply_type()):
            self._give_up("garbled")
            return request.reply_type()(problem=self.end)
        return reply

    def begin(self, request: Request[Any]) -> Ticket:
        """Send a request, and return the ticket to wait with."""
        if time.monotonic() - self._tidied_at > INTERVAL_SECONDS:
            self._scratch.tidy()
            self._tidied_at = time.monotonic()
        self._requests += 1
        ticket = f"{self._key}-{self._requests}"
        self._screen.clear()
        size = self._send(ticket, request)
        return Ticket(f"\n{ticket} ".encode(), request.reply_type(), size / _BYTES_PER_SECOND)

    def answer(self, answer: Answer) -> None:
        """Answer the worker's latest question."""
        if isinstance(answer, Typed) and answer.line is not None and self.end is None:
            self._process.type(answer.line)
        self._send("-", answer)

    def wait(
        self, ticket: Ticket, seconds: float, listener: Listener | None = None
    ) -> Reply | Waiting:
        """Return the reply, or a program's next wait for input."""
        watch = self._watch(seconds + ticket.extra_seconds)
        while (message := self._next_message(ticket, watch)) is not None:
            if isinstance(message, _ENDINGS):
                self.seconds_waited = watch.seconds_used()
                return message
            if isinstance(message, Bug):
                raise GraderFault(f"the worker failed:\n{message.text}")
            if isinstance(message, StandInCall):
                watch.allow_for_trips()
            if listener:
                listener(message)
        return ticket.reply_type(problem=self.end)

    def read_screen(self, marker: bytes) -> bytes:
        """Return what the terminal shows up to the marker, which follows all earlier output."""
        watch = self._watch(self._limits.cpu_seconds)
        while self.end is None and marker not in self._screen:
            self._pump(watch)
        screen, _, self._screen = self._screen.partition(marker)
        return bytes(screen)

    def stop(self, reason: Problem) -> None:
        if self.end is None:
            self.end = reason
            del self._screen[_KEPT_OF_A_FLOOD:], self._received[:]
            status = self._process.stop()
            if reason.kind == "crashed":
                self.end = Problem("crashed" if status < 0 else "exited", status=status)

    def _watch(self, seconds: float) -> Watch:
        return Watch(
            self._process.pid, seconds, self._memory_bytes, self._scratch, self.most_threads
        )

    def _send(self, ticket: str, message: Request[Any] | Answer) -> int:
        if self.end:
            return 0
        line = f"{ticket} {type(message).__name__} ".encode() + _encode(message) + b"\n"
        try:
            self._process.send(line)
        except OSError:
            self._give_up("crashed")
        return len(line)

    def _next_message(self, ticket: Ticket, watch: Watch) -> Reply | Notice | None:
        while self.end is None:
            start = self._received.find(ticket.prefix)
            end = self._received.find(b"\n", start + 1) if start >= 0 else -1
            if end < 0:
                self._pump(watch)
                continue
            line = bytes(self._received[start + len(ticket.prefix) : end])
            del self._received[: end + 1]
            self.bytes_received += len(line)
            message = parse_message(line, ticket.reply_type)
            if message is None:
                self._give_up("garbled")
            return message
        return None

    def _pump(self, watch: Watch) -> None:
        data, screen = self._process.poll(INTERVAL_SECONDS)
        self._screen += screen
        self._received += data or b""
        if data is None:
            self._give_up("crashed")
        elif len(self._received) > _LONGEST_MESSAGE:
            self._give_up("garbled")
        elif len(self._screen) > _SCREEN_FACTOR * self._limits.output_mb * MB:
            self._give_up("flood")
        elif breach := watch.breach(was_silent=not (data or screen)):
            self._give_up(breach)
        elif watch.seconds_past_limit() > self._limits.submission_seconds:
            # The machine may be to blame, so this costs the student nothing.
            self._give_up("abandoned")
            raise NotGradable(
                f"One call took over {self._limits.submission_seconds:g} seconds on the clock "
                "(the limit submission_seconds), though it did not go past its own limit."
            )

    def _give_up(self, kind: ProblemKind) -> None:
        self.stop(Problem(kind))
