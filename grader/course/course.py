"""Everything about a class that is known before any code runs. Reading it writes nothing."""

from pathlib import Path

from grader.course.adjustments import adjustment_files, read_adjustments
from grader.course.claims import MATCHES, Claims
from grader.course.hand_ins import Download
from grader.course.lateness import EXTENSIONS, Deadlines
from grader.course.overrides import OVERRIDES, read_overrides
from grader.course.roster import Roster
from grader.course.teams import form_teams
from grader.course.who import Who
from grader.rubric.model import AssignmentRubric
from grader.storage import digest, files_under


class Course:
    def __init__(
        self,
        download: Download,
        roster: Roster | None,
        rubric: AssignmentRubric,
        archive_pattern: str,
        folder: Path,
    ) -> None:
        self.download = download
        claims = Claims(download.hand_ins, roster, archive_pattern).make(folder)
        teams = form_teams(claims)
        self.teams = [team for team in teams if team.students]
        self.passed_over = [team.claim for team in teams if not team.students]
        with_work = {student: None for team in teams for student in team.students}
        enrolled = roster.students if roster else []
        self.missing = [student for student in enrolled if student not in with_work]
        self.students = list(dict.fromkeys([*enrolled, *with_work]))
        self.in_doubt = {student for claim in claims for student in claim.candidates}
        who = Who(self.students, teams)
        self.deadlines = Deadlines(rubric.late, folder, who)
        self.adjustments = read_adjustments(folder, rubric, who, self.teams)
        self.overrides = read_overrides(folder, who, self.teams)


def instructors_files(folder: Path) -> list[Path]:
    named = [folder / name for name in (EXTENSIONS, MATCHES, OVERRIDES)]
    return [*adjustment_files(folder), *(each for each in named if each.exists())]


def fingerprint(path: Path) -> str:
    return digest(files_under(path) if path.is_dir() else {"": path.read_bytes()})
