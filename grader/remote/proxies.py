"""Handles to the student's objects and classes that no assignment has declared.

Using one, in any way that Python has, makes a call to the worker.
"""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any, Protocol

from grader.contract.actions import Action
from grader.contract.names import CONSTRUCTOR, is_special, normalize_name
from grader.errors import CheckError
from grader.languages.calls import Call, Handle, Link, link_of
from grader.remote.failures import Uncatchable

# What people write at the top of a module to describe it.
MODULE_METADATA = {
    *("__doc__", "__author__", "__authors__", "__copyright__", "__credits__", "__date__"),
    *("__email__", "__license__", "__maintainer__", "__status__", "__version__"),
}
# The attributes with two underscores that belong to the student's object, and not to its handle.
_REMOTE_SPECIALS = {
    *("__name__", "__qualname__", "__annotations__", "__all__", "__members__"),
    *MODULE_METADATA,
}
# Code that looks at a handle to report on a check, and not as a step of it.
_REPORTERS = ("_pytest.", "unittest.", "reprlib", "pprint", "inspect", "asyncio.", "grader.")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class MakeCall(Protocol):
    """How a handle makes a call: `Session.call_undeclared` of the session that gave it out."""

    def __call__(self, call: Call, *, is_aside: bool = False) -> Any:
        """Make a call. One that is aside is left out of the example."""


class Lazy:
    """Stands for a name in a student's module until a check is under way."""

    def _grader_resolve(self) -> Any:
        raise NotImplementedError


def call_on(
    handle: Handle,
    action: Action,
    name: str,
    arguments: Sequence[Any] = (),
    keywords: Mapping[str, Any] | None = None,
) -> Call:
    """Describe an action on a handle, with the class or module and the method to blame."""
    link = link_of(handle)
    owner, method = link.class_name, name
    if name == "__call__" and link.is_class:
        method = CONSTRUCTOR
    elif name == "__call__" and link.path:
        owner, _, method = link.path.rpartition(".")
    elif name == "__next__" and link.origin:
        owner, method = link.origin
    elif link.path and link.class_name == "module":
        owner = link.path
    named = keywords or {}
    return Call(
        owner,
        method,
        link,
        list(arguments),
        shows_result=True,
        keywords=named,
        action=action,
        name=name,
    )


def _send(handle: Any, action: Action, name: str, *arguments: Any) -> Any:
    return handle._grader_send(call_on(handle, action, name, arguments))


def _is_local(name: str) -> bool:
    return name.startswith("_grader_") or (is_special(name) and name not in _REMOTE_SPECIALS)


def _is_called_by_reporter() -> bool:
    """Return whether the code that used a handle is pytest's or ours, and not the check's."""
    return str(sys._getframe(2).f_globals.get("__name__")).startswith(_REPORTERS)


