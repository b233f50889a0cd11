"""The user's cache, which holds what is slow to make and can always be made again."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from grader.files.storage import write_whole

_LONGEST_WAIT_SECONDS = 180


def cache_folder() -> Path:
    return user_cache_path("puzzle-grader", appauthor=False)


def made_once(path: Path, make: Callable[[], bytes]) -> bytes:
    """Return the data that is kept at a path. If it is missing or damaged, make it and keep it."""
    if (data := _read_undamaged(path)) is not None:
        return data
    from filelock import FileLock

    # The cache only saves time, so a folder that cannot be locked or written is no obstacle.
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The judges of a batch start together. One does the work, and the others wait for it.
            held.enter_context(FileLock(path.with_name(".lock"), timeout=_LONGEST_WAIT_SECONDS))
        if (data := _read_undamaged(path)) is None:
            data = make()
            with suppress(OSError):
                write_whole(path, _checksum(data) + b"\n" + data)
    return data


def _read_undamaged(path: Path) -> bytes | None:
    # A crash or a full disk can leave part of a file, even after a rename.
    with suppress(OSError):
        checksum, _, data = path.read_bytes().partition(b"\n")
        if checksum == _checksum(data):
            return data
    return None


def _checksum(data: bytes) -> bytes:
    return sha256(data).hexdigest().encode()
