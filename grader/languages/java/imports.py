"""Tells which import a compile error is about."""

import re
from itertools import accumulate

from grader.contract.descriptions import CompileError
from grader.languages.java.surveys import Import


def is_about(error: CompileError, statement: Import) -> bool:
    """Return whether an error is at an import's line, and names it. A line may hold several."""
    parts = statement.name.split(".")
    names = {*accumulate(parts, lambda start, part: f"{start}.{part}"), parts[-1]}
    words = re.findall(r"[\w$.]+", error.text.partition("location:")[0])
    return error.line == statement.line and not names.isdisjoint(words)
