"""The worker's side of the values that are not copied: its own objects, and the check's."""

import builtins
from collections.abc import Callable
from enum import Enum
from types import FunctionType
from typing import Any

from grader.contract.actions import operators_of
from grader.contract.copying import TooLarge
from grader.contract.descriptions import ClassShape
from grader.contract.kinds import BASES
from grader.contract.names import is_special, normalize_name
from grader.contract.values import OVERSIZE, WORKER, Codec, Json

from .callbacks import CallBack, callback_class, number_of_callback, with_number

_METHOD_TYPES = (FunctionType, staticmethod, classmethod, type(list.append))
_SENT_WITH_MORE = (type, BaseException, Enum, *BASES)
_LONGEST_DOC = 10_000


class Handles:
    def __init__(self, call_back: CallBack) -> None:
        self._call_back = call_back
        self._objects: list[object] = []
        self._numbers: dict[int, int] = {}
        # The judge knows an object made in this request only by its call's place, below zero.
        self._made: dict[int, object] = {}
        self._callbacks: dict[int, object] = {}
        self._callback_classes: dict[int, type] = {}
        self._declared_names: dict[int, str] = {}
        self._enums: dict[str, Any] = {}

    def __getitem__(self, number: int) -> Any:
        return self._objects[number] if number >= 0 else self._made[-1 - number]

    def new_codec(self) -> Codec:
        return Codec(WORKER, self._export, self._resolve, export_together=self._export_together)

    def number(self, value: object) -> int:
        number = self._numbers.setdefault(id(value), len(self._objects))
        if number == len(self._objects):
            self._objects.append(value)
        return number

    def newly_made(self, place: int, value: object) -> int:
        self._made[place] = value
        return self.number(value)

    def add_class(self, owner: type, declared_name: str | None) -> None:
        """Learn of a class that the student's code has just defined."""
        if declared_name:
            self._declared_names[self.number(owner)] = declared_name
        if issubclass(owner, Enum):
            self._enums[normalize_name(owner.__name__)] = owner

    def shapes(self, number: int) -> list[ClassShape]:
        """Describe a class and its ancestors."""
        return [self._shape(ancestor) for ancestor in reversed(self[number].__mro__)]

    def _shape(self, owner: type) -> ClassShape:
        members = {name: raw for name, raw in vars(owner).items() if isinstance(name, str)}
        ordinary = [name for name in members if not is_special(name)]
        doc = members.get("__doc__")
        return ClassShape(
            number=self.number(owner),
            name=owner.__name__,
            module=str(owner.__module__),
            doc=doc[:_LONGEST_DOC] if type(doc) is str else None,
            bases=list(map(self.number, owner.__bases__)),
            methods=[name for name in ordinary if isinstance(members[name], _METHOD_TYPES)],
            operators=[name for name in operators_of(owner) if name in members],
            attributes=[name for name in ordinary if not isinstance(members[name], _METHOD_TYPES)],
            is_unhashable="__hash__" in members and members["__hash__"] is None,
        )

    def _export(self, value: Any, codec: Codec) -> Json:
        if (number := number_of_callback(value)) is not None:
            return {"kind": "callback", "number": number}
        owner = type(value)
        if issubclass(owner, type):
            return {"kind": "class", "number": self.number(value)}
        class_number = self.number(owner)
        data = {
            "kind": "object",
            "number": self.number(value),
            "class": class_number,
            "name": self._declared_names.get(class_number) or owner.__name__,
        }
        if issubclass(owner, BaseException):
            data["arguments"] = codec.encode(BaseException.args.__get__(value))  # type: ignore[attr-defined]
        elif (base := codec.encode_base(value)) is not None:
            data["base"] = base
        if issubclass(owner, Enum):
            data["member"] = str(value._name_)
        return data

    def _export_together(self, objects: list[Any]) -> Json:
        """Export objects of one declared class, if each is no more than its number."""
        owner = type(objects[0])
        class_number = self._numbers.get(id(owner))
        if class_number not in self._declared_names or issubclass(owner, _SENT_WITH_MORE):
            return None
        return {
            "kind": "objects",
            "numbers": list(map(self.number, objects)),
            "class": class_number,
            "name": self._declared_names[class_number],
        }

    def _resolve(self, data: dict[str, Any], codec: Codec) -> Any:
        if data["kind"] == "objects":
            return [self[number] for number in data["numbers"]]
        if data["kind"] in ("object", "class"):
            return self[data["number"]]
        if data["kind"] == "builtin":
            return getattr(builtins, data["name"])
        if data["kind"] == "error":
            error = codec.decode(data["class"])(*codec.decode(data["arguments"]))
            return with_number(error, data["number"])
        if (member := self._own_member(data)) is not None:
            return member
        return self._callback(data, codec)

    def _own_member(self, data: dict[str, Any]) -> object:
        """Return the student's own enum member, if the check has passed one of the same name."""
        own = self._enums.get(normalize_name(data["name"])) if "member" in data else None
        members = {normalize_name(member.name): member for member in own or ()}
        return members.get(normalize_name(data.get("member", "")))

    def _callback(self, data: dict[str, Any], codec: Codec) -> object:
        if data["class"] not in self._callback_classes:
            base = codec.decode(data["derives_from"])
            made = callback_class(data["name"], base, data["operators"], self._call_back)
            self._callback_classes[data["class"]] = made
        owner: Any = self._callback_classes[data["class"]]
        callback = self._callbacks.get(data["number"])
        if "base" in data:
            callback = codec.decode_base(data["base"], owner, callback)
        elif callback is None:
            callback = owner.__new__(owner)
        self._callbacks[data["number"]] = with_number(callback, data["number"])
        if "function" in data:
            vars(callback).update(__name__=data["function"], __qualname__=data["function"])
        return callback


def encode_or_mark(encode: Callable[[Any], Json], value: object) -> Json:
    """Encode a value, or else the mark that it is too large. The judge decides if that matters."""
    try:
        return encode(value)
    except TooLarge:
        return OVERSIZE
