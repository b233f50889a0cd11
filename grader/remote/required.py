"""How an assignment declares the classes that students must write, and how a check calls them."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from functools import wraps
from typing import Any, ClassVar, NamedTuple, TypeVar, get_args

from grader.contract.declarations import Declaration, Kind, Method
from grader.contract.names import CONSTRUCTOR
from grader.errors import CheckError, suggest
from grader.languages.calls import Call, Handle, link_of
from grader.remote.annotations import HintReader
from grader.remote.current import current_session
from grader.remote.failures import Failure
from grader.remote.log import WrongReturn

Function = TypeVar("Function", bound=Callable[..., Any])
# A declared class, or one of its methods.
Member = Callable[..., Any]

# The judge itself compares, hashes and shows handles.
_RESERVED = ("__eq__", "__ne__", "__hash__", "__bool__", "__repr__", "__getattr__")
_CLASSES_OF_TYPES: dict[str, type | tuple[type, ...]] = {
    **{kind.__name__: kind for kind in (int, bool, str, list, dict, tuple, set)},
    "long": int,
    "Iterable": Iterable,
    "Iterator": Iterator,
    "float": (int, float),
}


class Remote(NamedTuple):
    """Which declared method a function calls."""

    owner: str
    method: str
    shows_result: bool


class _RequiredType(type):
    def __new__(
        cls, title: str, bases: tuple[type, ...], members: dict[str, Any], /, **options: Any
    ) -> Any:
        """Make a declared exception a real one, so that it can be raised and caught."""
        is_exception = any(issubclass(base, Exception) for base in bases)
        if options.get("kind") == "exception" and not is_exception:
            bases = (*bases, Exception)
        return super().__new__(cls, title, bases, members, **options)


class Required(Handle, metaclass=_RequiredType):
    """A class that students write. Each instance is a handle to one of theirs, in a worker.

    List the methods with `...` for a body. Calling one calls the student's, however they spelt it.
    """

    _grader_declaration: ClassVar[Declaration]
    _grader_enums: ClassVar[Mapping[str, type[Enum]]]

    def __init__(self) -> None:
        """Take no arguments, unless a constructor is declared."""

    def __init_subclass__(
        cls, kind: Kind = "class", name: str | None = None, module: str | None = None
    ) -> None:
        if issubclass(cls, Failure):
            # The class of a failure that is also a declared exception.
            return
        if kind not in get_args(Kind):
            raise CheckError(f"kind cannot be {kind!r}. {suggest(kind, get_args(Kind))}")
        functions = _functions_of(cls)
        hints = HintReader()
        methods = {
            title: _declare(
                title, function, hints, has_self=kind != "module" or title == CONSTRUCTOR
            )
            for title, function in functions.items()
        }
        ancestors = [vars(base).get("_grader_declaration") for base in cls.__mro__[1:]]
        cls._grader_enums = hints.enums
        cls._grader_declaration = Declaration(
            name=cls.__name__,
            kind=kind,
            methods=tuple(
                method
                for title, method in methods.items()
                if functions[title] is not Required.__init__
            ),
            bases=tuple(base.name for base in ancestors if base and base.kind == "interface"),
            class_name=name or cls.__name__,
            module=module,
        )
        if kind == "exception":
            setattr(cls, CONSTRUCTOR, Exception.__init__)
            return
        for title, function in functions.items():
            is_function = kind == "module" and title != CONSTRUCTOR
            remote = _remote(cls.__name__, methods[title], function, is_function)
            setattr(cls, title, staticmethod(remote) if is_function else remote)

    def __bool__(self) -> bool:
        """Spare a declared __len__ the question, which would be a call to the worker."""
        return True

    def __repr__(self) -> str:
        return f"<{type(self).__name__} object>"


def also_named(*names: str) -> Callable[[Function], Function]:
    """Accept other names for a declared method. Other letter cases need no mention."""

    def mark(method: Function) -> Function:
        vars(inspect.unwrap(method))["also_named"] = names
        return method

    return mark


def declaration_of(declared: type[Required]) -> Declaration:
    return declared._grader_declaration


def enums_of(declared: type[Required]) -> Mapping[str, type[Enum]]:
    return declared._grader_enums


def remote_of(method: object) -> Remote:
    found = getattr(method, "remote", None)
    if not isinstance(found, Remote):
        raise CheckError(f"{method!r} is not a declared class or method")
    return found


def member_name(member: Member) -> str:
    """Return "Class" or "Class.method"."""
    if isinstance(member, type) and issubclass(member, Required):
        return member.__name__
    return "{}.{}".format(*remote_of(member))


def _functions_of(declared: type) -> dict[str, Callable[..., Any]]:
    ancestors = declared.__mro__[: declared.__mro__.index(Required)]
    return {CONSTRUCTOR: Required.__init__} | {
        name: inspect.unwrap(function)
        for ancestor in reversed(ancestors)
        for name, function in vars(ancestor).items()
        if inspect.isfunction(function) or isinstance(function, staticmethod)
    }


def _declare(name: str, function: Callable[..., Any], hints: HintReader, has_self: bool) -> Method:
    if name in _RESERVED:
        raise CheckError(
            f'{name} cannot be declared. Give it a plain name, and @also_named("{name}")'
        )
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())
    starts_with_self = bool(parameters) and parameters[0].name == "self"
    if has_self and not starts_with_self:
        raise CheckError(f'{name} needs self first, unless its class has kind="module"')
    if starts_with_self and not has_self:
        raise CheckError(f'{name} takes no self, since its class has kind="module"')
    if has_self:
        parameters.pop(0)
    return Method(
        name=name,
        other_names=getattr(function, "also_named", ()),
        parameters=tuple(parameter.name for parameter in parameters),
        types=tuple(hints.read(parameter.annotation, function) for parameter in parameters),
        returns=hints.read(signature.return_annotation, function),
        is_variadic=any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters),
    )


def _remote(
    owner: str, method: Method, function: Callable[..., Any], is_function: bool
) -> Callable[..., Any]:
    """Return the function that takes the place of a declared method, and calls the student's."""
    name, signature = method.name, inspect.signature(function)
    remote = Remote(owner, name, shows_result=not method.returns_nothing and name != CONSTRUCTOR)
    by_position = [
        given for given in signature.parameters.values() if given.kind < given.VAR_POSITIONAL
    ]
    usual_count = len(by_position) if len(by_position) == len(signature.parameters) else None
    wanted = _CLASSES_OF_TYPES.get(method.returns.name)

    @wraps(function)
    def call(*given: Any, **named: Any) -> Any:
        if named or len(given) != usual_count:
            given, named = _placed(function, signature, given, named)
        session = current_session()
        arguments = list(given if is_function else given[1:])
        if name == CONSTRUCTOR:
            return session.construct(owner, [(given[0], arguments)], named, may_wait=False)
        subject = None if is_function else link_of(given[0])
        (value,) = session.call(
            [Call(owner, name, subject, arguments, 1, remote.shows_result, named)]
        ).values
        is_wrong = wanted and not isinstance(value, wanted)
        wrong_return = WrongReturn(f"{owner}.{name}", method.returns, value) if is_wrong else None
        session.log.note_answer(value, wrong_return)
        session.files.note_answer(value)
        needs_iterator = name == "__iter__" and not isinstance(value, Iterator)
        return iter(value) if needs_iterator else value

    vars(call)["remote"] = remote
    return call


def _placed(
    function: Callable[..., Any],
    signature: inspect.Signature,
    given: tuple[Any, ...],
    named: dict[str, Any],
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Students name their parameters as they like, so only keyword-only ones go by name."""
    try:
        bound = signature.bind(*given, **named)
    except TypeError as error:
        raise CheckError(
            f"{function.__qualname__} is not declared to be called so: {error}"
        ) from None
    defaults = [parameter.default for parameter in signature.parameters.values()]
    if bound.kwargs and not any(default is ... for default in defaults):
        # A parameter may have been left out before this one, and Java goes by position.
        bound.apply_defaults()
    return bound.args, bound.kwargs
