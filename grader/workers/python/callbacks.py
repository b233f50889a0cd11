"""The check's functions and objects, as student code sees them. Each use asks the judge."""

from collections.abc import Callable, Sequence
from types import MethodType
from typing import Any, TypeVar

from grader.contract.actions import Action

# Takes the object's number, the action, a name, and the arguments by position and by keyword.
CallBack = Callable[[int, Action, str, Sequence[Any], dict[str, Any]], Any]
Marked = TypeVar("Marked")

_NUMBER = "__grader_callback__"


class _Callback:
    """The base of the classes that `callback_class` makes."""


def with_number(callback: Marked, number: int) -> Marked:
    vars(callback)[_NUMBER] = number
    return callback


def number_of_callback(value: object) -> int | None:
    """Return the judge's number for one of its own objects or exceptions."""
    if not issubclass(type(value), _Callback | BaseException):
        return None
    number = object.__getattribute__(value, "__dict__").get(_NUMBER)
    return number if type(number) is int else None


def callback_class(name: str, base: type, operators: list[str], call_back: CallBack) -> type:
    """Make the class that stands for one of the check's."""

    def ask(self: Any, action: Action, name: str, *arguments: Any) -> Any:
        return call_back(vars(self)[_NUMBER], action, name, arguments, {})

    def get(self: Any, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(f"{name!r} object has no attribute {attribute!r}")
        return ask(self, "get", attribute)

    def put(self: Any, attribute: str, value: object) -> None:
        if attribute.startswith("_"):
            object.__setattr__(self, attribute, value)
        else:
            ask(self, "set", attribute, value)

    def operator(special: str) -> Callable[..., Any]:
        def call(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
            if special == "__exit__":
                # A traceback cannot cross.
                arguments = (*arguments[:2], None)
            return call_back(vars(self)[_NUMBER], "operator", special, arguments, keywords)

        return call

    members: dict[str, object] = {special: operator(special) for special in operators}
    members |= {"__getattr__": get, "__setattr__": put}
    members["__delattr__"] = lambda self, attribute: ask(self, "delete", attribute)
    if name == "function":
        # Put into a class, a function becomes a method.
        members["__get__"] = lambda self, owner, _: (
            self if owner is None else MethodType(self, owner)
        )
    return type(name, (_Callback, base), members)
