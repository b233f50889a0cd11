"""Makes the file that students start from out of a solution's Python file."""

import ast
import re

_NOTHING_KEPT = "# Your code goes here.\n"


def stub_of(source: str, names: set[str]) -> str:
    """Return a file's functions and classes that have one of these names, without their code."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return _NOTHING_KEPT
    stubs = _stubs(tree.body, names, is_class=False)
    return "\n\n\n".join(map(ast.unparse, stubs)) + "\n" if stubs else _NOTHING_KEPT


def _stubs(body: list[ast.stmt], names: set[str], is_class: bool) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    for node in body:
        if isinstance(node, ast.ClassDef) and node.name in names:
            kept.append(_class_stub(node, names))
        elif isinstance(node, ast.FunctionDef) and (
            node.name in names or (is_class and node.name == "__init__")
        ):
            kept += ast.parse(_function_stub(node)).body
    return kept


def _class_stub(node: ast.ClassDef, names: set[str]) -> ast.ClassDef:
    is_error = any(re.search("Error|Exception", ast.unparse(base)) for base in node.bases)
    bases = "(Exception)" if is_error else ""
    (stub,) = ast.parse(f"class {node.name}{bases}: pass").body
    assert isinstance(stub, ast.ClassDef)
    stub.body = _stubs(node.body, names, is_class=True) or stub.body
    return stub


def _function_stub(node: ast.FunctionDef) -> str:
    """Return a function with no body, type hints or computed defaults.

    Those could use names that only the solution has.
    """
    arguments = node.args
    for argument in ast.walk(arguments):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    for defaults in (arguments.defaults, arguments.kw_defaults):
        for index, value in enumerate(defaults):
            if value is not None and not isinstance(value, ast.Constant):
                defaults[index] = ast.Constant(None)
    names = map(ast.unparse, node.decorator_list)
    kinds = [
        name
        for name in names
        if name in ("property", "staticmethod", "classmethod") or name.endswith(".setter")
    ]
    decorators = "".join(f"@{name}\n" for name in kinds)
    return f"{decorators}def {node.name}({ast.unparse(arguments)}): raise NotImplementedError"
