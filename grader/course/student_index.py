"""Looks up students by id, by name, or by the name of their submission."""

from grader.course.people import id_key, labelled
from grader.course.roster import Roster, Student
from grader.course.teams import Team
from grader.files.tables import Row


class StudentIndex:
    COLUMNS = ("username", "student id", "id", "name", "submission")

    def __init__(self, students: list[Student], teams: list[Team]) -> None:
        self._roster = Roster(students)
        self._teams = {id_key(team.claim.hand_in.name): team for team in teams if team.students}

    def find(self, text: str) -> list[Student]:
        """Return the student with this id or name, or else the students of this submission."""
        if student := self._roster.identify(labelled(text)):
            return [student]
        if team := self._teams.get(id_key(text)):
            return team.students
        return []

    def named_in(self, row: Row, text: str) -> list[Student]:
        """Return the students named in a row of an instructor's file, or refuse the row."""
        return self.find(text) or [self._roster.named_in(row, text)]
