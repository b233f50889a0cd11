"""The worker's end of its line to the judge: a ticket, a name and JSON on each line."""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Protocol, TypeVar, cast, get_args, get_origin

from grader.contract.messages import Answer, Deferred, DeferredCall, Notice, Reply, Request
from grader.contract.types import Type

# Bound before any student code runs, so that a patched json module changes nothing here.
_encode = json.JSONEncoder(separators=(",", ":"), default=vars, check_circular=False).encode
_decode = json.JSONDecoder().raw_decode

SomeAnswer = TypeVar("SomeAnswer", bound=Answer)


class AskJudge(Protocol):
    def __call__(self, question: Notice, kind: type[SomeAnswer], /) -> SomeAnswer: ...


class Channel:
    def __init__(
        self,
        read_line: Callable[[], bytes],
        write: Callable[[bytes], None],
        leave: Callable[[], Any],
    ) -> None:
        self._read_line = read_line
        self._write = write
        self._leave = leave
        self._deferred: list[DeferredCall] = []

    @property
    def deferred_count(self) -> int:
        return len(self._deferred)

    def receive(self) -> tuple[str, Request[Any] | Answer]:
        """Return the next message, and its ticket."""
        line = self._read_line()
        if not line:
            self._leave()
        ticket, name, body = line.decode().split(" ", 2)
        return ticket, _READERS[name](_decode(body)[0])

    def send(self, ticket: str, message: Reply | Notice) -> None:
        text = _line(ticket, message)
        if self._deferred:
            text = _line(ticket, Deferred(self._deferred)) + text
            self._deferred = []
        self._write(text.encode())

    def defer(self, subject: int, owner: str, method: str) -> None:
        """Keep a call to a stand-in for the next message. A run of equal calls is counted."""
        times = 0
        if self._deferred and self._deferred[-1][:-1] == (subject, owner, method):
            times = self._deferred.pop().times
        self._deferred.append(DeferredCall(subject, owner, method, times + 1))


def _line(ticket: str, message: Reply | Notice) -> str:
    name = "Reply" if isinstance(message, Reply) else type(message).__name__
    return f"\n{ticket} {name} {_encode(message)}\n"


def _as_it_is(data: Any) -> Any:
    return data


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    """Return a function that makes a value of a type from its JSON, which comes from the judge."""
    if kind == "Type":
        return lambda data: _reader(Type)(data)
    if isinstance(kind, type) and is_dataclass(kind):
        return _record_reader(kind)
    if hasattr(kind, "_fields"):
        return kind._make  # type: ignore[no-any-return]
    origin, arguments = get_origin(kind), get_args(kind)
    if origin not in (list, tuple, dict, UnionType):
        return _as_it_is
    if origin is tuple and ... not in arguments:
        # Its parts are JSON's own, and a list unpacks just as well.
        return _as_it_is
    inner = _reader(arguments[-1] if origin is dict else arguments[0])
    if inner is _as_it_is:
        return tuple if origin is tuple else _as_it_is
    if origin is UnionType:
        return lambda data: None if data is None else inner(data)
    if origin is dict:
        return lambda data: {key: inner(item) for key, item in data.items()}
    return lambda data: origin(map(inner, data))


def _record_reader(kind: type) -> Callable[[dict[str, Any]], Any]:
    readers = [(field.name, _reader(cast(Any, field.type))) for field in fields(kind)]
    needed = [(name, reader) for name, reader in readers if reader is not _as_it_is]

    def read(data: dict[str, Any]) -> Any:
        for name, reader in needed:
            data[name] = reader(data[name])
        return kind(**data)

    return read


# Made before any worker is forked, so that none has to make its own.
_FROM_THE_JUDGE: list[Any] = [*Request.__subclasses__(), *Answer.__subclasses__()]
_READERS = {kind.__name__: _reader(kind) for kind in _FROM_THE_JUDGE}
