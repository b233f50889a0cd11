"""The judge's side of the values that are not copied: the student's objects, and the check's."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from grader.contract.kinds import BASES
from grader.contract.names import normalize_name
from grader.contract.values import JUDGE, Codec, Garbled, Json
from grader.errors import CheckError
from grader.languages.calls import Handle, Link, attach, link_of
from grader.remote.callbacks import Callbacks
from grader.remote.conversion import Listed
from grader.remote.mirrors import Mirrors
from grader.remote.proxies import ClassProxy, Lazy, Opaque, Proxy, RemoteMethod
from grader.remote.undo import UndoLog

STALE = "this object is from before the student's code was loaded afresh. Make it inside the check"


class Handles:
    """Has one handle for each object, from one reset of the worker to the next."""

    def __init__(self, declared: Mapping[str, type], mirrors: Mirrors, undo: UndoLog) -> None:
        self._declared = {
            normalize_name(name): owner
            for name, owner in declared.items()
            if not issubclass(owner, BaseException)
        }
        self._mirrors = mirrors
        self._undo = undo
        self.callbacks = Callbacks(undo)
        self._handles: dict[int, Any] = {}
        # The student's exceptions of built-in classes are real ones here, and have no link.
        self._error_numbers: dict[int, int] = {}

    def new_codec(self, for_declared: bool) -> Codec:
        """Return a codec. For declared calls, it gives objects their declared classes."""
        resolve = partial(self._resolve, for_declared=for_declared)
        return Codec(JUDGE, self._export, resolve, self._undo.save_container, _export_together)

    def by_number(self, number: int, class_name: str) -> Any:
        """Return the handle of an object that the worker has named in passing."""
        if number not in self._handles:
            link = Link(number, class_name)
            declared = self._declared.get(normalize_name(class_name))
            self._handles[number] = _new(declared, link) if declared else Opaque(link)
        return self._handles[number]

    def adopt(self, handle: Handle, number: int) -> None:
        """Give a handle the number of the object that has just been made for it."""
        link_of(handle).number = number
        self._handles[number] = handle

    def _export(self, value: Any, codec: Codec) -> Json:
        if isinstance(value, Handle):
            number = value._grader_link.number
            if isinstance(value, Proxy) and self._handles.get(number) is not value:
                raise CheckError(STALE)
            return {"kind": "object", "number": number}
        if isinstance(value, Lazy):
            return codec.encode(value._grader_resolve())
        if isinstance(value, RemoteMethod):
            return codec.encode(value.fetched())
        if isinstance(value, Listed):
            return codec.encode(value.original())
        if id(value) in self._error_numbers:
            return {"kind": "object", "number": self._error_numbers[id(value)]}
        return self.callbacks.export(value, codec)

    def _resolve(self, data: dict[str, Any], codec: Codec, for_declared: bool) -> Any:
        kind = data["kind"]
        if kind == "objects":
            alike = {"name": data["name"], "class": data["class"]}
            return [self._object(number, alike, codec, for_declared) for number in data["numbers"]]
        number = data["number"]
        if kind == "object":
            return self._object(number, data, codec, for_declared)
        if type(number) is not int or kind not in ("class", "callback"):
            raise Garbled
        if kind == "callback":
            return self.callbacks[number]
        return self._mirrors.get(number) or Opaque(Link(number, "class"))

    def _object(self, number: Json, data: dict[str, Any], codec: Codec, for_declared: bool) -> Any:
        name, owner = data["name"], data["class"]
        if type(number) is not int or type(name) is not str or type(owner) is not int:
            raise Garbled
        known = self._handles.get(number)
        if known is None or isinstance(known, Opaque):
            link = Link(number, name, member=_text_or_none(data.get("member")))
            known = self._handles[number] = self._handle(link, owner, data, codec, for_declared)
        elif "base" in data and isinstance(known, Proxy):
            return codec.decode_base(data["base"], type(known), known)
        elif "base" in data:
            # It may define containers that later values refer to.
            codec.decode(data["base"])
        return known

    def _handle(
        self, link: Link, class_number: int, data: dict[str, Any], codec: Codec, for_declared: bool
    ) -> Any:
        if for_declared and (declared := self._declared_class(link.class_name, class_number)):
            if "base" in data:
                codec.decode(data["base"])
            return _new(declared, link)
        mirror: Any = self._mirrors.get(class_number)
        if mirror is None:
            return Opaque(link)
        if issubclass(mirror, BaseException):
            return self._exception(mirror, link, codec.decode(data["arguments"]))
        if not isinstance(mirror, ClassProxy):
            # A bare object().
            return Opaque(link)
        if issubclass(mirror, BASES):
            handle = codec.decode_base(data["base"], mirror)
            attach(handle, link)
            return handle
        return _new(mirror, link)

    def _declared_class(self, name: str, class_number: int) -> type | None:
        """Return the declared class of that name, or else the nearest declared ancestor."""
        if declared := self._declared.get(normalize_name(name)):
            return declared
        ancestors = map(normalize_name, self._mirrors.ancestors(class_number))
        return next(filter(None, map(self._declared.get, ancestors)), None)

    def _exception(self, owner: Any, link: Link, arguments: tuple[Any, ...]) -> BaseException:
        real = next(
            base for base in owner.__mro__ if not issubclass(base, Proxy) and base is not Handle
        )
        error: Any = real.__new__(owner, *arguments)
        if isinstance(error, Proxy):
            attach(error, link)
        else:
            self._error_numbers[id(error)] = link.number
        if real.__module__ == "builtins":
            # This fills in such attributes as errno and code.
            with suppress(Exception):
                real.__init__(error, *arguments)
        BaseException.__setattr__(error, "args", arguments)
        return error  # type: ignore[no-any-return]


def _export_together(objects: list[Any]) -> Json:
    """Export handles of one class. A Proxy goes alone, since it may be stale."""
    if not isinstance(objects[0], Handle) or isinstance(objects[0], Proxy):
        return None
    return {"kind": "objects", "numbers": [handle._grader_link.number for handle in objects]}


def _new(owner: type, link: Link) -> Any:
    handle: Handle = object.__new__(owner)
    attach(handle, link)
    return handle


def _text_or_none(value: object) -> str | None:
    return value if isinstance(value, str) else None
