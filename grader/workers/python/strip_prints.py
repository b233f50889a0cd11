"""Takes debug printing out of a syntax tree, with the work of making its text."""

import ast
from collections.abc import Callable, Iterable

from grader.contract.surveys import FileSurvey

from .survey import MUTATORS, Function, changed_fields, is_idle
from .trees import nodes_in

_PRINTERS = {"print", "pprint"}
_STREAMS = {"stdout", "stderr"}
_LOG_METHODS = {"debug", "info", "warning", "error"}


def may_print(survey: FileSurvey, everything: Iterable[FileSurvey]) -> bool:
    """Return whether, by its names alone, a file could print, by itself or through another."""
    ways = _PRINTERS | _STREAMS | _LOG_METHODS
    pending = [other for other in everything if not other.error]
    while printing := [other for other in pending if not ways.isdisjoint(other.mentions)]:
        for other in printing:
            pending.remove(other)
            ways.update(other.defines, (method.name for method in other.all_methods))
    return not ways.isdisjoint(survey.mentions)


class PrintStripper:
    def __init__(self, trees: list[ast.Module]) -> None:
        functions = [
            node for tree in trees for node in nodes_in(tree) if isinstance(node, Function)
        ]
        # Whatever changes the object is real work, even if its result is only printed.
        self._changers = _closure(
            MUTATORS - {"append"},
            functions,
            lambda function, names: any(changed_fields(function)) or _calls_any(function, names),
        )
        self._printers = _closure(_PRINTERS, functions, self._only_prints)

    def remove_printing(self, tree: ast.Module) -> None:
        for function in nodes_in(tree):
            if isinstance(function, Function):
                noise = _noise_in(function, self._printers, self._changers)
                for node in nodes_in(function):
                    for field in ("body", "orelse", "finalbody"):
                        block = getattr(node, field, None)
                        if isinstance(block, list):
                            block[:] = [_blank(part) if part in noise else part for part in block]

    def _only_prints(self, function: Function, printers: set[str]) -> bool:
        noise = _noise_in(function, printers, self._changers)
        return bool(noise) and all(part in noise or is_idle(part) for part in function.body)


def _closure(
    start: set[str], functions: list[Function], belongs: Callable[[Function, set[str]], bool]
) -> set[str]:
    """Add the names of functions that belong with those found so far, until there are no more."""
    names = set(start)
    while found := {
        function.name
        for function in functions
        if function.name not in names and belongs(function, names)
    }:
        names |= found
    return names


def _calls_any(node: ast.AST, methods: set[str]) -> bool:
    """Look for a call such as self.turn() or self.items.pop(), on the object itself."""
    calls = [part.func for part in nodes_in(node) if isinstance(part, ast.Call)]
    return any(
        getattr(function, "attr", None) in methods and ast.unparse(function).startswith("self.")
        for function in calls
    )


def _blank(node: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Pass(), node)


def _noise_in(function: Function, printers: set[str], changers: set[str]) -> set[ast.stmt]:
    """Find the statements that print, and those whose only use is to feed them."""
    statements = [node for node in nodes_in(function) if isinstance(node, ast.stmt)][1:]
    prints = {node for node in statements if _is_print(node, printers)}
    if not prints:
        return set()
    harmless = [node for node in statements if not _calls_any(node, changers)]
    # Suppose that every local variable is there for printing, and strike off those that are not.
    names = [node for node in nodes_in(function) if isinstance(node, ast.Name)]
    spare = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    spare -= {name for node in statements if isinstance(node, ast.Global) for name in node.names}
    while True:
        noise = {node for node in harmless if _is_noise(node, prints, spare)}
        needed = spare & _names_outside(function, noise)
        if not needed:
            return {node for node in noise if not is_idle(node)}
        spare -= needed


def _names_outside(node: ast.AST, noise: set[ast.stmt]) -> set[str]:
    if node in noise:
        return set()
    names = {node.id} if isinstance(node, ast.Name) else set()
    return names.union(*(_names_outside(part, noise) for part in ast.iter_child_nodes(node)))


def _is_noise(node: ast.stmt, prints: set[ast.stmt], spare: set[str]) -> bool:
    if node in prints or is_idle(node):
        return True
    if isinstance(node, ast.If | ast.For | ast.While):
        return all(_is_noise(part, prints, spare) for part in node.body + node.orelse)
    if isinstance(node, ast.Assign):
        return all(getattr(target, "id", None) in spare for target in node.targets)
    if isinstance(node, ast.AugAssign | ast.AnnAssign):
        return getattr(node.target, "id", None) in spare
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = node.value.func
        collects = isinstance(method, ast.Attribute) and method.attr == "append"
        return collects and getattr(getattr(method, "value", None), "id", None) in spare
    return False


def _is_print(node: ast.stmt, printers: set[str]) -> bool:
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    function = node.value.func
    if not isinstance(function, ast.Attribute):
        return getattr(function, "id", None) in printers
    owner = getattr(function.value, "attr", None) or getattr(function.value, "id", "")
    logs = function.attr in _LOG_METHODS and "log" in owner.lower()
    return function.attr in printers or owner in _STREAMS or logs
