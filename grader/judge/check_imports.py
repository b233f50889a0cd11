"""Lists what an assignment's checks import, without running them."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.files.storage import files_under


class Import(NamedTuple):
    file: Path
    line: int
    # In full: `from . import model` is checks.model.
    name: str


def imports_under(checks: Path) -> Iterator[Import]:
    for name, data in files_under(checks).items():
        package = [checks.name, *name.split("/")[:-1]]
        # A file that does not parse is reported when the checks are collected.
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse(data if name.endswith(".py") else b"")):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    for imported in _names_in(node, package):
                        yield Import(checks / name, node.lineno, imported)


def _names_in(node: ast.Import | ast.ImportFrom, package: list[str]) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    start = package[: len(package) - node.level + 1] if node.level else []
    module = ".".join([*start, *filter(None, [node.module])])
    return [module, *(f"{module}.{alias.name}" for alias in node.names)]
