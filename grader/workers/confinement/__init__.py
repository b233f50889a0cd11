"""Confinement of a worker, with every layer that this machine offers.

The layers call the kernel through ctypes. The bindings on PyPI need libseccomp or an import from
outside the standard library, and a worker may have neither.
"""

import os
import resource
import sys
from collections.abc import Callable
from contextlib import suppress

from . import landlock, privileges, seccomp

_MOST_OPEN_FILES = 32


class Confinement:
    def __init__(self, disabled: list[str]) -> None:
        self._readable = landlock.runtime_paths()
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

    def apply(self, scratch: str, memory_bytes: int, file_bytes: int) -> None:
        """Confine this process for good."""
        launcher = os.getppid()
        # The scratch folder is opened first: another user may not be able to reach it by name.
        rules = landlock.make_rules(self._readable, scratch) if "landlock" in self.layers else None
        if "user" in self.layers:
            privileges.become_nobody(self._readable)
        if "privileges" in self.layers:
            privileges.drop()
            privileges.die_with(launcher)
        if rules is not None:
            landlock.enforce(rules)
        _set_limits(memory_bytes, file_bytes)
        if "seccomp" in self.layers:
            seccomp.install()


def _works(layer: Callable[[], object]) -> bool:
    """Try a layer in a child, since none can be undone."""
    pid = os.fork()
    if pid == 0:
        status = 1
        try:
            layer()
            status = 0
        finally:
            os._exit(status)
    return os.waitpid(pid, 0)[1] == 0


def _set_limits(memory_bytes: int, file_bytes: int) -> None:
    limits = {
        resource.RLIMIT_AS: memory_bytes,
        resource.RLIMIT_FSIZE: file_bytes,
        resource.RLIMIT_NOFILE: _MOST_OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    if sys.platform != "linux":
        # Elsewhere this stops forks. On Linux it would stop threads too, and seccomp does the job.
        limits[resource.RLIMIT_NPROC] = 0
    for kind, limit in limits.items():
        # macOS refuses a memory limit, and a machine's own may be lower. The judge watches too.
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))
