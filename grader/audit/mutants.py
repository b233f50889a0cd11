"""Functions that make mutants: versions of a solution with one small mistake each."""

import ast
import builtins
import difflib
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.audit.editing import (
    Function,
    first_real_statement,
    insert_before,
    is_docstring,
    rename,
    replace_node,
)
from grader.audit.operators import negated, variants

_LONGEST_QUOTE = 60

# What was there, what is there now, and the file's new text.
Edit = tuple[str, str, str]


@dataclass(frozen=True)
class Mutant:
    # The name has no line number, so it stays the same after edits elsewhere in the file.
    name: str
    file: str
    original: str
    source: str
    # The class and the function that it changes.
    scope: str

    def diff(self) -> str:
        before, after = self.original.split("\n"), self.source.split("\n")
        return "\n".join(
            difflib.unified_diff(before, after, self.file, self.file, n=1, lineterm="")
        )


def mutants_of(file: str, source: str, names: set[str]) -> list[Mutant]:
    """Return every distinct mutant of one file. `names` are the names that a mutant may use."""
    tree = ast.parse(source)
    unchanged = ast.dump(tree)
    usable_names = names | set(dir(builtins))
    found: dict[str, Mutant] = {}
    for scope, node in _nodes(tree, ""):
        for old, new, text in _edits(node, source, usable_names):
            dump = _ast_dump(text)
            if dump and dump != unchanged:
                name = f"{file} {scope or '(top level)'}: {_quote(old)} -> {_quote(new)}"
                found.setdefault(dump, Mutant(name, file, source, text, scope))
    seen: Counter[str] = Counter()
    numbered = []
    for mutant in found.values():
        seen[mutant.name] += 1
        suffix = f" ({seen[mutant.name]})" if seen[mutant.name] > 1 else ""
        numbered.append(replace(mutant, name=mutant.name + suffix))
    return numbered


def style_mutants(source: str) -> Iterator[str]:
    """Yield versions that are wrong only in style, to show that the style checks can fail."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ClassDef) and is_docstring(node.body[0]):
            yield replace_node(source, node.body[0], "pass")
            yield source + "\nuntidy=1\n"
            return


def _nodes(node: ast.AST, scope: str) -> Iterator[tuple[str, ast.AST]]:
    """Yield each node with the name of its scope, skipping annotations and docstrings."""
    for field, value in ast.iter_fields(node):
        children = value if isinstance(value, list) else [value]
        for child in children:
            if not isinstance(child, ast.AST) or field in ("annotation", "returns"):
                continue
            # Before Python 3.12 the parts of an f-string do not know their place.
            if isinstance(child, ast.JoinedStr) or (
                isinstance(child, ast.stmt) and is_docstring(child)
            ):
                continue
            inner = scope
            if isinstance(child, Function | ast.ClassDef):
                inner = f"{scope}.{child.name}".lstrip(".")
            yield inner, child
            yield from _nodes(child, inner)


def _edits(node: ast.AST, source: str, names: set[str]) -> Iterator[Edit]:
    for variant in variants(node, names):
        yield _swap(source, node, variant)
    if isinstance(node, ast.If):
        yield _swap(source, node.test, negated(node.test))
    if isinstance(node, ast.ClassDef):
        yield from _class_edits(node, source)


def _swap(source: str, node: ast.AST, variant: ast.AST) -> Edit:
    new = ast.unparse(variant)
    needs_brackets = isinstance(variant, ast.expr) and not isinstance(
        variant, ast.Name | ast.Attribute | ast.Call
    )
    return (
        ast.get_source_segment(source, node) or "",
        new,
        replace_node(source, node, f"({new})" if needs_brackets else new),
    )


def _class_edits(owner: ast.ClassDef, source: str) -> Iterator[Edit]:
    """Yield mistakes of design, such as a lost base class or a private name made public."""
    for base in owner.bases:
        yield _swap(source, base, ast.Name("object"))
    text = ast.unparse(owner)
    for name in dict.fromkeys(re.findall(r"(?:\bself\.|\bdef )(_[a-z]\w*)", text)):
        if not re.search(rf"\.{name[1:]}\b", text):
            yield f"private {name}", "public", rename(source, {name: name[1:]})
    methods = [node for node in owner.body if isinstance(node, Function)]
    has_text = any(method.name == "__str__" for method in methods)
    for method in methods:
        for decorator in method.decorator_list:
            yield _swap(source, decorator, ast.parse("lambda method: method", mode="eval").body)
        returns = any(isinstance(node, ast.Return) and node.value for node in ast.walk(method))
        first = first_real_statement(method)
        if has_text and first and not returns and not method.name.startswith("_"):
            yield "no needless work", "str(self)", insert_before(source, first, "str(self)")
    for node in ast.walk(owner):
        match node:
            case ast.Assign(
                targets=[ast.Attribute()], value=ast.Call(func=ast.Name("list") as maker)
            ):
                yield (
                    "list",
                    "deque",
                    replace_node(source, maker, '__import__("collections").deque'),
                )


def _ast_dump(source: str) -> str | None:
    """Return the source's syntax tree as text, or None if it does not compile."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, "mutant", "exec")
            return ast.dump(ast.parse(source))
    except SyntaxError:
        return None


def _quote(code: str) -> str:
    """Return the code on one line, with its middle cut out if it is long."""
    flat, half = " ".join(code.split()), _LONGEST_QUOTE // 2
    return flat if len(flat) <= _LONGEST_QUOTE else f"{flat[:half]} ... {flat[-half:]}"
