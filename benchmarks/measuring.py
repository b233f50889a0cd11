"""Functions that measure the time and memory of a command and every process that it starts."""

import ctypes
import os
import resource
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

_PR_SET_CHILD_SUBREAPER = 36
_LOOK_SECONDS = 0.2
_ORPHAN_SECONDS = 2


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_mb: float

    def per(self, count: int) -> "Cost":
        return Cost(self.cpu / count, self.wall / count, self.peak_mb)


def typical(costs: list[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def measure(command: list[str | Path], folder: Path, environment: dict[str, str]) -> Cost:
    # Orphans come to this process, so that their time counts too.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    peaks, done = [0.0], threading.Event()

    def watch_memory() -> None:
        delay = _LOOK_SECONDS / 2
        while not done.wait(delay):
            delay = _LOOK_SECONDS
            peaks.append(_memory_mb())

    watcher = threading.Thread(target=watch_memory)
    cpu, started = _children_cpu(), time.perf_counter()
    watcher.start()
    try:
        with (folder / "log.txt").open("w") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            subprocess.call(command, cwd=folder, env=environment, **streams)  # type: ignore[arg-type]
        wall = time.perf_counter() - started
    finally:
        done.set()
        watcher.join()
    _wait_for_orphans()
    return Cost(_children_cpu() - cpu, wall, max(peaks))


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _memory_mb() -> float:
    """Return the child processes' resident memory. A shared page counts once for each process."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 2**20


def _wait_for_orphans() -> None:
    deadline = time.monotonic() + _ORPHAN_SECONDS
    with suppress(ChildProcessError):
        while time.monotonic() < deadline:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                time.sleep(0.01)
