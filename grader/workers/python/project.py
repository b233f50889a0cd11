"""A submission's sources: surveyed and compiled once, then shared by every worker that runs it."""

import ast
import marshal
import warnings
from base64 import b64decode, b64encode
from collections.abc import Callable
from types import CodeType

from .channel import Message
from .compiling import compile_statements
from .counting import mark_scans
from .quieting import find_printers, remove_printing
from .survey import survey_broken_file, survey_file


def prepare(sources: dict[str, str], folder: str, on_file: Callable[[str], None]) -> Message:
    """Survey and compile every file. None of the student's code runs."""
    surveys, code = {}, {}
    for path, source in sources.items():
        on_file(path)
        try:
            tree = _parse(source, path)
            surveys[path] = survey_file(tree)
            code[path] = compile_statements(tree, folder + path)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            surveys[path] = survey_broken_file(source, error)
    return {"surveys": surveys, "code": b64encode(marshal.dumps(code)).decode()}


class Code:
    def __init__(self, project: Message) -> None:
        self._project = project
        self._plain: dict[str, list[CodeType]] = marshal.loads(b64decode(project["code"]))
        self._trees: dict[str, ast.Module] = {}
        self._printers: set[str] = set()
        self._counted: dict[str, list[CodeType]] = {}

    def plain(self, path: str) -> list[CodeType]:
        return self._plain.get(path, [])

    def counted(self, path: str) -> list[CodeType]:
        """Give the file without its debug printing, and with its scans marked for counting."""
        if not self._trees:
            self._trees = {
                each: _parse(self._project["sources"][each], each) for each in self._plain
            }
            self._printers = find_printers(list(self._trees.values()))
        if path in self._trees and path not in self._counted:
            tree = self._trees[path]
            remove_printing(tree, self._printers)
            mark_scans(tree)
            self._counted[path] = compile_statements(tree, self._project["folder"] + path)
        return self._counted.get(path, [])


def _parse(source: str, path: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source, path)
