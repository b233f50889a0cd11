"""What every worker process does first, whether it was forked or spawned."""

import importlib
import os
import sys
from collections.abc import Callable

# What first-year programs import. Loading these once spares every forked worker the time.
_COMMON_MODULES = (
    *("abc", "array", "collections", "copy", "dataclasses", "enum", "functools", "itertools"),
    *("math", "re", "secrets", "string", "textwrap", "typing"),
)


def hide_the_grader() -> None:
    """Leave only the standard library to import, and none of the modules that carry replies."""
    for name in _COMMON_MODULES:
        importlib.import_module(name)
    del sys.path[0]
    sys.dont_write_bytecode = True
    for name in list(sys.modules):
        if name.partition(".")[0] in ("grader", "json"):
            del sys.modules[name]


def writer(descriptor: int) -> Callable[[bytes], None]:
    write = os.write

    def write_all(data: bytes) -> None:
        view = memoryview(data)
        while view:
            view = view[write(descriptor, view) :]

    return write_all
