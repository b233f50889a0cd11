"""The compiler's survey of each file of tests, from its syntax alone."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Member:
    name: str
    line: int
    last_line: int
    modifiers: frozenset[str]
    comment: str
    # The arguments of each annotation, by its name as it is written.
    annotations: dict[str, dict[str, str]]

    def annotation(self, simple_name: str) -> dict[str, str] | None:
        found = (
            arguments
            for written, arguments in self.annotations.items()
            if written.rpartition(".")[2] == simple_name
        )
        return next(found, None)


@dataclass(frozen=True)
class SuiteMethod(Member):
    parameter_count: int


@dataclass(frozen=True)
class SuiteClass(Member):
    binary_name: str
    # It is also true of an interface, an enum and a record.
    is_abstract: bool
    bases: tuple[str, ...]
    methods: tuple[SuiteMethod, ...]
    classes: "tuple[SuiteClass, ...]"

    def with_inner(self) -> "Iterator[SuiteClass]":
        yield self
        for inner in self.classes:
            yield from inner.with_inner()


@dataclass(frozen=True)
class SuiteFile:
    package: str
    imports: tuple[str, ...]
    mentions: frozenset[str]
    strings: frozenset[str]
    # The full name of each class that comes from java.lang or from an import with a star.
    library_classes: dict[str, str]
    classes: tuple[SuiteClass, ...]

    @property
    def all_classes(self) -> list[SuiteClass]:
        return [found for top in self.classes for found in top.with_inner()]

    @property
    def annotation_names(self) -> set[str]:
        members = (one for owner in self.all_classes for one in (owner, *owner.methods))
        return {name for member in members for name in member.annotations}
