"""Grades Java sources against a small assignment that a test has written."""

from textwrap import dedent

from tests.own import as_checks, grade_all, write_assignment

_IMPORTS = """\
import collections, dataclasses, datetime, enum, io, itertools, math, sys
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import Any
import pytest
from grader.api import *
"""


def grade_java(folder, declared, checks, sources, template=None):
    """Return the result. `checks` is source text, or the body of each criterion's check."""
    text = checks if isinstance(checks, str) else as_checks(checks)
    more = {f"template-java/{name}": source for name, source in (template or {}).items()}
    write_assignment(
        folder, _IMPORTS + dedent(declared), f"{_IMPORTS}from . import *\n{text}", more
    )
    (result,) = grade_all(folder, sources)
    return result
