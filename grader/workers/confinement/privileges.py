"""Functions that drop a process's privileges."""

import os
import signal
import struct

from . import kernel

NOBODY = 65534

_PR_SET_PDEATHSIG = 1
_CAPABILITY_VERSION_3 = 0x20080522


def drop() -> None:
    """Drop every capability, and prevent the process from gaining any again."""
    kernel.forbid_new_privileges()
    kernel.call("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))


def become_nobody(needed: list[str]) -> None:
    """Switch from root to the user nobody. Raise PermissionError if `needed` is then unreadable."""
    if os.geteuid() != 0:
        raise PermissionError("only root can become another user")
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    for path in needed:
        if not os.access(path, os.R_OK):
            raise PermissionError(f"{path} is closed to other users")


def die_with(parent: int) -> None:
    """Have the kernel kill this process when its parent ends."""
    kernel.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        raise ProcessLookupError("the launcher has gone")
