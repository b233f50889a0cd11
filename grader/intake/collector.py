"""Collects a hand-in's files within size limits, leaving out clutter and unsafe names."""

import io
import shutil
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import PurePosixPath
from typing import IO

from grader.contract.notebooks import is_notebook
from grader.errors import NotGradable
from grader.files.storage import MB
from grader.files.text import printable
from grader.intake.archives import (
    PACKED_MARK,
    SIGNATURE_BYTES,
    archive_stem,
    has_signature,
    is_archive,
    is_jar,
    is_packed,
    members,
)
from grader.intake.clutter import clutter_among
from grader.intake.fallbacks import Fallback, Form, differs_from, missing_from
from grader.intake.members import NOT_A_FILE, Member, TooBig
from grader.intake.names import LONGEST_PATH, as_text, is_safe
from grader.intake.provided import Provided
from grader.intake.sources import is_source, source_text, without_txt

MOST_BYTES = 200 * MB
MOST_FILES = 5_000
# These two bound the work of getting past ignored files. A large environment has 100,000 entries.
MOST_ENTRIES = 300_000
MOST_SCANNED_BYTES = 4_000 * MB
MOST_NESTING = 3
LARGEST_INNER_ARCHIVE = 1_000 * MB
LARGEST_FILE = 1 * MB
MOST_SOURCE_BYTES = 2 * MB
MOST_DATA_BYTES = 8 * MB
# With their pictures.
MOST_NOTEBOOK_BYTES = 50 * MB
_LARGEST_IN_MEMORY = 50 * MB
_MOST_REPORTED = 20

Opener = Callable[[], IO[bytes]]


@dataclass
class Scan:
    """How much of a hand-in has been gone through, whether it was kept or not."""

    entries: int = 0
    size: int = 0

    def add(self, entries: int = 0, size: int = 0) -> None:
        self.entries += entries
        self.size += size
        if self.entries > MOST_ENTRIES:
            raise TooBig(f"it has more than {MOST_ENTRIES:,} entries.")
        if self.size > MOST_SCANNED_BYTES:
            raise TooBig(f"it holds more than {MOST_SCANNED_BYTES // MB:,} MB with ignored files.")


