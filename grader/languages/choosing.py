"""Chooses, as a person would, the file that holds each class and the file that is the program."""

import re
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath
from typing import Generic, TypeVar, cast

from grader.contract.names import normalize_name
from grader.contract.notebooks import is_notebook
from grader.contract.surveys import ClassSurvey, FileSurvey
from grader.languages.file_names import folder_of, has_words, module_path, stem_of, words_of_disuse
from grader.languages.origins import Origins

Class = TypeVar("Class", bound=ClassSurvey)


class Chooser(Generic[Class]):
    def __init__(
        self, surveys: Mapping[str, FileSurvey], declared: list[str], origins: Origins
    ) -> None:
        self.origins = origins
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
            # A provided file may happen to have a function that students are to write too.
            if not (defined.is_module and self._is_other_provided(path, name))
        }

        def likelihood(path: str) -> tuple[int, ...]:
            return (
                path in self.origins.provided,
                not self.origins.later_versions(path),
                not self.is_stub(found[path]),
                -words_of_disuse(path),
                found[path].has_code,
                self._is_imported(path),
                stem_of(path) == normalize_name(name),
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
                path in self.origins.provided,
                module_path(path)[-len(parts) :] == parts,
                is_written,
                -words_of_disuse(path),
                *self._standing(path),
            )

        def share_defined(path: str) -> float:
            defined = set(map(normalize_name, self._surveys[path].defines))
            return len(defined.intersection(map(normalize_name, wanted))) / max(len(wanted), 1)

        named = [path for path in self._surveys if module_path(path)[-1:] == parts[-1:]]
        paths = [path for path in named if not self._is_driver(path, named, wanted)]
        if not paths:
            # As in lab (1).py and smith_lab_final.py.
            in_use = [path for path in self._surveys if self.origins.may_stand_for(path, parts[-1])]
            paths = [path for path in in_use if share_defined(path) > 1 / 2]
            paths = paths or named or [path for path in in_use if has_words(path, parts[-1])]
        return sorted(self._latest(paths), key=likelihood, reverse=True)

    def file_named(self, name: str) -> str | None:
        named = [path for path in self._surveys if stem_of(path) == normalize_name(name)]
        return max(named, key=self._standing, default=None)

    def program(self, name: str, class_files: list[str]) -> str | None:
        """Find the file to run, given the files of the classes and the modules."""

        def is_named(path: str) -> bool:
            defined = (normalize_name(owner.name) for owner in self._surveys[path].classes)
            return normalize_name(name) in stem_of(path) or normalize_name(name) in defined

        def starts_it(path: str) -> bool:
            return stem_of(path) == "main" or normalize_name(name) in map(
                normalize_name, self._surveys[path].mentions
            )

        def could_be(path: str) -> bool:
            survey = self._surveys[path]
            if path in self.origins.provided:
                return stem_of(path) == normalize_name(name)
            if is_named(path):
                return True
            uses_classes = any(normalize_name(word) in self._declared for word in survey.mentions)
            return survey.runs and (starts_it(path) or (uses_classes and not words_of_disuse(path)))

        def likelihood(path: str) -> tuple[int, ...]:
            survey = self._surveys[path]
            starts = survey.runs or survey.error is not None
            return (
                path in self.origins.provided,
                starts
                and bool(
                    survey.error or {*map(normalize_name, survey.mentions)} & {*self._declared}
                ),
                -words_of_disuse(path),
                is_named(path) or starts_it(path),
                any(folder_of(path) == folder_of(file) for file in class_files),
                stem_of(path) == normalize_name(name),
                is_named(path),
                "input" in survey.mentions,
                not is_notebook(path),
                path not in class_files,
                *self._standing(path),
            )

        candidates = self._latest(list(filter(could_be, self._surveys)))
        # A file with the program's name outranks a stranger, even if it only hands over to one.
        named = [path for path in candidates if is_named(path) and not words_of_disuse(path)]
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

    def _is_driver(self, path: str, namesakes: list[str], wanted: Collection[str]) -> bool:
        """Return whether a file with a module's name only tries out work that is in another.

        With no names `wanted`, the work is whatever the other files of that name define.
        """
        survey = self._surveys[path]
        others = [self._surveys[other] for other in namesakes if other != path]
        work = set(map(normalize_name, wanted or [n for other in others for n in other.defines]))

        def has_work(names: Collection[str]) -> bool:
            return not work.isdisjoint(map(normalize_name, names))

        if (
            path in self.origins.provided
            or has_work(survey.defines)
            or not has_work(survey.mentions)
        ):
            return False
        used = {normalize_name(name.rpartition(".")[2]) for name in survey.imports}
        used.update(map(normalize_name, survey.mentions))
        sources = {
            stem_of(other)
            for other, found in self._surveys.items()
            if stem_of(other) in used and has_work(found.defines)
        }
        # A module may gather its names from several files, or from one that is called otherwise.
        return len(sources) < 2 if is_notebook(path) else sources == {stem_of(path)}

    def _latest(self, paths: list[str]) -> list[str]:
        """Return the files, with the work done in each blank one in place of the blank."""
        later = [found for path in paths for found in self.origins.later_versions(path)]
        found = [path for path in (*paths, *later) if not self.origins.later_versions(path)]
        return list(dict.fromkeys(found)) or paths

    def _is_other_provided(self, path: str, name: str) -> bool:
        return path in self.origins.provided and stem_of(path) != normalize_name(name)

    def _is_unreadable(self, surveyed: ClassSurvey) -> bool:
        return any(survey.error and surveyed in survey.classes for survey in self._surveys.values())

    def _is_imported(self, path: str) -> bool:
        stem = PurePosixPath(path).stem
        return any(
            stem == imported.rpartition(".")[2]
            for importer, survey in self._surveys.items()
            if words_of_disuse(importer) <= words_of_disuse(path)
            for imported in survey.imports
        )

    def _standing(self, path: str) -> tuple[int, ...]:
        """Rank a file by how much of the work lies beside it, then by how plain its path is."""
        neighbours = {
            normalize_name(owner.name)
            for other, survey in self._surveys.items()
            if folder_of(other) == folder_of(path)
            for owner in survey.classes
            if owner.has_code
        }
        versions = [int(number) for number in re.findall(r"\d{1,9}", folder_of(path))]
        return (
            len(neighbours.intersection(self._declared)),
            -path.count("/"),
            "final" in path.lower(),
            max(versions, default=0),
            -len(path),
        )
