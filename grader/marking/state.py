"""What one marker's server knows: the class, its marks, and how the marker wants to see it."""

from functools import cached_property
from pathlib import Path

from grader.batch.output import OutputFolder
from grader.course.class_grades import ClassGrades
from grader.course.marks.files import version_of
from grader.course.marks.journal import Journal
from grader.course.team_grades import GradedTeam
from grader.errors import GraderError
from grader.files.text import command
from grader.marking.anonymity import NameHider
from grader.reports.mistakes import Mistake, Mistakes


class State:
    def __init__(self, folder: Path, marker: str) -> None:
        self.output = OutputFolder(folder)
        self.output.require_run()
        self.marker = marker
        self.hides_names = False
        self.journal = Journal(folder)
        self._read_facts()

    def refresh(self) -> None:
        """Take in what `batch`, other tabs and other markers have written."""
        if version_of(self.output.facts_file) != self._version:
            self._read_facts()
        self.graded.refresh()

    def _read_facts(self) -> None:
        path = self.output.facts_file
        # Taken first, so that a file which is replaced meanwhile is read again.
        version = version_of(path) if path.exists() else None
        facts = self.output.facts()
        self.journal.note_rows(row.id for team in facts.teams for row in team.marks)
        self.graded = ClassGrades(facts, self.journal)
        self._version = version
        vars(self).pop("groups", None)

    def team(self, team_id: str) -> GradedTeam:
        if team_id not in self.graded.teams:
            raise GraderError("This student is no longer in the class, or now shares some work.")
        return self.graded.teams[team_id]

    def group(self, group_id: str) -> Mistake:
        if group_id not in self.groups:
            raise GraderError("Nobody has this mistake any more.")
        return self.groups[group_id]

    def in_order(self, teams: list[GradedTeam]) -> list[GradedTeam]:
        """Return teams in the order to show. The roster's order would give hidden names away."""
        return sorted(teams, key=lambda team: team.facts.id) if self.hides_names else teams

    def hider(self, team: GradedTeam | None) -> NameHider:
        return NameHider(team.facts if team and self.hides_names else None)

    @cached_property
    def groups(self) -> dict[str, Mistake]:
        """The class report's mistakes. Marks are left aside, so a group stays once it is marked."""
        mistakes = Mistakes()
        for team in self.graded.teams.values():
            if team.facts.work:
                mistakes.add(self.output.result(team.facts.submission), team.grades, marked=None)
        return {mistake.id: mistake for mistake in mistakes.largest_first()}

    @property
    def batch_command(self) -> str:
        source = self.output.resolve_stored_path(self.graded.facts.source)
        return command("batch", source, "--out", self.output.path)
