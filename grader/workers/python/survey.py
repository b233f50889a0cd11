"""What can be told of a source file without running it."""

import ast
import re
from collections.abc import Collection, Iterator

from grader.contract.names import CONSTRUCTOR, normalize_name, says_something
from grader.contract.surveys import ClassSurvey, FileSurvey, MethodSurvey, ParseError

from .trees import nodes_in

Function = ast.FunctionDef | ast.AsyncFunctionDef

MUTATORS = {
    *("append", "clear", "extend", "insert", "pop", "remove", "reverse", "rotate", "sort"),
    *("update", "__setitem__"),
}
_ANY_FIELD = "*"
_PLACES = (ast.Attribute, ast.Subscript)


def survey_file(
    tree: ast.Module, placeholders: Collection[str], nodes: list[ast.AST] | None = None
) -> FileSurvey:
    """Survey a file. `placeholders` are those of the template, and mark a method as a stub."""
    imports, names, classes = [], set(), []
    is_relative = compares_identity = False
    for node in nodes or nodes_in(tree):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.Attribute):
            names.add(node.attr)
        elif isinstance(node, ast.Compare):
            compares_identity = compares_identity or _compares_identity(node)
        elif isinstance(node, ast.ClassDef):
            classes.append(_survey_class(node, placeholders))
        elif isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imported = [alias.name for alias in node.names]
            imports += [node.module] if node.module else imported
            names.update(imported)
            is_relative = is_relative or node.level > 0
    return FileSurvey(
        classes=tuple(classes),
        functions=_survey_methods(tree.body, None, placeholders),
        imports=tuple(imports),
        compares_identity=compares_identity,
        has_relative_import=is_relative,
        mentions=tuple(sorted(names)),
        defines=tuple(node.name for node in tree.body if isinstance(node, Function | ast.ClassDef)),
        runs=any(map(_does_something, tree.body)),
        statement_lines=tuple(node.lineno for node in tree.body),
    )


def survey_functions(tree: ast.Module, file: FileSurvey, name: str) -> ClassSurvey:
    """Describe a file's functions as a class of that name, which is how the judge sees them."""
    return ClassSurvey(
        name=name,
        line=1,
        is_module=True,
        documented=says_something(ast.get_docstring(tree) or ""),
        has_code=not all(function.stub for function in file.functions),
        methods=file.functions,
    )


def survey_broken_file(source: str, error: BaseException) -> FileSurvey:
    """Find the classes of a file that does not parse, so that they can be blamed for it."""
    classes = tuple(
        ClassSurvey(name=found[1], line=source.count("\n", 0, found.start()) + 1)
        for found in re.finditer(r"(?m)^[ \t]*class[ \t]+(\w+)", source)
    )
    line, text = 1, "the code is too deeply nested or too odd to read"
    if isinstance(error, SyntaxError):
        line, text = error.lineno or 1, error.msg
    return FileSurvey(classes=classes, error=ParseError(line, f"{type(error).__name__}: {text}"))


def _survey_class(node: ast.ClassDef, placeholders: Collection[str]) -> ClassSurvey:
    methods = _survey_methods(node.body, node, placeholders)
    # A dataclass or an enum may need nothing but its fields.
    has_only_fields = not methods and bool(_working_statements(node))
    has_methods = any(not method.stub for method in methods) or any(map(_is_alias, node.body))
    return ClassSurvey(
        name=node.name,
        line=node.lineno,
        bases=tuple(map(last_name, node.bases)),
        documented=_is_documented(node),
        empty=not _working_statements(node),
        has_code=has_only_fields or has_methods,
        methods=methods,
    )


def _survey_methods(
    body: list[ast.stmt], owner: ast.ClassDef | None, placeholders: Collection[str]
) -> tuple[MethodSurvey, ...]:
    functions = [node for node in body if isinstance(node, Function)]
    return tuple(_survey_method(function, owner, placeholders) for function in functions)


def _survey_method(
    function: Function, owner: ast.ClassDef | None, placeholders: Collection[str]
) -> MethodSurvey:
    borrows_docstring = bool(owner and function.name == CONSTRUCTOR and _is_documented(owner))
    nodes = nodes_in(function)
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    outside_calls = [call for call in calls if not _is_own(call, owner)]
    return MethodSurvey(
        name=function.name,
        line=function.lineno,
        stub=is_stub(function, placeholders),
        placeholder=_placeholder(function),
        refuses=any(map(_raises_not_implemented, function.body)),
        documented=_is_documented(function) or borrows_docstring,
        returns_value=any(isinstance(node, ast.Return) and node.value for node in nodes),
        changes=tuple(sorted(set(changed_fields(function, nodes)))),
        calls=tuple(sorted({last_name(call.func) for call in calls})),
        outside_calls=tuple(sorted({last_name(call.func) for call in outside_calls})),
    )


def is_stub(function: Function, placeholders: Collection[str]) -> bool:
    statements = _working_statements(function)
    does_nothing = all(map(_does_nothing, statements)) or _returns_gap(statements)
    return does_nothing or _placeholder(function) in placeholders


