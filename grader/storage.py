"""Where the grader keeps things, and how it writes a file whole or not at all."""

import os
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

MB = 2**20

PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """Find a file that a wheel holds inside the package, and a checkout beside it."""
    packed = PACKAGE / "data" / name
    return packed if packed.exists() else PACKAGE.parent / name


def files_under(folder: Path) -> dict[str, bytes]:
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    names = {path.relative_to(folder).as_posix(): path for path in paths}
    return {
        name: path.read_bytes()
        for name, path in names.items()
        if not any(part.startswith((".", "__pycache__")) for part in name.split("/"))
    }


def cache_folder() -> Path:
    return user_cache_path("puzzle-grader", appauthor=False)


def write_whole(path: Path, data: bytes) -> None:
    unfinished = path.with_name(f".{os.getpid()}.unfinished")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        unfinished.unlink(missing_ok=True)


def digest(files: dict[str, bytes]) -> str:
    total = sha256()
    for name, data in sorted(files.items()):
        total.update(f"{name!a} {len(data)}\n".encode() + data)
    return total.hexdigest()


@cache
def code_digest(folder: Path = PACKAGE) -> str:
    """Hash the code in a folder, by default the grader's own."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.py")}
    return digest({name: path.read_bytes() for name, path in files.items() if name[:5] != "data/"})
