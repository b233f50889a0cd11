"""Lets the functions of a file stand as a class of static methods, which is all the judge knows."""

from typing import Any

from grader.contract.declarations import Declaration, Method

from .hooks import Hooks
from .members import spellings_of
from .reflection import Source, set_source


class Functions:
    def __init__(
        self, source: Source, declaration: Declaration, names: dict[str, Any], hooks: Hooks
    ) -> None:
        self.owner = type(source.survey.name, (), {})
        set_source(self.owner, source)
        self._written = [function.name for function in source.survey.methods]
        self._declaration = declaration
        self._names = names
        self._hooks = hooks
        self._adopted: dict[str, object] = {}

    def adopt_new(self) -> None:
        """Hook each function as soon as it is defined, before other code can take hold of it."""
        for name in self._written:
            function = self._names.get(name)
            if callable(function) and function is not self._adopted.get(name):
                self._adopted[name] = function
                setattr(self.owner, name, staticmethod(function))
                for method in self._declaration.methods:
                    if any(found.attribute == name for found in spellings_of(self.owner, method)):
                        self._hook(method, only=name)

    def add_missing(self) -> None:
        """Let a stand-in answer for a function that was never written."""
        for method in self._declaration.methods:
            if not spellings_of(self.owner, method):
                self._hook(method)

    def _hook(self, method: Method, only: str | None = None) -> None:
        hooks = self._hooks.hooks_for_method(self.owner, self._declaration, method)
        for name, hook in hooks.items():
            if only in (None, name):
                setattr(self.owner, name, hook)
                self._names[name] = self._adopted[name] = hook.__func__
