"""The launcher and process classes for systems that cannot fork, such as Windows.

Each worker is a new process, connected by pipes.
"""

import os
import queue
import subprocess
import threading
from contextlib import suppress
from typing import IO, cast

from grader.contract.packages import Packages
from grader.sandbox.process import Greeting, Runtime, clean_environment, interpreter_command
from grader.sandbox.scratch import Scratch

_CHUNK_BYTES = 65536
_MOST_CHUNKS = 64
# Each worker loads the packages itself, so their memory is not known beforehand.
_PACKAGE_BYTES = 256 * 2**20


class SpawningLauncher:
    def __init__(self, seed: int, coverage_home: str, packages: Packages) -> None:
        self._arguments = coverage_home, packages.to_text()
        self._seed = seed
        self.greeting = Greeting([], None, _PACKAGE_BYTES if packages.homes else 0)

    def start(
        self, scratch: Scratch, memory_bytes: int, runtime: Runtime | None
    ) -> "SpawnedProcess":
        folders = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(scratch.path))
        python = interpreter_command("grader.workers.spawned", *self._arguments)
        child = subprocess.Popen(
            [*runtime.command, "pipes"] if runtime else python,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=scratch.path,
            env={**clean_environment(self._seed), **folders},
        )
        return SpawnedProcess(child)

    def close(self) -> None:
        """Do nothing: this launcher has no process of its own."""


class SpawnedProcess:
    def __init__(self, child: "subprocess.Popen[bytes]") -> None:
        self.pid = child.pid
        self._child = child
        self._requests = cast(IO[bytes], child.stdin)
        self._stopped = False
        # Windows cannot select on pipes, so each gets a thread that reads it.
        self._arrived: queue.Queue[tuple[bytes | None, bytes]] = queue.Queue(_MOST_CHUNKS)
        for pipe in (child.stdout, child.stderr):
            threading.Thread(target=self._listen, args=[pipe], daemon=True).start()

    def send(self, data: bytes) -> None:
        self._requests.write(data)
        self._requests.flush()

    def type(self, line: str) -> None:
        """Do nothing: the line is sent in the request that resumes the program."""

    def poll(self, seconds: float) -> tuple[bytes | None, bytes]:
        try:
            return self._arrived.get(timeout=seconds)
        except queue.Empty:
            return b"", b""

    def stop(self) -> int:
        self._stopped = True
        self._child.kill()
        with suppress(OSError):
            self._requests.close()
        return self._child.wait()

    def _listen(self, pipe: IO[bytes]) -> None:
        is_channel = pipe is self._child.stdout
        with pipe:
            while not self._stopped and (data := os.read(pipe.fileno(), _CHUNK_BYTES)):
                self._deliver((data, b"") if is_channel else (b"", data))
        if is_channel:
            self._deliver((None, b""))

    def _deliver(self, item: tuple[bytes | None, bytes]) -> None:
        while not self._stopped:
            with suppress(queue.Full):
                self._arrived.put(item, timeout=0.1)
                return
