"""How an assignment declares the classes that students must write."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    TypeVar,
    get_args,
    get_origin,
)

from grader.contract.names import CONSTRUCTOR
from grader.errors import CheckError, suggest
from grader.judge.current import current_trial
from grader.languages.facts import Call, Kind, Reference

Method = TypeVar("Method", bound=Callable[..., Any])
# A declared class, or one of its methods.
Member = Callable[..., Any]
# A whole number of 64 bits. A plain `int` has 32 in Java.
Long = Annotated[int, "long"]

# The judge itself compares and hashes handles, and keeps these on each.
_RESERVED = ("__eq__", "__ne__", "__hash__", "__bool__", "__repr__", "__iter__", "__getattr__")
_TYPES: dict[str, type | tuple[type, ...]] = {
    **{each.__name__: each for each in (int, bool, str, list, dict)},
    "long": int,
    "float": (int, float),
}


class Remote(NamedTuple):
    """Which declared method a function calls."""

    owner: str
    method: str
    shows_result: bool


class CheckSpec(NamedTuple):
    """What a check says of itself."""

    criterion: str
    leans_on: frozenset[str]
    about: tuple[str, ...]


class Required(Reference):
    """A class that students write. Each instance is a handle to one of theirs, in a worker.

    List the methods with `...` for a body. Calling one calls the student's, however they spelt it.
    """

    _declaration: ClassVar[dict[str, Any]]

    def __new__(cls, *arguments: Any, **named: Any) -> Any:
        """Let a model raise a declared exception, which is known by its name alone."""
        if cls._declaration["kind"] == "exception":
            return type(cls.__name__, (Exception,), {})(*arguments)
        return super().__new__(cls)

    def __init__(self) -> None:
        """Take no arguments, unless a constructor is declared."""

    def __init_subclass__(cls, kind: Kind = "class") -> None:
        if kind not in get_args(Kind):
            raise CheckError(f"kind cannot be {kind!r}. {suggest(kind, get_args(Kind))}")
        methods = {CONSTRUCTOR: Required.__init__} | {
            name: inspect.unwrap(function)
            for ancestor in reversed(cls.__mro__[: cls.__mro__.index(Required)])
            for name, function in vars(ancestor).items()
            if inspect.isfunction(function) or isinstance(function, staticmethod)
        }
        declared = {
            name: _declare(name, each, has_self=kind != "module" or name == CONSTRUCTOR)
            for name, each in methods.items()
        }
        ancestors = [vars(each).get("_declaration", {}) for each in cls.__mro__[1:]]
        cls._declaration = {
            "name": cls.__name__,
            "kind": kind,
            "bases": [each["name"] for each in ancestors if each.get("kind") == "interface"],
            "methods": [
                declared[name] for name in methods if methods[name] is not Required.__init__
            ],
        }
        for name, function in methods.items():
            is_function = kind == "module" and name != CONSTRUCTOR
            remote = _remote(cls.__name__, declared[name], function, is_function)
            setattr(cls, name, staticmethod(remote) if is_function else remote)

    def __repr__(self) -> str:
        return f"<{self.class_name} object>"


class Opaque(Reference):
    """An object of a class that the assignment does not declare. It equals only itself."""

    def __repr__(self) -> str:
        return f"<{self.class_name} object>"


def also_named(*names: str) -> Callable[[Method], Method]:
    """Accept other names for a declared method. Other letter cases need no mention."""

    def mark(method: Method) -> Method:
        vars(inspect.unwrap(method))["also_named"] = names
        return method

    return mark


def declaration_of(declared: type[Required]) -> dict[str, Any]:
    return declared._declaration


def remote_of(method: object) -> Remote:
    found: Remote | None = getattr(method, "remote", None)
    if found is None:
        raise CheckError(f"{method!r} is not a declared class or method")
    return found


def member_name(member: Member) -> str:
    """Give "Class" or "Class.method"."""
    if isinstance(member, type) and issubclass(member, Required):
        return member.__name__
    return "{}.{}".format(*remote_of(member))


def _declare(name: str, function: Callable[..., Any], has_self: bool) -> dict[str, Any]:
    if name in _RESERVED:
        raise CheckError(
            f'{name} cannot be declared. Give it a plain name, and @also_named("{name}")'
        )
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())
    if has_self != ([each.name for each in parameters[:1]] == ["self"]):
        needs = (
            "needs self first, unless its class" if has_self else "takes no self, since its class"
        )
        raise CheckError(f'{name} {needs} has kind="module"')
    del parameters[:has_self]
    return {
        "name": name,
        "also": getattr(function, "also_named", ()),
        "parameters": [each.name for each in parameters],
        "variadic": any(each.kind is each.VAR_POSITIONAL for each in parameters),
        "types": [_type_name(each.annotation) for each in parameters],
        "returns": _type_name(signature.return_annotation),
    }


def _type_name(annotation: Any) -> str:
    """Name a type in terms that fit any language."""
    if isinstance(annotation, str):
        # A class that is not defined yet, or any type under `from __future__ import annotations`.
        is_plain = annotation.replace("list[", "").rstrip("]").isidentifier()
        return annotation.replace("Long", "long") if is_plain else "Any"
    if annotation == Long:
        return "long"
    if get_origin(annotation) is list:
        return f"list[{_type_name(get_args(annotation)[0])}]"
    if annotation is None:
        return "None"
    kind = get_origin(annotation) or annotation
    is_declared = isinstance(kind, type) and issubclass(kind, Required)
    return kind.__name__ if is_declared or kind in (int, float, bool, str, dict) else "Any"


def _remote(
    owner: str, declared: dict[str, Any], function: Callable[..., Any], is_function: bool
) -> Callable[..., Any]:
    method, returns = declared["name"], declared["returns"]
    remote = Remote(owner, method, returns != "None" and method != CONSTRUCTOR)
    count, kind = len(declared["parameters"]) + (not is_function), _TYPES.get(returns.split("[")[0])

    @wraps(function)
    def call(*given: Any, **named: Any) -> Any:
        if named or (len(given) != count and not declared["variadic"]):
            given = _by_position(function, given, named)
        trial = current_trial()
        subject, arguments = (None, list(given)) if is_function else (given[0], list(given[1:]))
        if method == CONSTRUCTOR:
            return trial.construct(owner, [subject], [arguments], may_wait=False)
        value = trial.call(
            [Call(owner, method, subject, arguments, 1, remote.shows_result)]
        ).values[0]
        trial.last_answer = value
        if kind and not isinstance(value, kind):
            trial.misfit = f"{owner}.{method}", returns, value
        return value

    vars(call)["remote"] = remote
    return call


def _by_position(
    function: Callable[..., Any], given: tuple[Any, ...], named: dict[str, Any]
) -> tuple[Any, ...]:
    """Students name their parameters as they like, so arguments reach them by position."""
    try:
        return inspect.signature(function).bind(*given, **named).args
    except TypeError as error:
        raise CheckError(
            f"{function.__qualname__} is not declared to be called so: {error}"
        ) from None
