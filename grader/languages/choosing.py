"""Chooses, as a person would, the file that holds each class and the file that is the program."""

import re
from collections.abc import Collection, Mapping
from itertools import combinations
from pathlib import PurePosixPath
from typing import Generic, TypeVar, cast

from grader.contract.names import normalize_name
from grader.contract.surveys import ClassSurvey, FileSurvey

_SET_ASIDE = {
    *("old", "older", "bak", "backup", "backups", "copy", "orig", "original", "previous", "draft"),
    *("drafts", "scratch", "tmp", "temp", "archive", "unused", "broken", "template", "starter"),
    *("test", "tests", "testing", "fake", "fakes", "mock", "mocks", "stub", "stubs", "conftest"),
}


Class = TypeVar("Class", bound=ClassSurvey)


class Chooser(Generic[Class]):
    def __init__(self, surveys: Mapping[str, FileSurvey], declared: list[str]) -> None:
        self._surveys = surveys
        self._declared = [normalize_name(name) for name in declared]

    def definitions(self, name: str) -> list[tuple[str, Class]]:
        """List the files that define a class, the likeliest first."""
        # Of two definitions in one file the later wins, as it does in Python.
        found = {
            path: cast(Class, defined)
            for path, survey in self._surveys.items()
            for defined in survey.classes
            if normalize_name(defined.name) == normalize_name(name)
        }

        def likelihood(path: str) -> tuple[int, ...]:
            return (
                not self.is_stub(found[path]),
                -_words_of_disuse(path),
                self._is_imported(path),
                _stem(path) == normalize_name(name),
                *self._standing(path),
            )

        return [(path, found[path]) for path in sorted(found, key=likelihood, reverse=True)]

    def modules(self, name: str, wanted: Collection[str] = ()) -> list[str]:
        """List the files that could be a module, the likeliest first.

        If none has its name, those that define most of the names in `wanted` could be.
        """
        parts = list(map(normalize_name, name.split(".")))

        def likelihood(path: str) -> tuple[int, ...]:
            survey = self._surveys[path]
            is_written = survey.error is not None or not all(m.stub for m in survey.all_methods)
            return (
                _module_path(path)[-len(parts) :] == parts,
                is_written,
                -_words_of_disuse(path),
                *self._standing(path),
            )

        def share_defined(path: str) -> float:
            defined = set(map(normalize_name, self._surveys[path].defines))
            return len(defined.intersection(map(normalize_name, wanted))) / max(len(wanted), 1)

        paths = [path for path in self._surveys if _module_path(path)[-1:] == parts[-1:]]
        if not paths:
            # As in lab (1).py and smith_lab_final.py.
            in_use = [path for path in self._surveys if not _is_test(path)]
            paths = [path for path in in_use if share_defined(path) > 1 / 2]
            paths = paths or [path for path in in_use if _has_words(path, parts[-1])]
        return sorted(paths, key=likelihood, reverse=True)

    def file_named(self, name: str) -> str | None:
        named = [path for path in self._surveys if _stem(path) == normalize_name(name)]
        return max(named, key=self._standing, default=None)

    def program(self, name: str, class_files: list[str]) -> str | None:
        """Find the file to run, given the files that the classes were taken from."""

        def is_named(path: str) -> bool:
            defined = (normalize_name(owner.name) for owner in self._surveys[path].classes)
            return normalize_name(name) in _stem(path) or normalize_name(name) in defined

        def starts_it(path: str) -> bool:
            return _stem(path) == "main" or normalize_name(name) in map(
                normalize_name, self._surveys[path].mentions
            )

        def could_be(path: str) -> bool:
            survey = self._surveys[path]
            if is_named(path):
                return True
            uses_classes = any(normalize_name(word) in self._declared for word in survey.mentions)
            return survey.runs and (
                starts_it(path) or (uses_classes and not _words_of_disuse(path))
            )

        def likelihood(path: str) -> tuple[int, ...]:
            survey = self._surveys[path]
            starts = survey.runs or survey.error is not None
            return (
                starts
                and bool(
                    survey.error or {*map(normalize_name, survey.mentions)} & {*self._declared}
                ),
                -_words_of_disuse(path),
                is_named(path) or starts_it(path),
                any(_folder(path) == _folder(file) for file in class_files),
                _stem(path) == normalize_name(name),
                is_named(path),
                "input" in survey.mentions,
                path not in class_files,
                *self._standing(path),
            )

        candidates = list(filter(could_be, self._surveys))
        # A file with the program's name outranks a stranger, even if it only hands over to one.
        named = [path for path in candidates if is_named(path) and not _words_of_disuse(path)]
        if any(self._surveys[path].runs or self._surveys[path].error for path in named):
            candidates = named
        return max(candidates, key=likelihood, default=None)

    def is_stub(self, surveyed: ClassSurvey, seen: tuple[str, ...] = ()) -> bool:
        """Return whether a class has no working code, of its own or inherited."""
        if surveyed.has_code:
            return False
        bases = [
            base
            for survey in self._surveys.values()
            for base in survey.classes
            if base.name in surveyed.bases and base.name not in (*seen, surveyed.name)
        ]
        written = [base for base in bases if not self._is_unreadable(base) or not surveyed.methods]
        return all(self.is_stub(base, (*seen, surveyed.name)) for base in written)

    def _is_unreadable(self, surveyed: ClassSurvey) -> bool:
        return any(survey.error and surveyed in survey.classes for survey in self._surveys.values())

    def _is_imported(self, path: str) -> bool:
        stem = PurePosixPath(path).stem
        return any(
            stem == imported.rpartition(".")[2]
            for importer, survey in self._surveys.items()
            if _words_of_disuse(importer) <= _words_of_disuse(path)
            for imported in survey.imports
        )

    def _standing(self, path: str) -> tuple[int, ...]:
        """Rank a file by how much of the work lies beside it, then by how plain its path is."""
        neighbours = {
            normalize_name(owner.name)
            for other, survey in self._surveys.items()
            if _folder(other) == _folder(path)
            for owner in survey.classes
            if owner.has_code
        }
        versions = [int(number) for number in re.findall(r"\d{1,9}", _folder(path))]
        return (
            len(neighbours.intersection(self._declared)),
            -path.count("/"),
            "final" in path.lower(),
            max(versions, default=0),
            -len(path),
        )


def _stem(path: str) -> str:
    return normalize_name(PurePosixPath(path).stem)


def _module_path(path: str) -> list[str]:
    parts = PurePosixPath(path.removesuffix("__init__.py").removesuffix(".py")).parts
    return list(map(normalize_name, parts))


def _has_words(path: str, name: str) -> bool:
    """Return whether some words of a file's name, in a row, spell a name."""
    words = [
        word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", PurePosixPath(path).stem)
    ]
    runs = combinations(range(len(words) + 1), 2)
    return any("".join(words[start:end]) == name for start, end in runs)


def _is_test(path: str) -> bool:
    return _has_words(path, "test") or _has_words(path, "tests")


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _words_of_disuse(path: str) -> int:
    """Count the words of a path that mark an old copy, the template or a test."""
    return sum(word.lower() in _SET_ASIDE for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", path))
