"""A conversation with one worker. Nothing that it sends is trusted to be well formed."""

import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from grader.errors import GraderFault
from grader.files.storage import MB
from grader.rubric.model import Limits
from grader.sandbox.messages import Message, Problem, ProblemKind
from grader.sandbox.process import Process
from grader.sandbox.scratch import Scratch
from grader.sandbox.watch import INTERVAL_SECONDS, Watch

_LONGEST_MESSAGE = 8 * MB
# The worker's own streams allow a long task five times the limit. This is for writes past them.
_SCREEN_FACTOR = 6
_KEPT_OF_A_FLOOD = 4096

_encode_in_ascii = json.JSONEncoder(separators=(",", ":")).encode
_encode_quickly = msgspec.json.Encoder().encode
_decode_quickly = msgspec.json.Decoder(Message).decode

Listener = Callable[[Message], None]


def parse_message(line: bytes | bytearray) -> Message | None:
    try:
        return _decode_quickly(line)
    except (ValueError, RecursionError):
        # The quick way refuses half a surrogate pair, which a student's text may hold.
        with suppress(ValueError, RecursionError):
            return msgspec.convert(json.loads(line), Message)
    return None


def _encode(message: dict[str, Any]) -> bytes:
    with suppress(UnicodeError):
        if (line := _encode_quickly(message)).isascii():
            return line
    return _encode_in_ascii(message).encode()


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
        # Why the worker is gone, once it is.
        self.end: Problem | None = None

    def request(
        self, op: str, content: dict[str, Any], seconds: float, listener: Listener | None = None
    ) -> Message:
        return self.wait(self.begin(op, content), seconds, listener)

    def begin(self, op: str, content: dict[str, Any]) -> bytes:
        """Send a request, and give the ticket that its answers will carry."""
        if time.monotonic() - self._tidied_at > INTERVAL_SECONDS:
            self._scratch.tidy()
            self._tidied_at = time.monotonic()
        self._requests += 1
        ticket = f"{self._key}-{self._requests}"
        self._screen.clear()
        self._send({"op": op, "ticket": ticket, **content})
        return f"{ticket} ".encode()

    def resume(self, content: dict[str, Any]) -> None:
        """Answer a callback, or give a waiting program its line."""
        if content.get("line") is not None and self.end is None:
            self._process.type(content["line"])
        self._send({"op": "resume", **content})

    def wait(self, ticket: bytes, seconds: float, listener: Listener | None = None) -> Message:
        """Give the reply or the next wait for input. The listener hears every message."""
        watch = self._watch(seconds)
        while self.end is None:
            message = self._next_message(ticket, watch)
            if message is None:
                break
            if message.kind == "bug":
                raise GraderFault(f"the worker failed:\n{message.text}")
            if listener:
                listener(message)
            if message.kind in ("reply", "waiting"):
                return message
        return Message("reply", problem=self.end)

    def read_screen(self, marker: bytes) -> bytes:
        """Give what the terminal shows up to the marker, which follows all earlier output."""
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
        return Watch(self._process.pid, seconds, self._memory_bytes, self._scratch)

    def _send(self, message: dict[str, Any]) -> None:
        if self.end is None:
            try:
                self._process.send(_encode(message) + b"\n")
            except OSError:
                self._give_up("crashed")

    def _next_message(self, ticket: bytes, watch: Watch) -> Message | None:
        while self.end is None:
            # Only a line that starts with the ticket counts. Anything else is a student's scribble.
            start = self._received.find(b"\n" + ticket)
            end = self._received.find(b"\n", start + 1) if start >= 0 else -1
            if end < 0:
                self._pump(watch)
                continue
            message = parse_message(self._received[start + 1 + len(ticket) : end])
            del self._received[: end + 1]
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

    def _give_up(self, kind: ProblemKind) -> None:
        self.stop(Problem(kind))
