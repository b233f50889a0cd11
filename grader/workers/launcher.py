"""A warm process that forks confined workers on request. It never runs student code itself.

It also cleans up: when the judge is gone, however that came about, so are the workers and their
scratch folders.
"""

import fcntl
import gc
import json
import os
import resource
import signal
import socket
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from grader.contract.messages import Bug
from grader.contract.packages import Packages

from .cleaning import remove_tree
from .confinement import Confinement
from .python.channel import Channel
from .python.packages import load_packages
from .python.server import Server, Terminal
from .python.tracing import load_coverage
from .startup import hide_the_grader, writer

_CHANNEL, _KEYBOARD, _SCREEN = 3, 4, 5
_CHUNK_BYTES = 65536


def main(
    control_descriptor: str, temporary_folder: str, disabled: str, coverage_home: str, allowed: str
) -> None:
    packages = Packages.from_text(allowed)
    coverage = load_coverage(coverage_home) if coverage_home else None
    control = socket.socket(fileno=int(control_descriptor))
    confinement = Confinement(disabled.split(","), packages.paths)
    hide_the_grader()
    memory_before = _memory_bytes()
    failure = load_packages(packages)
    greeting = {
        "layers": confinement.layers,
        "user": confinement.user,
        "package_bytes": _memory_bytes() - memory_before,
        "package_failure": failure,
    }
    # Untouched objects stay shared with the workers, which makes a fork cheaper.
    gc.freeze()
    # A large request makes many objects at once, none of them garbage.
    gc.set_threshold(10_000)
    workers: set[int] = set()
    try:
        _send(control, greeting)
        for request, descriptors in _requests(control):
            if "stop" in request:
                workers.discard(request["stop"])
                _send(control, {"status": _stop(request["stop"])})
                continue
            pid = os.fork()
            if pid == 0:
                control.detach()
                _become_worker(request, descriptors, confinement, coverage)
            workers.add(pid)
            while descriptors:
                os.close(descriptors.pop())
            _send(control, {"pid": pid})
    except (ConnectionError, BlockingIOError):
        # The judge has gone, or will find for itself that no process can be started.
        pass
    finally:
        for pid in workers:
            _stop(pid)
        remove_tree(Path(temporary_folder))
    # The judge waits for this, and the interpreter's own way out is slow.
    os._exit(0)


def _memory_bytes() -> int:
    """Return this process's memory, as the limit on it is counted."""
    if sys.platform == "linux":
        return int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _requests(control: socket.socket) -> Iterator[tuple[dict[str, Any], list[int]]]:
    """Yield each line of JSON, and the descriptors that have come and are not yet taken."""
    unread = b""
    descriptors: list[int] = []
    while True:
        data, received, _, _ = socket.recv_fds(control, _CHUNK_BYTES, 2)
        if not data:
            return
        descriptors += received
        *lines, unread = (unread + data).split(b"\n")
        for line in lines:
            yield json.loads(line), descriptors


def _send(control: socket.socket, message: dict[str, Any]) -> None:
    control.sendall(json.dumps(message).encode() + b"\n")


def _stop(pid: int) -> int:
    for kill in (os.killpg, os.kill):
        with suppress(ProcessLookupError, PermissionError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _become_worker(
    request: dict[str, Any], descriptors: list[int], confinement: Confinement, coverage: Any
) -> NoReturn:
    leave = os._exit
    try:
        os.setsid()
        _arrange_descriptors(*descriptors)
        read_line = os.fdopen(_CHANNEL, "rb", closefd=False).readline
        channel = Channel(read_line, writer(_CHANNEL), lambda: leave(0))
        os.environ.update(HOME=request["scratch"], TMPDIR=request["scratch"])
        try:
            os.chdir(request["scratch"])
            limits = request["memory_bytes"], request["file_bytes"]
            confinement.apply(request["scratch"], *limits, request.get("readable"))
            if "command" in request:
                os.execv(request["command"][0], [*request["command"], "terminal"])
        except OSError:
            # Running unconfined would be a silent risk, so the judge is told instead.
            ticket, _request = channel.receive()
            channel.send(ticket, Bug(traceback.format_exc()))
            leave(1)
        read = os.read
        terminal = Terminal(_KEYBOARD, writer(_SCREEN), lambda: read(_KEYBOARD, 4096))
        Server(channel, terminal, coverage).serve()
    finally:
        leave(1)


def _arrange_descriptors(channel: int, terminal: int) -> None:
    channel, terminal = (fcntl.fcntl(fd, fcntl.F_DUPFD, 10) for fd in (channel, terminal))
    for number in (0, 1, 2, _KEYBOARD, _SCREEN):
        os.dup2(terminal, number)
    os.dup2(channel, _CHANNEL)
    os.closerange(_SCREEN + 1, 256)