class Collector:
    def __init__(self, provided: Provided, scan: Scan | None = None) -> None:
        self.skipped: list[str] = []
        # The names of the files that came, kept or not, and of those that were ignored.
        self.arrived: list[str] = []
        self.ignored: list[str] = []
        self.scan = scan or Scan()
        self._provided = provided
        self._files: dict[str, bytes] = {}
        self._fallbacks: list[Fallback] = []
        self._packed_earlier: set[str] = set()
        self._unreadable: list[str] = []
        self._count = 0
        self._bytes = 0
        self._source_bytes = 0
        self._data_bytes = 0
        self._notebook_bytes = 0
        self._notebook_code_bytes = 0

    def finish(self) -> dict[str, bytes]:
        """Return the files. An unreadable file is an error only if no source file was found."""
        # If there is other source code, an archive made by `grader pack` is only an old copy.
        newer = {
            name: data for name, data in self._files.items() if name not in self._packed_earlier
        }
        files = self._with_fallbacks(newer if any(map(is_source, newer)) else self._files)
        if self._unreadable and not any(map(is_source, files)):
            raise NotGradable(self._unreadable[0])
        return dict(sorted(files.items()))

    def skip(self, name: str, reason: str) -> None:
        self._report(f"{as_text(name[:LONGEST_PATH])} was left out: {reason}.")

    def ignore(self, name: str) -> None:
        if len(self.ignored) < _MOST_REPORTED:
            self.ignored.append(_tidy(name[:LONGEST_PATH]))

    def add(
        self, name: str, size: int, opener: Opener, depth: int = 0, whole: bool = False
    ) -> None:
        """Add one file. `whole` is true if this file is the entire hand-in."""
        name = _tidy(name)
        self._count += 1
        if self._count > MOST_FILES:
            raise TooBig(f"it has more than {MOST_FILES:,} files.")
        # It is opened only once, since going back in a compressed tar means starting again.
        with opener() as stream:
            if whole and is_packed(name):
                self._unpack(stream, "", depth + 1)
            elif is_packed(name):
                self._add_inner_archive(name, size, stream, depth + 1)
            else:
                self.arrived.append(name)
                self._add_file(name, size, stream, depth, whole)

    def add_members(self, listed: Iterable[Member], folder: str = "", depth: int = 0) -> None:
        """Add an archive's members. All are listed first, to learn which folders are installed."""
        found = []
        for member in listed:
            self.scan.add(entries=1, size=member.skip_cost)
            found.append(member)
        clutter = clutter_among([member.name for member in found if is_safe(member.name)])
        for member in found:
            name = member.name
            if not is_safe(name):
                self.skip(name, "its path leads out of the hand-in, or cannot be a file's")
            elif member.kind == "folder" or name.endswith("/"):
                continue
            elif name in clutter:
                self.ignore(folder + name)
            elif member.kind == "file":
                self.add(folder + PurePosixPath(name).as_posix(), member.size, member.open, depth)
            else:
                self.skip(name, NOT_A_FILE)

    def _add_file(self, name: str, size: int, stream: IO[bytes], depth: int, whole: bool) -> None:
        """Add a file that is not named as an archive. Its first bytes may show that it is one."""
        start = stream.read(SIGNATURE_BYTES)
        if has_signature(start) and size <= LARGEST_INNER_ARCHIVE and depth < MOST_NESTING:
            self.scan.add(size=size)
            with _seekable_copy(start, stream, size) as copy:
                if is_archive(copy):
                    self._add_unusual_archive(name, size, copy, depth + 1, whole)
                else:
                    self._add_plain_file(name, size, lambda most: _from_start(copy, most))
        else:
            self._add_plain_file(name, size, lambda most: start + stream.read(most))

    def _add_plain_file(self, name: str, size: int, read: Callable[[int], bytes]) -> None:
        """Add a file that is no archive. `read(n)` returns n bytes or more, or all there are."""
        self._count_bytes(size)
        if is_notebook(name):
            self._add_notebook(name, read(MOST_NOTEBOOK_BYTES - self._notebook_bytes + 1))
        elif is_source(name):
            self._add_source(name, read(LARGEST_FILE + 1))
        elif is_source(without_txt(name)):
            data = read(LARGEST_FILE + 1)
            self._add_data(name, size, lambda _: data)
            with self._fallback(name, Form.RENAMED_FILE) as inner:
                inner._add_plain_file(without_txt(name), size, lambda _: data)
        else:
            self._add_data(name, size, read)

    def _add_data(self, name: str, size: int, read: Callable[[int], bytes]) -> None:
        if size <= LARGEST_FILE and self._data_bytes + size <= MOST_DATA_BYTES:
            data = read(LARGEST_FILE)
            self._data_bytes += len(data)
            self._keep(name, data)

    def _add_source(self, name: str, data: bytes) -> None:
        if len(data) > LARGEST_FILE:
            self._unreadable.append(f"{name} is past the limit of 1 MB a file.")
            self.skip(name, "it is over 1 MB")
            return
        self._source_bytes += len(data)
        if self._source_bytes > MOST_SOURCE_BYTES:
            raise TooBig(f"it holds more than {MOST_SOURCE_BYTES // MB} MB of source.")
        self._keep_source(name, data)

    def _add_notebook(self, name: str, data: bytes) -> None:
        """Add a notebook. One past the notebooks' own limits is left out, and the rest is kept."""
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

    def _add_inner_archive(self, name: str, size: int, stream: IO[bytes], depth: int) -> None:
        if depth > MOST_NESTING:
            raise TooBig(f"it has archives inside archives more than {MOST_NESTING} deep.")
        if size > LARGEST_INNER_ARCHIVE:
            raise TooBig(f"{name} is larger than {LARGEST_INNER_ARCHIVE // MB:,} MB.")
        self.scan.add(size=size)
        before, fallbacks = self._files.copy(), self._fallbacks.copy()
        with _seekable_copy(b"", stream, size) as copy:
            try:
                self._unpack(copy, archive_stem(name) + "/", depth)
            except TooBig:
                raise
            except NotGradable as error:
                self._files, self._fallbacks = before, fallbacks
                self.arrived.append(name)
                self._unreadable.append(f"{name}: {error}")
                self.skip(name, str(error).rstrip("."))
                return
            copy.seek(max(size - len(PACKED_MARK), 0))
            if copy.read() == PACKED_MARK:
                self._packed_earlier |= self._files.keys() - before.keys()

    def _add_unusual_archive(
        self, name: str, size: int, stream: IO[bytes], depth: int, whole: bool
    ) -> None:
        """Add a jar, or an archive under another name. It may be work, a library or data."""
        if not is_source(name):
            self._add_data(name, size, lambda most: _from_start(stream, most))
        if self._provided.is_library(name, size, lambda: _from_start(stream, size)):
            return
        form = Form.JAR if is_jar(name) else Form.RENAMED_ARCHIVE
        with self._fallback(name, form) as inner, members(stream, MOST_BYTES) as listed:
            if form is Form.JAR:
                listed = (member for member in listed if not member.name.endswith(".class"))
            inner.add_members(listed, "" if whole else archive_stem(name) + "/", depth)
        self.arrived += inner.arrived[:_MOST_REPORTED]

    @contextmanager
    def _fallback(self, name: str, form: Form) -> Iterator["Collector"]:
        """Provide a collector with limits of its own. If it fails, only this file is left out."""
        inner = Collector(self._provided, self.scan)
        try:
            yield inner
            files = inner.finish()
        except NotGradable as error:
            self._unreadable.append(f"{name}: {error}")
            if form is not Form.JAR:
                self.skip(name, str(error).rstrip("."))
            return
        if any(map(is_source, files)):
            self._count_bytes(sum(map(len, files.values())))
            self._fallbacks.append(Fallback(name, form, files, inner.skipped))

    def _with_fallbacks(self, files: dict[str, bytes]) -> dict[str, bytes]:
        """Return the files with each fallback that adds a source, in place of the file it was."""
        form_of = attrgetter("form")
        for _, equals in groupby(sorted(self._fallbacks, key=form_of), form_of):
            preferred = files.copy()
            for fallback in equals:
                added = missing_from(preferred, fallback, self._provided)
                if _code_bytes(files | added) > max(MOST_SOURCE_BYTES, _code_bytes(files)):
                    self.skip(fallback.name, f"the limit is {MOST_SOURCE_BYTES // MB} MB of source")
                elif added:
                    files.pop(fallback.name, None)
                    files |= added
                    self._report(*fallback.skipped)
                elif fallback.form is not Form.JAR and differs_from(files, fallback):
                    self.skip(fallback.name, "other files hold another version of its code")
        return files

    def _unpack(self, stream: IO[bytes], folder: str, depth: int) -> None:
        with members(stream, MOST_BYTES) as listed:
            self.add_members(listed, folder, depth)

    def _count_bytes(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MOST_BYTES:
            raise TooBig(f"it holds more than {MOST_BYTES // MB} MB.")

    def _keep_source(self, name: str, data: bytes) -> None:
        stem, _, suffix = name.rpartition(".")
        self._keep(f"{stem}.{suffix.lower()}", data)

    def _keep(self, name: str, data: bytes) -> None:
        if self._files.get(name, data) != data:
            self.skip(f"The first {name}", "a later file has the same name")
        self._files[name] = data

    def _report(self, *sentences: str) -> None:
        self.skipped = [*self.skipped, *sentences][:_MOST_REPORTED]


def _tidy(name: str) -> str:
    return printable(unicodedata.normalize("NFC", as_text(name))).replace("\n", " ")


def _code_bytes(files: dict[str, bytes]) -> int:
    return sum(
        len(data) for name, data in files.items() if is_source(name) and not is_notebook(name)
    )


@contextmanager
def _seekable_copy(start: bytes, rest: IO[bytes], size: int) -> Iterator[IO[bytes]]:
    """Provide a copy of a file whose first bytes have been read. A large one is kept on disk."""
    with io.BytesIO() if size <= _LARGEST_IN_MEMORY else tempfile.TemporaryFile() as copy:
        copy.write(start)
        shutil.copyfileobj(rest, copy)
        yield copy


def _from_start(stream: IO[bytes], most: int) -> bytes:
    stream.seek(0)
    return stream.read(most)
