"""A submission's sources: surveyed and compiled once, then shared by every worker that runs it."""

import ast
import marshal
import re
import sys
import warnings
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from types import CodeType

from grader.contract.declarations import Declaration
from grader.contract.messages import Compiled, InstallPython, PreparePython
from grader.contract.names import normalize_name
from grader.contract.notebooks import is_notebook
from grader.contract.surveys import FileSurvey, NewFeature, ParseError

from .compiling import compile_statements
from .counting import mark_scans
from .imports import without_suffix
from .newer_library import newer_library
from .newer_syntax import NEWEST_KNOWN, newer_syntax
from .notebooks import as_python
from .slips import mark_slips
from .strip_prints import PrintStripper, may_print
from .survey import survey_broken_file, survey_file, survey_functions
from .trees import nodes_in

_MOST_SALVAGED = 500


def prepare(request: PreparePython, on_file: Callable[[str], None]) -> Compiled:
    """Survey and compile every file. None of the student's code runs."""
    modules = [declared for declared in request.declarations if declared.kind == "module"]
    own_modules = {part for path in request.sources for part in without_suffix(path).split("/")}
    surveys, code, rewritten = {}, {}, {}
    for path, source in request.sources.items():
        on_file(path)
        left_out: list[ParseError] = []
        if is_notebook(path):
            source, left_out = as_python(source)
            rewritten[path] = source
        try:
            tree = _parse(source, path)
            nodes = nodes_in(tree)
            survey = survey_file(tree, request.placeholders, nodes)
            as_classes = [
                survey_functions(tree, survey, module.class_name)
                for module in modules
                if _holds_functions_of(module, survey)
            ]
            surveys[path] = replace(
                survey,
                classes=(*survey.classes, *as_classes),
                too_new=_too_new(nodes, source, request.python[1], own_modules),
                left_out=tuple(left_out),
            )
            code[path] = compile_statements(tree, request.folder + path)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            surveys[path] = survey_broken_file(source, error)
            code[path] = compile_statements(_salvage(source, path), request.folder + path)
    return Compiled(
        surveys=dict(surveys), code=b64encode(marshal.dumps(code)).decode(), rewritten=rewritten
    )


def _holds_functions_of(module: Declaration, survey: FileSurvey) -> bool:
    wanted = {normalize_name(name) for method in module.methods for name in method.names}
    classes = {normalize_name(owner.name) for owner in survey.classes}
    has_one = not wanted.isdisjoint(map(normalize_name, survey.defines))
    return has_one and normalize_name(module.class_name) not in classes


class Code:
    def __init__(self, project: InstallPython) -> None:
        self._project = project
        self._plain: dict[str, list[CodeType]] = marshal.loads(b64decode(project.code))
        self._counted: dict[str, list[CodeType]] = {}
        self._watched: dict[str, list[CodeType]] = {}

    def plain(self, path: str) -> list[CodeType]:
        return self._plain.get(path, [])

    def counted(self, path: str) -> list[CodeType]:
        """Return the file without its debug printing, and with its scans marked for counting."""
        surveys = self._project.surveys
        if path in self._plain and path not in self._counted and not surveys[path].error:
            tree = self._tree(path)
            if may_print(surveys[path], surveys.values()):
                self._stripper.remove_printing(tree)
            mark_scans(tree)
            self._counted[path] = compile_statements(tree, self._project.folder + path)
        return self._counted.get(path) or self.plain(path)

    def watched(self, path: str) -> list[CodeType]:
        """Return the file with the hooks that notice beginners' slips."""
        is_new = path in self._plain and path not in self._watched
        if is_new and not self._project.surveys[path].error:
            with suppress(SyntaxError, RecursionError):
                tree = self._tree(path)
                mark_slips(tree)
                self._watched[path] = compile_statements(tree, self._project.folder + path)
        return self._watched.get(path) or self.plain(path)

    @cached_property
    def _stripper(self) -> PrintStripper:
        surveys = self._project.surveys
        return PrintStripper([self._tree(path) for path in self._plain if not surveys[path].error])

    def _tree(self, path: str) -> ast.Module:
        return _parse(self._project.sources[path], path)


def _parse(source: str, path: str, version: tuple[int, int] | None = None) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source, path, feature_version=version)


def _too_new(
    nodes: list[ast.AST], source: str, minor: int, own_modules: set[str]
) -> tuple[NewFeature, ...]:
    """Return the first use of each feature that is newer than the course's Python."""
    found = list(newer_syntax(nodes, source))
    if sys.version_info[1] > max(minor, NEWEST_KNOWN):
        # Only the parser knows what is new in this Python.
        try:
            _parse(source, "", (3, max(minor, NEWEST_KNOWN)))
        except SyntaxError as error:
            found.append(NewFeature(error.lineno or 1, sys.version_info[1], "this syntax"))
    first: dict[str, NewFeature] = {}
    for feature in sorted([*found, *newer_library(nodes, own_modules)]):
        if feature.minor > minor:
            first.setdefault(feature.name, feature)
    return tuple(first.values())


def _salvage(source: str, path: str) -> ast.Module:
    """Keep the imports, constants and functions of a file that does not parse."""
    kept: list[ast.stmt] = []
    lines_above = 0
    for part in re.split(r"(?m)^(?=[A-Za-z_@])", source)[:_MOST_SALVAGED]:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            tree = _parse("\n" * lines_above + part, path)
            compile(tree, path, "exec")
            kept += filter(_only_defines, tree.body)
        lines_above += part.count("\n")
    return ast.Module(kept, [])


def _only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        calls = [part.func for part in ast.walk(node) if isinstance(part, ast.Call)]
        return not any(isinstance(function, ast.Name) for function in calls)
    return isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef)
