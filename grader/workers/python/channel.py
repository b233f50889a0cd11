"""The worker's end of its line to the judge: one JSON object a line."""

import json
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]

# Bound before any student code runs, so that a patched json module changes nothing here.
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
_decode = json.JSONDecoder().decode


class Channel:
    def __init__(
        self,
        read_line: Callable[[], bytes],
        write: Callable[[bytes], None],
        leave: Callable[[], Any],
    ) -> None:
        self._read_line = read_line
        self._write = write
        self._leave = leave
        self.ticket = ""
        self.deferred: list[list[Any]] = []

    def receive(self) -> Message:
        line = self._read_line()
        if not line:
            self._leave()
        message: Message = _decode(line.decode())
        return message

    def send(self, kind: str, content: Message) -> None:
        """Send a message under the request's ticket, which tells it from a student's scribbles."""
        message = {"kind": kind, "deferred": self.deferred, **content}
        self.deferred = []
        self._write(f"\n{self.ticket} {_encode(message)}\n".encode())
