"""Chooses, as a person would, the file that holds each class and the file that is the program."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Generic, TypeVar, cast

from grader.contract.names import plain
from grader.languages.surveys import ClassSurvey, FileSurvey

_SET_ASIDE = {
    *("old", "older", "bak", "backup", "backups", "copy", "orig", "original", "previous", "draft"),
    *("drafts", "scratch", "tmp", "temp", "archive", "unused", "broken", "template", "starter"),
    *("test", "tests", "testing", "fake", "fakes", "mock", "mocks", "stub", "stubs", "conftest"),
}


Class = TypeVar("Class", bound=ClassSurvey)


class Chooser(Generic[Class]):
    def __init__(self, surveys: Mapping[str, FileSurvey], declared: list[str]) -> None:
        self._surveys = surveys
        self._declared = [plain(name) for name in declared]

    def definitions(self, name: str) -> list[tuple[str, Class]]:
        """List the files that define a class, the likeliest first."""
        # Of two definitions in one file the later wins, as it does in Python.
        found = {
            path: cast(Class, each)
            for path, survey in self._surveys.items()
            for each in survey.classes
            if plain(each.name) == plain(name)
        }

        def likelihood(path: str) -> tuple[int, ...]:
            return (
                not self.is_stub(found[path]),
                -_words_of_disuse(path),
                self._is_imported(path),
                _stem(path) == plain(name),
                *self._standing(path),
            )

        return [(path, found[path]) for path in sorted(found, key=likelihood, reverse=True)]

    def file_named(self, name: str) -> str | None:
        named = [path for path in self._surveys if _stem(path) == plain(name)]
        return max(named, key=self._standing, default=None)

    def program(self, name: str, homes: list[str]) -> str | None:
        """Find the file to run. `homes` are the files that the classes were taken from."""

        def is_named(path: str) -> bool:
            defined = (plain(each.name) for each in self._surveys[path].classes)
            return plain(name) in _stem(path) or plain(name) in defined

        def starts_it(path: str) -> bool:
            return _stem(path) == "main" or plain(name) in map(plain, self._surveys[path].mentions)

        def could_be(path: str) -> bool:
            survey = self._surveys[path]
            if is_named(path):
                return True
            uses_classes = any(plain(each) in self._declared for each in survey.mentions)
            return survey.runs and (
                starts_it(path) or (uses_classes and not _words_of_disuse(path))
            )

        def likelihood(path: str) -> tuple[int, ...]:
            survey = self._surveys[path]
            starts = survey.runs or survey.error is not None
            return (
                starts and bool(survey.error or {*map(plain, survey.mentions)} & {*self._declared}),
                -_words_of_disuse(path),
                is_named(path) or starts_it(path),
                any(_folder(path) == _folder(home) for home in homes),
                _stem(path) == plain(name),
                is_named(path),
                "input" in survey.mentions,
                path not in homes,
                *self._standing(path),
            )

        candidates = list(filter(could_be, self._surveys))
        # A file with the program's name outranks a stranger, even if it only hands over to one.
        named = [path for path in candidates if is_named(path) and not _words_of_disuse(path)]
        if any(self._surveys[path].runs or self._surveys[path].error for path in named):
            candidates = named
        return max(candidates, key=likelihood, default=None)

    def is_stub(self, surveyed: ClassSurvey, seen: tuple[str, ...] = ()) -> bool:
        """Tell a class that has no working code, of its own or inherited."""
        if surveyed.has_code:
            return False
        bases = [
            each
            for survey in self._surveys.values()
            for each in survey.classes
            if each.name in surveyed.bases and each.name not in (*seen, surveyed.name)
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
            plain(each.name)
            for other, survey in self._surveys.items()
            if _folder(other) == _folder(path)
            for each in survey.classes
            if each.has_code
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
    return plain(PurePosixPath(path).stem)


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _words_of_disuse(path: str) -> int:
    """Count the words of a path that mark an old copy, the template or a test."""
    return sum(word.lower() in _SET_ASIDE for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", path))
