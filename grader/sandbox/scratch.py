"""The private copy of a submission: the one place where its code may write."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.files.storage import write_tree
from grader.sandbox.shortages import BLOCK_BYTES, Shortages
from grader.workers.cleaning import remove_tree

# Files start with this old date, so that even a write straight afterwards shows.
_FIRST_WRITTEN = 10**9


class Scratch:
    def __init__(
        self,
        parent: Path,
        files: dict[str, bytes],
        limit: int,
        owner: int | None,
        shortages: Shortages,
    ) -> None:
        self.path = parent / secrets.token_hex(8)
        # For a check's temporary files.
        self.temporary = self.path / ".tmp"
        # Each stops a worker that may have files open here.
        self.stoppers: list[Callable[[], None]] = []
        self._files = files
        self._owner = owner
        self.limit = limit
        self._shortages = shortages
        try:
            self._fill()
        except OSError:
            remove_tree(self.path)
            raise

    def add(self, files: dict[str, bytes]) -> None:
        """Add to the files that every check starts with, unless they are there already."""
        if not files.keys() <= self._files.keys():
            self._files = files | self._files
            self._restore()

    def replace(self, files: dict[str, bytes]) -> None:
        """Add to the files that every check starts with, in place of any of their names."""
        if files:
            self._files = self._files | files
            self._restore()

    @contextmanager
    def holding(self, files: dict[str, bytes], without: str) -> Iterator[None]:
        """Have more files for a while, in place of any of their names or of the name `without`."""
        before = self._files
        kept = {name: data for name, data in before.items() if Path(name).name != without}
        self._files = files | {name: data for name, data in kept.items() if name not in files}
        self._restore()
        try:
            yield
        finally:
            self._files = before
            self._restore()

    def is_overfull(self) -> bool:
        self._measure_disk()
        most = self._own_bytes + self.limit
        return self._bytes_used(most) > most

    def tidy(self) -> None:
        """Restore the files if much has been written, so that one call burdens no other."""
        self._measure_disk()
        half = self._own_bytes + self.limit // 2
        if self._bytes_used(half) > half:
            self._restore()

    def has_changed(self) -> bool:
        try:
            return self._dates() != self._first_dates
        except OSError:
            return True

    def renew(self) -> None:
        """Restore the files if anything has changed."""
        self._measure_disk()
        if self.has_changed():
            # Windows cannot remove a file that student code has left open.
            if not remove_tree(self.path, keep_top=True):
                for stop in self.stoppers:
                    stop()
            self._restore()

    def hand_over(self) -> None:
        """Let the user who runs student code write to the files that the judge has made."""
        if self._owner is not None and self.has_changed():
            self._give(self.path, *self.path.rglob("*"))

    def remove(self) -> None:
        self._measure_disk()
        remove_tree(self.path)

    def _measure_disk(self) -> None:
        self._shortages.measure_disk(self.limit, self._bytes_written)

    def _bytes_written(self) -> int:
        return max(self._bytes_used(self._own_bytes + self.limit) - self._own_bytes, 0)

    def _restore(self) -> None:
        remove_tree(self.path, keep_top=True)
        try:
            self._fill()
        except OSError as error:
            # A test may be running, and would take the error for the student's.
            self._shortages.note(error)
            raise

    def _fill(self) -> None:
        self.path.mkdir(mode=0o700, exist_ok=True)
        self.temporary.mkdir(exist_ok=True)
        # Code is loaded from memory, so a name that this system refuses loses nothing.
        write_tree(self.path, self._files)
        self._paths = [str(path) for path in (self.path, *self.path.rglob("*"))]
        for path in self._paths:
            os.utime(path, (_FIRST_WRITTEN, _FIRST_WRITTEN))
        self._give(*self._paths)
        self._first_dates = self._dates()
        self._own_bytes = self._bytes_used(most=2**62)

    def _give(self, *paths: Path | str) -> None:
        if self._owner is not None:
            for path in paths:
                os.lchown(path, self._owner, self._owner)

    def _dates(self) -> list[int]:
        """Return when each original file and folder last changed. A new file dates its folder."""
        return [os.lstat(path).st_mtime_ns for path in self._paths]

    def _bytes_used(self, most: int) -> int:
        used, pending = 0, [str(self.path)]
        while pending:
            try:
                with os.scandir(pending.pop()) as entries:
                    for entry in entries:
                        # On Windows the entry's own size lags while its file is open.
                        used += max(os.lstat(entry).st_size, BLOCK_BYTES)
                        if entry.is_dir(follow_symlinks=False):
                            pending.append(entry.path)
                        if used > most:
                            return used
            except FileNotFoundError:
                continue
            except OSError as error:
                if self._shortages.note(error):
                    return used
                # A folder that cannot be looked into could hide anything.
                return most + 1
        return used
