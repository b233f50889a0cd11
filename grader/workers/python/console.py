"""The standard streams as student code sees them."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from grader.contract.messages import Printed

from .guard import Guard

# A long task may print more than usual, but what it prints must still fit in memory.
_MOST_EXTRA = 5
# Of what one request prints, the judge gets the end.
_LONGEST_SENT = 1_000_000


class Console:
    """Holds what is printed until it is asked for, and passes on each wait for input."""

    def __init__(self, guard: Guard, output_bytes: int, terminal: int) -> None:
        self._guard = guard
        self._output_bytes = output_bytes
        self.terminal = terminal
        self.held = bytearray()
        # None while standard error goes with standard output.
        self._errors: bytearray | None = None
        # How many bytes have been printed, once a stream of the student's own has been flushed.
        self.position = 0
        self._keyboard: Callable[[], bytes] | None = None
        # Whether a program is under way.
        self.is_terminal = False

    def connect(self) -> None:
        """Give student code new streams, whatever it did to the last ones."""
        self._stdin = io.TextIOWrapper(io.BufferedReader(_Input(self)), "utf-8")
        self.stdout = _text_stream(_Output(self, is_for_errors=False))
        errors = _text_stream(_Output(self, is_for_errors=True))
        for name, stream in (("stdin", self._stdin), ("stdout", self.stdout), ("stderr", errors)):
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def repair(self) -> None:
        """Reconnect if a stream was closed or replaced."""
        keys, output = self._stdin, self.stdout
        if sys.stdin is not keys or sys.stdout is not output or output.buffer is None:
            self.connect()

    @contextmanager
    def separate(
        self,
        keyboard: Callable[[], bytes] | None = None,
        is_terminal: bool = False,
        keeps_apart: bool = False,
    ) -> Iterator[None]:
        """Keep what happens inside apart from any program that is under way."""
        outer = self.held, self._errors, self.position, self._keyboard, self.is_terminal
        self.held, self._errors = bytearray(), bytearray() if keeps_apart else None
        self.position, self._keyboard, self.is_terminal = 0, keyboard, is_terminal
        try:
            yield
        finally:
            self.held, self._errors, self.position, self._keyboard, self.is_terminal = outer

    def flush(self) -> None:
        """Empty any buffered stream that the student has put in place of ours."""
        if sys.stdout is not self.stdout:
            with suppress(Exception):
                sys.stdout.flush()

    def take(self) -> bytes:
        printed = bytes(self.held)
        self.held.clear()
        return printed

    def take_both(self) -> tuple[bytes, bytes]:
        streams = self.take(), bytes(self._errors or b"")
        self.discard()
        return streams

    def take_text(self) -> Printed:
        streams = self.take_both()
        return Printed(*(data[-_LONGEST_SENT:].decode(errors="replace") for data in streams))

    def discard(self) -> None:
        self.held.clear()
        if self._errors:
            self._errors.clear()

    def write(self, data: bytes, is_for_errors: bool = False) -> None:
        held = self._errors if is_for_errors and self._errors is not None else self.held
        if len(held) + len(data) > self._output_bytes * min(self._guard.allowance, _MOST_EXTRA):
            self._guard.interrupt("flood")
        held += data
        self.position += len(data)

    def read_line(self) -> bytes:
        if self._keyboard is None:
            self._guard.interrupt("input")
        return self._keyboard()


def _text_stream(output: Any) -> io.TextIOWrapper:
    return io.TextIOWrapper(output, "utf-8", "backslashreplace", newline="\n", write_through=True)


class _Output(io.BufferedIOBase):
    name = "<stdout>"

    def __init__(self, console: Console, is_for_errors: bool) -> None:
        self._console = console
        self._is_for_errors = is_for_errors

    def write(self, data: Any) -> int:
        self._console.write(data, self._is_for_errors)
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._console.is_terminal

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open: a wrapper that the student made closes its buffer when it is dropped."""


class _Input(io.RawIOBase):
    def __init__(self, console: Console) -> None:
        self._console = console
        self._unread = b""

    def readinto(self, buffer: Any) -> int:
        waiting = self._unread or self._console.read_line()
        line, self._unread = waiting[: len(buffer)], waiting[len(buffer) :]
        buffer[: len(line)] = line
        return len(line)

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._console.is_terminal

    def fileno(self) -> int:
        # Were this 0, input() would read the terminal itself, and the wait would go unseen.
        return self._console.terminal
