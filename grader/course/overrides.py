"""Mended files in `overrides/<submission>/`, which are graded in place of the student's."""

from dataclasses import dataclass, replace
from difflib import unified_diff
from pathlib import Path

from grader.course.own_files import OVERRIDES
from grader.course.student_index import StudentIndex
from grader.course.teams import Team
from grader.errors import GraderError, suggest
from grader.files.text import decode, printable
from grader.intake.collector import is_litter
from grader.intake.submission import Submission, read_submission


@dataclass(frozen=True)
class Override:
    folder: Path
    files: dict[str, bytes]

    def laid_over(self, submission: Submission) -> tuple[Submission, dict[str, str]]:
        """Give the mended submission, and a diff for each file that differs."""
        mended = {self._place(name, submission): data for name, data in self.files.items()}
        diffs = {
            name: _diff(name, submission.files.get(name, b""), data)
            for name, data in mended.items()
        }
        files = dict(sorted((submission.files | mended).items()))
        return replace(submission, files=files), {name: d for name, d in diffs.items() if d}

    def _place(self, name: str, submission: Submission) -> str:
        """Find the file that is meant, however deep the student put it."""
        if name in submission.files:
            return name
        fitting = [path for path in submission.files if path.endswith(f"/{name}")]
        if fitting[1:]:
            raise GraderError(
                f"{self.folder / name}: this could stand for {' or '.join(fitting)}. "
                "Put it in those folders."
            )
        return fitting[0] if fitting else name


def read_overrides(output: Path, who: StudentIndex, teams: list[Team]) -> dict[str, Override]:
    """Give the overrides by submission. A folder may be named after the student as well."""
    top = output / OVERRIDES
    counted = {each: team.claim.hand_in.name for team in teams for each in team.students}
    found: dict[str, Override] = {}
    for folder in sorted(top.iterdir()) if top.is_dir() else ():
        if is_litter(folder.name):
            continue
        by_student = next((counted.get(each) for each in who.called(folder.name)), None)
        name = folder.name if folder.name in counted.values() else by_student
        if name is None or not folder.is_dir():
            raise GraderError(
                f"{folder}: this is not a folder named after a submission that counts. "
                + suggest(folder.name, dict.fromkeys(counted.values()))
            )
        if name in found:
            raise GraderError(f"{folder}: {found[name].folder} mends {name} too. Keep one.")
        if files := read_submission(folder).files:
            found[name] = Override(folder, files)
    return found


def _diff(name: str, before: bytes, after: bytes) -> str:
    old, new = (decode(each).splitlines() for each in (before, after))
    lines = unified_diff(old, new, f"{name} (handed in)", f"{name} (graded)", lineterm="")
    return printable("\n".join(lines))
