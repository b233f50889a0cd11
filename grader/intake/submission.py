"""One hand-in, read from a folder or an archive. The original is never changed."""

import os
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import NotGradable
from grader.files.storage import digest
from grader.intake.archives import archive_stem
from grader.intake.collector import Collector
from grader.intake.entries import Entry, entry_at, is_archive_file
from grader.intake.names import as_text
from grader.intake.provided import NOTHING_PROVIDED, Provided
from grader.intake.sources import is_source, without_txt

_MOST_LISTED = 8


@dataclass(frozen=True)
class Submission:
    name: str
    files: dict[str, bytes]
    # What was left out, and why, for the instructor.
    skipped: tuple[str, ...] = ()
    # A sentence that names the files that came, for when none of them can be graded.
    listing: str = field(default="", compare=False)

    def digest(self) -> str:
        return digest({**self.files, "": "\n".join(self.skipped).encode(errors="replace")})


def submission_name(path: Path) -> str:
    whole = Path(os.path.abspath(path))  # noqa: PTH100 (resolving would follow a link's name)
    name = as_text(whole.name)
    if whole.is_dir():
        return name
    return Path(without_txt(name)).stem if is_source(without_txt(name)) else archive_stem(name)


def read_submission(
    path: Path, name: str | None = None, provided: Provided = NOTHING_PROVIDED
) -> Submission:
    entry, place = entry_at(path), as_text(str(path))
    if path.is_file() and not (is_source(without_txt(entry.name)) or is_archive_file(entry)):
        raise NotGradable(
            f"{place}: this is not a folder, a zip or tar archive, a 7z, a jar or a source file."
        )
    return gather(name or submission_name(path), [(entry.name, entry)], place, provided)


def gather(
    name: str, parts: Sequence[tuple[str, Entry]], place: str, provided: Provided
) -> Submission:
    """Read files and folders as one hand-in. Each comes with the name that the student gave it.

    Every failure is raised as `NotGradable`, so that one hand-in cannot stop a class.
    """
    collector = Collector(provided)
    try:
        for own_name, entry in parts:
            entry.collect(collector, own_name, whole=len(parts) == 1)
        files = collector.finish()
    except OSError as error:
        raise NotGradable(f"{as_text(str(error.filename or place))}: {error.strerror}.") from None
    except NotGradable as error:
        listing = f" {_listing(collector)}" if len(collector.arrived) > 1 else ""
        raise NotGradable(f"{place}: {error}{listing}") from None
    except Exception as error:
        reason = f"{place}: the grader itself failed to read it ({type(error).__name__})."
        raise NotGradable(reason, traceback.format_exc()) from None
    return Submission(name, files, tuple(collector.skipped), _listing(collector))


def _listing(collector: Collector) -> str:
    names = collector.arrived or collector.ignored
    if not names:
        return "" if collector.skipped else "It is empty."
    listed = ", ".join(names[:_MOST_LISTED]) + (" and more" if len(names) > _MOST_LISTED else "")
    if collector.arrived:
        return f"The files that came: {listed}."
    return f"All that came is ignored: {listed}."
