"""What a check gets when it imports a student's module, though no submission is there yet.

Until a check runs, an imported name is lazy. For each run, it is replaced by the real thing.
"""

import sys
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NoReturn

from grader.contract.actions import OPERATORS
from grader.contract.names import is_special
from grader.errors import CheckError
from grader.remote.current import current_session, has_session
from grader.remote.failures import Failure, Uncatchable
from grader.remote.proxies import MODULE_METADATA, Lazy
from grader.remote.session import Session
from grader.remote.star_imports import names_to_import


class StudentModule(Lazy, ModuleType):
    """What `import lab` gives. Setting an attribute, as a patch does, sets the student's."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        # Every new module has one, which would hide the student's from `vars`.
        del vars(self)["__doc__"]

    def _grader_resolve(self) -> Any:
        return current_session().module(self.__name__)

    @property
    def __doc__(self) -> Any:  # type: ignore[override]
        return self.__getattr__("__doc__")

    def __getattr__(self, name: str) -> Any:
        if name == "__all__" and has_session():
            return [own for own in vars(self._grader_resolve()) if not own.startswith("_")]
        if name == "__all__":
            return names_to_import(self.__name__, self.__known_names__, sys._getframe(1))
        if _is_for_python(name) or (name.startswith("_pytest") or name == "pytestmark"):
            raise AttributeError(name)
        if has_session():
            return getattr(self._grader_resolve(), name)
        return LazyName(self, (name,))

    def __setattr__(self, name: str, value: Any) -> None:
        if _is_for_python(name) or isinstance(value, StudentModule):
            super().__setattr__(name, value)
        else:
            setattr(self._grader_resolve(), name, value)

    def __delattr__(self, name: str) -> None:
        delattr(self._grader_resolve(), name)

    def __dir__(self) -> list[str]:
        return list(vars(self))

    @property
    def __dict__(self) -> Any:  # type: ignore[override]
        """A patch looks here to learn whether to put a name back or to delete it."""
        own = vars(ModuleType)["__dict__"].__get__(self)
        return ChainMap(own, _StudentNames(self)) if has_session() else own


def _is_for_python(name: str) -> bool:
    """Return whether a module's attribute is one that the import system or a tool looks for."""
    return is_special(name) and name not in MODULE_METADATA


class _StudentNames(MutableMapping[str, Any]):
    """The globals of a student's module, each fetched only when it is asked for."""

    def __init__(self, module: StudentModule) -> None:
        self._module = module

    def __getitem__(self, name: str) -> Any:
        try:
            with current_session().log.suspended():
                return getattr(self._module, name)
        except AttributeError:
            raise KeyError(name) from None

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self._module, name, value)

    def __delitem__(self, name: str) -> None:
        delattr(self._module, name)

    def __iter__(self) -> Iterator[str]:
        yield from vars(self._module._grader_resolve())

    def __len__(self) -> int:
        return len(vars(self._module._grader_resolve()))


class LazyName(Lazy):
    """What `from lab import Account` gives."""

    def __init__(self, module: StudentModule, path: tuple[str, ...]) -> None:
        self._grader_module = module
        self._grader_path = path

    def _grader_resolve(self) -> Any:
        """Return the student's object. If they have none, the check fails there and then."""
        value: Any = self._grader_module
        try:
            for name in self._grader_path:
                value = getattr(value, name)
        except Exception as error:
            if failure := current_session().errors.failure_behind(error):
                raise Uncatchable(failure) from None
            raise
        return value

    def __getattr__(self, name: str) -> Any:
        if has_session():
            return getattr(self._grader_resolve(), name)
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        return LazyName(self._grader_module, (*self._grader_path, name))

    @property
    def __doc__(self) -> Any:  # type: ignore[override]
        if has_session():
            return self._grader_resolve().__doc__
        return LazyName(self._grader_module, (*self._grader_path, "__doc__"))

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._grader_resolve()(*arguments, **keywords)

    def __repr__(self) -> str:
        return ".".join([self._grader_module.__name__, *self._grader_path])

    def __eq__(self, other: object) -> Any:
        return self._grader_resolve() == other if has_session() else self is other

    def __hash__(self) -> int:
        return hash(self._grader_resolve()) if has_session() else id(self)

    def __bool__(self) -> bool:
        return bool(self._grader_resolve()) if has_session() else True

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._grader_resolve())

    def __mro_entries__(self, _bases: object) -> tuple[type, ...]:
        """Let a class be written that derives from this one, so that only its users are refused."""

        def refuse(*_arguments: object, **_keywords: object) -> NoReturn:
            raise CheckError(f"a class cannot derive from {self!r}, which is in a worker")

        return (type(self._grader_path[-1], (), {"__new__": refuse}),)


def _passed_on(name: str) -> Callable[..., Any]:
    def call(self: LazyName, /, *arguments: Any, **keywords: Any) -> Any:
        return getattr(self._grader_resolve(), name)(*arguments, **keywords)

    return call


for _name in OPERATORS.keys() - vars(LazyName).keys() - {"__ne__", "__str__"}:
    setattr(LazyName, _name, _passed_on(_name))


class _Missing(Lazy, type):
    """The class of what stands for a name that the student does not have.

    That is an exception class, since `pytest.raises` refuses anything else before any call is made.
    """

    _grader_failure: Failure

    def _grader_resolve(cls) -> NoReturn:
        raise Uncatchable(cls._grader_failure)

    def __call__(cls, *_arguments: Any, **_keywords: Any) -> NoReturn:
        cls._grader_resolve()

    def __getattr__(cls, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        cls._grader_resolve()

    def __subclasscheck__(cls, _other: type) -> NoReturn:
        cls._grader_resolve()

    def __instancecheck__(cls, _other: object) -> NoReturn:
        cls._grader_resolve()

    def __repr__(cls) -> str:
        return f"<{cls.__name__}, which is missing>"


def resolved(value: Any) -> Any:
    """Return what a lazy name stands for in this run, and any other value as it is."""
    if not isinstance(value, LazyName):
        return value
    try:
        with current_session().log.suspended():
            return value._grader_resolve()
    except Uncatchable as stop:
        return _Missing(repr(value), (Exception,), {"_grader_failure": stop.failure})


@contextmanager
def names_bound(session: Session, namespaces: Iterable[MutableMapping[str, Any]]) -> Iterator[None]:
    """Replace the lazy names in some modules for one run of a check."""
    lazy = [
        (names, name, value)
        for names in namespaces
        for name, value in names.items()
        if type(value) is LazyName
    ]

    def bind() -> None:
        for names, name, value in lazy:
            names[name] = resolved(value)

    try:
        if lazy:
            session.after_each_restart(bind)
            session.restart()
        yield
    finally:
        for names, name, value in lazy:
            names[name] = value
