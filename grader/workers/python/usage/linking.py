"""Notes what each piece uses, and links it to the pieces that it leads to."""

import ast
from collections.abc import Iterator
from typing import Literal

from grader.contract.usage import Piece, Use

from . import library
from .meanings import Instance, Library, Meanings, Plain, attribute_in
from .scopes import Binding, Outline, Scope, Site

# How an expression is used. A holder is what an attribute is taken from.
Role = Literal["called", "passed", "holder", "type", "other"]

_CONSTRUCTS = {
    **dict.fromkeys(["For", "AsyncFor"], "for"),
    **dict.fromkeys(["ListComp", "SetComp", "DictComp", "GeneratorExp"], "comprehension"),
    **dict.fromkeys(["Try", "TryStar"], "try"),
    **{name: name.lower() for name in ("While", "Break", "Continue", "Lambda", "Slice", "Global")},
}
_RUN_ON_MAKING = "__new__", "__init__", "__post_init__"
# An object with one of these is made for the sake of it.
_RUN_LATER = "__call__", "__next__"
_SPECIAL_METHODS = {
    **{name: (f"__{name}__",) for name in ("len", "repr", "hash", "iter", "next", "reversed")},
    **dict.fromkeys(["str", "print", "format"], ("__str__", "__repr__")),
    **dict.fromkeys(["list", "tuple", "set", "sum", "sorted", "min", "max"], ("__iter__",)),
}
_OPERATORS = {
    **{name: f"__{name.lower()}__" for name in ("Add", "Sub", "Pow", "Eq", "Lt", "Gt")},
    "Mult": "__mul__",
    "NotEq": "__eq__",
}


