"""Keeps a class's grades up to date with the markers' files, regrading only what they change."""

from collections import defaultdict
from collections.abc import Iterator

from grader.course.facts import ClassFacts
from grader.course.grades import Attention, Grade
from grader.course.marks.combining import MarkReader
from grader.course.marks.entries import Comment, Dismissal, Match, OnWork, Remark, Score
from grader.course.marks.journal import Journal
from grader.course.own_files import ADJUSTMENTS
from grader.course.rematching import rematched
from grader.course.team_grades import GradedTeam, grade_team
from grader.files.text import printable


class ClassGrades:
    def __init__(self, facts: ClassFacts, journal: Journal) -> None:
        self.facts = facts
        self.terms = facts.terms
        self.journal = journal
        self._changes_seen = len(journal.changed)
        self._grade_all()

    def refresh(self) -> None:
        """Read any new marks, and regrade the teams that they concern."""
        self.journal.refresh()
        changed = self.journal.changed[self._changes_seen :]
        self._changes_seen += len(changed)
        if any(isinstance(entry, Remark | Match) for entry in changed):
            self._grade_all()
            return
        touched = set()
        for entry in changed:
            if isinstance(entry, OnWork):
                touched.add(self._of_work.get(entry.submission))
                touched.update(self._of_student.get(entry.student, ()))
        for team_id in filter(None, touched):
            self.teams[team_id] = grade_team(self.teams[team_id].facts, self.reader)

    def of_submission(self, name: str) -> GradedTeam | None:
        return self.teams[self._of_work[name]] if name in self._of_work else None

    def grades(self) -> list[Grade]:
        """Return every student's grade, in the roster's order."""
        numbered = {
            student.number: grade
            for team in self.teams.values()
            for student, grade in zip(team.facts.students, team.grades, strict=True)
        }
        return [numbered[number] for number in sorted(numbered)]

    def dismissed(self) -> set[str]:
        return {saved.entry.notice for saved in self.journal.in_force(Dismissal)}

    def all_notices(self) -> list[Attention]:
        """Return the notices for the instructor, those that were dismissed included."""
        notices = [*self.facts.notices, *self._about_marking()]
        notices += [notice for team in self.teams.values() for notice in team.notices]
        return sorted(notices, key=lambda notice: notice.about)

    def notices(self) -> list[Attention]:
        dismissed = self.dismissed()
        return [notice for notice in self.all_notices() if notice.id not in dismissed]

    def _grade_all(self) -> None:
        teams = rematched(self.facts, self.journal)
        teams.sort(key=lambda team: team.students[0].number)
        self._of_work = {team.submission: team.id for team in teams if team.work}
        self._of_student: dict[str, list[str]] = defaultdict(list)
        for team in teams:
            for key in team.keys:
                self._of_student[key].append(team.id)
        self.reader = MarkReader(self.journal, self.terms, self._of_work)
        self.teams: dict[str, GradedTeam] = {
            team.id: grade_team(team, self.reader) for team in teams
        }

    def _about_marking(self) -> Iterator[Attention]:
        # No grade waits for a manual bonus, so it is easy to forget.
        for name in self.terms.bonus:
            is_marked = any(name in team.given.opinions for team in self.teams.values())
            if name in self.terms.manual and not is_marked:
                text = f"Nobody has a mark for the bonus {name}. It is 0 until you give one"
                yield Attention("flagged", "", f"{text} in {ADJUSTMENTS} or with `grader mark`.")
        for file in self.journal.files.values():
            if file.is_cut_off:
                text = "Its last line is cut off, so its marker's last change was not read."
                name = printable(file.path.name)
                version = str(len(file.steps))
                yield Attention("flagged", name, text, "Ask them to redo it.", version=version)
        yield from self._about_marks_for_nobody()

    def _about_marks_for_nobody(self) -> Iterator[Attention]:
        given: dict[str, list[str]] = defaultdict(list)
        for saved in (*self.journal.in_force(Score), *self.journal.in_force(Comment)):
            entry = saved.entry
            if entry.submission not in self._of_work and entry.student not in self._of_student:
                given[entry.submission or entry.student].append(saved.step.summary)
        for name, summaries in given.items():
            text = "It was marked, but is no longer in the class under this name."
            text += f" These do not count: {' '.join(dict.fromkeys(summaries))}"
            advice = "If it was renamed, mark it again."
            yield Attention("flagged", printable(name), printable(text), advice)
