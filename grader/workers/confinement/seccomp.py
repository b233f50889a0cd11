"""A seccomp allow-list: no new processes, no sockets, no signals to anyone else.

A refused call fails with a permission error rather than killing the worker, so the student sees an
ordinary exception on their own line.
"""

import ctypes
import errno
import fcntl
import os
import struct
import termios

from . import kernel
from .syscalls import ALLOWED, ARCHITECTURES, FOR_A_PROGRAM, RESTRICTED

_PR_SET_SECCOMP, _MODE_FILTER = 22, 2
_LOAD, _AND, _IF_EQUAL, _IF_BITS, _RETURN = 0x20, 0x54, 0x15, 0x45, 0x06
_NUMBER, _ARCHITECTURE = 0, 4
_FIRST_ARGUMENT, _SECOND_ARGUMENT, _THIRD_ARGUMENT = 16, 24, 32
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_CLONE_THREAD = 0x00010000
_ACCESS_MODE = 0b11


def _instruction(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


_PERMIT = _instruction(_RETURN, _ALLOW)
_REFUSE = _instruction(_RETURN, _FAIL_WITH | errno.EPERM)


def _when(value: int, then: bytes, test: int = _IF_EQUAL) -> bytes:
    """Return filter code that runs `then` if the loaded word passes the test, or else skips it."""
    return _instruction(test, value, if_false=len(then) // len(_PERMIT)) + then


def _only(argument: int, values: list[int], test: int = _IF_EQUAL) -> bytes:
    """Return filter code that permits a call only if its argument matches one of the values."""
    tests = b"".join(_when(value, _PERMIT, test) for value in values)
    return _instruction(_LOAD, argument) + tests + _REFUSE


def _truncating_only_to_write(flags: int) -> bytes:
    """Return filter code that refuses O_TRUNC unless the file is opened for writing.

    Before Linux 6.2 Landlock checks only the access mode, though O_TRUNC empties a file in any.
    """
    without_writing = (os.O_RDONLY, _ACCESS_MODE)
    return b"".join(
        [
            _instruction(_LOAD, flags),
            _instruction(_AND, os.O_TRUNC | _ACCESS_MODE),
            *(_when(os.O_TRUNC | mode, _REFUSE) for mode in without_writing),
            _PERMIT,
        ]
    )


def install(for_program: bool = False) -> None:
    """Install the filter in this process. `for_program` also allows executing another program."""
    program = filter_for(os.uname().machine, for_program)
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // len(_PERMIT), ctypes.addressof(code))
    kernel.forbid_new_privileges()
    kernel.prctl(_PR_SET_SECCOMP, _MODE_FILTER, header)


def filter_for(machine: str, for_program: bool) -> bytes:
    """Return the filter's code for an architecture."""
    audit_code, column = ARCHITECTURES[machine]
    # Other requests can type into a terminal, or have the kernel signal another process.
    terminal = [termios.TCGETS, termios.TIOCGWINSZ, termios.FIONREAD, termios.FIOCLEX]
    descriptor = [fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC]
    rules = {
        "open": _truncating_only_to_write(_SECOND_ARGUMENT),
        "openat": _truncating_only_to_write(_THIRD_ARGUMENT),
        "clone": _only(_FIRST_ARGUMENT, [_CLONE_THREAD], _IF_BITS),
        # Its flags cannot be inspected. The C library falls back on clone if it seems absent.
        "clone3": _instruction(_RETURN, _FAIL_WITH | errno.ENOSYS),
        "fcntl": _only(_SECOND_ARGUMENT, descriptor),
        "ioctl": _only(_SECOND_ARGUMENT, terminal),
        "kill": _only(_FIRST_ARGUMENT, [os.getpid()]),
        "tgkill": _only(_FIRST_ARGUMENT, [os.getpid()]),
        "prlimit64": _only(_FIRST_ARGUMENT, [0]),
    }
    calls = ALLOWED | FOR_A_PROGRAM if for_program else ALLOWED
    by_number = {numbers[column]: _PERMIT for numbers in calls.values()}
    by_number |= {RESTRICTED[name][column]: rule for name, rule in rules.items()}
    return b"".join(
        [
            _instruction(_LOAD, _ARCHITECTURE),
            _instruction(_IF_EQUAL, audit_code, if_true=1) + _REFUSE,
            _instruction(_LOAD, _NUMBER),
            *(_when(number, rule) for number, rule in by_number.items() if number is not None),
            _REFUSE,
        ]
    )
