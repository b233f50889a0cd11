"""Lets a suite's tests use their data files, though they run in the submission's folder.

A file is copied there only when a test names it, so student code sees no expected output.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePath
from typing import Any

from grader.known_languages import SUFFIXES
from grader.languages.suites import short_names


class SuiteData:
    def __init__(self, files: Mapping[str, bytes], roots: Iterable[Path]) -> None:
        """`roots` are the folders in which the tests have seen those files."""
        data = {path: content for path, content in files.items() if not path.endswith(SUFFIXES)}
        self.files = {name: data[path] for path in data for name in reversed(short_names(path))}
        self.files |= data
        self._roots = [f"{root}{os.sep}" for root in roots]
        self._folders = {top.as_posix() for name in self.files for top in Path(name).parents} - {
            "."
        }

    def name_of(self, value: Any) -> str | None:
        """Return the name of the data file or folder that a value is the path of."""
        if type(value) is not str and not isinstance(value, PurePath):
            return None
        text = str(value)
        if not self.files or len(text) > 1000:
            return None
        name = os.path.normpath(text)
        name = next(
            (name.removeprefix(root) for root in self._roots if name.startswith(root)), name
        )
        name = name.replace(os.sep, "/")
        return name if name in self.files or name in self._folders else None


class Lender:
    """Lasts for one test."""

    def __init__(self, data: SuiteData, folder: Path) -> None:
        self._data = data
        self._folder = folder
        self._for_the_test: list[Path] = []
        self._copied: set[str] = set()

    def for_student(self, value: Any) -> Any:
        """Return an argument as student code can use it. A file that it names is copied in."""
        name = self._data.name_of(value)
        if name is None:
            return value
        inside = [file for file in self._data.files if f"{file}/".startswith(f"{name}/")]
        for file in inside:
            self._copy(file)
        kept = [self._folder / file for file in inside]
        self._for_the_test = [path for path in self._for_the_test if path not in kept]
        return type(value)(name) if Path(value).is_absolute() else value

    def for_test(self, path: Any) -> None:
        """Copy in a file that the test is about to open by a relative path."""
        name = self._data.name_of(path)
        if name in self._data.files and not Path(path).is_absolute() and self._copy(name):
            self._for_the_test.append(self._folder / name)

    def take_back(self) -> None:
        """Remove what only the test has opened. Student code is about to run."""
        while self._for_the_test:
            self._for_the_test.pop().unlink(missing_ok=True)

    def _copy(self, name: str) -> bool:
        """Write a file, in place of any of the student's. Return whether it was not there yet."""
        path, data = self._folder / name, self._data.files[name]
        if name in self._copied and path.exists():
            return False
        self._copied.add(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return True
