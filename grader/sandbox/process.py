"""The interface of a worker's process, and functions that start a clean Python interpreter."""

import locale
import os
import sys
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Protocol


class Runtime(NamedTuple):
    """A worker that is a program of its own. Its last argument will be "terminal" or "pipes"."""

    command: list[str]
    readable: list[str]
    memory_bytes: int


class Greeting(NamedTuple):
    """How a launcher confines its workers, and which other user it runs them as."""

    layers: list[str]
    user: int | None
    # The memory that the packages take in each worker, and why one of them did not load.
    package_bytes: int = 0
    package_failure: str | None = None


class Process(Protocol):
    pid: int

    def send(self, data: bytes) -> None:
        """Write to the worker's channel."""

    def type(self, line: str) -> None:
        """Type at the worker's terminal, if it has one."""

    def poll(self, seconds: float) -> tuple[bytes | None, bytes]:
        """Return new data from the channel (None once it has closed) and from the screen."""

    def stop(self) -> int:
        """End the process, and return its exit status."""


def interpreter_command(module: str, *arguments: str) -> list[str]:
    """Return a command that runs a module's main without site-packages or the current folder."""
    start = f"import sys; sys.path[0] = sys.argv[1]; from {module} import main; main(*sys.argv[2:])"
    packages = str(Path(__file__).parents[2])
    options = ["-S", "-s", "-X", "utf8"]
    if sys.dont_write_bytecode:
        options.append("-B")
    # On Windows a virtual environment's python.exe only starts the real one, under another pid.
    python = getattr(sys, "_base_executable", None) if os.name == "nt" else None
    return [python or sys.executable, *options, "-c", start, packages, *arguments]


def clean_environment(seed: int) -> dict[str, str]:
    """Return a worker's environment variables, which include almost none of the judge's."""
    needed = {
        name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ
    }
    return {
        **needed,
        **path_locale(),
        # Student code can read this, so it must not be the rubric's seed itself.
        "PYTHONHASHSEED": str(int(sha256(f"hashing {seed}".encode()).hexdigest()[:8], 16)),
        "TERM": "xterm",
        # By default each thread reserves 64 MB, which would count against the memory limit.
        "MALLOC_ARENA_MAX": "1",
    }


def path_locale() -> dict[str, str]:
    """Return the variable that makes another program encode paths as this process does."""
    is_legacy = sys.getfilesystemencoding() not in ("utf-8", "ascii")
    return {"LC_CTYPE": locale.setlocale(locale.LC_CTYPE) if is_legacy else "C.UTF-8"}
