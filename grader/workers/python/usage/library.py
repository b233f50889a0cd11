"""What is known of Python's own types and modules."""

import builtins
import sys
from collections import deque
from contextlib import suppress
from functools import cache
from importlib import import_module

_TYPES = list, str, dict, set, frozenset, tuple, bytes, bytearray, int, float, deque

# Calling one of these gives an object that cannot be the student's own. `max` or `next` may.
MAKERS = {
    **{f"{kind.__module__}.{kind.__name__}": kind.__name__ for kind in _TYPES},
    **{f"collections.{name}": "dict" for name in ("Counter", "OrderedDict", "defaultdict")},
    **{f"typing.{name}": name.lower() for name in ("Deque", "Dict", "List", "Set", "Tuple")},
    "builtins.sorted": "list",
}
IMPORTERS = "builtins.__import__", "importlib.__import__", "importlib.import_module"


def types_with(method: str) -> list[str]:
    return [kind.__name__ for kind in _TYPES if hasattr(kind, method)]


def is_built_in(name: str) -> bool:
    return hasattr(builtins, name)


def is_built_in_class(full_name: str) -> bool:
    module, _, name = full_name.partition(".")
    return module == "builtins" and isinstance(getattr(builtins, name, None), type)


def exports(module: str, name: str) -> bool:
    """Return whether `from module import *` binds a name. An unknown module may bind any."""
    names = _exported(module)
    return not is_built_in(name) if names is None else name in names


@cache
def _exported(module: str) -> frozenset[str] | None:
    if module.partition(".")[0] in sys.stdlib_module_names:
        with suppress(Exception, SystemExit):
            found = import_module(module)
            public = [name for name in vars(found) if not name.startswith("_")]
            return frozenset(getattr(found, "__all__", public))
    return None
