"""Functions that write a student's starter repository, and read its settings for a self-check."""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

from grader import catalog
from grader.errors import GraderError
from grader.files.storage import (
    cache_folder,
    code_digest,
    files_under,
    write_new_folder,
    write_whole,
)
from grader.judge.assignment import Assignment, provided_for
from grader.known_languages import DEFAULT, LANGUAGES
from grader.packaging.handout import with_rubric
from grader.rubric.model import Rubric
from grader.rubric.writing import to_yaml

_RUBRIC, _ABOUT = ".grader/rubric.yaml", ".grader/starter.json"
# Kept under plain names, since tools skip hidden files when they build a package.
_PLACES = {
    "README.md": "README.md",
    "github.yml": ".github/workflows/check.yml",
    "gitlab.yml": ".gitlab-ci.yml",
    "gitignore": ".gitignore",
}


class _About(msgspec.Struct, kw_only=True):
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


def write_starter(folder: Path, assignment: Assignment, rubric: Rubric, language: str) -> None:
    from grader.packaging.public import public_part
    from grader.packaging.scripts import filled_in
    from grader.packaging.wheel import starters_wheel, wheel_name

    template = catalog.template_of(assignment, language)
    if not (files := files_under(template)):
        raise GraderError(f"{template}: there is no {language.title()} template here.")
    part = public_part(assignment, rubric)
    if handout := files.get("HANDOUT.md"):
        files["HANDOUT.md"] = with_rubric(handout, part.assignment, part.handout_rubric, language)
    scripts = filled_in("starter", assignment, rubric, java=language == "java", handout=handout)
    files = {_PLACES[name]: data for name, data in scripts.items()} | files
    files |= provided_for(assignment).for_language(language)
    checks_hash = code_digest(assignment.checks) if assignment.folder else None
    about = _About(
        assignment=assignment.name,
        language=language,
        checks_hash=checks_hash,
        private=part.copy.private,
    )
    files[_RUBRIC] = to_yaml(part.rubric).encode()
    files[_ABOUT] = msgspec.json.encode(about) + b"\n"
    files[f".grader/{wheel_name(assignment)}"] = starters_wheel(part)
    write_new_folder(folder, files)
    if assignment.folder:
        with suppress(OSError):
            _folder_record(about).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(_folder_record(about), bytes(assignment.folder))


def read_starter(submission: Path, named: str | None) -> Starter:
    """Return the settings found in the student's folder, or beside the archive made from it.

    No checks are ever taken from there: they would run unconfined, and the student can edit them.
    """
    top = submission if submission.is_dir() else submission.parent
    rubric = top / _RUBRIC if (top / _RUBRIC).is_file() else None
    chosen = catalog.find(named) if named else None
    try:
        about = msgspec.json.decode((top / _ABOUT).read_bytes(), type=_About)
    except OSError:
        return Starter(rubric, chosen, catalog.usual_language(chosen) if chosen else DEFAULT)
    except msgspec.DecodeError as error:
        raise GraderError(
            f"{top / _ABOUT}: this file is damaged, or from a newer grader ({error}). "
            "Take it from the starter again, or delete it."
        ) from None
    if about.language not in LANGUAGES:
        about.language = DEFAULT
    if chosen and chosen.name != about.assignment:
        return Starter(None, chosen, about.language)
    return Starter(rubric, chosen or _assignment_of(about, top), about.language, about.private)


def _assignment_of(about: _About, top: Path) -> Assignment:
    installed = catalog.installed().get(about.assignment)
    # A built-in one of that name is not the starter's, if that came from a folder.
    if installed and (installed.folder or not about.checks_hash):
        return installed
    # Whoever made the starter can try it with their own grader, which knows where the folder is.
    with suppress(OSError, ValueError):
        if (folder := Path(_folder_record(about).read_text("utf-8"))).is_dir():
            return catalog.read_folder(folder)
    raise GraderError(
        f"{top}: this starter is for {about.assignment}, whose checks this grader lacks. Install "
        "the one in .grader/, as README.md says, or give --assignment the assignment's folder."
    )


def _folder_record(about: _About) -> Path:
    """Return the cache file that records which folder a starter's assignment came from."""
    return cache_folder() / "starters" / sha256(ascii(about.checks_hash).encode()).hexdigest()
