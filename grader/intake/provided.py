"""The course's own files, which take the place of a student's copies of them."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from posixpath import basename, dirname

from grader.files.text import decode
from grader.known_languages import LANGUAGES

_JAR = ".jar"
# An IDE moves a Java file into a package of its own choosing.
_PACKAGE_LINE = re.compile(r"(?m)^\s*package\s+([\w.]+)\s*;")


@dataclass(frozen=True)
class Provided:
    files: Mapping[str, bytes] = field(default_factory=dict)
    # The names of the files that students write.
    students_names: Collection[str] = ()

    @property
    def jars(self) -> dict[str, bytes]:
        return {name: data for name, data in self.files.items() if name.endswith(_JAR)}

    @property
    def loose_files(self) -> dict[str, bytes]:
        """The files that code may open by name."""
        return {name: data for name, data in self.files.items() if not name.endswith(_JAR)}

    def for_language(self, language: str) -> dict[str, bytes]:
        """Return the files without the other languages' code."""
        others = tuple(
            suffix
            for name, other in LANGUAGES.items()
            if name != language
            for suffix in (*other.suffixes, *other.library_suffixes)
        )
        return {name: data for name, data in self.files.items() if not name.endswith(others)}

    def original_of(self, path: str) -> str | None:
        """Return the provided file that a student's file is a copy of, in whichever folder."""
        parts = path.lower().split("/")
        endings = ("/".join(parts[start:]) for start in range(len(parts)))
        return next(filter(None, map(self._by_ending.get, endings)), None)

    def is_library(self, path: str, size: int, read: Callable[[], bytes]) -> bool:
        """Return whether an archive is a copy of a provided file, by its name or its content."""
        return bool(self.original_of(path)) or any(
            len(data) == size and data == read() for data in self.files.values()
        )

    def without_copies(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        return {path: data for path, data in files.items() if not self.original_of(path)}

    def without_jars(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Return a student's files without their copies of the provided jars."""
        jars = self.jars
        return {path: data for path, data in files.items() if self.original_of(path) not in jars}

    def laid_over(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Return a student's files with the provided ones at the top, and over each copy."""
        replaced = dict(files)
        for path in files:
            if original := self.original_of(path):
                replaced[path] = self.files[original]
        # The provided files come first, and so win where a file and a folder have one name.
        return self.loose_files | replaced

    def edited_copies(self, files: Mapping[str, bytes]) -> list[str]:
        originals = {path: self.original_of(path) for path in files}
        return [
            path
            for path, name in originals.items()
            if name and files[path] != self.files[name]
            if _content(name, files[path]) != _content(name, self.files[name])
        ]

    def is_beside(self, copy: str, work: str) -> bool:
        """Return whether a copy is in a file's folder, or is laid out from there or from above."""
        original = self.original_of(copy) or copy
        has_whole_path = f"/{copy}".lower().endswith(f"/{original}".lower())
        top = copy[: -len(original if has_whole_path else basename(copy))]
        return work.startswith(top) or dirname(copy) == dirname(work)

    @cached_property
    def _by_ending(self) -> dict[str, str]:
        """Map each path, and each bare name that can mean no other file, to its provided file."""
        uses = Counter(basename(name).lower() for name in (*self.files, *self.students_names))
        bare = {
            basename(name).lower(): name
            for name in self.files
            # A Python module's folder is part of its name.
            if uses[basename(name).lower()] == 1 and not name.endswith(".py")
        }
        return bare | {name.lower(): name for name in self.files}


NOTHING_PROVIDED = Provided()


def package_of(java_source: str) -> str:
    found = _PACKAGE_LINE.search(java_source)
    return found[1] if found else ""


def without_package(java_source: str) -> str:
    """Remove the package statement, and keep every line where it was."""
    return _PACKAGE_LINE.sub(lambda found: "\n" * found[0].count("\n"), java_source, count=1)


def _content(name: str, data: bytes) -> list[str]:
    """Return a file's lines, without what an editor changes unasked."""
    text = without_package(decode(data)) if name.endswith(".java") else decode(data)
    return [line.rstrip() for line in text.strip().split("\n")]
