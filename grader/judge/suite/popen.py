"""What a test gets in place of `subprocess.Popen`, which `run` and `check_output` use too."""

import io
import os
import subprocess
from pathlib import Path
from typing import IO, Any

from grader.judge.suite.commands import read_command
from grader.remote.current import current_session
from grader.remote.processes import ConfinedProcess


class ConfinedPopen:
    """A `timeout` is ignored. The rubric's limits apply, whatever the machine's load."""

    pid = 0

    def __init__(self, args: Any, *_more: Any, **options: Any) -> None:
        session = current_session()
        stdin, stdout, stderr = (options.get(name) for name in ("stdin", "stdout", "stderr"))
        line = read_command(
            session, args, options.get("shell", False), options.get("cwd"), options.get("env")
        )
        line.command.merges_errors |= stderr == subprocess.STDOUT
        self.args = args
        self._text_options = {name: options.get(name) for name in ("encoding", "errors")}
        self._is_text = any(map(options.get, ("text", "universal_newlines", "encoding", "errors")))
        self._output_file = line.output_file
        self._process = process = ConfinedProcess(session, line.command)
        self._files = [(stdout, process.out), (stderr, process.errors)]
        self.stdin = self.stdout = self.stderr = None
        if stdin == subprocess.PIPE:
            self.stdin = self._as_asked(_Input(process))
        if stdout == subprocess.PIPE:
            self.stdout = self._as_asked(io.BufferedReader(_Output(process, process.out)))
        if stderr == subprocess.PIPE:
            self.stderr = self._as_asked(io.BufferedReader(_Output(process, process.errors)))
        if line.given is not None or stdin != subprocess.PIPE:
            process.write(_contents_of(stdin) if line.given is None else line.given)
            process.close_input()
        self.poll()

    def __enter__(self) -> "ConfinedPopen":
        return self

    def __exit__(self, kind: object, *_details: object) -> None:
        if kind is None:
            self._process.close_input()
            self.poll()
        self._process.abandon()

    @property
    def returncode(self) -> int | None:
        return self._process.status

    def poll(self) -> int | None:
        """Pass on what has been printed to any file that is to have it."""
        if self._output_file and self.returncode is not None:
            Path(self._output_file).write_bytes(self._process.out)
            self._output_file = None
            self._process.out.clear()
        for file, printed in self._files:
            if file is not None and not isinstance(file, int):
                os.write(file.fileno(), printed)
                printed.clear()
        return self.returncode

    def wait(self, timeout: float | None = None) -> int | None:
        if self.poll() is None:
            self._process.fail_for_waiting()
        return self.returncode

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        if self.stdin and not self.stdin.closed:
            if input:
                self.stdin.write(input)
            self.stdin.close()
        self.wait()
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def send_signal(self, _number: int = 0) -> None:
        self._process.abandon()

    kill = terminate = send_signal

    def _as_asked(self, stream: Any) -> Any:
        """Return a stream as it is, or as one of text."""
        if not self._is_text:
            return stream
        encoding, errors = self._text_options.values()
        return io.TextIOWrapper(stream, encoding or "utf-8", errors, write_through=True)


def _contents_of(file: IO[Any] | int | None) -> bytes:
    if file is None or isinstance(file, int):
        return b""
    with os.fdopen(file.fileno(), "rb", closefd=False) as stream:
        return stream.read()


class _Input(io.RawIOBase):
    def __init__(self, process: ConfinedProcess) -> None:
        self._process = process

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._process.write(bytes(data))
        return len(data)

    def close(self) -> None:
        super().close()
        self._process.close_input()


class _Output(io.RawIOBase):
    def __init__(self, process: ConfinedProcess, printed: bytearray) -> None:
        self._process = process
        self._printed = printed

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._printed and self._process.status is None:
            self._process.fail_for_waiting()
        data = self._printed[: len(buffer)]
        buffer[: len(data)] = data
        del self._printed[: len(data)]
        return len(data)
