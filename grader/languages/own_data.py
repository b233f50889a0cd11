"""Gives a student's data files the relative names by which their code opens them.

All code runs at the top of the hand-in. The student ran theirs in its own folder, or in one above.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from grader.intake.collector import MOST_DATA_BYTES, MOST_FILES
from grader.intake.provided import Provided
from grader.known_languages import SUFFIXES
from grader.languages.file_names import folder_of

_CODE = (*SUFFIXES, ".class", ".jar", ".pyc")
# A file has a name for each folder above it, so a deep tree could otherwise fill the disk.
_MOST_COPIED_BYTES = 4 * MOST_DATA_BYTES


def import_root(path: str, package: str) -> str:
    """Return the folder above a file's package, or the file's own if it does not lie in that."""
    folder = f"/{folder_of(path)}"
    if package:
        folder = folder.removesuffix("/" + package.replace(".", "/"))
    return folder.removeprefix("/")


def folders_from(paths: Iterable[str]) -> list[str]:
    """List the folder of each file and all those above it, the deepest first. The top is ""."""
    folders = dict.fromkeys(above for path in paths for above in PurePosixPath(path).parents)
    deepest_first = sorted(folders, key=lambda folder: -len(folder.parts))
    return ["/".join(folder.parts) for folder in deepest_first]


def data_for_top(
    handed_in: Mapping[str, bytes],
    provided: Provided,
    work: Collection[str],
    folders: Sequence[str],
) -> dict[str, bytes]:
    """Return the data files of some folders, each by its path from there, to add to the top.

    Of two files with one name, that of the earlier folder is taken. None replaces a provided file,
    or a file in a folder that holds the `work`, where code may look from its own place.
    """
    files = provided.laid_over(handed_in)
    data = [path for path in handed_in if not path.lower().endswith(_CODE)]
    paths: dict[str, str] = {}
    for folder in dict.fromkeys(folders):
        start = f"{folder}/" if folder else ""
        for path in data:
            if path.startswith(start) and len(paths) < MOST_FILES:
                paths.setdefault(path.removeprefix(start), path)
    with_work = tuple(path.partition("/")[0] + "/" for path in work)
    kept = {*provided.files, *(path for path in files if path.startswith(with_work))}
    copies, room = {}, _MOST_COPIED_BYTES
    for name, path in paths.items():
        if name != path and name not in kept and len(files[path]) <= room:
            copies[name] = files[path]
            room -= len(files[path])
    return copies
