"""Finds out whether the machine has run out of disk, open files, processes or memory.

An error's text proves nothing, since a test or a submission can raise any. It only says what to
try: the machine is short if it cannot give what the limits promise to a submission.
"""

import errno
import mmap
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path
from shutil import disk_usage
from tempfile import TemporaryFile
from threading import Event, Thread
from typing import NamedTuple

from grader.files.storage import MB
from grader.rubric.model import Limits

# Even an empty file takes a block, so many small ones fill a disk too.
BLOCK_BYTES = 4096
# A rubric may allow far more than a disk has, and than any submission uses.
_ENOUGH_BYTES = 64 * MB
_ENOUGH_FILES = 256
_ENOUGH_OPEN_FILES = 64
# For a quick trial; and for a JVM with as many threads as a submission may start.
_FEW_THREADS, _ENOUGH_THREADS = 4, 96

_NO_DISK = "ran out of disk space for temporary files"
_NO_INODES = "ran out of inodes for temporary files"
_NO_OPEN_FILES = "ran out of file descriptors"
_NO_PROCESSES = "ran out of processes"
_NO_MEMORY = "ran out of memory"
_BY_NUMBER: dict[int | None, str] = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), _NO_DISK),
    **dict.fromkeys((errno.EMFILE, errno.ENFILE), _NO_OPEN_FILES),
    errno.ENOMEM: _NO_MEMORY,
}
# How the system, Python and Java word each shortage, and how a Problem does. Java's failure to
# start a thread is reported as one of memory.
_DISK_WORDS = re.compile(r"No space left|not enough space|quota exceeded|disk is full")
_PROCESS_WORDS = re.compile(
    r"start new thread|native thread|EAGAIN|temporarily unavailable|too much memory"
)
_MEMORY_WORDS = re.compile(r"allocate memory|MemoryError|too much memory")
_OTHER_WORDS = re.compile(r"Too many open files|SIGKILL")

# A check may patch `os` while a disk is being measured.
_statvfs = getattr(os, "statvfs", None)


class _Room(NamedTuple):
    bytes: float
    files: float


class Shortages:
    """What the machine has lacked since `begin`. Each answer ends the sentence "The machine..."."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.begin()

    def begin(self) -> None:
        self._seen: str | None = None
        self._kills = _kills_for_memory()

    def note(self, error: OSError) -> bool:
        """Remember an error of the grader's own if it is a shortage, and return whether it is."""
        self._seen = self._seen or _BY_NUMBER.get(error.errno)
        return error.errno in _BY_NUMBER

    def measure_disk(self, allowance: int, bytes_written: Callable[[], int]) -> None:
        """Remember if the disk has no room for what is left of a submission's allowance."""
        before = self._room()
        if self._seen or not self._disk_shortage(before, allowance, written=0):
            return
        written = bytes_written()
        # Past its allowance, it may have filled the disk itself. It may also be writing or
        # deleting while it is measured, so the room is read on both sides of that.
        if written <= allowance and self._disk_shortage(before, allowance, written):
            self._seen = self._disk_shortage(self._room(), allowance, written)

    def find(self, symptoms: str, limits: Limits) -> str | None:
        """Return a shortage that was seen, or that a trial shows now that the workers are gone.

        The trial is thorough for whatever the text of the failures, `symptoms`, points to.
        """
        return next(self._failed_trials(symptoms, limits), self._seen)

    def _room(self) -> _Room:
        with suppress(OSError):
            space = disk_usage(self._folder)
            counts = _statvfs(self._folder) if _statvfs else None
            # A file system that has no such limit gives a total of 0.
            files = counts.f_favail if counts and counts.f_files else inf
            return _Room(space.free if space.total else inf, files)
        return _Room(inf, inf)

    def _disk_shortage(self, room: _Room, allowance: int, written: int) -> str | None:
        wanted = min(allowance, _ENOUGH_BYTES)
        if room.bytes < max(wanted - written, min(allowance - written, MB)):
            return f"{_NO_DISK} ({self._folder.parent} needs {wanted // MB} MB free)"
        if room.files < max(_ENOUGH_FILES - written // BLOCK_BYTES, 1):
            return f"{_NO_INODES} (in {self._folder.parent})"
        return None

    def _failed_trials(self, symptoms: str, limits: Limits) -> Iterator[str]:
        allowance, room = limits.scratch_mb * MB, self._room()
        if not _can_open(_ENOUGH_OPEN_FILES):
            yield _NO_OPEN_FILES
        if shortage := self._disk_shortage(room, allowance, written=0):
            yield shortage
        if _largest_file() < min(allowance, _ENOUGH_BYTES):
            yield "limits the size of a file to less than scratch_mb"
        # Only a write shows a quota.
        size = allowance if _DISK_WORDS.search(symptoms) else BLOCK_BYTES
        if room.bytes < size or not _can_write(self._folder, min(size, _ENOUGH_BYTES)):
            yield f"{_NO_DISK} (in {self._folder.parent})"
        if _kills_for_memory() > self._kills:
            yield _NO_MEMORY
        if _MEMORY_WORDS.search(symptoms) and not _can_reserve(limits.memory_mb * MB):
            yield _NO_MEMORY
        if not _can_start(_ENOUGH_THREADS if _PROCESS_WORDS.search(symptoms) else _FEW_THREADS):
            yield _NO_PROCESSES


def suggests_shortage(symptoms: str) -> bool:
    """Return whether failures read like a shortage, which may have ended before it was seen."""
    kinds = _DISK_WORDS, _PROCESS_WORDS, _MEMORY_WORDS, _OTHER_WORDS
    return any(words.search(symptoms) for words in kinds)


def _kills_for_memory() -> int:
    """Return how many processes Linux has killed for want of memory."""
    with suppress(OSError):
        if found := re.search(rb"oom_kill (\d+)", Path("/proc/vmstat").read_bytes()):
            return int(found[1])
    return 0


def _largest_file() -> float:
    if sys.platform != "win32":
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_FSIZE)[0]) != resource.RLIM_INFINITY:
            return limit
    return inf


def _can_open(count: int) -> bool:
    with suppress(OSError), ExitStack() as stack:
        for _ in range(count):
            stack.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        return True
    return False


def _can_write(folder: Path, size: int) -> bool:
    try:
        with TemporaryFile(dir=folder) as file:
            file.write(bytes(size))
    except OSError as error:
        return error.errno not in _BY_NUMBER
    return True


def _can_reserve(size: int) -> bool:
    with suppress(OSError), mmap.mmap(-1, size, access=mmap.ACCESS_COPY):
        return True
    return False


def _can_start(count: int) -> bool:
    """Try with threads, which count against the same limits as processes."""
    finished = Event()
    with suppress(RuntimeError), ExitStack() as stack:
        for _ in range(count):
            thread = Thread(target=finished.wait)
            thread.start()
            stack.callback(thread.join)
            stack.callback(finished.set)
        return True
    return False
