"""Divides a file into pieces and scopes, and notes what binds each name."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from grader.contract.usage import Piece

from ..survey import Function, is_stub
from .scopes import Binding, Outline, Scope, Site

_DRIVER = re.compile(r"_*(main|(run_?)?tests?(_\w*|[A-Z\d]\w*)?)")
_MAIN_TESTS = ("__name__ == '__main__'", "'__main__' == __name__")
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


class Reader(ast.NodeVisitor):
    def __init__(
        self, outline: Outline, path: str, is_program: bool, placeholders: Collection[str]
    ) -> None:
        self._outline = outline
        self._path = path
        self._is_program = is_program
        self._placeholders = placeholders

    def read(self, tree: ast.Module) -> None:
        self._piece = self._new_piece("file", "", tree)
        self._scope = self._outline.files[self._path] = Scope("file", tree, self._piece, None)
        for node in ast.walk(tree):
            self._outline.parents.update(dict.fromkeys(ast.iter_child_nodes(node), node))
        self._read_members(tree.body)

    def visit(self, node: ast.AST) -> None:
        self._outline.sites.append(Site(node, self._scope, self._piece))
        if isinstance(node, _COMPREHENSIONS):
            self._read_comprehension(node)
            return
        if isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar) and node.name:
            self._scope.bind(node.name, self._binding())
        elif isinstance(node, ast.MatchMapping) and node.rest:
            self._scope.bind(node.rest, self._binding())
        super().visit(node)

    # Pieces

    def _read_members(self, body: list[ast.stmt]) -> None:
        """Read the body of a file or a class, in which each statement is a piece."""
        for node in body:
            if isinstance(node, Function | ast.ClassDef | ast.Import | ast.ImportFrom):
                self.visit(node)
            elif self._is_driver_block(node) and isinstance(node, ast.If):
                piece = self._add_piece("statement", "", node)
                piece.driver = True
                # It does not run on import, so the rest of the file never sees its names.
                with self._inside(Scope("function", node, piece, self._scope), piece):
                    self._visit_all(node.body)
                self._read_members(node.orelse)
            else:
                with self._inside(self._scope, self._add_piece("statement", "", node)):
                    self.visit(node)

    def _is_driver_block(self, node: ast.stmt) -> bool:
        if self._is_program or not isinstance(node, ast.If):
            return False
        is_and = isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And)
        tests = getattr(node.test, "values", []) if is_and else [node.test]
        return any(ast.unparse(test) in _MAIN_TESTS for test in tests)

    def _new_piece(self, kind: Any, name: str, node: ast.AST) -> Piece:
        pieces = self._outline.pieces
        lines = getattr(node, "lineno", 1), getattr(node, "end_lineno", 1)
        pieces.append(Piece(len(pieces), kind, name, self._path, *lines))
        return pieces[-1]

    def _add_piece(self, kind: str, name: str, node: ast.AST) -> Piece:
        around = self._scope.piece
        piece = self._new_piece(kind, f"{around.name}.{name}".strip("."), node)
        around.parts.append(piece.number)
        return piece

    @contextmanager
    def _inside(self, scope: Scope, piece: Piece) -> Iterator[None]:
        before = self._scope, self._piece
        self._scope, self._piece = scope, piece
        yield
        self._scope, self._piece = before

    def _visit_all(self, nodes: Iterable[ast.AST | None]) -> None:
        for node in filter(None, nodes):
            self.visit(node)

    # Definitions

    def visit_FunctionDef(self, node: Function) -> None:
        piece = self._add_piece("function", node.name, node)
        piece.stub = is_stub(node, self._placeholders)
        takes_nothing = not node.args.args or node.args.args[0].arg in ("argv", "args")
        if self._scope.kind == "file" and takes_nothing and _DRIVER.fullmatch(node.name):
            piece.driver = not (self._is_program and "main" in node.name)
        scope = Scope("function", node, piece, self._scope)
        is_setter = "setter" in scope.decorators
        with self._inside(self._scope, piece):
            self._visit_all([*([] if is_setter else node.decorator_list), node.returns])
        self._read_function(scope, node.args, node.body)
        self._define(f"{node.name}.setter" if is_setter else node.name, scope)

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> None:
        self.visit_FunctionDef(node)

    def visit_Lambda(self, node: ast.Lambda) -> None:
        scope = Scope("function", node, self._piece, self._scope)
        self._read_function(scope, node.args, [node.body])

    def _read_function(self, scope: Scope, arguments: ast.arguments, body: Iterable[Any]) -> None:
        named = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
        with self._inside(self._scope, scope.piece):
            self.visit(arguments)
        for parameter in named:
            scope.bindings[parameter.arg] = [Binding(self._scope, annotation=parameter.annotation)]
        for parameter in filter(None, [arguments.vararg, arguments.kwarg]):
            scope.bindings[parameter.arg] = [Binding(self._scope)]
        if named and self._scope.kind == "class" and "staticmethod" not in scope.decorators:
            (first,) = scope.bindings[named[0].arg]
            if "classmethod" in scope.decorators:
                first.same_as = self._scope
            else:
                first.instance_of = self._scope
        with self._inside(scope, scope.piece):
            self._visit_all(body)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        piece = self._add_piece("class", node.name, node)
        piece.driver = any(ast.unparse(base).endswith("TestCase") for base in node.bases)
        scope = Scope("class", node, piece, self._scope)
        self._outline.classes.append(scope)
        with self._inside(self._scope, piece):
            self._visit_all([*node.decorator_list, *node.bases, *node.keywords])
        with self._inside(scope, piece):
            self._read_members(node.body)
        self._define(node.name, scope)

    def _define(self, name: str, defined: Scope) -> None:
        """Bind a definition's name. Unless it is under a condition, it replaces any before it."""
        if self._outline.parents[defined.node] is self._scope.node:
            for earlier in self._scope.bindings.pop(name, []):
                parts = self._scope.piece.parts
                if earlier.definition and earlier.definition.piece.number in parts:
                    parts.remove(earlier.definition.piece.number)
        self._scope.bind(name, Binding(self._scope, defined.piece, definition=defined))

    def _read_comprehension(self, node: Any) -> None:
        first, *others = node.generators
        self.visit(first.iter)
        with self._inside(Scope("comprehension", node, self._piece, self._scope), self._piece):
            for generator in node.generators:
                self._assign(generator.target, item_of=generator.iter)
                self._visit_all(generator.ifs)
            self._visit_all(generator.iter for generator in others)
            self._visit_all(getattr(node, part, None) for part in ("elt", "key", "value"))

    # Imports

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            self._import(node, alias, name, module=alias.name if alias.asname else name)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            name = alias.asname or alias.name
            self._import(node, alias, name, module=node.module or "", member=alias.name)

    def _import(self, node: ast.stmt, alias: ast.alias, name: str, **source: Any) -> None:
        binding = Binding(self._scope, **source)
        if self._scope.kind == "file":
            binding.piece = self._add_piece("import", name, node)
        self._outline.sites.append(Site(alias, self._scope, binding.piece or self._piece))
        if name == "*":
            self._scope.file.stars.append(binding)
        else:
            self._scope.bind(name, binding)

    # Assignments

    def visit_Global(self, node: ast.Global) -> None:
        self._scope.globals.update(node.names)

    def visit_Nonlocal(self, node: ast.Nonlocal) -> None:
        self._scope.nonlocals.update(node.names)

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Store):
            self._scope.bind(node.id, self._binding())

    def visit_Assign(self, node: ast.Assign) -> None:
        self._read_assignment(node.targets, node.value, None)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.visit(node.annotation)
        self._read_assignment([node.target], node.value, node.annotation)

    def _read_assignment(
        self, targets: list[ast.expr], value: ast.expr | None, annotation: ast.expr | None
    ) -> None:
        if isinstance(value, ast.Lambda) and isinstance(targets[0], ast.Name):
            # With a name it can call itself, so it is a function like any other.
            name = targets[0].id
            scope = Scope("function", value, self._add_piece("function", name, value), self._scope)
            self._outline.sites.append(Site(value, scope, scope.piece))
            self._read_function(scope, value.args, [value.body])
            self._scope.bind(name, Binding(self._scope, scope.piece, definition=scope))
            return
        self._visit_all([value])
        for target in targets:
            self._assign(target, value=value, annotation=annotation)

    def visit_For(self, node: ast.For) -> None:
        self._assign(node.target, item_of=node.iter)
        self._visit_all([node.iter, *node.body, *node.orelse])

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.visit(node.value)
        scope = self._scope
        while scope.kind == "comprehension" and scope.parent:
            scope = scope.parent
        scope.bind(node.target.id, self._binding(value=node.value))

    def _assign(self, target: ast.expr, **source: Any) -> None:
        values = getattr(source.get("value"), "elts", [])
        if isinstance(target, ast.Name):
            self._scope.bind(target.id, self._binding(**source))
        elif isinstance(target, ast.Tuple) and len(target.elts) == len(values):
            for part, value in zip(target.elts, values, strict=True):
                self._assign(part, value=value)
        else:
            if isinstance(target, ast.Attribute):
                assigned = target.value, Binding(self._scope, **source)
                self._outline.fields.setdefault(target.attr, []).append(assigned)
            self.visit(target)

    def _binding(self, **source: Any) -> Binding:
        is_member = self._scope.kind in ("file", "class")
        return Binding(self._scope, self._piece if is_member else None, **source)
