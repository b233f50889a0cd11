"""Landlock: the worker may read the language's runtime, and write only its scratch folder."""

import os
import stat
import struct
import sys
import sysconfig
from contextlib import suppress
from functools import cache
from pathlib import Path

from . import kernel

# These three have the same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = 1
_PATH_BENEATH = 1

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_READ = _READ_FILE | _READ_DIR
_WRITE = _WRITE_FILE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _REFER | _TRUNCATE
_FILE_RIGHTS = _EXECUTE | _READ_FILE | _WRITE_FILE | _TRUNCATE
# How many file rights each version of Landlock knows. Later ones are asked for the same as 5.
_RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}
# Binding and connecting.
_TCP = 0b11
_SOCKETS_AND_SIGNALS = 0b11

_LIBRARY_FOLDERS = ("/lib64", "/usr/lib64", f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")


def runtime_paths() -> list[str]:
    """Return the paths of the standard library and what it links to, but no installed package."""
    library = Path(os.__file__).parent
    paths = [path for path in library.iterdir() if not path.name.endswith("-packages")]
    if sys.base_prefix != "/usr":
        paths += library.parent.glob("lib*.so*")
    paths += map(Path, sys.path[1:])
    own = {str(path) for path in paths if path != library and path.exists()}
    return sorted(own.union(system_paths()))


@cache
def system_paths() -> list[str]:
    """Return the paths of the shared libraries and system files that any program needs."""
    paths = list(map(Path, _SYSTEM_FILES))
    for folder in map(Path, _LIBRARY_FOLDERS):
        # Some systems keep Python itself, with its site-packages, among the shared libraries.
        if any(folder.glob("python3*")):
            paths += folder.glob("*.so*")
        else:
            paths.append(folder)
    return [str(path) for path in paths if path.exists()]


def restrict(readable: list[str], scratch: str) -> None:
    enforce(make_rules(readable, scratch))


def make_rules(readable: list[str], scratch: str, may_execute: bool = False) -> int:
    """Create a Landlock ruleset, and return its file descriptor."""
    version = kernel.call("syscall", _CREATE_RULESET, 0, 0, _ASK_VERSION)
    handled = (1 << _RIGHTS_KNOWN[min(version, 5)]) - 1
    network = _TCP if version >= 4 else 0
    scopes = _SOCKETS_AND_SIGNALS if version >= 6 else 0
    attributes = struct.pack("QQQ", handled, network, scopes)
    rules = kernel.call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
    read_rights = _READ
    if may_execute:
        read_rights |= _EXECUTE
    for path in readable:
        with suppress(FileNotFoundError):
            _allow(rules, path, read_rights)
    # Imports list the library's folder. That shows the names of installed packages, and no more.
    _allow(rules, str(Path(os.__file__).parent), _READ_DIR)
    for path in (scratch, os.devnull):
        _allow(rules, path, (_READ | _WRITE) & handled)
    return rules


def enforce(rules: int) -> None:
    kernel.forbid_new_privileges()
    kernel.call("syscall", _RESTRICT_SELF, rules, 0)
    os.close(rules)


def _allow(rules: int, path: str, rights: int) -> None:
    descriptor = os.open(path, os.O_PATH)
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _FILE_RIGHTS
        rule = struct.pack("=Qi", rights, descriptor)
        kernel.call("syscall", _ADD_RULE, rules, _PATH_BENEATH, rule, 0)
    finally:
        os.close(descriptor)
