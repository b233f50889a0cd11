"""Writes a file of ordinary tests that runs a suite's doctests, one for each docstring or file."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import PurePosixPath

from grader.files.storage import shipped

FILE = "test_doctests.py"
_TEXT_SUFFIXES = (".txt", ".rst", ".md", ".doctest")
_PROMPT = re.compile(r"(?m)^\s*>>> ")


def text_files(suite: Mapping[str, bytes]) -> dict[str, str]:
    """Return the files that are doctests. Prose that has examples is one only if it is named so."""
    texts = {
        path: data.decode(errors="replace")
        for path, data in suite.items()
        if path.endswith(_TEXT_SUFFIXES)
    }
    is_only_kind = not any(path.endswith(".py") for path in suite)
    return {
        path: text
        for path, text in texts.items()
        if _PROMPT.search(text) and (is_only_kind or "test" in PurePosixPath(path).name.lower())
    }


def examples_in(text: str) -> str:
    """Return the code of a doctest's examples."""
    return "\n".join(re.findall(r"(?m)^\s*(?:>>>|\.\.\.) (.*)", text))


def docstrings_in(source: str) -> Iterator[tuple[str, str]]:
    """Yield each docstring that has examples, after the name of what it describes."""
    with suppress(SyntaxError, ValueError):
        yield from _docstrings(ast.parse(source), "")


def _docstrings(
    node: ast.Module | ast.ClassDef | ast.FunctionDef, name: str
) -> Iterator[tuple[str, str]]:
    if _PROMPT.search(text := ast.get_docstring(node) or ""):
        yield name, text
    if isinstance(node, ast.FunctionDef):
        return
    for child in node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef):
            yield from _docstrings(child, f"{name}_{child.name}".lstrip("_"))


def as_tests(files: Mapping[str, str], modules: Mapping[str, str]) -> bytes | None:
    """Return the file of tests, or None if there is no doctest.

    `files` are the suite's text files, and `modules` the sources whose docstrings are tests.
    """
    bodies: dict[str, str] = {}
    for title, body in _tests(files, modules):
        name = stem = re.sub(r"\W", "_", title).removeprefix("test_")
        # A second function of the same name would replace the first.
        numbers = count(2)
        while name in bodies:
            name = f"{stem}_{next(numbers)}"
        bodies[name] = body
    if not bodies:
        return None
    functions = [f"def test_{name}():\n{body}\n" for name, body in bodies.items()]
    return "\n\n".join([shipped("doctests.py.txt").read_text("utf-8"), *functions]).encode()


def _tests(files: Mapping[str, str], modules: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yield a title for each doctest, and the body of a function that runs it."""
    for path in files:
        body = f"    run((Path(__file__).parent / {path!r}).read_text('utf-8'))"
        yield PurePosixPath(path).stem, body
    for module, source in modules.items():
        for name, text in docstrings_in(source):
            title = name if name and len(modules) == 1 else f"{module}_{name}".rstrip("_")
            lines = "\n".join(f"        {line!r}" for line in text.splitlines(keepends=True))
            body = f"    run(\n{lines},\n        {module!r},\n    )"
            first_paragraph = _PROMPT.split(text)[0].partition("\n\n")[0]
            rule = " ".join(first_paragraph.split())
            yield title, f"    {rule!r}\n{body}" if rule else body
