"""Reads the author's own files: for the rules in them, and for the place of a mistake."""

import ast
import re
import traceback
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from grader.errors import CheckError
from grader.storage import shown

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


def authors_error(error: BaseException, checks: Path) -> CheckError | None:
    """Give the error with its place, if it comes from the author's files."""
    if isinstance(error, SyntaxError) and error.filename:
        return CheckError(f"{shown(error.filename)}, line {error.lineno}: {error.msg}.")
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if Path(each.filename).is_relative_to(checks)]
    if not own:
        return authors_error(error.__cause__, checks) if error.__cause__ else None
    cause = str(error) if isinstance(error, CheckError) else f"{type(error).__name__}: {error}"
    return PlacedError(f"{shown(own[-1].filename)}, line {own[-1].lineno}: {cause.rstrip('.')}.")


def refuse_unfit_tools(checks: Path) -> None:
    for path in sorted(checks.rglob("*.py")):
        if not re.search(r"raises|skip|xfail|import .*given|\.given", path.read_text("latin-1")):
            continue
        for node in ast.walk(tree_of(path)):
            names = [ast.unparse(node)] if isinstance(node, ast.Attribute) else []
            if isinstance(node, ast.ImportFrom):
                names = [f"{node.module}.{each.name}" for each in node.names]
            for name in _UNFIT.keys() & names:
                place = f"{shown(path)}, line {getattr(node, 'lineno', 1)}"
                raise CheckError(f"{place}: a check cannot use {name}. {_UNFIT[name]}")


@cache
def rules_in_docstrings(checks: Path, criterion: str) -> str:
    """Join the first paragraphs of its checks' docstrings. A check with none gives its name."""
    sentences = [
        _sentence_of(node)
        for path in sorted(checks.rglob("*.py"))
        for node in ast.walk(tree_of(path))
        if isinstance(node, ast.FunctionDef) and _is_check_of(node, criterion)
    ]
    return " ".join(dict.fromkeys(sentences)) or "See the handout."


@cache
def tree_of(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes(), str(path))
    except SyntaxError as error:
        raise CheckError(f"{shown(path)}, line {error.lineno}: {error.msg}.") from None


def _is_check_of(function: ast.FunctionDef, criterion: str) -> bool:
    for decorator in function.decorator_list:
        match decorator:
            case ast.Call(func=called, args=[ast.Constant(value=str(name)), *_]):
                pattern = re.sub(r"\{\w+\}", "*", name.lower())
                if ast.unparse(called).endswith("criterion") and fnmatchcase(criterion, pattern):
                    return True
    return False


def _sentence_of(function: ast.FunctionDef) -> str:
    paragraph = (ast.get_docstring(function) or "").partition("\n\n")[0]
    words = function.name.removeprefix("test").replace("_", " ").strip()
    return " ".join(paragraph.split()) or f"{words.capitalize()}."
