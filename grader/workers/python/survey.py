"""What can be told of a source file without running it."""

import ast
import re
from collections.abc import Iterator

from grader.contract.names import CONSTRUCTOR, says_something

from .channel import Message

Function = ast.FunctionDef | ast.AsyncFunctionDef

MUTATORS = {
    *("append", "clear", "extend", "insert", "pop", "remove", "reverse", "rotate", "sort"),
    *("update", "__setitem__"),
}
_ANY_FIELD = "*"


def survey_file(tree: ast.Module) -> Message:
    imports, names, classes = [], set(), []
    is_relative = compares_identity = False
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.Attribute):
            names.add(node.attr)
        elif isinstance(node, ast.Compare):
            compares_identity = compares_identity or _compares_identity(node)
        elif isinstance(node, ast.ClassDef):
            classes.append(_survey_class(node))
        elif isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imported = [alias.name for alias in node.names]
            imports += [node.module] if node.module else imported
            names.update(imported)
            is_relative = is_relative or node.level > 0
    return {
        "classes": classes,
        "imports": imports,
        "compares_identity": compares_identity,
        "has_relative_import": is_relative,
        "mentions": sorted(names),
        "defines": [node.name for node in tree.body if isinstance(node, Function | ast.ClassDef)],
        "runs": any(map(_does_something, tree.body)),
        "statement_lines": [node.lineno for node in tree.body],
    }


def survey_functions(tree: ast.Module, name: str) -> Message:
    """Describe a file's functions as a class of that name, which is how the judge sees them."""
    functions = [node for node in tree.body if isinstance(node, Function)]
    return {
        "name": name,
        "line": 1,
        "is_module": True,
        "documented": says_something(ast.get_docstring(tree) or ""),
        "has_code": not all(map(_is_stub, functions)),
        "methods": [_survey_method(function) for function in functions],
    }


def survey_broken_file(source: str, error: BaseException) -> Message:
    """Find the classes of a file that does not parse, so that the fault can be laid at them."""
    classes = [
        {"name": found[1], "line": source.count("\n", 0, found.start()) + 1}
        for found in re.finditer(r"(?m)^[ \t]*class[ \t]+(\w+)", source)
    ]
    line, text = 1, "the code is too deeply nested or too odd to read"
    if isinstance(error, SyntaxError):
        line, text = error.lineno or 1, error.msg
    return {"classes": classes, "error": {"line": line, "text": f"{type(error).__name__}: {text}"}}


def _survey_class(node: ast.ClassDef) -> Message:
    functions = [part for part in node.body if isinstance(part, Function)]
    return {
        "name": node.name,
        "line": node.lineno,
        "bases": [_last_name(base) for base in node.bases],
        "documented": _is_documented(node),
        "empty": not _working_statements(node),
        "has_code": any(map(_holds_code, node.body)),
        "methods": [_survey_method(function, node) for function in functions],
    }


def _survey_method(function: Function, owner: ast.ClassDef | None = None) -> Message:
    borrows_docstring = bool(owner and function.name == CONSTRUCTOR and _is_documented(owner))
    nodes = list(ast.walk(function))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    return {
        "name": function.name,
        "line": function.lineno,
        "stub": _is_stub(function),
        "refuses": any(map(_raises_not_implemented, function.body)),
        "documented": _is_documented(function) or borrows_docstring,
        "returns_value": any(isinstance(each, ast.Return) and each.value for each in nodes),
        "changes": sorted(set(changed_fields(function, nodes))),
        "calls": sorted({_last_name(call.func) for call in calls}),
        "outside_calls": sorted(
            {_last_name(each.func) for each in calls if not _is_own(each, owner)}
        ),
    }


def _is_own(call: ast.Call, owner: ast.ClassDef | None) -> bool:
    receiver = getattr(getattr(call.func, "value", None), "id", "")
    return receiver in ("self", "cls", owner and owner.name)


def _compares_identity(node: ast.Compare) -> bool:
    """Find an `is` that may well be comparing numbers: one of its sides is a call."""
    if not isinstance(node.ops[0], ast.Is | ast.IsNot):
        return False
    sides = node.left, node.comparators[0]
    return not isinstance(sides[1], ast.Constant) and any(
        isinstance(each, ast.Call) for each in sides
    )


def _last_name(node: ast.expr) -> str:
    if isinstance(node, ast.Subscript):
        return _last_name(node.value)
    if isinstance(node, ast.Call):
        return _last_name(node.func)
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _is_documented(node: Function | ast.ClassDef) -> bool:
    return says_something(ast.get_docstring(node, clean=False) or "")


def _working_statements(node: Function | ast.ClassDef) -> list[ast.stmt]:
    return [
        part
        for part in node.body
        if not isinstance(part, ast.Pass)
        and not (isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant))
    ]


def _raises_not_implemented(node: ast.stmt) -> bool:
    return isinstance(node, ast.Raise) and _last_name(node.exc or ast.Name("")).startswith(
        "NotImplemented"
    )


def _is_stub(function: Function) -> bool:
    return all(
        _raises_not_implemented(part) or (isinstance(part, ast.Return) and _is_constant(part.value))
        for part in _working_statements(function)
    )


def _is_constant(node: ast.expr | None) -> bool:
    if isinstance(node, ast.UnaryOp):
        return _is_constant(node.operand)
    if isinstance(node, ast.List | ast.Tuple):
        return all(map(_is_constant, node.elts))
    return node is None or isinstance(node, ast.Constant)


def _holds_code(node: ast.stmt) -> bool:
    if isinstance(node, Function):
        return not _is_stub(node)
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda | ast.Attribute)


def _does_something(node: ast.stmt) -> bool:
    if isinstance(node, Function | ast.ClassDef):
        return False
    calls = [_last_name(part.func) for part in ast.walk(node) if isinstance(part, ast.Call)]
    return "input" in calls if isinstance(node, ast.Assign | ast.AnnAssign) else bool(calls)


def changed_fields(function: Function, nodes: list[ast.AST] | None = None) -> Iterator[str]:
    """Name the fields of its own object that a method assigns to or alters in place."""
    parameters = function.args.posonlyargs + function.args.args
    this = parameters[0].arg if parameters else ""
    for node in nodes or ast.walk(function):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            yield from _field_under(node, this)
        elif isinstance(node, ast.Call) and _last_name(node.func) in ("setattr", "__setattr__"):
            if node.args and _last_name(node.args[0]) == this:
                name = node.args[1] if len(node.args) > 1 else None
                yield str(name.value) if isinstance(name, ast.Constant) else _ANY_FIELD
        elif isinstance(node, ast.Attribute) and node.attr == CONSTRUCTOR:
            yield _ANY_FIELD
        elif isinstance(node, ast.Attribute) and node.attr in MUTATORS:
            yield from _field_under(node.value, this)


def _field_under(node: ast.expr, this: str) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == this:
            yield _ANY_FIELD if node.attr == "__dict__" else node.attr
        node = node.value
