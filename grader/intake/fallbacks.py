"""Adds the sources that came in an unusual form, where the ordinary files lack them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from posixpath import basename

from grader.files.text import decode
from grader.intake.provided import Provided, package_of
from grader.intake.sources import is_source, source_text

_CLASS = re.compile(r"(?m)^[ \t]*(?:[a-z]+ +){0,4}(?:class|interface|enum|record) +(\w+)")


class Form(IntEnum):
    """How a source came. The earlier forms outrank the later ones."""

    RENAMED_FILE = 1
    RENAMED_ARCHIVE = 2
    JAR = 3


@dataclass(frozen=True)
class Fallback:
    # The file that came, and what was read from it.
    name: str
    form: Form
    files: dict[str, bytes]
    skipped: list[str]


def missing_from(
    files: dict[str, bytes], fallback: Fallback, provided: Provided
) -> dict[str, bytes]:
    """Return what a fallback adds to a hand-in's files. That is nothing unless it adds a source."""
    sources = _sources(files)
    offered = _sources(fallback.files)
    own = provided.without_copies(sources)
    if fallback.form is Form.JAR and own and not _packages(own) & _packages(offered):
        # It is a library that comes with its sources.
        return {}
    names = {basename(path).casefold() for path in sources}
    classes = _classes(sources.items())

    def is_there_already(path: str, data: bytes) -> bool:
        declared = _classes([(path, data)])
        return basename(path).casefold() in names or bool(declared and declared <= classes)

    older = {path for path, data in offered.items() if is_there_already(path, data)}
    if older == offered.keys():
        return {}
    return {
        path: data
        for path, data in fallback.files.items()
        if path not in older and path not in files
    }


def differs_from(files: dict[str, bytes], fallback: Fallback) -> bool:
    """Return whether a fallback has a source that is not among the files, byte for byte."""
    return not set(_sources(fallback.files).values()) <= set(_sources(files).values())


def _sources(files: dict[str, bytes]) -> dict[str, bytes]:
    return {path: data for path, data in files.items() if is_source(path)}


def _classes(sources: Iterable[tuple[str, bytes]]) -> set[str]:
    return {name for path, data in sources for name in _CLASS.findall(source_text(path, data))}


def _packages(files: dict[str, bytes]) -> set[str]:
    return {package_of(decode(data)) for path, data in files.items() if path.endswith(".java")}
