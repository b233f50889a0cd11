"""Lists the nodes of a syntax tree, more quickly than `ast.walk` does."""

import ast
from functools import cache

# These hold only plain values, or nodes that have no parts and no place in the file.
_LEAF_FIELDS = {"arg", "attr", "ctx", "id", "kind", "op", "ops", "type_comment"}


def nodes_in(root: ast.AST) -> list[ast.AST]:
    """Return the nodes in the order of `ast.walk`, without operators and contexts such as Load."""
    nodes = [root]
    for node in nodes:
        for field in _branches_among(node._fields):
            value = getattr(node, field, None)
            if isinstance(value, ast.AST):
                nodes.append(value)
            elif value and type(value) is list:
                nodes += [part for part in value if isinstance(part, ast.AST)]
    return nodes


@cache
def _branches_among(fields: tuple[str, ...]) -> list[str]:
    return [field for field in fields if field not in _LEAF_FIELDS]
