"""Applies the matches that markers have made since the last `batch`."""

from collections.abc import Iterable

from msgspec import structs

from grader.course.facts import ClassFacts, TeamFacts
from grader.course.marks.journal import Journal


def rematched(facts: ClassFacts, journal: Journal) -> list[TeamFacts]:
    """Return the teams as the matches make them.

    Graded work can go at once to students who have none. Any other match changes which hand-in
    counts, which takes the download, so the teams that it touches wait for the next `batch`.
    """
    teams = _Teams(facts.teams)
    matches = journal.matches()
    disputed = journal.disputed_matches()
    for name, hand_in in facts.hand_ins.items():
        keys = matches.get(name)
        earlier = facts.matches.get(name)
        if hand_in.is_in_table or (keys == earlier and name not in disputed):
            continue
        team = teams.of_work.get(name)
        named = [*(keys or ()), *(earlier or ()), *disputed.get(name, ())]
        others = [other for other in teams.of_students(named) if other is not team]
        if name in disputed:
            teams.flag([team, *others], has_disputed_match=True)
        elif team and keys is not None and earlier is None and _is_simple(team, others, keys):
            teams.put(_joined(team, others))
        else:
            teams.flag([team, *others], awaits_matching=True)
        # A teammate whom the match leaves out may have a part in the work.
        mates = [key for other in others for one in other.students for key in one.teammates]
        teams.flag([one for one in teams.of_students(mates) if not one.work], awaits_matching=True)
    return teams.all()


class _Teams:
    def __init__(self, teams: list[TeamFacts]) -> None:
        self.of_work: dict[str, TeamFacts] = {}
        self._without_work: dict[str, TeamFacts] = {}
        self._of_student: dict[str, TeamFacts] = {}
        for team in teams:
            self.put(team)

    def put(self, team: TeamFacts) -> None:
        """Add a team, in place of any with its work or with its students and no work."""
        for student in team.students:
            self._without_work.pop(student.file_name, None)
            self._of_student[student.person.key] = team
        if team.work:
            self.of_work[team.submission] = team
        else:
            self._without_work[team.students[0].file_name] = team

    def flag(self, teams: Iterable[TeamFacts | None], **flags: bool) -> None:
        for team in filter(None, teams):
            self.put(structs.replace(team, **flags))

    def of_students(self, keys: list[str]) -> list[TeamFacts]:
        found = (self._of_student[key] for key in keys if key in self._of_student)
        return list({team.id: team for team in found}.values())

    def all(self) -> list[TeamFacts]:
        return [*self.of_work.values(), *self._without_work.values()]


def _is_simple(team: TeamFacts, joining: list[TeamFacts], keys: tuple[str, ...]) -> bool:
    """Return whether a match takes work from nobody, and raises no question about it."""
    assert team.work
    timing = team.work.timing
    newcomers = [student for other in joining for student in other.students]
    keeps_all = all(student.is_unmatched or student.person.key in keys for student in team.students)
    stays_held = any(not hold.ends_if_matched for one in team.students for hold in one.holds)
    if timing.time or timing.account:
        is_extended = any(one.lms_extensions or one.extensions for one in newcomers)
        changes_time = timing.first is not None and is_extended
    else:
        changes_time = any(student.has_lms_time for student in newcomers)
    return keeps_all and not (stays_held or changes_time or any(other.work for other in joining))


def _joined(team: TeamFacts, joining: list[TeamFacts]) -> TeamFacts:
    students = [student for student in team.students if not student.is_unmatched]
    students += [
        structs.replace(student, has_trace=False, holds=(), exemption="", is_exempt=False)
        for other in joining
        for student in other.students
    ]
    return structs.replace(
        team,
        students=tuple(students) or team.students,
        marks=tuple(mark for one in (team, *joining) for mark in one.marks),
        is_matched=True,
    )
