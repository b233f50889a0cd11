"""The launcher and process classes for systems that cannot fork, such as Windows.

Each worker is a new process, connected by pipes.
"""

import os
import queue
import subprocess
import threading
from contextlib import suppress
from typing import IO

from grader.contract.packages import Packages
from grader.errors import GraderFault
from grader.sandbox.process import Greeting, Runtime, clean_environment, interpreter_command
from grader.sandbox.scratch import Scratch

_CHUNK_BYTES = 65536
_MOST_CHUNKS = 64
_STOP_SECONDS = 60
# Windows ends a process that crashes with a status from here up.
_FIRST_CRASH_STATUS = 0x80000000
# Each worker loads the packages itself, so their memory is not known beforehand.
_PACKAGE_BYTES = 256 * 2**20
# A check may patch `os` while a worker runs.
_read = os.read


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
        self._stopped = False
        # Windows can neither select on a pipe nor limit a wait for one, so each gets a thread.
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._arrived: queue.Queue[tuple[bytes | None, bytes]] = queue.Queue(_MOST_CHUNKS)
        for pipe in (child.stdout, child.stderr):
            threading.Thread(target=self._listen, args=[pipe], daemon=True).start()
        threading.Thread(target=self._write, args=[child.stdin], daemon=True).start()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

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
        self._unsent.put(None)
        try:
            status = self._child.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            raise GraderFault("a worker could not be stopped") from None
        return -status if status >= _FIRST_CRASH_STATUS else status

    def _write(self, pipe: IO[bytes]) -> None:
        # A worker that has gone is noticed by the end of its answers.
        with suppress(OSError), pipe:
            for data in iter(self._unsent.get, None):
                pipe.write(data)
                pipe.flush()

    def _listen(self, pipe: IO[bytes]) -> None:
        is_channel = pipe is self._child.stdout
        with pipe:
            while not self._stopped and (data := _read(pipe.fileno(), _CHUNK_BYTES)):
                self._deliver((data, b"") if is_channel else (b"", data))
        if is_channel:
            self._deliver((None, b""))

    def _deliver(self, item: tuple[bytes | None, bytes]) -> None:
        while not self._stopped:
            with suppress(queue.Full):
                self._arrived.put(item, timeout=0.1)
                return
