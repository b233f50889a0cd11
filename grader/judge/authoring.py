"""Reads the author's own files: for the rules in them, and for the place of a mistake."""

import ast
import re
import traceback
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from grader.errors import CheckError
from grader.files.storage import shown

# Each of these would judge a right solution wrongly, or differently from run to run.
_UNFIT = {
    "pytest.raises": "A student's exception is raised in another process. Use grader.api.raises.",
    "pytest.skip": "To leave a criterion out, write `off` in the rubric.",
    "pytest.mark.skip": "To leave a criterion out, write `off` in the rubric.",
    "pytest.mark.skipif": "To leave a criterion out, write `off` in the rubric.",
    "pytest.mark.xfail": "To leave a criterion out, write `off` in the rubric.",
    "hypothesis.given": "Every student must get the same examples. Use grader.api.for_all.",
}


class PlacedError(CheckError):
    """One whose message has its file and line already."""


def frames_in(checks: Path, error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [each for each in frames if Path(each.filename).is_relative_to(checks)]


def authors_error(error: BaseException, checks: Path) -> CheckError | None:
    """Give the error with its place, if it comes from the author's files."""
    if isinstance(error, SyntaxError) and error.filename:
        return CheckError(f"{shown(error.filename)}, line {error.lineno}: {error.msg}.")
    own = frames_in(checks, error)
    if not own:
        return authors_error(error.__cause__, checks) if error.__cause__ else None
    cause = str(error) if isinstance(error, CheckError) else f"{type(error).__name__}: {error}"
    return PlacedError(f"{shown(own[-1].filename)}, line {own[-1].lineno}: {cause.rstrip('.')}.")


def refuse_unfit_checks(checks: Path) -> None:
    for path in sorted(checks.rglob("*.py")):
        tree = tree_of(path)
        for line, mistake in (*_unfit_tools(tree), *_checks_that_cannot_fail(tree)):
            raise CheckError(f"{shown(path)}, line {line}: {mistake}")


def catches_by_name(frames: list[traceback.FrameSummary], names: Collection[str]) -> bool:
    """Tell whether one of these lines lies in a `try` that waits for an exception so named."""
    return any(
        isinstance(node, ast.Try)
        and node.lineno <= (frame.lineno or 0) < min([each.lineno for each in node.handlers] or [0])
        and any(
            isinstance(part, ast.Name) and part.id in names
            for handler in node.handlers
            for part in ast.walk(handler.type or ast.Pass())
        )
        for frame in frames
        for node in ast.walk(tree_of(Path(frame.filename)))
    )


def _unfit_tools(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        names = [ast.unparse(node)] if isinstance(node, ast.Attribute) else []
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{each.name}" for each in node.names]
        for name in _UNFIT.keys() & names:
            yield getattr(node, "lineno", 1), f"a check cannot use {name}. {_UNFIT[name]}"


def _checks_that_cannot_fail(tree: ast.Module) -> Iterator[tuple[int, str]]:
    names = set()
    for check in tree.body:
        if not (isinstance(check, ast.FunctionDef) and _criterion_of(check)):
            continue
        if not check.name.startswith("test"):
            yield check.lineno, f"{check.name} would never run. A check's name starts with test."
        if check.name in names:
            yield check.lineno, f"{check.name} hides an earlier check of that name."
        names.add(check.name)
        statements: list[ast.AST] = list(check.body)
        for each in statements:
            if isinstance(each, ast.Return) and each.value:
                yield each.lineno, "what a check returns is not looked at. Use assert."
            if not isinstance(each, ast.FunctionDef):
                statements += ast.iter_child_nodes(each)


@cache
def rules_in_docstrings(checks: Path, criterion: str) -> str:
    """Join the first paragraphs of its checks' docstrings."""
    paragraphs = [
        " ".join((ast.get_docstring(node) or "").partition("\n\n")[0].split())
        for path in sorted(checks.rglob("*.py"))
        for node in ast.walk(tree_of(path))
        if isinstance(node, ast.FunctionDef) and fnmatchcase(criterion, _criterion_of(node))
    ]
    return " ".join(filter(None, dict.fromkeys(paragraphs))) or "See the handout."


@cache
def tree_of(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes(), str(path))
    except SyntaxError as error:
        raise CheckError(f"{shown(path)}, line {error.lineno}: {error.msg}.") from None


def _criterion_of(function: ast.FunctionDef) -> str:
    """Give a pattern for the criterion that a function is marked with, or else ""."""
    for decorator in function.decorator_list:
        match decorator:
            case ast.Call(func=called, args=[ast.Constant(value=str(name)), *_]):
                if ast.unparse(called).endswith("criterion"):
                    return re.sub(r"\{\w+\}", "*", name.lower())
    return ""
