"""File helpers: the grader's own folders, atomic writes, safe file names and hashes."""

import errno
import os
import re
import sys
import unicodedata
from functools import cache
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath

from grader.errors import GraderError
from grader.files.text import printable

MB = 2**20
_SKIPPED = (".", "__pycache__")
_NOT_ENGINE = re.compile(r"data/|assignments/\w+/")
_LONGEST_NAME_BYTES = 200
# Windows reports a path that is too long as missing. macOS has EILSEQ for a letter that it lacks.
_BAD_NAME_ERRORS = (
    *(errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EINVAL),
    *(errno.ENOENT, errno.EILSEQ),
)
_IS_WINDOWS = sys.platform == "win32"
# A whole path may have only 260 characters there.
_LONGEST_NAME_ON_WINDOWS = 80
_NOT_ON_WINDOWS = re.compile(r'[\x00-\x1f<>:"|?*\\]|[. ]$')
_WINDOWS_DEVICE = re.compile(
    r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|$))"
)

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


def write_whole(path: Path, data: bytes) -> None:
    """Write a file atomically, so that it is never left half written."""
    unfinished = path.with_name(f".{os.getpid()}.unfinished")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        cause = error.strerror
        if _IS_WINDOWS and isinstance(error, PermissionError):
            cause = f"{cause}. If it is open in another program, close it there"
        raise OSError(error.errno, cause, str(path)) from None
    finally:
        unfinished.unlink(missing_ok=True)


def write_if_changed(path: Path, data: bytes) -> None:
    if not (path.exists() and path.read_bytes() == data):
        write_whole(path, data)


def write_tree(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Write files under a folder. Return the names that this file system cannot hold.

    Of names that it takes for the same file, the first is written.
    """
    folder.mkdir(parents=True, exist_ok=True)
    refused = []
    lookalikes: dict[str, list[Path]] = {}
    for name, data in files.items():
        earlier = lookalikes.setdefault(_folded(name), [])
        if _write_if_possible(folder, name, data, earlier):
            earlier.append(folder / name)
        else:
            refused.append(name)
    return refused


def write_copies(folder: Path, files: dict[str, bytes]) -> None:
    """Write all the files under a folder. One whose name cannot be had gets a plain, short one."""
    for name in write_tree(folder, files):
        ending = re.sub(r"[^A-Za-z0-9.]", "_", name)[-30:].rstrip(".")
        paths = (folder / f"{number}_{ending}" for number in count(1))
        next(path for path in paths if not path.exists()).write_bytes(files[name])


def _write_if_possible(folder: Path, name: str, data: bytes, lookalikes: list[Path]) -> bool:
    # Windows does not refuse all of these: it would write to a device, or to another file.
    if _IS_WINDOWS and any(part != _for_windows(part) for part in PurePosixPath(name).parts):
        return False
    path = folder / name
    try:
        if path.is_dir() or (lookalikes and path.exists() and any(map(path.samefile, lookalikes))):
            return False
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except ValueError:
        return False
    except OSError as error:
        if error.errno not in _BAD_NAME_ERRORS:
            raise
        return False
    return True


def _for_windows(name: str) -> str:
    """Return a name with no character that Windows forbids or drops, and that is no device's."""
    return _WINDOWS_DEVICE.sub(r"\1_", _NOT_ON_WINDOWS.sub("_", name))


def _folded(name: str) -> str:
    """Return the same text for all the names that macOS or Windows takes for one file."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def refuse_full_folder(folder: Path) -> None:
    if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
        raise GraderError(f"{folder}: this folder is not empty. Choose a new one.")


def write_new_folder(folder: Path, files: dict[str, bytes]) -> None:
    refuse_full_folder(folder)
    if refused := write_tree(folder, files):
        raise GraderError(
            f"{folder}: this system cannot have a file called {refused[0]}. Rename the original."
        )


class FileNames:
    """Makes names that this system allows, and that differ even where letter case is ignored."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, text: str) -> str:
        name = re.sub(r"^\.|[/\\\n\t]", "_", printable(unicodedata.normalize("NFC", text)))
        name = name.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore") or "_"
        if _IS_WINDOWS:
            name = _for_windows(name[:_LONGEST_NAME_ON_WINDOWS])
        while _folded(name) in self._taken:
            name += "_"
        self._taken.add(_folded(name))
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
