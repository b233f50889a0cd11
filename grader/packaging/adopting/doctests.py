"""Writes a file of ordinary tests that runs a suite's doctests, one for each docstring or file."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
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
    for child in node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef) and not isinstance(
            node, ast.FunctionDef
        ):
            yield from _docstrings(child, f"{name}_{child.name}".lstrip("_"))


def as_tests(files: Mapping[str, str], modules: Mapping[str, str]) -> bytes | None:
    """`files` are the suite's text files, and `modules` the sources whose docstrings are tests."""
    tests = {
        PurePosixPath(path).stem: f"    run((Path(__file__).parent / {path!r}).read_text('utf-8'))"
        for path in files
    }
    for module, source in modules.items():
        for name, text in docstrings_in(source):
            rule = " ".join(_PROMPT.split(text)[0].partition("\n\n")[0].split())
            lines = "".join(f"        {line!r}\n" for line in text.splitlines(keepends=True))
            body = f"    run(\n{lines}        , {module!r},\n    )".replace(
                "\n        ,", ",\n       "
            )
            key = name if name and len(modules) == 1 else f"{module}_{name}".rstrip("_")
            tests[key] = f"    {rule!r}\n{body}" if rule else body
    if not tests:
        return None
    functions = [f"def test_{_as_name(name)}():\n{body}\n" for name, body in tests.items()]
    return "\n\n".join([shipped("doctests.py.txt").read_text("utf-8"), *functions]).encode()


def _as_name(text: str) -> str:
    return re.sub(r"\W", "_", text).removeprefix("test_")
