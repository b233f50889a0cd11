"""The `Course` class: all that is known about a class before grading. It only reads files."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from grader.course.adjustments import read_adjustments
from grader.course.claims import Claims
from grader.course.hand_ins import Download
from grader.course.lateness import Deadlines
from grader.course.marks.entries import Extension
from grader.course.marks.journal import Journal
from grader.course.overrides import read_overrides
from grader.course.own_files import unread_workbooks
from grader.course.roster import Roster, Student
from grader.course.student_index import StudentIndex
from grader.course.teams import form_teams
from grader.course.traces import find_traces
from grader.errors import ErrorList
from grader.rubric.model import AssignmentRubric


class Course:
    def __init__(
        self,
        download: Download,
        roster: Roster | None,
        rubric: AssignmentRubric,
        archive_pattern: str,
        folder: Path,
        earlier_points: Mapping[str, Decimal],
    ) -> None:
        self.download = download
        self.journal = Journal(folder)
        self.markers_matches = self.journal.matches()
        matcher = Claims(download.hand_ins, roster, archive_pattern)
        claims = matcher.make(folder, self.markers_matches)
        self.teammates = matcher.teammates
        teams = form_teams(claims)
        self.teams = [team for team in teams if team.students]
        self.counted = {team.claim.hand_in.name for team in self.teams}
        self.uncounted_claims = [team.claim for team in teams if not team.students]
        with_work = {student: None for team in teams for student in team.students}
        enrolled = roster.students if roster else []
        self.missing = [student for student in enrolled if student not in with_work]
        self.students = list(dict.fromkeys([*enrolled, *with_work]))
        self.assignment_columns = roster.assignment_columns if roster else []
        self.traces = find_traces(download, claims, roster, self.missing) if roster else {}
        self.unread_workbooks = unread_workbooks(folder)
        index = StudentIndex(self.students, teams)
        with ErrorList() as errors:
            with errors.collecting():
                self.deadlines = Deadlines(rubric.late, folder, index, self._markers_extensions())
            with errors.collecting():
                self.adjustments = read_adjustments(
                    folder, rubric, earlier_points, index, self.teams
                )
            with errors.collecting():
                self.overrides = read_overrides(folder, index, self.teams)

    def _markers_extensions(self) -> dict[Student, datetime]:
        if not self.journal.in_force(Extension):
            return {}
        groups = [(team.claim.hand_in.name, team.students) for team in self.teams]
        groups += [("", [student]) for student in self.missing]
        found: dict[Student, datetime] = {}
        for submission, students in groups:
            keys = [student.key for student in students]
            if granted := self.journal.on_work(Extension, submission, keys, self.counted):
                found |= dict.fromkeys(students, max(saved.entry.due for saved in granted))
        return found
