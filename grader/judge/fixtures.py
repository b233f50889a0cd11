"""A pytest plugin that replaces pytest's temporary folders, which student code could not reach.

Tests that are not checks get pytest's own fixtures.
"""

from itertools import count
from pathlib import Path
from typing import Any

import pytest

from grader.remote.current import current_session, has_session


class TemporaryFolders:
    """Has the methods of pytest's TempPathFactory."""

    def getbasetemp(self) -> Path:
        return current_session().files.temporary_folder()

    def mktemp(self, basename: str, numbered: bool = True) -> Path:
        folder = self.getbasetemp() / basename
        if numbered:
            candidates = (folder.with_name(f"{basename}{number}") for number in count())
            folder = next(candidate for candidate in candidates if not candidate.exists())
        folder.mkdir()
        return folder


@pytest.fixture
def tmp_path(request: pytest.FixtureRequest) -> Any:
    if has_session():
        return TemporaryFolders().mktemp("tmp", numbered=False)
    return request.getfixturevalue("tmp_path")


@pytest.fixture(scope="session")
def tmp_path_factory(request: pytest.FixtureRequest) -> Any:
    return TemporaryFolders() if has_session() else request.getfixturevalue("tmp_path_factory")
