"""The check's own functions and objects that it has passed to student code.

Student code may call them, and use their public members. It can reach nothing else in the judge.
"""

import builtins
import socket
from collections import UserString
from enum import Enum
from string import Formatter
from types import (
    AsyncGeneratorType,
    BuiltinFunctionType,
    CodeType,
    CoroutineType,
    FrameType,
    FunctionType,
    MethodType,
    ModuleType,
    TracebackType,
)
from typing import Any

from grader.contract.actions import Action, operators_of, perform
from grader.contract.kinds import BASES, CLASS_NAMES
from grader.contract.values import Codec, Garbled, Json, is_json_scalar
from grader.errors import CheckError
from grader.remote.undo import UndoLog

_CANNOT_CROSS = (
    *(ModuleType, FrameType, CodeType, TracebackType, CoroutineType, AsyncGeneratorType),
    *(socket.socket, memoryview),
)
# The public methods of these packages' objects lead to everything in the judge.
_CLOSED_PACKAGES = (
    *("_pytest.", "pluggy.", "hypothesis.", "unittest.case", "grader.remote.session"),
    *("pandas.", "matplotlib."),
)
_FUNCTIONS = (FunctionType, MethodType, BuiltinFunctionType)
# What a mock is set up and inspected with. Anything else on one is what it pretends to have.
_MOCK_MODULE = "unittest.mock"


class Callbacks:
    def __init__(self, undo: UndoLog) -> None:
        self._undo = undo
        self._objects: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._class_numbers: dict[type, int] = {}

    def __getitem__(self, number: int) -> Any:
        if not 0 <= number < len(self._objects):
            raise Garbled
        return self._objects[number]

    def export(self, value: Any, codec: Codec) -> Json:
        """Describe one of the check's objects to the worker."""
        if _is_builtin(value):
            return {"kind": "builtin", "name": value.__name__}
        if isinstance(value, BaseException):
            return self._export_error(value, codec)
        if not can_cross(value):
            raise CheckError(f"a {type(value).__name__} cannot be passed to student code")
        owner = type(value)
        base = next((base for base in owner.__mro__ if base in BASES), object)
        data = {
            "kind": "callback",
            "number": self._number(value),
            "class": self._class_numbers.setdefault(owner, len(self._class_numbers)),
            "name": owner.__name__,
            "derives_from": codec.encode(base),
            "operators": _operators(owner, base),
        }
        if base is not object:
            data["base"] = codec.encode_base(value)
        if isinstance(value, _FUNCTIONS):
            data["function"] = value.__name__
        if isinstance(value, Enum):
            data["member"] = value.name
        return data

    def perform(
        self, number: int, action: Action, name: str, arguments: list[Any], keywords: dict[str, Any]
    ) -> Any:
        """Do what student code asks of one of the check's objects, if it may."""
        subject = self[number]
        if isinstance(subject, BaseException):
            raise Garbled
        if action == "operator":
            if name not in operators_of(type(subject)):
                raise TypeError(f"{type(subject).__name__!r} object has no {name}")
            return perform(action, subject, name, arguments, keywords)
        if action not in ("get", "method", "set", "delete") or not _is_open(subject, action, name):
            raise AttributeError(f"{type(subject).__name__!r} object has no attribute {name!r}")
        if action in ("set", "delete"):
            self._undo.save_attribute(subject, name)
        value = perform(action, subject, name, arguments, keywords)
        if action == "get" and not can_cross(value):
            raise AttributeError(f"{type(subject).__name__!r} object has no attribute {name!r}")
        return value

    def _export_error(self, error: BaseException, codec: Codec) -> Json:
        built_in = next(kind for kind in type(error).__mro__ if kind in CLASS_NAMES)
        return {
            "kind": "error",
            "number": self._number(error),
            "class": codec.encode(built_in),
            "arguments": [part if is_json_scalar(part) else str(part) for part in error.args],
        }

    def _number(self, value: object) -> int:
        number = self._numbers.setdefault(id(value), len(self._objects))
        if number == len(self._objects):
            self._objects.append(value)
        return number


def can_cross(value: object) -> bool:
    from_packages = (f"{owner.__module__}." for owner in type(value).__mro__)
    is_closed = any(module.startswith(_CLOSED_PACKAGES) for module in from_packages)
    return not (is_closed or isinstance(value, _CANNOT_CROSS))


def _is_builtin(value: object) -> bool:
    if not isinstance(value, BuiltinFunctionType | type):
        return False
    return vars(builtins).get(value.__name__) is value


def _operators(owner: type, base: type) -> list[str]:
    """List the special methods that the worker must ask for. It has those of the base itself."""
    if issubclass(owner, _FUNCTIONS):
        return ["__call__"]
    return [
        name for name in operators_of(owner) if getattr(owner, name) != getattr(base, name, None)
    ]


def _is_open(subject: object, action: Action, name: str) -> bool:
    if not name.isidentifier() or name.startswith("_"):
        return False
    if action in ("set", "delete") and isinstance(subject, (type, *_FUNCTIONS)):
        return False
    # A format string can follow any attribute of its arguments.
    formatters = (str, UserString, Formatter)
    owner = subject if isinstance(subject, type) else type(subject)
    if issubclass(owner, formatters) and name.startswith(("format", "vformat", "get_field")):
        return False
    mock_classes = [base for base in owner.__mro__ if base.__module__ == _MOCK_MODULE]
    return not any(name in vars(base) for base in mock_classes)
