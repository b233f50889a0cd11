"""Reads the files that students start from. They are the instructor's, so the judge may."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from grader.contract.surveys import FileSurvey
from grader.workers.python.imports import without_suffix
from grader.workers.python.notebooks import as_python
from grader.workers.python.survey import survey_file


def placeholders_in(template: Mapping[str, str]) -> list[str]:
    """List the methods that only return a constant. One that is left so is a stub."""
    methods = [method for text in template.values() for method in _survey(text).all_methods]
    return sorted({method.placeholder for method in methods if method.placeholder})


def names_in_module(template: Mapping[str, str], module: str) -> set[str]:
    """Return the functions and classes that the template has in a module."""
    ending = f"/{module.replace('.', '/')}"
    texts = [text for path, text in template.items() if f"/{without_suffix(path)}".endswith(ending)]
    return {name for text in texts for name in _survey(text).defines}


@cache
def _survey(text: str) -> FileSurvey:
    # A template may leave gaps for students to fill.
    with suppress(SyntaxError, ValueError):
        return survey_file(ast.parse(as_python(text)[0]), placeholders=())
    return FileSurvey(classes=())
