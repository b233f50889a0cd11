"""Finds, reads and appends to the markers' files."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader.course.marks.entries import FORMAT, Step
from grader.errors import GraderError
from grader.files.formats import refuse_newer_format
from grader.files.storage import FileNames, write_whole
from grader.files.text import decode

_NAME = re.compile(r"(?i)marks.*\.jsonl(\.txt)?")
_DECODER = msgspec.json.Decoder(Step)
Version = tuple[int, int]


@dataclass
class MarkerFile:
    path: Path
    version: Version
    steps: list[Step]
    # The last line was never finished, as after a power cut or on a full disk.
    is_cut_off: bool = False
    # It is as the grader wrote it, so a line can be added to its end.
    is_plain: bool = True

    def append(self, step: Step) -> None:
        """Add a step, and return once it is on the disk."""
        if not self.is_plain:
            write_whole(self.path, b"".join(map(_line, self.steps)))
            self.is_plain = True
            self.is_cut_off = False
        with self.path.open("ab") as file:
            file.write(_line(step))
            file.flush()
            os.fsync(file.fileno())
        self.steps.append(step)
        self.version = version_of(self.path)


def markers_files(folder: Path) -> list[Path]:
    """Return the markers' files. A mail program may have added to their names."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in paths if _NAME.fullmatch(path.name)]


def file_name_of(marker: str) -> str:
    return FileNames().take(f"marks-{marker.lower()}") + ".jsonl"


def version_of(path: Path) -> Version:
    """Return a value that changes whenever a file does."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def read_marker_file(path: Path) -> MarkerFile:
    found = MarkerFile(path, version_of(path), [])
    data = path.read_bytes()
    lines = decode(data).split("\n")
    found.is_plain = data.isascii() and b"\0" not in data and not lines[-1]
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            refuse_newer_format(line, FORMAT, path)
            found.steps.append(_DECODER.decode(line))
        except msgspec.DecodeError as error:
            if number < len(lines):
                raise GraderError(
                    f"{path}, line {number}: this is not as `grader mark` writes it ({error}). "
                    "Ask its marker for the file again, or delete the line."
                ) from None
            found.is_cut_off = True
    return found


def _line(step: Step) -> bytes:
    # ASCII comes through any mail program and editor unchanged.
    return json.dumps(msgspec.to_builtins(step), ensure_ascii=True).encode() + b"\n"