class Linker:
    def __init__(self, outline: Outline, meanings: Meanings, broken: list[str]) -> None:
        self._outline = outline
        self._meanings = meanings
        self._broken = [outline.files[path] for path in broken]

    def link(self) -> None:
        for site in self._outline.sites:
            node = site.node
            if construct := _CONSTRUCTS.get(type(node).__name__):
                _note(site, "construct", construct)
            if isinstance(node, ast.alias):
                self._link_import(site, node)
            elif isinstance(node, ast.Call) and (name := self._meanings.imported_by(node)):
                self._note_import(site, name, "")
            is_read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
            if isinstance(node, ast.expr) and (is_read or attribute_in(node)):
                self._link_mention(site, node)
            if isinstance(node, ast.Attribute) and node.attr == "register":
                self._link_registered(site, node.value)
            for operand, names in self._operands(node):
                self._link_special(site, operand, names)
        for scope in (*self._outline.files.values(), *self._outline.classes):
            self._list_names(scope)

    def _link_import(self, site: Site, alias: ast.alias) -> None:
        statement = self._outline.parents[alias]
        if isinstance(statement, ast.ImportFrom) and statement.module:
            self._note_import(site, statement.module, alias.name.strip("*"))
        else:
            self._note_import(site, alias.name, "")

    def _note_import(self, site: Site, name: str, member: str) -> None:
        module = self._meanings.module(name, site.scope)
        if isinstance(module, Library):
            _note(site, "import", f"{name}.{member}".rstrip("."))
        elif isinstance(module, Scope) and module in self._broken:
            site.piece.needs.append(module.piece.number)

    def _link_mention(self, site: Site, node: ast.expr) -> None:
        role, bindings = self._role(node), self._meanings.bindings(node)
        if (access := attribute_in(node)) and not bindings:
            bindings = self._guess(site, node, role, *access)
        elif not (bindings or self._meanings.of(node)):
            # A name that nothing binds may come from a file that does not parse.
            site.piece.needs += [star.piece.number for star in site.scope.file.stars if star.piece]
        for binding in bindings:
            if binding.definition and binding.definition.is_property:
                _add_call(site, binding.definition.piece, "called")
            elif binding.piece and binding.piece.kind == "statement":
                _add_call(site, binding.piece, "other")
            elif binding.piece and binding.piece.kind == "import":
                self._link_imported(site, binding)
        meanings = [found for binding in bindings for found in self._meanings.of_binding(binding)]
        for meaning in dict.fromkeys([*meanings, *self._meanings.of(node)]):
            if isinstance(meaning, Library) and role != "holder":
                _note_library(site, meaning.name, role)
            elif isinstance(meaning, Instance) and role == "called":
                self._call_members(site, meaning, ("__call__",))
            elif isinstance(meaning, Scope) and role not in ("holder", "type"):
                self._link_definition(site, meaning, role)

    def _link_registered(self, site: Site, holder: ast.expr) -> None:
        """A function of `singledispatch` runs each that is marked with its `register`."""
        for meaning in self._meanings.of(holder):
            if isinstance(meaning, Scope) and "singledispatch" in "".join(meaning.decorators):
                meaning.piece.calls.append((site.piece.number, meaning.piece.line))

    def _link_imported(self, site: Site, binding: Binding) -> None:
        for piece in self._pieces_of(binding):
            if piece.kind == "import":
                site.piece.needs.append(piece.number)
            elif piece.kind == "statement":
                _add_call(site, piece, "other")

    def _link_definition(self, site: Site, defined: Scope, role: Role) -> None:
        if defined.kind == "function":
            _add_call(site, defined.piece, role)
        elif defined.kind == "class" and role in ("called", "passed"):
            site.piece.needs.append(defined.piece.number)
            self._call_members(site, defined, _RUN_ON_MAKING)
            for name in _RUN_LATER:
                members = self._meanings.members(defined, name)
                site.piece.needs += [found.piece.number for found in members if found.piece]

    def _call_members(self, site: Site, holder: Scope | Instance, names: tuple[str, ...]) -> None:
        for name in names:
            for binding in self._meanings.members(holder, name):
                if binding.piece:
                    _add_call(site, binding.piece, "called")

    def _guess(
        self, site: Site, node: ast.expr, role: Role, holder: ast.expr, name: str
    ) -> list[Binding]:
        """Take an attribute for the student's own method if it can be, or else for Python's."""
        known = self._meanings.of(holder)
        if any(isinstance(meaning, Library) for meaning in known) or self._meanings.of(node):
            return []
        types = library.types_with(name)
        plain = [one.type for one in known if isinstance(one, Plain) and one.type in types]
        is_unknown = not plain and all(isinstance(meaning, Plain) for meaning in known)
        if is_unknown and (own := self._methods_named(name, site.scope, node, role)):
            return own
        is_own_name = name in self._outline.fields or any(
            name in owner.bindings for owner in self._outline.classes
        )
        is_method = role in ("passed", "other") and types and (plain or not is_own_name)
        if role == "called" or is_method:
            for full_name in [f"{kind}.{name}" for kind in plain or types] or [name]:
                _note(site, "call", full_name)
        return []

    def _methods_named(self, name: str, scope: Scope, node: ast.expr, role: Role) -> list[Binding]:
        """List the methods that fit. One of the class that the code is in is the likeliest."""
        call = self._outline.parents[node]
        is_field = name in self._outline.fields

        def fits(method: Scope | None) -> bool:
            if method is None or method.kind != "function":
                return False
            if role == "called" and isinstance(call, ast.Call):
                return _can_take(method, call)
            return not is_field

        def fitting(owners: list[Scope]) -> list[Binding]:
            named = [found for owner in owners for found in owner.bindings.get(name, [])]
            return [binding for binding in named if fits(binding.definition)]

        near = self._meanings.members(Instance(scope.owner), name) if scope.owner else []
        everywhere = fitting(self._outline.classes)
        return [binding for binding in everywhere if binding in near] or everywhere

    def _operands(self, node: ast.AST) -> Iterator[tuple[ast.expr, tuple[str, ...]]]:
        """List the objects whose special methods a node runs, with the names of those."""
        match node:
            case ast.Call(ast.Name(name), arguments) if name in _SPECIAL_METHODS:
                if Library(f"builtins.{name}") in self._meanings.of(node.func):
                    yield from ((argument, _SPECIAL_METHODS[name]) for argument in arguments)
            case ast.For(iter=value) | ast.YieldFrom(value) | ast.Starred(value):
                yield value, ("__iter__",)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                yield from ((generator.iter, ("__iter__",)) for generator in node.generators)
            case ast.FormattedValue(value):
                yield value, _SPECIAL_METHODS["str"]
            case ast.Subscript(value, _, context):
                yield value, ("__getitem__" if isinstance(context, ast.Load) else "__setitem__",)
            case ast.Compare(_, [ast.In() | ast.NotIn()], [value]):
                yield value, ("__contains__",)
            case ast.BinOp(value, operator) | ast.Compare(value, [operator]):
                if name := _OPERATORS.get(type(operator).__name__, ""):
                    yield value, (name,)

    def _link_special(self, site: Site, operand: ast.expr, names: tuple[str, ...]) -> None:
        known = self._meanings.of(operand)
        for meaning in known:
            if isinstance(meaning, Instance):
                present = [name for name in names if self._meanings.members(meaning, name)]
                self._call_members(site, meaning, tuple(present[:1]))
        is_in_same_method = site.piece.name.rpartition(".")[2] in names
        # As `len(self.rest)` does in `__len__`. Anywhere else it would be too wild a guess.
        if is_in_same_method and not known and isinstance(operand, ast.Attribute | ast.Name):
            _add_call(site, site.piece, "called")

    def _role(self, node: ast.expr) -> Role:
        parents = self._outline.parents
        parent = parents[node]
        if (access := attribute_in(parent)) and access[0] is node:
            return "holder"
        inner: ast.AST = node
        while isinstance(inner, ast.expr):
            outer = parents[inner]
            if _is_type_in(outer, inner):
                return "type"
            if isinstance(outer, ast.Call):
                break
            inner = outer
        if isinstance(parent, ast.Call):
            return "called" if parent.func is node else "passed"
        return "passed" if isinstance(parent, ast.keyword) else "other"

    def _pieces_of(self, binding: Binding) -> list[Piece]:
        """List the piece that binds a name and, if that is an import, those that it leads to."""
        bindings = [binding]
        for found in bindings:
            if found.module is not None and found.member:
                module = self._meanings.module(found.module, found.scope)
                further = self._meanings.members(module, found.member)
                bindings += [other for other in further if other not in bindings]
        return [found.piece for found in bindings if found.piece]

    def _list_names(self, scope: Scope) -> None:
        holders = self._meanings.lineage(scope) if scope.kind == "class" else [scope]
        for holder in holders:
            starred = [self._meanings.module(star.module or "", holder) for star in holder.stars]
            holders += [one for one in starred if isinstance(one, Scope) and one not in holders]
        for name in sorted({name for holder in holders for name in holder.bindings}):
            pieces = []
            for binding in self._meanings.members(scope, name):
                pieces += self._pieces_of(binding)
                meanings = self._meanings.of_binding(binding)
                pieces += [one.piece for one in meanings if isinstance(one, Scope)]
            scope.piece.names[name] = sorted({piece.number for piece in pieces})


