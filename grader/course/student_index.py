"""Whom the instructor means: a student by any id or by name, or everyone behind a submission."""

from grader.course.people import id_key, labelled
from grader.course.roster import Roster, Student
from grader.course.teams import Team
from grader.files.tables import Row


class StudentIndex:
    COLUMNS = ("username", "student id", "id", "name", "submission")

    def __init__(self, students: list[Student], teams: list[Team]) -> None:
        self._roster = Roster(students)
        self._teams = {id_key(team.claim.hand_in.name): team for team in teams if team.students}

    def called(self, text: str) -> list[Student]:
        student = self._roster.identify(labelled(text))
        team = self._teams.get(id_key(text))
        return [student] if student else team.students if team else []

    def named_in(self, row: Row, text: str) -> list[Student]:
        return self.called(text) or [self._roster.named_in(row, text)]
