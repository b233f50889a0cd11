"""Writes a check's values as Python source."""

import builtins
import inspect
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from math import isfinite
from pathlib import PurePath
from types import FunctionType
from typing import Any

from grader.contract.kinds import BY_TYPE, kind_of
from grader.languages.calls import Handle
from grader.languages.examples import holds_objects, one_to_a_line
from grader.languages.functions import as_lambda
from grader.languages.python.library_literals import LibraryWriter

# Types whose repr is their source, with the import that it needs.
_IMPORTS: dict[type, str | None] = {
    **dict.fromkeys((type(None), bool, str, bytes, bytearray, complex, range, slice)),
    **dict.fromkeys((date, datetime, time, timedelta), "import datetime"),
    Decimal: "from decimal import Decimal",
    Fraction: "from fractions import Fraction",
}
_MOST_VALUES = 20_000
# Python refuses to write an integer of over 4,300 digits in decimal.
_MOST_DECIMAL_BITS = 14_000


class LiteralWriter:
    def __init__(self, write_handle: Callable[[Handle], str], hides_identity: bool) -> None:
        self.imports: set[str] = set()
        # False once a value has come up that code cannot make.
        self.is_complete = True
        self._write_handle = write_handle
        self._hides_identity = hides_identity
        self._open: set[int] = set()
        self._count = 0

    def write(self, value: Any) -> str:
        self._count += 1
        if id(value) in self._open or self._count > _MOST_VALUES:
            return self._unwritable("...")
        self._open.add(id(value))
        try:
            return self._write(value)
        finally:
            self._open.remove(id(value))

    def _write(self, value: Any) -> str:
        kind = type(value)
        if isinstance(value, Handle):
            return self._write_handle(value)
        if kind is int:
            return self._integer(value)
        if kind is float:
            return repr(value) if isfinite(value) else f'float("{value}")'
        if kind in _IMPORTS:
            if line := _IMPORTS[kind]:
                self.imports.add(line)
            if type(getattr(value, "tzinfo", None)).__module__ == "zoneinfo":
                self.imports.add("import zoneinfo")
            return repr(value)
        if isinstance(value, list | tuple | set | frozenset | dict | deque):
            return self._collection(value)
        if isinstance(value, PurePath):
            self.imports.add("from pathlib import Path")
            return f"Path({str(value)!r})"
        if kind not in BY_TYPE and (copied := kind_of(value)):
            library = LibraryWriter(self.write, self._unwritable, self.imports)
            return library.write(value, copied.name)
        if isinstance(value, Enum):
            return self._unwritable(f"{kind.__name__}.{value.name}")
        return self._other(value)

    def _integer(self, value: int) -> str:
        if value.bit_length() > _MOST_DECIMAL_BITS:
            return hex(value)
        if self._hides_identity and not -5 <= value <= 256:
            # Equal literals in one file are one object, which would hide a wrong use of `is`.
            return f'int("{value}")'
        return str(value)

    def _collection(self, value: Any) -> str:
        if isinstance(value, dict):
            return self._mapping(value)
        if isinstance(value, set | frozenset):
            items = f"{{{', '.join(sorted(map(self.write, value)))}}}" if value else "set()"
            return f"frozenset({items})" if isinstance(value, frozenset) else items
        if isinstance(value, tuple):
            written = self._joined(value)
            if hasattr(value, "_fields"):
                return self._unwritable(f"{type(value).__name__}({written})")
            return f"({written},)" if len(value) == 1 else f"({written})"
        if isinstance(value, deque):
            self.imports.add("from collections import deque")
            limit = "" if value.maxlen is None else f", {value.maxlen}"
            return f"deque([{self._joined(value)}]{limit})"
        if len(value) > 9 and set(map(type, value)) == {int} and value == list(range(len(value))):
            return f"list(range({len(value)}))"
        if holds_objects(value):
            return one_to_a_line("[", list(map(self.write, value)), "]")
        return f"[{self._joined(value)}]"

    def _mapping(self, value: dict[Any, Any]) -> str:
        pairs = ", ".join(f"{self.write(key)}: {self.write(item)}" for key, item in value.items())
        name = type(value).__name__
        if type(value) not in (Counter, OrderedDict, defaultdict):
            return f"{{{pairs}}}"
        self.imports.add(f"from collections import {name}")
        if isinstance(value, defaultdict):
            return f"{name}({self.write(value.default_factory)}, {{{pairs}}})"
        return f"{name}({{{pairs}}})"

    def _joined(self, items: Iterable[Any]) -> str:
        return ", ".join(map(self.write, items))

    def _other(self, value: Any) -> str:
        if value is ...:
            return "..."
        if not isinstance(value, type) and not inspect.isroutine(value):
            return self._unwritable(f"<{type(value).__name__}>")
        name = str(value.__name__)
        if vars(builtins).get(name) is value:
            return name
        source = as_lambda(value) if isinstance(value, FunctionType) else None
        if source is None:
            return self._unwritable(name)
        outside = inspect.getclosurevars(value)
        return self._unwritable(source) if outside.nonlocals or outside.globals else source

    def _unwritable(self, text: str) -> str:
        self.is_complete = False
        return text
