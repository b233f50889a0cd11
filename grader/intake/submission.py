"""One hand-in, read from a folder or an archive. The original is never changed."""

import os
import stat
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from grader.errors import NotGradable
from grader.intake.archives import archive_stem, is_archive, is_unsupported_archive
from grader.intake.collector import ENVIRONMENT_FOLDERS, Collector, is_litter
from grader.storage import digest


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
    return whole.name if whole.is_dir() else archive_stem(whole.name)


def read_submission(path: Path, name: str | None = None) -> Submission:
    collector = Collector()
    try:
        if path.is_dir():
            _read_folder(path, path.resolve(), collector)
        elif (
            is_archive(path.name)
            or is_unsupported_archive(path.name)
            or path.suffix.lower() == ".py"
        ):
            collector.add(path.name, path.stat().st_size, partial(_open, path), whole=True)
        else:
            path.stat()
            raise NotGradable("this is not a folder, a zip or tar archive, or a Python file.")
        files = collector.finish()
    except OSError as error:
        raise NotGradable(f"{error.filename or path}: {error.strerror}.") from None
    except NotGradable as error:
        raise NotGradable(f"{path}: {error}") from None
    return Submission(name or submission_name(path), files, tuple(collector.skipped))


def _read_folder(top: Path, resolved: Path, collector: Collector) -> None:
    pending = [top]
    while pending:
        for path in sorted(pending.pop().iterdir()):
            name = path.relative_to(top).as_posix()
            is_installed = (
                path.name.lower() in ENVIRONMENT_FOLDERS and (path.parent / "pyvenv.cfg").exists()
            )
            if is_litter(name) or is_installed:
                continue
            collector.count_entry()
            if path.is_symlink() and not _leads_to_own_file(path, resolved):
                collector.skip(name, "it is a link to something other than a file of the hand-in")
            elif path.is_dir():
                pending.append(path)
            elif stat.S_ISREG((status := path.stat()).st_mode):
                collector.add(name, status.st_size, partial(_open, path))
            else:
                collector.skip(name, "it is not an ordinary file")


def _leads_to_own_file(link: Path, top: Path) -> bool:
    return link.is_file() and link.resolve().is_relative_to(top)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")
