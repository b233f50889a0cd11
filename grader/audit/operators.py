"""Mutation operators: rules that each make slightly wrong versions of one syntax node."""

import ast
from collections.abc import Iterator
from copy import copy
from typing import Any

_OTHER_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_OPPOSITE_WORDS = [
    *(("left", "right"), ("top", "bottom"), ("next", "previous"), ("next", "prev")),
    *(("first", "last"), ("all", "any"), ("min", "max"), ("RuntimeError", "Exception")),
]
_DROPPABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Raise, ast.Break, ast.Continue)


def variants(node: ast.AST, names: set[str]) -> Iterator[ast.AST]:
    """Yield wrong versions of a node. They use only `names`, so that none is a mere NameError."""
    if isinstance(node, _DROPPABLE):
        yield ast.Pass()
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (_with(node, op=other()) for other in _OTHER_OPERATORS.get(type(node.op), []))
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                for other in _OTHER_OPERATORS[type(operator)]:
                    yield _with(node, ops=[*operators[:index], other(), *operators[index + 1 :]])
        case ast.BoolOp(values=values):
            for index in range(len(values)):
                rest = [*values[:index], *values[index + 1 :]]
                yield _with(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.BinOp(op=ast.Mod(), left=left) | ast.UnaryOp(operand=left):
            yield left
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.IfExp(body=body, orelse=orelse):
            yield _with(node, body=orelse, orelse=body)
        case ast.Call(args=arguments):
            for index in range(len(arguments) - 1):
                swapped = [*arguments[:index], arguments[index + 1], arguments[index]]
                yield _with(node, args=[*swapped, *arguments[index + 2 :]])
        case ast.Attribute(attr=name, ctx=ast.Load()):
            yield from (_with(node, attr=other) for other in _opposites(name) if other in names)
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (_with(node, id=other) for other in _opposites(name) if other in names)


def negated(test: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Not(), test)


def _opposites(name: str) -> Iterator[str]:
    for pair in _OPPOSITE_WORDS:
        for word, other in (pair, pair[::-1]):
            for style in (str, str.capitalize):
                if style(word) in name:
                    yield name.replace(style(word), style(other))


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    """Return a copy of the node with these fields changed."""
    changed = copy(node)
    vars(changed).update(fields)
    return changed
