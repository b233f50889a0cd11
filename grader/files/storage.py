"""File helpers: the grader's own folders, atomic writes, safe file names and hashes."""

import errno
import os
import re
import unicodedata
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from grader.errors import GraderError
from grader.files.text import printable

MB = 2**20
_SKIPPED = (".", "__pycache__")
_NOT_ENGINE = re.compile(r"data/|assignments/\w+/")
_LONGEST_NAME_BYTES = 200
_BAD_NAME_ERRORS = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EINVAL)

PACKAGE = Path(__file__).parents[1]


def shipped(name: str) -> Path:
    """Return the path of a data file: inside the package in a wheel, beside it in a checkout."""
    packed = PACKAGE / "data" / name
    return packed if packed.exists() else PACKAGE.parent / name


def shown(path: Path | str) -> Path:
    """Return a path for display: relative to the current folder if it is inside it."""
    whole = Path(path)
    return whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole


def files_under(folder: Path) -> dict[str, bytes]:
    """Return the contents of the files under a folder, by path, without hidden files or caches."""
    found: dict[str, bytes] = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(_SKIPPED)]
        paths = [Path(parent, name) for name in names if not name.startswith(_SKIPPED)]
        found |= {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return dict(sorted(found.items()))


def cache_folder() -> Path:
    return user_cache_path("puzzle-grader", appauthor=False)


def write_whole(path: Path, data: bytes) -> None:
    """Write a file atomically, so that it is never left half written."""
    unfinished = path.with_name(f".{os.getpid()}.unfinished")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        unfinished.unlink(missing_ok=True)


def write_if_changed(path: Path, data: bytes) -> None:
    if not (path.exists() and path.read_bytes() == data):
        write_whole(path, data)


def write_tree(folder: Path, files: dict[str, bytes]) -> None:
    """Write files under a folder, skipping any whose name the file system rejects."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        except OSError as error:
            if error.errno not in _BAD_NAME_ERRORS:
                raise


def refuse_full_folder(folder: Path) -> None:
    if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
        raise GraderError(f"{folder}: this folder is not empty. Choose a new one.")


def write_new_folder(folder: Path, files: dict[str, bytes]) -> None:
    refuse_full_folder(folder)
    write_tree(folder, files)


class FileNames:
    """Makes safe file names that are unique even on a file system that ignores letter case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, text: str) -> str:
        name = re.sub(r"^\.|[/\\\n\t]", "_", printable(unicodedata.normalize("NFC", text)))
        name = name.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore") or "_"
        while name.casefold() in self._taken:
            name += "_"
        self._taken.add(name.casefold())
        return name


def digest(files: dict[str, bytes]) -> str:
    total = sha256()
    for name, data in sorted(files.items()):
        total.update(f"{name!a} {len(data)}\n".encode() + data)
    return total.hexdigest()


def short_hash(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:16]


@cache
def code_digest(folder: Path = PACKAGE) -> str:
    """Hash the code in a folder, by default the grader's own without its assignments."""
    files = files_under(folder)
    if folder == PACKAGE:
        files = {name: data for name, data in files.items() if not _NOT_ENGINE.match(name)}
    return digest(files)
