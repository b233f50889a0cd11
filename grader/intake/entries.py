"""One interface for files and folders, whether on disk or inside an archive."""

import io
import stat
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Protocol

from grader.errors import GraderError, NotGradable
from grader.intake.archives import damage_reported, is_archive, is_packed, members
from grader.intake.clutter import is_ignored, is_installed
from grader.intake.collector import LARGEST_FILE, Collector
from grader.intake.members import NOT_A_FILE, Member
from grader.intake.names import as_text, distinct_texts


class Entry(Protocol):
    @property
    def name(self) -> str:
        """Its name as text, even if the stored one is not UTF-8."""

    @property
    def is_folder(self) -> bool: ...

    @property
    def children(self) -> dict[str, "Entry"]:
        """A folder's entries, including ignored ones, sorted by name."""

    def open(self) -> IO[bytes]:
        """Open a file. Anything else reads as empty."""

    def read(self, most: int = LARGEST_FILE) -> bytes: ...

    def collect(self, collector: Collector, name: str, whole: bool) -> None:
        """Add a file under this name, or all that a folder holds."""


@dataclass(frozen=True)
class DiskEntry:
    path: Path
    name: str

    @property
    def is_folder(self) -> bool:
        return self.path.is_dir()

    @property
    def children(self) -> dict[str, Entry]:
        try:
            names = [path.name for path in self.path.iterdir()] if self.is_folder else []
        except (FileNotFoundError, PermissionError):
            return {}
        texts = distinct_texts(names)
        return {text: DiskEntry(self.path / name, text) for text, name in texts.items()}

    def open(self) -> IO[bytes]:
        return _open(self.path) if self.path.is_file() else io.BytesIO()

    def read(self, most: int = LARGEST_FILE) -> bytes:
        with self.open() as stream:
            return stream.read(most)

    def collect(self, collector: Collector, name: str, whole: bool) -> None:
        if self.is_folder:
            self._collect_folder(collector)
        else:
            _collect_file(self.path, collector, name, whole)

    def _collect_folder(self, collector: Collector) -> None:
        pending = [self.path]
        top = self.path.resolve()
        while pending:
            for path in sorted(pending.pop().iterdir()):
                name = path.relative_to(self.path).as_posix()
                if is_ignored(name) or is_installed(path):
                    collector.ignore(name)
                    continue
                collector.scan.add(entries=1)
                if path.is_symlink() and not _leads_to_own_file(path, top):
                    reason = "it is a link to something other than a file of the hand-in"
                    collector.skip(name, reason)
                elif path.is_dir():
                    pending.append(path)
                else:
                    _collect_file(path, collector, name, whole=False)


@dataclass(frozen=True)
class PackedEntry:
    name: str
    # Their names are relative to this entry. A file has one member, with an empty name.
    members: list[Member]

    @property
    def is_folder(self) -> bool:
        return any(member.name or member.kind == "folder" for member in self.members)

    @cached_property
    def children(self) -> dict[str, Entry]:
        below = defaultdict(list)
        for member in self.members:
            first, slash, rest = member.name.partition("/")
            kind = "folder" if slash and not rest else member.kind
            if member.name:
                below[first].append(member._replace(name=rest, kind=kind))
        return {
            text: PackedEntry(text, below[name]) for text, name in distinct_texts(below).items()
        }

    def open(self) -> IO[bytes]:
        is_file = not self.is_folder and self.members[-1].kind == "file"
        return self.members[-1].open() if is_file else io.BytesIO()

    def read(self, most: int = LARGEST_FILE) -> bytes:
        with damage_reported(), self.open() as stream:
            return stream.read(most)

    def collect(self, collector: Collector, name: str, whole: bool) -> None:
        last = self.members[-1]
        with damage_reported():
            if self.is_folder:
                collector.add_members(self.members)
            elif last.kind == "file":
                collector.add(name, last.size, last.open, whole=whole)
            else:
                collector.skip(name, NOT_A_FILE)


def entry_at(path: Path) -> DiskEntry:
    return DiskEntry(path, as_text(path.name))


def is_archive_file(entry: Entry) -> bool:
    """Return whether an entry is an archive or a jar, by its name or else by its content."""
    if is_packed(entry.name):
        return not entry.is_folder
    # Whatever is wrong with one file, the rest of a class must still be found.
    with suppress(Exception), entry.open() as stream:
        return is_archive(stream)
    return False


@contextmanager
def opened(source: Path) -> Iterator[Entry]:
    """Open a folder, or an archive as if it were one. Nothing is unpacked until it is read."""
    if source.is_dir():
        # Raise OSError now if the folder cannot be listed.
        next(source.iterdir(), None)
        yield entry_at(source)
        return
    # Raise OSError now if the file does not exist.
    source.stat()
    if not is_archive_file(entry_at(source)):
        raise GraderError(f"{source}: this is not a folder of submissions, or an archive of one.")
    stack = ExitStack()
    try:
        try:
            listed = stack.enter_context(members(stack.enter_context(_open(source))))
            with damage_reported():
                inside = [member._replace(name=_tidy(member.name)) for member in listed]
        except NotGradable as error:
            raise GraderError(f"{source}: {error}") from None
        yield PackedEntry(as_text(source.name), inside)
    finally:
        # Closed by hand, so that the caller's errors are not reported as damage to the archive.
        stack.close()


def _tidy(name: str) -> str:
    return name.removeprefix("./").lstrip("/")


def _collect_file(path: Path, collector: Collector, name: str, whole: bool) -> None:
    status = path.stat()
    if stat.S_ISREG(status.st_mode):
        collector.add(name, status.st_size, partial(_open, path), whole=whole)
    else:
        collector.skip(name, "it is not an ordinary file")


def _leads_to_own_file(link: Path, top: Path) -> bool:
    return link.is_file() and link.resolve().is_relative_to(top)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")
