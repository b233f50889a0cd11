"""The private copy of a submission: the one place where its code may write."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from grader.workers.cleaning import remove_tree

# Even an empty file takes a block, so many small ones fill a disk too.
_BLOCK_BYTES = 4096


class Scratch:
    def __init__(
        self, parent: Path, files: dict[str, bytes], limit: int, owner: int | None
    ) -> None:
        self.path = parent / secrets.token_hex(8)
        self._files = files
        self._owner = owner
        self.limit = limit
        self._fill()
        self._own_bytes = self._bytes_used(most=2**62)

    def is_overfull(self) -> bool:
        most = self._own_bytes + self.limit
        return self._bytes_used(most) > most

    def tidy(self) -> None:
        """Start afresh if much has been written, so that one call's files burden no other."""
        half = self._own_bytes + self.limit // 2
        if self._bytes_used(half) > half:
            remove_tree(self.path, keep_top=True)
            self._fill()

    def remove(self) -> None:
        remove_tree(self.path)

    def _fill(self) -> None:
        self.path.mkdir(mode=0o700, exist_ok=True)
        for name, data in self._files.items():
            # Code is loaded from memory, so a name that this system refuses loses nothing.
            with suppress(ValueError, FileExistsError, NotADirectoryError, IsADirectoryError):
                self._write(self.path / name, data)
        if self._owner is not None:
            for path in (self.path, *self.path.rglob("*")):
                os.chown(path, self._owner, self._owner)

    def _write(self, path: Path, data: bytes) -> None:
        if all(len(os.fsencode(part)) < 250 and ":" not in part for part in path.parts[1:]):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)

    def _bytes_used(self, most: int) -> int:
        used, pending = 0, [str(self.path)]
        while pending:
            try:
                with os.scandir(pending.pop()) as entries:
                    for entry in entries:
                        used += max(entry.stat(follow_symlinks=False).st_size, _BLOCK_BYTES)
                        if entry.is_dir(follow_symlinks=False):
                            pending.append(entry.path)
                        if used > most:
                            return used
            except FileNotFoundError:
                continue
            except OSError:
                # A folder that cannot be looked into could hide anything.
                return most + 1
        return used
