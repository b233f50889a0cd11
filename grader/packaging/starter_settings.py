"""The settings that a starter keeps in .grader/, and their reader for a self-check."""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

from grader import catalog
from grader.errors import GraderError
from grader.files.cache import cache_folder
from grader.judge.assignment import Assignment
from grader.known_languages import DEFAULT, LANGUAGES

RUBRIC_FILE = ".grader/rubric.yaml"
ABOUT_FILE = ".grader/starter.json"


class About(msgspec.Struct, kw_only=True):
    format: Literal[1] = 1
    assignment: str
    language: str
    # For an assignment from a folder, a hash of its checks.
    checks_hash: str | None
    # As in StarterCopy, which the instructor's own grader does not have.
    private: tuple[str, ...] = ()


@dataclass(frozen=True)
class Starter:
    rubric: Path | None = None
    assignment: Assignment | None = None
    language: str = DEFAULT
    # The criteria that only private checks judge.
    private: tuple[str, ...] = ()


def read_starter(submission: Path, named: str | None) -> Starter:
    """Return the settings found in the student's folder, or beside the archive made from it.

    No checks are ever taken from there: they would run unconfined, and the student can edit them.
    """
    top = submission if submission.is_dir() else submission.parent
    rubric = top / RUBRIC_FILE if (top / RUBRIC_FILE).is_file() else None
    chosen = catalog.find(named) if named else None
    try:
        about = msgspec.json.decode((top / ABOUT_FILE).read_bytes(), type=About)
    except OSError:
        return Starter(rubric, chosen, catalog.usual_language(chosen) if chosen else DEFAULT)
    except msgspec.DecodeError as error:
        raise GraderError(
            f"{top / ABOUT_FILE}: this file is damaged, or from a newer grader ({error}). "
            "Take it from the starter again, or delete it."
        ) from None
    if about.language not in LANGUAGES:
        about.language = DEFAULT
    if chosen and chosen.name != about.assignment:
        return Starter(None, chosen, about.language)
    return Starter(rubric, chosen or _assignment_of(about, top), about.language, about.private)


def _assignment_of(about: About, top: Path) -> Assignment:
    installed = catalog.installed().get(about.assignment)
    # A built-in one of that name is not the starter's, if that came from a folder.
    if installed and (installed.folder or not about.checks_hash):
        return installed
    # Whoever made the starter can try it with their own grader, which knows where the folder is.
    with suppress(OSError, ValueError):
        if (folder := Path(folder_record(about).read_text("utf-8"))).is_dir():
            return catalog.read_folder(folder)
    raise GraderError(
        f"{top}: this starter is for {about.assignment}, whose checks this grader lacks. Install "
        "the one in .grader/, as README.md says, or give --assignment the assignment's folder."
    )


def folder_record(about: About) -> Path:
    """Return the cache file that records which folder a starter's assignment came from."""
    return cache_folder() / "starters" / sha256(ascii(about.checks_hash).encode()).hexdigest()
