"""Writes a student's starter repository."""

from contextlib import suppress
from pathlib import Path

import msgspec

from grader import catalog
from grader.errors import GraderError
from grader.files.storage import (
    code_digest,
    files_under,
    write_new_folder,
    write_whole,
)
from grader.judge.assignment import Assignment, provided_for
from grader.packaging.handout import with_rubric
from grader.packaging.public import public_part
from grader.packaging.scripts import filled_in
from grader.packaging.starter_settings import ABOUT_FILE, RUBRIC_FILE, About, folder_record
from grader.packaging.wheel import starters_wheel, wheel_name
from grader.rubric.model import Rubric
from grader.rubric.writing import to_yaml

# Kept under plain names, since tools skip hidden files when they build a package.
_PLACES = {
    "README.md": "README.md",
    "github.yml": ".github/workflows/check.yml",
    "gitlab.yml": ".gitlab-ci.yml",
    "gitignore": ".gitignore",
}


def write_starter(folder: Path, assignment: Assignment, rubric: Rubric, language: str) -> None:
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
    about = About(
        assignment=assignment.name,
        language=language,
        checks_hash=checks_hash,
        private=part.copy.private,
    )
    files[RUBRIC_FILE] = to_yaml(part.rubric).encode()
    files[ABOUT_FILE] = msgspec.json.encode(about) + b"\n"
    files[f".grader/{wheel_name(assignment)}"] = starters_wheel(part)
    write_new_folder(folder, files)
    if assignment.folder:
        with suppress(OSError):
            folder_record(about).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(folder_record(about), bytes(assignment.folder))