def _line(site: Site) -> int:
    """Return the line of a name, which in a chain of calls is below the start of the chain."""
    part = "end_lineno" if isinstance(site.node, ast.Attribute) else "lineno"
    return int(getattr(site.node, part))


def _note(site: Site, kind: Literal["import", "mention", "call", "construct"], name: str) -> None:
    site.piece.uses.append(Use(kind, name, _line(site)))


def _note_library(site: Site, name: str, role: Role) -> None:
    if not name.startswith("builtins."):
        _note(site, "mention", name)
    # `type(item) is list` makes no list, but `f = sorted` is there to be called.
    if role in ("called", "passed") or (role == "other" and not library.is_built_in_class(name)):
        _note(site, "call", name)


def _add_call(site: Site, target: Piece, role: Role) -> None:
    # What a statement calls has run once, on import, and not for whoever uses the result.
    is_finished = site.piece.kind == "statement" and (role == "called" or target is site.piece)
    if is_finished:
        site.piece.needs.append(target.number)
    else:
        site.piece.calls.append((target.number, _line(site)))


def _is_type_in(outer: ast.AST, inner: ast.AST) -> bool:
    match outer:
        case ast.Call(ast.Name("isinstance" | "issubclass"), [_, kind]) | ast.MatchClass(kind):
            return inner is kind
        case ast.ClassDef(bases=bases):
            return inner in bases
    return any(inner is getattr(outer, part, None) for part in ("annotation", "returns", "type"))


def _can_take(method: Scope, call: ast.Call) -> bool:
    """Return whether a method takes as many arguments as a call gives."""
    is_spread = any(isinstance(given, ast.Starred) for given in call.args)
    if is_spread or method.is_property or any(given.arg is None for given in call.keywords):
        return True
    taken: ast.arguments = vars(method.node)["args"]
    places = len(taken.posonlyargs + taken.args)
    if "staticmethod" not in method.decorators:
        places -= 1
    has_enough = len(call.args) + len(call.keywords) >= places - len(taken.defaults)
    return has_enough and (len(call.args) <= places or taken.vararg is not None)
