"""A student's starter repository."""

from pathlib import Path

from grader.errors import GraderError
from grader.handing.handout import with_rubric
from grader.handing.wheel import WHEEL_NAME, repacked
from grader.judge.declarations import Assignment
from grader.rubric.model import Rubric
from grader.rubric.writing import public, to_yaml
from grader.storage import files_under, shipped

COURSE_SETTINGS = ".grader/rubric.yaml"
# Kept under plain names, since tools skip hidden files when they build a package.
_PLACES = {
    "README.md": "README.md",
    "github.yml": ".github/workflows/check.yml",
    "gitlab.yml": ".gitlab-ci.yml",
    "gitignore": ".gitignore",
}


def filled_in(folder: str, assignment: Assignment, rubric: Rubric) -> dict[str, bytes]:
    """Read shipped files, with each @FIELD@ in them filled in."""
    fields = {
        "ASSIGNMENT": assignment.name,
        "WHEEL": WHEEL_NAME,
        "PYTHON": rubric.python_name,
        "NAMES": "--name YourName" + (" --partner TheirName" * ("{partner}" in assignment.archive)),
    }
    files = files_under(shipped(folder))
    for field, value in fields.items():
        files = {
            name: data.replace(f"@{field}@".encode(), value.encode())
            for name, data in files.items()
        }
    return files


def write_starter(folder: Path, assignment: Assignment, rubric: Rubric) -> None:
    files = files_under(shipped("student_template") / assignment.name)
    files["HANDOUT.md"] = with_rubric(
        files["HANDOUT.md"].decode(), assignment, public(rubric)
    ).encode()
    files |= {
        _PLACES[name]: data for name, data in filled_in("starter", assignment, rubric).items()
    }
    files[COURSE_SETTINGS] = to_yaml(public(rubric)).encode()
    files[f".grader/{WHEEL_NAME}"] = repacked(rubric)
    if folder.exists() and any(each.name != ".git" for each in folder.iterdir()):
        raise GraderError(f"{folder}: this folder is not empty. Choose a new one.")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def course_settings(submission: Path) -> Path | None:
    """Find a starter's settings, in the student's folder or beside the archive made from it."""
    settings = (submission if submission.is_dir() else submission.parent) / COURSE_SETTINGS
    return settings if settings.is_file() else None
