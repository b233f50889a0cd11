"""The launcher and process classes for systems that can fork. Each worker has its own terminal."""

import json
import os
import select
import socket
import subprocess
import termios
from functools import cached_property
from pathlib import Path
from typing import Any

import pexpect
from pexpect.fdpexpect import fdspawn

from grader.contract.packages import Packages
from grader.errors import GraderFault
from grader.sandbox.process import Greeting, Runtime, clean_environment, interpreter_command
from grader.sandbox.scratch import Scratch

_CHUNK_BYTES = 65536
# A worker reads each request at once, unless student code has taken its channel away.
_SEND_SECONDS = 30
# The launcher answers at once, but for its greeting, which waits for the packages to load.
_LAUNCHER_SECONDS = 300
_OUTPUT_FLAGS, _LOCAL_FLAGS = 1, 3


class ForkingLauncher:
    def __init__(
        self,
        temporary: Path,
        seed: int,
        disabled: list[str],
        coverage_home: str,
        packages: Packages,
    ) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            arguments = str(theirs.fileno()), str(temporary), ",".join(disabled), coverage_home
            self._process = subprocess.Popen(
                interpreter_command("grader.workers.launcher", *arguments, packages.to_text()),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                cwd=temporary,
                env=clean_environment(seed),
                pass_fds=[theirs.fileno()],
                # Ctrl-C must reach the judge alone, so that the launcher lives to clean up.
                start_new_session=True,
            )
        self._control.settimeout(_LAUNCHER_SECONDS)
        self._answers = self._control.makefile("rb")

    @cached_property
    def greeting(self) -> Greeting:
        """The launcher's first message. Reading it waits until the launcher is ready."""
        return Greeting(**self._answer())

    def start(
        self, scratch: Scratch, memory_bytes: int, runtime: Runtime | None
    ) -> "ForkedProcess":
        channel, theirs = socket.socketpair()
        terminal, their_terminal = os.openpty()
        # With no echo and no rewriting of line ends, the screen is exactly what was printed.
        modes = termios.tcgetattr(their_terminal)
        modes[_OUTPUT_FLAGS] &= ~termios.OPOST
        modes[_LOCAL_FLAGS] &= ~termios.ECHO
        termios.tcsetattr(their_terminal, termios.TCSANOW, modes)
        limits = {"memory_bytes": memory_bytes, "file_bytes": scratch.limit}
        request: dict[str, object] = {"scratch": _in_utf8(scratch.path), **limits}
        if runtime:
            request["command"] = list(map(_in_utf8, runtime.command))
            request["readable"] = list(map(_in_utf8, runtime.readable))
        line = _as_line(request)
        # macOS can lose a descriptor that its sender closes before it has been received.
        with theirs, os.fdopen(their_terminal, "rb", buffering=0):
            sent = socket.send_fds(self._control, [line], [theirs.fileno(), their_terminal])
            if sent < len(line):
                self._control.sendall(line[sent:])
            return ForkedProcess(self, self._answer()["pid"], channel, terminal)

    def stop(self, pid: int) -> int:
        """End a worker, and return its exit status."""
        self._control.sendall(_as_line({"stop": pid}))
        # An interrupted start may have left its answer unread.
        while "status" not in (answer := self._answer()):
            pass
        return int(answer["status"])

    def close(self) -> None:
        self._answers.close()
        self._control.close()
        try:
            self._process.wait(_LAUNCHER_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _answer(self) -> Any:
        try:
            line = self._answers.readline()
        except TimeoutError:
            self._process.kill()
            raise GraderFault("the launcher of workers does not answer") from None
        if not line:
            raise GraderFault("the launcher of workers has ended")
        return json.loads(line)


def _as_line(request: dict[str, object]) -> bytes:
    return json.dumps(request).encode() + b"\n"


def _in_utf8(path: Path | str) -> str:
    """Return the text that names the same bytes in the launcher, whose paths are always UTF-8."""
    return os.fsencode(path).decode(errors="surrogateescape")


class ForkedProcess:
    def __init__(self, launcher: ForkingLauncher, pid: int, channel: socket.socket, terminal: int):
        self.pid = pid
        self._launcher = launcher
        self._channel = channel
        self._channel.settimeout(_SEND_SECONDS)
        self._terminal: Any = fdspawn(terminal)
        self._terminal.delaybeforesend = None
        self._watched = [channel.fileno(), terminal]

    def send(self, data: bytes) -> None:
        # Nearly every request fits in the socket at once, and need not wait for room.
        try:
            written = os.write(self._watched[0], data)
        except BlockingIOError:
            written = 0
        if written < len(data):
            self._channel.sendall(data[written:])

    def type(self, line: str) -> None:
        self._terminal.sendline(line)

    def poll(self, seconds: float) -> tuple[bytes | None, bytes]:
        ready = select.select(self._watched, [], [], seconds)[0]
        screen = b""
        if self._terminal.child_fd in ready:
            try:
                screen = self._terminal.read_nonblocking(_CHUNK_BYTES, timeout=0)
            except pexpect.EOF:
                self._watched.remove(self._terminal.child_fd)
            except pexpect.TIMEOUT:
                pass
        if self._watched[0] not in ready:
            return b"", screen
        try:
            return os.read(self._watched[0], _CHUNK_BYTES) or None, screen
        except ConnectionError:
            return None, screen

    def stop(self) -> int:
        try:
            return self._launcher.stop(self.pid)
        finally:
            self._channel.close()
            self._terminal.close()
