"""Reads `overrides/<submission>/`: fixed files that are graded in place of the student's."""

from dataclasses import dataclass, replace
from difflib import unified_diff
from pathlib import Path

from grader.course.own_files import OVERRIDES
from grader.course.student_index import StudentIndex
from grader.course.teams import Team
from grader.errors import GraderError, suggest
from grader.files.text import printable
from grader.intake.clutter import is_ignored
from grader.intake.names import as_text
from grader.intake.sources import source_text
from grader.intake.submission import Submission, read_submission


@dataclass(frozen=True)
class Override:
    folder: Path
    files: dict[str, bytes]

    def apply_to(self, submission: Submission) -> tuple[Submission, dict[str, str]]:
        """Return the submission with the override applied, and a diff for each changed file."""
        fixed = {self._place(name, submission): data for name, data in self.files.items()}
        diffs = {}
        for name, data in fixed.items():
            if diff := _diff(name, submission.files.get(name, b""), data):
                diffs[name] = diff
        files = dict(sorted((submission.files | fixed).items()))
        return replace(submission, files=files), diffs

    def _place(self, name: str, submission: Submission) -> str:
        """Return the path of the student's file that an override file replaces, at any depth."""
        if name in submission.files:
            return name
        fitting = [path for path in submission.files if path.endswith(f"/{name}")]
        if len(fitting) > 1:
            raise GraderError(
                f"{self.folder / name}: this could stand for {' or '.join(fitting)}. "
                "Put it in those folders."
            )
        return fitting[0] if fitting else name


def read_overrides(output: Path, index: StudentIndex, teams: list[Team]) -> dict[str, Override]:
    """Return the overrides by submission name. A folder may also be named after the student."""
    top = output / OVERRIDES
    if not top.is_dir():
        return {}
    counted = {student: team.claim.hand_in.name for team in teams for student in team.students}
    found: dict[str, Override] = {}
    for folder in sorted(top.iterdir()):
        if is_ignored(folder.name):
            continue
        label = as_text(folder.name)
        students = index.find(label)
        by_student = counted.get(students[0]) if students else None
        name = label if label in counted.values() else by_student
        if name is None or not folder.is_dir():
            raise GraderError(
                f"{folder}: this is not a folder named after a submission that counts. "
                + suggest(label, dict.fromkeys(counted.values()))
            )
        if name in found:
            raise GraderError(f"{folder}: {found[name].folder} overrides {name} too. Keep one.")
        if files := read_submission(folder).files:
            found[name] = Override(folder, files)
    return found


def _diff(name: str, before: bytes, after: bytes) -> str:
    old, new = (source_text(name, data).splitlines() if data else [] for data in (before, after))
    lines = unified_diff(old, new, f"{name} (handed in)", f"{name} (graded)", lineterm="")
    return printable("\n".join(lines))