def operator(name: str) -> Callable[..., Any]:
    """Return a special method that passes its call on."""

    def call(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        is_subtraction = name in ("__sub__", "__rsub__") and not isinstance(arguments[0], Handle)
        if is_subtraction and _is_called_by_reporter():
            # pytest.approx and assertAlmostEqual subtract the expected value, which must stay here.
            base = next((kind for kind in (int, float) if isinstance(self, kind)), None)
            return getattr(base, name)(self, *arguments) if base else NotImplemented
        if name == "__exit__":
            # A traceback cannot cross.
            arguments = (*arguments[:2], None)
        is_aside = name == "__hash__"
        return self._grader_send(
            call_on(self, "operator", name, arguments, keywords), is_aside=is_aside
        )

    return call


class RemoteMethod:
    """A method of a handle. Calling it takes one request, where fetching it would add one."""

    def __init__(self, handle: Handle, name: str) -> None:
        self.__self__, self.__name__ = handle, name

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        handle: Any = self.__self__
        return handle._grader_send(call_on(handle, "method", self.__name__, arguments, keywords))

    def fetched(self) -> Any:
        return _send(self.__self__, "get", self.__name__)

    def __repr__(self) -> str:
        return f"<method {link_of(self.__self__).class_name}.{self.__name__}>"


class RemoteAttribute:
    """In a mirrored class, stands for one of the student's methods, properties or constants."""

    def __init__(self, name: str, is_method: bool) -> None:
        self._name = name
        self._is_method = is_method

    def __get__(self, handle: Handle | None, owner: Any) -> Any:
        if handle is not None and self._is_method:
            return RemoteMethod(handle, self._name)
        return _send(owner if handle is None else handle, "get", self._name)


class RemoteDoc:
    """A class's own docstring, or else that of one of its objects, such as a function."""

    def __init__(self, text: str | None) -> None:
        self._text = text

    def __get__(self, handle: Handle | None, _owner: Any) -> Any:
        return self._text if handle is None else _send(handle, "get", "__doc__")


class Proxy(Handle):
    """The base of every mirrored class. One that derives from a built-in also has its value."""

    _grader_send: MakeCall
    # Which of __eq__ and __repr__ the student's class has.
    _grader_overrides: frozenset[str] = frozenset()

    def __getattr__(self, name: str) -> Any:
        if _is_local(name):
            raise AttributeError(name)
        is_probe = name.startswith("_") and _is_called_by_reporter()
        return self._grader_send(call_on(self, "get", name), is_aside=is_probe)

    def __setattr__(self, name: str, value: Any) -> None:
        if _is_local(name):
            super().__setattr__(name, value)
        else:
            _send(self, "set", name, value)

    def __delattr__(self, name: str) -> None:
        _send(self, "delete", name)

    @property
    def __dict__(self) -> Any:  # type: ignore[override]
        return _send(self, "get", "__dict__")

    def __eq__(self, other: object) -> Any:
        """Only two handles are compared in the worker, so it never learns an expected value."""
        if isinstance(other, Lazy):
            other = other._grader_resolve()
        link = link_of(self)
        if isinstance(other, Proxy):
            if "__eq__" in self._grader_overrides | other._grader_overrides:
                return _send(self, "operator", "__eq__", other) is True
        elif isinstance(other, Enum) and link.member:
            names = (link.class_name, link.member), (type(other).__name__, other.name)
            return list(map(normalize_name, names[0])) == list(map(normalize_name, names[1]))
        return super().__eq__(other)

    def __ne__(self, other: object) -> Any:
        is_equal = self.__eq__(other)
        return is_equal if is_equal is NotImplemented else not is_equal

    def __hash__(self) -> int:
        return super().__hash__()

    def __repr__(self) -> str:
        link = link_of(self)
        if "__repr__" in self._grader_overrides:
            call = call_on(self, "operator", "__repr__")
            if not _is_called_by_reporter():
                return self._grader_send(call)  # type: ignore[no-any-return]
            with suppress(Exception, Uncatchable):
                return _ADDRESS.sub("", self._grader_send(call, is_aside=True))
        if isinstance(self, int | float | str | tuple | list | dict | set | BaseException):
            return super().__repr__()
        return f"<{link.class_name} object>"

    def __copy__(self) -> Any:
        return _send(self, "operator", "__copy__")

    def __deepcopy__(self, _memo: object) -> Any:
        return _send(self, "operator", "__deepcopy__")


class ClassProxy(Handle, type):
    """The class of mirrored classes, each of which is a handle to the student's class."""

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
        if "_grader_link" not in members:
            raise CheckError(f"{name} cannot derive from a student's class, which is in a worker")
        return type.__new__(cls, name, bases, {**members, "_grader_originals": {}})

    def __getattr__(cls, name: str) -> Any:
        if _is_local(name):
            raise AttributeError(name)
        return _send(cls, "get", name)

    def __setattr__(cls, name: str, value: Any) -> None:
        """`mock` and `monkeypatch` put back what they found in our `vars`, which is only ours."""
        if name.startswith(("_grader_", "_abc_")):
            type.__setattr__(cls, name, value)
            return
        originals = cls._grader_originals
        if name in vars(cls) and value is vars(cls)[name]:
            value = originals.pop(name)
        elif name in vars(cls) and name not in originals:
            originals[name] = _send(cls, "get", "__dict__")[name]
        _send(cls, "set", name, value)

    def __delattr__(cls, name: str) -> None:
        _send(cls, "delete", name)

    def __bool__(cls) -> bool:
        return True

    def __repr__(cls) -> str:
        return f"<class {link_of(cls).class_name!r}>"

    __call__ = operator("__call__")
    # An enum has these.
    __iter__ = operator("__iter__")
    __len__ = operator("__len__")
    __getitem__ = operator("__getitem__")
    __contains__ = operator("__contains__")


class Opaque(Handle):
    """An object of which nothing is known. It equals only itself."""

    def __init__(self, link: Link) -> None:
        self._grader_link = link

    def __repr__(self) -> str:
        return f"<{link_of(self).class_name} object>"
