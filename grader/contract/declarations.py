"""What an assignment says of the classes and functions that students must write."""

from dataclasses import dataclass
from typing import Literal

from grader.contract.types import ANY, NONE, Type

Kind = Literal["class", "interface", "exception", "helper", "module"]


@dataclass(frozen=True)
class Method:
    name: str
    other_names: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()
    types: tuple[Type, ...] = ()
    returns: Type = ANY
    is_variadic: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.other_names

    @property
    def returns_nothing(self) -> bool:
        return self.returns == NONE


@dataclass(frozen=True)
class Declaration:
    # As the checks call it. No two declarations of an assignment share this.
    name: str
    kind: Kind
    methods: tuple[Method, ...]
    # The declared interfaces that it derives from.
    bases: tuple[str, ...]
    # In Python: the class's name in the student's code, and the module that it must be in.
    class_name: str
    module: str | None

    def method(self, name: str) -> Method | None:
        return next((method for method in self.methods if method.name == name), None)
