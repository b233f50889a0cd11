"""Compiles a file one top-level statement at a time, so that loading can stop part of the way."""

import __future__

import ast
from types import CodeType

from .annotations import guard_annotations
from .survey import is_idle, statements_in

ADOPT_CLASS = "__grader_adopt__"
PASS_ON = "__grader_pass_on__"


def compile_statements(tree: ast.Module, filename: str) -> list[CodeType]:
    _add_entry_points(tree)
    flags = 0
    statements = []
    for index, node in enumerate(tree.body):
        if index > 0 and is_idle(node):
            # Compiled alone, a string would replace the module's docstring.
            node = ast.copy_location(ast.Pass(), node)
        guard_annotations(node, are_postponed=bool(flags))
        module = ast.Module([node], [])
        statements.append(compile(module, filename, "exec", flags, dont_inherit=True))
        flags |= statements[-1].co_flags & __future__.annotations.compiler_flag
    return statements


def call_at(place: ast.AST, function: str, *arguments: ast.expr) -> ast.Call:
    """Build a call that tracebacks attribute to the student's own line."""
    call = ast.copy_location(ast.Call(ast.Name(function, ast.Load()), list(arguments), []), place)
    return ast.fix_missing_locations(call)


def _add_entry_points(tree: ast.Module) -> None:
    """Hand each class to the worker as it is made, and let interruptions through each handler."""
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        pending += statements_in(node)
        if isinstance(node, ast.ClassDef):
            node.decorator_list.insert(0, call_at(node, ADOPT_CLASS, ast.Constant(node.lineno)))
        elif isinstance(node, ast.ExceptHandler):
            node.body.insert(0, ast.copy_location(ast.Expr(call_at(node, PASS_ON)), node))
