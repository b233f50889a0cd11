"""One interface for files and folders, whether on disk or inside an archive."""

import stat
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Protocol

from grader.errors import GraderError, NotGradable
from grader.intake.archives import Member, damage_reported, is_packed, members
from grader.intake.collector import ENVIRONMENT_FOLDERS, LARGEST_FILE, Collector, is_ignored


class Entry(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def is_folder(self) -> bool: ...

    @property
    def children(self) -> dict[str, "Entry"]:
        """A folder's entries, including ignored ones, sorted by name."""

    def read(self, most: int = LARGEST_FILE) -> bytes: ...

    def collect(self, collector: Collector, name: str, whole: bool) -> None:
        """Add a file under this name, or all that a folder holds."""


@dataclass(frozen=True)
class DiskEntry:
    path: Path

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def is_folder(self) -> bool:
        return self.path.is_dir()

    @property
    def children(self) -> dict[str, Entry]:
        try:
            return {path.name: DiskEntry(path) for path in sorted(self.path.iterdir())}
        except OSError:
            return {}

    def read(self, most: int = LARGEST_FILE) -> bytes:
        if not self.path.is_file():
            return b""
        with _open(self.path) as stream:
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
                if is_ignored(name) or _is_installed(path):
                    continue
                collector.count_entry()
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
        return {name: PackedEntry(name, below[name]) for name in sorted(below)}

    def read(self, most: int = LARGEST_FILE) -> bytes:
        if self.is_folder or self.members[-1].kind != "file":
            return b""
        with damage_reported(), self.members[-1].open() as stream:
            return stream.read(most)

    def collect(self, collector: Collector, name: str, whole: bool) -> None:
        last = self.members[-1]
        with damage_reported():
            if self.is_folder:
                collector.add_members(self.members)
            elif last.kind == "file":
                collector.add(name, last.size, last.open, whole=whole)
            else:
                collector.skip(name, "it is a link or a device, not an ordinary file")


@contextmanager
def opened(source: Path) -> Iterator[Entry]:
    """Open a folder, or an archive as if it were one. Nothing is unpacked until it is read."""
    if source.is_dir():
        next(source.iterdir(), None)
        yield DiskEntry(source)
        return
    source.stat()
    if not is_packed(source.name):
        raise GraderError(f"{source}: this is not a folder of submissions, or an archive of one.")
    stack = ExitStack()
    try:
        try:
            listed = stack.enter_context(members(source.name, stack.enter_context(_open(source))))
            with damage_reported():
                inside = [member._replace(name=_tidy(member.name)) for member in listed]
        except NotGradable as error:
            raise GraderError(f"{source}: {error}") from None
        yield PackedEntry(source.name, inside)
    finally:
        # Closed by hand, so that the caller's errors are not reported as damage to the archive.
        stack.close()


def _tidy(name: str) -> str:
    return name.replace("\\", "/").removeprefix("./").lstrip("/")


def _collect_file(path: Path, collector: Collector, name: str, whole: bool) -> None:
    status = path.stat()
    if stat.S_ISREG(status.st_mode):
        collector.add(name, status.st_size, partial(_open, path), whole=whole)
    else:
        collector.skip(name, "it is not an ordinary file")


def _is_installed(path: Path) -> bool:
    return path.name.lower() in ENVIRONMENT_FOLDERS and (path.parent / "pyvenv.cfg").exists()


def _leads_to_own_file(link: Path, top: Path) -> bool:
    return link.is_file() and link.resolve().is_relative_to(top)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")
