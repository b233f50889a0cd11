"""Confinement of a worker, with every layer that this machine offers.

The layers call the kernel through ctypes. The bindings on PyPI need libseccomp or an import from
outside the standard library, and a worker may have neither.
"""

import os
import resource
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from . import landlock, privileges, seccomp

# A JVM keeps each jar open.
_MOST_OPEN_FILES = 128


class Confinement:
    def __init__(self, disabled: list[str], package_paths: Sequence[str]) -> None:
        self._readable = [*landlock.runtime_paths(), *package_paths]
        self.user: int | None = None
        self.layers = ["limits"]
        if sys.platform != "linux":
            return
        trials: dict[str, Callable[[], object]] = {
            "privileges": privileges.drop,
            "user": lambda: privileges.become_nobody(self._readable),
            "landlock": lambda: landlock.restrict(self._readable, os.devnull),
            "seccomp": seccomp.install,
        }
        self.layers += [
            name for name, trial in trials.items() if name not in disabled and _works(trial)
        ]
        if "user" in self.layers:
            self.user = privileges.NOBODY

    def apply(
        self, scratch: str, memory_bytes: int, file_bytes: int, program: list[str] | None
    ) -> None:
        """Confine this process permanently.

        If it will go on to execute another program, `program` lists that program's files.
        """
        launcher = os.getppid()
        readable = [*program, *landlock.system_paths()] if program else self._readable
        # The scratch folder is opened first: another user may not be able to reach it by name.
        rules = None
        if "landlock" in self.layers:
            rules = landlock.make_rules(readable, scratch, may_execute=bool(program))
        if "user" in self.layers:
            privileges.become_nobody(self._readable)
        if "privileges" in self.layers:
            privileges.drop()
            privileges.die_with(launcher)
        if rules is not None:
            landlock.enforce(rules)
        # A JVM reserves far more addresses than it uses. Its heap has a limit of its own.
        _set_limits(None if program else memory_bytes, file_bytes)
        if "seccomp" in self.layers:
            seccomp.install(for_program=bool(program))


def _works(layer: Callable[[], object]) -> bool:
    """Return whether a layer can be applied. It is tried in a child, since none can be undone."""
    pid = os.fork()
    if pid == 0:
        status = 1
        try:
            layer()
            status = 0
        finally:
            os._exit(status)
    return os.waitpid(pid, 0)[1] == 0


def _set_limits(memory_bytes: int | None, file_bytes: int) -> None:
    limits = {
        resource.RLIMIT_FSIZE: file_bytes,
        resource.RLIMIT_NOFILE: _MOST_OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    if memory_bytes:
        limits[resource.RLIMIT_AS] = memory_bytes
    if sys.platform != "linux" and memory_bytes:
        # Elsewhere this stops forks. On Linux it would stop threads too, and seccomp does the job.
        limits[resource.RLIMIT_NPROC] = 0
    for kind, limit in limits.items():
        # macOS refuses a memory limit, and a machine's own may be lower. The judge watches too.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))
