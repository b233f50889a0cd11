"""Finds the student's code for a declared method, or for a module that a check imports."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from grader.contract.declarations import Declaration
from grader.contract.messages import Reset
from grader.contract.names import CONSTRUCTOR

from .guard import Guard
from .loader import Loader
from .members import spellings_of, takes_no_object
from .spelling import parameter_names, respell_keywords


class Binder:
    def __init__(
        self, declarations: list[Declaration], reset: Reset, loader: Loader, guard: Guard
    ) -> None:
        self._declarations = {declaration.name: declaration for declaration in declarations}
        self._with_constructor = {
            declaration.name for declaration in declarations if declaration.method(CONSTRUCTOR)
        }
        self._reset = reset
        self._loader = loader
        self._guard = guard
        self.classes: dict[str, type] = {}
        self._spellings: dict[tuple[type, str, int], tuple[str, bool] | None] = {}

    def find_class(self, name: str) -> type:
        if name not in self.classes:
            self.classes[name] = self._loader.find_class(self._declarations[name])
        return self.classes[name]

    def module(self, name: str) -> ModuleType:
        return self._loader.module(self._reset.module_files[name])

    def replace_builtins(self, patches: dict[str, object]) -> dict[str, object]:
        """Put the check's functions among the student's built-ins. Return those that were there."""
        names = vars(self._loader.builtins)
        before = {name: names[name] for name in patches}
        names.update(patches)
        return before

    def declared(self, name: str, method: str, subject: Any, count: int) -> Callable[..., Any]:
        """Return the student's function for a declared method of an object, or of the class."""
        if subject is None:
            subject = self.classes[name]
        if method == CONSTRUCTOR:
            return self._constructor(name, subject)
        owner = subject if isinstance(subject, type) else type(subject)
        key = owner, method, count
        if key not in self._spellings:
            declared = self._declarations[name].method(method)
            found = spellings_of(owner, declared) if declared else []
            self._spellings[key] = None
            if found:
                self._spellings[key] = found[0].attribute, takes_no_object(found[0], count)
        spelling = self._spellings[key]
        if spelling is None:
            self._guard.interrupt("missing")
        attribute, is_static = spelling
        if subject is owner and not is_static:
            # A function may be written as a method of a class that needs nothing to be made.
            subject = self._constructor(name, owner)()
        bound: Callable[..., Any] = getattr(owner if is_static else subject, attribute)
        return bound

    def _constructor(self, name: str, owner: type) -> Callable[..., Any]:
        if name in self._with_constructor:
            return owner

        def make(*arguments: Any) -> object:
            # The assignment asks for no constructor, so a class of static methods may have any.
            try:
                return owner(*arguments)
            except TypeError:
                if arguments:
                    raise
                return object.__new__(owner)

        return make


def with_keywords(
    function: Callable[..., Any], count: int, keywords: dict[str, Any]
) -> Callable[..., Any]:
    """Give a function its keywords. One that the student has named otherwise goes by position."""
    own, respelt = parameter_names(function), respell_keywords(function, keywords)
    if len(own) == count + len(keywords) and not set(respelt) <= set(own):
        respelt = dict(zip(own[count:], keywords.values(), strict=True))
    return partial(function, **respelt)
