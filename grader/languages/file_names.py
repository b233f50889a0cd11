"""What the name of a student's file suggests about it."""

import re
from itertools import combinations
from pathlib import PurePosixPath

from grader.contract.names import normalize_name
from grader.contract.notebooks import is_notebook
from grader.intake.sources import source_text

_SET_ASIDE = {
    *("old", "older", "bak", "backup", "backups", "copy", "orig", "original", "previous", "draft"),
    *("drafts", "scratch", "tmp", "temp", "archive", "unused", "broken", "template", "starter"),
    *("test", "tests", "testing", "fake", "fakes", "mock", "mocks", "stub", "stubs", "conftest"),
}


def stem_of(path: str) -> str:
    return normalize_name(PurePosixPath(path).stem)


def names_in(path: str, data: bytes) -> set[str]:
    """Return the file's name, and those of the classes that it defines."""
    if is_notebook(path):
        data = source_text(path, data).encode()
    defined = re.findall(rb"\b(?:class|interface|record)\s+(\w+)", data.replace(b"\0", b""))
    return set(map(normalize_name, [PurePosixPath(path).stem, *map(bytes.decode, defined)]))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def module_path(path: str) -> list[str]:
    parts = PurePosixPath(path).with_suffix("").parts
    return [normalize_name(part) for part in parts if part != "__init__"]


def has_words(path: str, name: str) -> bool:
    """Return whether some words of a file's name, in a row, spell a name."""
    words = [
        word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", PurePosixPath(path).stem)
    ]
    runs = combinations(range(len(words) + 1), 2)
    return any("".join(words[start:end]) == name for start, end in runs)


def is_test(path: str) -> bool:
    return has_words(path, "test") or has_words(path, "tests")


def words_of_disuse(path: str) -> int:
    """Count the words of a path that mark an old copy, the template or a test."""
    return sum(word.lower() in _SET_ASIDE for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", path))