def _is_own(call: ast.Call, owner: ast.ClassDef | None) -> bool:
    receiver = getattr(getattr(call.func, "value", None), "id", "")
    return receiver in ("self", "cls", owner and owner.name)


def _compares_identity(node: ast.Compare) -> bool:
    """Find an `is` that may well be comparing numbers: one of its sides is a call."""
    if not isinstance(node.ops[0], ast.Is | ast.IsNot):
        return False
    sides = node.left, node.comparators[0]
    return not isinstance(sides[1], ast.Constant) and any(
        isinstance(side, ast.Call) for side in sides
    )


def last_name(node: ast.expr) -> str:
    if isinstance(node, ast.Subscript):
        return last_name(node.value)
    if isinstance(node, ast.Call):
        return last_name(node.func)
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _is_documented(node: Function | ast.ClassDef) -> bool:
    return says_something(ast.get_docstring(node, clean=False) or "")


def statements_in(node: ast.AST) -> list[ast.AST]:
    """List the statements, the handlers and the cases that lie directly inside a node."""
    fields = ("body", "orelse", "handlers", "finalbody", "cases")
    return [part for field in fields for part in getattr(node, field, ())]


def is_idle(node: ast.stmt) -> bool:
    """Return whether a statement is `pass`, or only a constant such as a docstring."""
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_constant or isinstance(node, ast.Pass)


def _working_statements(node: Function | ast.ClassDef) -> list[ast.stmt]:
    return [part for part in node.body if not is_idle(part)]


def _raises_not_implemented(node: ast.stmt) -> bool:
    return isinstance(node, ast.Raise) and last_name(node.exc or ast.Name("")).startswith(
        "NotImplemented"
    )


def _does_nothing(node: ast.stmt) -> bool:
    if isinstance(node, ast.Return):
        return node.value is None or ast.unparse(node.value) == "None"
    return _raises_not_implemented(node)


def _returns_gap(statements: list[ast.stmt]) -> bool:
    """Return whether a body only sets variables, and returns ones that are left as `s = None`."""
    gaps: set[str] = set()
    for node in statements:
        match node:
            case ast.Return(value=ast.expr() as answer):
                return all(getattr(part, "id", None) in gaps for part in _parts_of(answer))
            case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                parts = [part for target in targets for part in _parts_of(target)]
                if not all(isinstance(part, ast.Name) for part in parts):
                    return False
                names = set(map(last_name, parts))
                gaps = gaps | names if all(map(_is_gap, _parts_of(value))) else gaps - names
            case ast.Assert():
                pass
            case _:
                return False
    return False


def _parts_of(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) and node.elts else [node]


def _is_gap(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value in (None, Ellipsis)


def _placeholder(function: Function) -> str | None:
    match _working_statements(function):
        case [ast.Return(value=ast.expr() as answer)] if _is_constant(answer):
            return f"{normalize_name(function.name)} {ast.unparse(answer)}"
    return None


def _is_constant(node: ast.expr) -> bool:
    if isinstance(node, ast.UnaryOp):
        return _is_constant(node.operand)
    if isinstance(node, ast.List | ast.Tuple):
        return all(map(_is_constant, node.elts))
    return isinstance(node, ast.Constant) or (isinstance(node, ast.Dict) and not node.keys)


def _is_alias(node: ast.stmt) -> bool:
    """Return whether a statement makes a method by assigning, as `top = lambda self: ...` does."""
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda | ast.Attribute)


def _does_something(node: ast.stmt) -> bool:
    if isinstance(node, Function | ast.ClassDef):
        return False
    calls = [last_name(part.func) for part in nodes_in(node) if isinstance(part, ast.Call)]
    return "input" in calls if isinstance(node, ast.Assign | ast.AnnAssign) else bool(calls)


def changed_fields(function: Function, nodes: list[ast.AST] | None = None) -> Iterator[str]:
    """Name the fields of its own object that a method assigns to or alters in place."""
    parameters = function.args.posonlyargs + function.args.args
    this = parameters[0].arg if parameters else ""
    for node in nodes or nodes_in(function):
        if isinstance(node, _PLACES) and not isinstance(node.ctx, ast.Load):
            yield from _field_under(node, this)
        elif isinstance(node, ast.Call) and last_name(node.func) in ("setattr", "__setattr__"):
            if node.args and last_name(node.args[0]) == this:
                name = node.args[1] if len(node.args) > 1 else None
                yield str(name.value) if isinstance(name, ast.Constant) else _ANY_FIELD
        elif isinstance(node, ast.Attribute) and node.attr == CONSTRUCTOR:
            yield _ANY_FIELD
        elif isinstance(node, ast.Attribute) and node.attr in MUTATORS:
            yield from _field_under(node.value, this)


def _field_under(node: ast.expr, this: str) -> Iterator[str]:
    while isinstance(node, _PLACES):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == this:
            yield _ANY_FIELD if node.attr == "__dict__" else node.attr
        node = node.value
