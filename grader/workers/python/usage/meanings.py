"""Works out what an expression may stand for. Where the text does not show it, there is nothing."""

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..imports import ImportMap
from . import library
from .scopes import Binding, Outline, Scope

_DISPLAYS = {
    **dict.fromkeys([ast.List, ast.ListComp], "list"),
    **dict.fromkeys([ast.Dict, ast.DictComp], "dict"),
    **dict.fromkeys([ast.Set, ast.SetComp], "set"),
    ast.Tuple: "tuple",
    ast.JoinedStr: "str",
}


class Library(NamedTuple):
    """A module that is not the student's, or something in one, by its full name."""

    name: str


@dataclass(eq=False, repr=False)
class Package:
    """A folder of the student's."""

    name: str


class Instance(NamedTuple):
    """An object of one of the student's classes. Through `super()`, only its bases are seen."""

    of: Scope
    is_super: bool = False


class Plain(NamedTuple):
    """An object of one of Python's own types, and the expressions for its items."""

    type: str
    items: tuple[ast.expr, ...] = ()


# A scope stands for its function, class or file.
Meaning = Scope | Library | Package | Instance | Plain


class Meanings:
    def __init__(self, outline: Outline, imports: ImportMap) -> None:
        self._outline = outline
        self._imports = imports
        self._scopes = {site.node: site.scope for site in outline.sites}
        self._known: dict[object, list[Any]] = {}

    def of(self, node: ast.expr) -> list[Meaning]:
        return self._once(node, lambda: self._work_out(node))

    def of_binding(self, binding: Binding) -> list[Meaning]:
        return self._once(binding, lambda: self._bound_by(binding))

    def bindings(self, node: ast.expr) -> list[Binding]:
        """List what binds a name or an attribute in the student's code."""
        if isinstance(node, ast.Name):
            scope = self._scopes[node]
            found = scope.lookup(node.id)
            if found and all(one.scope is scope and _is_above(node, one) for one in found):
                # As on the right of `sorted = sorted`, it is not bound yet.
                found = scope.parent.lookup(node.id) if scope.parent else []
            return found or self._from_stars(scope.file, node.id)
        if access := attribute_in(node):
            holders = self.of(access[0])
            return [found for holder in holders for found in self.members(holder, access[1])]
        return []

    def members(self, holder: Meaning, name: str) -> list[Binding]:
        if isinstance(holder, Scope) and holder.kind == "file":
            return holder.bindings.get(name) or self._from_stars(holder, name)
        if isinstance(holder, Scope) and holder.kind == "class":
            return _first_bound(self.lineage(holder), name)
        if not isinstance(holder, Instance):
            return []
        if holder.is_super:
            return _first_bound(self.lineage(holder.of)[1:], name)
        heirs = [heir for heir in self._outline.classes if holder.of in self.lineage(heir)]
        family = [Instance(relative) for relative in (*self.lineage(holder.of), *heirs)]
        found = [binding for heir in heirs for binding in _first_bound(self.lineage(heir), name)]
        for subject, binding in self._outline.fields.get(name, []):
            if any(meaning in family for meaning in self.of(subject)):
                found.append(binding)
        return list(dict.fromkeys(found))

    def lineage(self, owner: Scope) -> list[Scope]:
        """List a class and the student's classes that it derives from, nearest first."""

        def ancestors() -> Iterator[Scope]:
            for written in getattr(owner.node, "bases", []):
                for base in self.of(_without_arguments(written)):
                    if isinstance(base, Scope) and base.kind == "class":
                        yield from self.lineage(base)

        return [owner, *self._once(owner, ancestors)]

    def module(self, name: str, importer: Scope) -> Meaning:
        if not name:
            return Package("")
        place = self._imports.find(name, importer.piece.file)
        if place is None:
            return Library(name)
        file = self._imports.file_of(place)
        return self._outline.files[file] if file else Package(name)

    def imported_by(self, call: ast.Call) -> str | None:
        """Return the module that a call such as `__import__("heapq")` names."""
        named = [keyword.value for keyword in call.keywords if keyword.arg == "name"]
        match [*call.args, *named]:
            case [ast.Constant(str() as name), *_]:
                importers = map(Library, library.IMPORTERS)
                return name if any(one in self.of(call.func) for one in importers) else None
        return None

    def _once(self, key: object, work: Callable[[], Iterable[Any]]) -> list[Any]:
        """Remember an answer. While it is being worked out it is empty, which ends any circle."""
        if key not in self._known:
            self._known[key] = []
            self._known[key] = list(dict.fromkeys(work()))
        return self._known[key]

    def _work_out(self, node: ast.expr) -> Iterator[Meaning]:
        bindings = self.bindings(node)
        for binding in bindings:
            yield from self.of_binding(binding)
        if access := attribute_in(node):
            for holder in self.of(access[0]):
                yield from self._outside(holder, access[1], self._scopes[node])
            return
        match node:
            case ast.Name("__builtins__"):
                yield Library("builtins")
            case ast.Name(name) if not bindings and library.is_built_in(name):
                yield Library(f"builtins.{name}")
            case ast.Call():
                yield from self._returned_by(node)
            case ast.Subscript(value, ast.Slice()) | ast.NamedExpr(value=value) | ast.BinOp(value):
                yield from self.of(value)
            case ast.Subscript(value):
                yield from self._items_of(value)
            case ast.IfExp(_, body, orelse):
                yield from self.of(body) + self.of(orelse)
            case ast.BoolOp(_, values):
                yield from (meaning for value in values for meaning in self.of(value))
            case ast.Constant(str()):
                yield Plain("str")
            case _ if type(node) in _DISPLAYS:
                items = [*getattr(node, "elts", []), getattr(node, "elt", None)]
                yield Plain(_DISPLAYS[type(node)], tuple(filter(None, items)))

    def _outside(self, holder: Meaning, name: str, scope: Scope) -> Iterator[Meaning]:
        """Find an attribute that no statement binds: one of a library, or a file in a package."""
        if isinstance(holder, Library):
            yield Library(f"{holder.name}.{name}")
        elif isinstance(holder, Package):
            yield self.module(f"{holder.name}.{name}".lstrip("."), scope)
        elif isinstance(holder, Scope) and holder.piece.file.endswith("__init__.py"):
            found = self.module(name, holder)
            if holder.kind == "file" and not isinstance(found, Library):
                yield found

    def _bound_by(self, binding: Binding) -> Iterator[Meaning]:
        if binding.definition and not binding.definition.is_property:
            yield binding.definition
        if binding.same_as:
            yield binding.same_as
        if binding.instance_of:
            yield Instance(binding.instance_of)
        if binding.value:
            yield from self.of(binding.value)
        if binding.item_of:
            yield from self._items_of(binding.item_of)
        if binding.annotation:
            yield from self._made_by(_without_arguments(binding.annotation))
        if binding.module is not None:
            module = self.module(binding.module, binding.scope)
            if binding.member is None:
                yield module
                return
            yield from self._outside(module, binding.member, binding.scope)
            for member in self.members(module, binding.member):
                yield from self.of_binding(member)

    def _from_stars(self, file: Scope, name: str) -> list[Binding]:
        def find() -> Iterator[Binding]:
            for star in file.stars:
                module = self.module(star.module or "", file)
                if isinstance(module, Library) and library.exports(module.name, name):
                    yield Binding(file, star.piece, module=star.module, member=name)
                yield from self.members(module, name)

        return self._once((file, name), find)[-1:]

    def _returned_by(self, call: ast.Call) -> Iterator[Meaning]:
        scope = self._scopes[call]
        if name := self.imported_by(call):
            is_whole = Library("importlib.import_module") in self.of(call.func) or call.keywords
            yield self.module(name if is_whole else name.partition(".")[0], scope)
        elif Library("builtins.super") in self.of(call.func) and scope.owner:
            yield Instance(scope.owner, is_super=True)
        else:
            yield from self._made_by(call.func)

    def _made_by(self, maker: ast.expr) -> Iterator[Meaning]:
        for meaning in self.of(maker):
            if isinstance(meaning, Scope) and meaning.kind == "class":
                yield Instance(meaning)
            elif isinstance(meaning, Library) and meaning.name in library.MAKERS:
                yield Plain(library.MAKERS[meaning.name])

    def _items_of(self, node: ast.expr) -> Iterator[Meaning]:
        for meaning in self.of(node):
            if isinstance(meaning, Plain):
                for item in meaning.items:
                    yield from self.of(item)


def attribute_in(node: ast.AST) -> tuple[ast.expr, str] | None:
    """Return the object and the name in `items.sort`, or in `getattr(items, "sort")`."""
    match node:
        case ast.Attribute(value, name, ast.Store()):
            return value, f"{name}.setter"
        case ast.Attribute(value, name):
            return value, name
        case ast.Call(ast.Name("getattr"), [value, ast.Constant(str() as name), *_]):
            return value, name
    return None


def _first_bound(lineage: list[Scope], name: str) -> list[Binding]:
    return next((owner.bindings[name] for owner in lineage if name in owner.bindings), [])


def _without_arguments(node: ast.expr) -> ast.expr:
    return node.value if isinstance(node, ast.Subscript) else node


def _is_above(node: ast.Name, binding: Binding) -> bool:
    """Return whether a name comes before the end of an assignment in a file or a class."""
    value = binding.value if binding.piece else None
    if value is None:
        return False
    return (node.lineno, node.col_offset) < (value.end_lineno or 0, value.end_col_offset or 0)
