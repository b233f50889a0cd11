"""The standard streams as student code sees them."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .guard import Guard

# A long task may print more than usual, but what it prints must still fit in memory.
_MOST_EXTRA = 5


class Console:
    """Holds what is printed until it is asked for, and passes on each wait for input."""

    def __init__(self, guard: Guard, output_bytes: int, terminal: int) -> None:
        self._guard = guard
        self._output_bytes = output_bytes
        self.terminal = terminal
        self.held = bytearray()
        self._taken = 0
        self.keyboard: Callable[[], bytes] | None = None

    @property
    def position(self) -> int:
        """How many bytes have been printed."""
        if sys.stdout is not self._streams[1]:
            self.flush()
        return self._taken + len(self.held)

    def connect(self) -> None:
        """Give student code new streams, whatever it did to the last ones."""
        output = io.TextIOWrapper(
            _Output(self), "utf-8", "backslashreplace", newline="\n", write_through=True
        )
        keys = io.TextIOWrapper(io.BufferedReader(_Input(self)), "utf-8")
        for name, stream in (("stdin", keys), ("stdout", output), ("stderr", output)):
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
        self._streams = keys, output

    def mend(self) -> None:
        """Reconnect if a stream was closed or replaced."""
        keys, output = self._streams
        if sys.stdin is not keys or sys.stdout is not output or output.buffer is None:
            self.connect()

    @contextmanager
    def separate(self, keyboard: Callable[[], bytes] | None = None) -> Iterator[None]:
        """Keep what happens inside apart from any program that is under way."""
        outer = self.held, self._taken, self.keyboard
        self.held, self._taken, self.keyboard = bytearray(), 0, keyboard
        try:
            yield
        finally:
            self.held, self._taken, self.keyboard = outer

    def flush(self) -> None:
        """Empty any buffered stream that the student has put in place of ours."""
        if sys.stdout is not self._streams[1]:
            with suppress(Exception):
                sys.stdout.flush()

    def take(self) -> bytes:
        printed = bytes(self.held)
        self._taken += len(printed)
        self.held.clear()
        return printed

    def write(self, data: bytes) -> None:
        if len(self.held) + len(data) > self._output_bytes * min(
            self._guard.allowance, _MOST_EXTRA
        ):
            self._guard.interrupt("flood")
        self.held += data

    def read_line(self) -> bytes:
        if self.keyboard is None:
            self._guard.interrupt("input")
        return self.keyboard()


class _Output(io.BufferedIOBase):
    name = "<stdout>"

    def __init__(self, console: Console) -> None:
        self._console = console

    def write(self, data: Any) -> int:
        self._console.write(data)
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._console.keyboard is not None

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open: a wrapper that the student made closes its buffer when it is dropped."""


class _Input(io.RawIOBase):
    def __init__(self, console: Console) -> None:
        self._console = console

    def readinto(self, buffer: Any) -> int:
        line = self._console.read_line()[: len(buffer)]
        buffer[: len(line)] = line
        return len(line)

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._console.keyboard is not None

    def fileno(self) -> int:
        # Were this 0, input() would read the terminal itself, and the wait would go unseen.
        return self._console.terminal
