"""Collects a hand-in's files within size limits, leaving out clutter and unsafe names."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import PurePosixPath
from typing import IO

from grader.contract.notebooks import is_notebook
from grader.errors import NotGradable
from grader.files.storage import MB
from grader.files.text import printable
from grader.intake.archives import (
    PACKED_MARK,
    Member,
    archive_stem,
    is_packed,
    members,
)
from grader.intake.sources import is_source, source_text

MOST_BYTES = 200 * MB
MOST_FILES = 5_000
# Ignored files are never unpacked, but their names are read. A large virtual environment has
# 30,000.
MOST_ENTRIES = 100_000
MOST_NESTING = 3
LARGEST_INNER_ARCHIVE = 50 * MB
LARGEST_FILE = 1 * MB
MOST_SOURCE_BYTES = 2 * MB
MOST_DATA_BYTES = 8 * MB
# With their pictures.
MOST_NOTEBOOK_BYTES = 50 * MB
_LONGEST_PATH = 400
_MOST_REPORTED = 20

_IGNORED_NAMES = {
    "desktop.ini",
    "__macosx",
    "__pycache__",
    "node_modules",
    "site-packages",
    "thumbs.db",
}
ENVIRONMENT_FOLDERS = {"bin", "include", "lib", "lib64", "scripts", "share"}


def is_ignored(name: str) -> bool:
    """Return whether a path is hidden, a cache or an installed package, and so is not work."""
    parts = [part for part in name.lower().split("/") if part not in (".", "..")]
    in_environment = any(
        parent in ("venv", "env") and child in ENVIRONMENT_FOLDERS
        for parent, child in pairwise(parts)
    )
    return in_environment or any(part.startswith(".") or part in _IGNORED_NAMES for part in parts)


class Collector:
    def __init__(self) -> None:
        self.skipped: list[str] = []
        self._files: dict[str, bytes] = {}
        self._packed_earlier: set[str] = set()
        self._unreadable: list[str] = []
        self._entries = 0
        self._count = 0
        self._bytes = 0
        self._source_bytes = 0
        self._data_bytes = 0
        self._notebook_bytes = 0
        self._notebook_code_bytes = 0

    def finish(self) -> dict[str, bytes]:
        """Return the files. An unreadable file is an error only if no source file was found."""
        if self._unreadable and not any(map(is_source, self._files)):
            raise NotGradable(self._unreadable[0])
        # If there is other source code, an archive made by `grader pack` is only an old copy.
        newer = {
            name: data for name, data in self._files.items() if name not in self._packed_earlier
        }
        files = newer if any(map(is_source, newer)) else self._files
        return dict(sorted(files.items()))

    def skip(self, name: str, reason: str) -> None:
        if len(self.skipped) < _MOST_REPORTED:
            self.skipped.append(f"{name[:_LONGEST_PATH]} was left out: {reason}.")

    def count_entry(self) -> None:
        self._entries += 1
        if self._entries > MOST_ENTRIES:
            raise _TooBig(f"it has more than {MOST_ENTRIES:,} entries.")

    def add(
        self,
        name: str,
        size: int,
        opener: Callable[[], IO[bytes]],
        depth: int = 0,
        whole: bool = False,
    ) -> None:
        """Add one file. `whole` is true if this file is the entire hand-in."""
        self._count += 1
        if self._count > MOST_FILES:
            raise _TooBig(f"it has more than {MOST_FILES:,} files.")
        self._spend(size)
        if whole and is_packed(name):
            with opener() as stream:
                self._unpack(name, stream, "", depth + 1)
        elif is_packed(name):
            self._add_inner_archive(name, opener, depth + 1)
        elif is_notebook(name):
            self._add_notebook(name, _read(opener, MOST_NOTEBOOK_BYTES - self._notebook_bytes))
        elif is_source(name):
            self._add_source(name, _read(opener, LARGEST_FILE))
        elif size <= LARGEST_FILE and self._data_bytes + size <= MOST_DATA_BYTES:
            data = _read(opener, LARGEST_FILE)
            self._data_bytes += len(data)
            self._keep(name, data)

    def _add_source(self, name: str, data: bytes) -> None:
        if len(data) > LARGEST_FILE:
            self._unreadable.append(f"{name} is past the limit of 1 MB a file.")
            self.skip(name, "it is over 1 MB")
            return
        self._source_bytes += len(data)
        if self._source_bytes > MOST_SOURCE_BYTES:
            raise _TooBig(f"it holds more than {MOST_SOURCE_BYTES // MB} MB of source.")
        self._keep_source(name, data)

    def _add_notebook(self, name: str, data: bytes) -> None:
        """Add a notebook. They have limits of their own, so that lecture notes sink no work."""
        try:
            if self._notebook_bytes + len(data) > MOST_NOTEBOOK_BYTES:
                raise NotGradable(
                    f"{name}: notebooks may take {MOST_NOTEBOOK_BYTES // MB} MB in all."
                )
            code = source_text(name, data)
            if self._notebook_code_bytes + len(code) > LARGEST_FILE:
                raise NotGradable(f"{name}: notebooks may hold 1 MB of code in all.")
        except NotGradable as error:
            self._unreadable.append(str(error))
            self.skip(name, str(error).removeprefix(f"{name}: ").rstrip("."))
            return
        self._notebook_bytes += len(data)
        self._notebook_code_bytes += len(code)
        self._keep_source(name, data)

    def _keep_source(self, name: str, data: bytes) -> None:
        stem, _, suffix = name.rpartition(".")
        self._keep(f"{stem}.{suffix.lower()}", data)

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MOST_BYTES:
            raise _TooBig(f"it holds more than {MOST_BYTES // MB} MB.")

    def _keep(self, name: str, data: bytes) -> None:
        name = printable(unicodedata.normalize("NFC", name)).replace("\n", " ")
        if self._files.get(name, data) != data:
            self.skip(f"The first {name}", "a later file has the same name")
        self._files[name] = data

    def _add_inner_archive(self, name: str, opener: Callable[[], IO[bytes]], depth: int) -> None:
        if depth > MOST_NESTING:
            raise _TooBig(f"it has archives inside archives more than {MOST_NESTING} deep.")
        data = _read(opener, LARGEST_INNER_ARCHIVE)
        if len(data) > LARGEST_INNER_ARCHIVE:
            raise _TooBig(f"{name} is larger than {LARGEST_INNER_ARCHIVE // MB} MB.")
        before = self._files.copy()
        try:
            self._unpack(name, io.BytesIO(data), archive_stem(name) + "/", depth)
            if data.endswith(PACKED_MARK):
                self._packed_earlier |= self._files.keys() - before.keys()
        except _TooBig:
            raise
        except NotGradable as error:
            self._files = before
            self._unreadable.append(f"{name}: {error}")
            self.skip(name, str(error).rstrip("."))

    def _unpack(self, archive: str, stream: IO[bytes], folder: str, depth: int) -> None:
        with members(archive, stream) as listed:
            self.add_members(listed, folder, depth)

    def add_members(self, listed: Iterable[Member], folder: str = "", depth: int = 0) -> None:
        for member in listed:
            self.count_entry()
            self._spend(member.skip_cost)
            name = member.name.replace("\\", "/")
            if not _is_safe(name):
                self.skip(name, "its path leads out of the hand-in, or cannot be a file's")
            elif is_ignored(name) or member.kind == "folder" or name.endswith("/"):
                continue
            elif member.kind == "file":
                self._bytes -= member.skip_cost
                self.add(folder + PurePosixPath(name).as_posix(), member.size, member.open, depth)
            else:
                self.skip(name, "it is a link or a device, not an ordinary file")


class _TooBig(NotGradable):
    pass


def _is_safe(name: str) -> bool:
    """Return whether a member's path stays inside the hand-in and is a valid file name."""
    climbs = name.startswith("/") or ".." in name.split("/") or re.match(r"[A-Za-z]:", name)
    return not climbs and "\0" not in name and len(name) <= _LONGEST_PATH


def _read(opener: Callable[[], IO[bytes]], most: int) -> bytes:
    """Read at most one byte more than the limit, whatever size the archive claims."""
    with opener() as stream:
        return stream.read(most + 1)
