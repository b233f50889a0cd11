"""Checks the format number of the JSON that the grader stores."""

from pathlib import Path

import msgspec

from grader.errors import GraderError


class _AnyFormat(msgspec.Struct):
    format: int


def refuse_newer_format(data: bytes | str, known: int, path: Path) -> None:
    """Refuse JSON in another format. Raise `msgspec.DecodeError` if it states none."""
    if msgspec.json.decode(data, type=_AnyFormat).format != known:
        raise GraderError(f"{path}: a newer grader wrote this. Use that one.")
