"""The scopes of a file, and what binds each name in them."""

import ast
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from grader.contract.usage import Piece


class Scope:
    def __init__(
        self,
        kind: Literal["file", "class", "function", "comprehension"],
        node: ast.AST,
        piece: Piece,
        parent: "Scope | None",
    ) -> None:
        self.kind, self.node, self.piece, self.parent = kind, node, piece, parent
        self.file: Scope = parent.file if parent else self
        self.bindings: dict[str, list[Binding]] = {}
        # Its `from module import *` statements.
        self.stars: list[Binding] = []
        self.globals: set[str] = set()
        self.nonlocals: set[str] = set()

    @property
    def owner(self) -> "Scope | None":
        """Return the class that this scope is, or lies in."""
        return self if self.kind == "class" else self.parent and self.parent.owner

    @property
    def decorators(self) -> list[str]:
        """Return the last name of each decorator."""
        written = getattr(self.node, "decorator_list", [])
        return [getattr(node, "attr", None) or getattr(node, "id", "") for node in written]

    @property
    def is_property(self) -> bool:
        return any(name.endswith("property") for name in self.decorators)

    def bind(self, name: str, binding: "Binding") -> None:
        if name not in self.nonlocals:
            home = self.file if name in self.globals else self
            home.bindings.setdefault(name, []).append(binding)

    def lookup(self, name: str) -> "list[Binding]":
        """Follow Python's rules, by which a method does not see the names of its class."""
        scope: Scope | None = self
        while scope:
            if name in scope.globals:
                return self.file.bindings.get(name, [])
            if name in scope.bindings and (scope is self or scope.kind != "class"):
                return scope.bindings[name]
            scope = scope.parent
        return []


@dataclass(eq=False, repr=False)
class Binding:
    """One way in which a name gets a value. With no field but `scope`, nothing is known of that."""

    scope: Scope
    # The definition or the statement, if that is a piece of its own.
    piece: Piece | None = None
    definition: Scope | None = None
    # For `self` and for `cls`: the class.
    instance_of: Scope | None = None
    same_as: Scope | None = None
    # The name has this value, is one of its items, or is annotated with it.
    value: ast.expr | None = None
    item_of: ast.expr | None = None
    annotation: ast.expr | None = None
    # The module that is imported, and the name that is taken from it.
    module: str | None = None
    member: str | None = None


class Site(NamedTuple):
    node: ast.AST
    scope: Scope
    piece: Piece


@dataclass(eq=False, repr=False)
class Outline:
    """All that has been read from the files."""

    pieces: list[Piece] = field(default_factory=list)
    files: dict[str, Scope] = field(default_factory=dict)
    classes: list[Scope] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    parents: dict[ast.AST, ast.AST] = field(default_factory=dict)
    # By the attribute's name: each object on which it is assigned, and to what.
    fields: dict[str, list[tuple[ast.expr, Binding]]] = field(default_factory=dict)
