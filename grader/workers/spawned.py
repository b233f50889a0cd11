"""A worker for systems without fork or terminals: it is started afresh, and talks over pipes."""

import os
import queue
import threading

from grader.contract.messages import Bug
from grader.contract.packages import Packages

from .python.channel import Channel
from .python.packages import load_packages
from .python.server import Server, Terminal
from .python.tracing import load_coverage
from .startup import hide_the_grader, writer


def main(coverage_home: str, allowed: str) -> None:
    coverage = load_coverage(coverage_home) if coverage_home else None
    leave = os._exit
    requests = os.fdopen(os.dup(0), "rb")
    replies, screen = os.dup(1), os.dup(2)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.dup2(screen, 1)
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        # A thread of its own notices that the judge is gone, even while student code loops.
        try:
            for line in requests:
                lines.put(line)
        finally:
            leave(0)

    threading.Thread(target=listen, daemon=True).start()
    hide_the_grader()
    failure = load_packages(Packages.from_text(allowed))
    channel = Channel(lines.get, writer(replies), lambda: leave(0))
    try:
        if failure:
            channel.send(channel.receive()[0], Bug(failure))
            return
        Server(channel, Terminal(nothing, writer(screen), None), coverage).serve()
    finally:
        leave(1)
