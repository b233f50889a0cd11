"""One hand-in, read from a folder or an archive. The original is never changed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import NotGradable
from grader.files.storage import digest
from grader.intake.archives import archive_stem, is_packed
from grader.intake.collector import Collector
from grader.intake.entries import DiskEntry, Entry
from grader.intake.sources import is_source


@dataclass(frozen=True)
class Submission:
    name: str
    files: dict[str, bytes]
    # What was left out, and why, for the instructor.
    skipped: tuple[str, ...] = ()

    def digest(self) -> str:
        return digest({**self.files, "": "\n".join(self.skipped).encode(errors="replace")})


def submission_name(path: Path) -> str:
    whole = Path(os.path.abspath(path))  # noqa: PTH100 (resolving would follow a link's name)
    if whole.is_dir():
        return whole.name
    return whole.stem if is_source(whole.name) else archive_stem(whole.name)


def read_submission(path: Path, name: str | None = None) -> Submission:
    if path.is_file() and not (is_packed(path.name) or is_source(path.name)):
        raise NotGradable(f"{path}: this is not a folder, a zip or tar archive, or a source file.")
    return gather(name or submission_name(path), [(path.name, DiskEntry(path))], str(path))


def gather(name: str, parts: Sequence[tuple[str, Entry]], place: str) -> Submission:
    """Read files and folders as one hand-in. Each comes with the name that the student gave it."""
    collector = Collector()
    try:
        for own_name, entry in parts:
            entry.collect(collector, own_name, whole=len(parts) == 1)
        files = collector.finish()
    except OSError as error:
        raise NotGradable(f"{error.filename or place}: {error.strerror}.") from None
    except NotGradable as error:
        raise NotGradable(f"{place}: {error}") from None
    return Submission(name, files, tuple(collector.skipped))
