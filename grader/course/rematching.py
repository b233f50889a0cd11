"""Applies the matches that markers have made since the last `batch`."""

from collections.abc import Mapping

from msgspec import structs

from grader.course.facts import ClassFacts, TeamFacts


def rematched(facts: ClassFacts, matches: Mapping[str, tuple[str, ...]]) -> list[TeamFacts]:
    """Return the teams as the matches make them.

    Graded work can go at once to students who have none. Any other match changes which hand-in
    counts, which takes the download, so the teams that it touches wait for the next `batch`.
    """
    teams = {team.id: team for team in facts.teams}
    of_work = {team.submission: team.id for team in facts.teams}
    of_student = {key: team.id for team in facts.teams for key in team.keys}
    for name, hand_in in facts.hand_ins.items():
        keys = matches.get(name)
        earlier = facts.matches.get(name)
        if keys == earlier or hand_in.is_in_table:
            continue
        team = teams[of_work[name]] if name in of_work else None
        named = (*(keys or ()), *(earlier or ()))
        touched = dict.fromkeys(of_student[key] for key in named if key in of_student)
        others = [teams[other] for other in touched if teams[other] is not team]
        if team and keys is not None and earlier is None and _is_simple(team, others, keys):
            for other in others:
                del teams[other.id]
            teams[team.id] = _joined(team, others)
            of_student = {key: one.id for one in teams.values() for key in one.keys}
        else:
            for waiting in filter(None, [team, *others]):
                teams[waiting.id] = structs.replace(waiting, awaits_matching=True)
    return list(teams.values())


def _is_simple(team: TeamFacts, joining: list[TeamFacts], keys: tuple[str, ...]) -> bool:
    """Return whether a match takes work from nobody, and leaves its time as it is."""
    assert team.work
    keeps_all = all(student.is_unmatched or student.person.key in keys for student in team.students)
    brings_time = not (team.work.timing.time or team.work.timing.account) and any(
        student.has_lms_time for other in joining for student in other.students
    )
    return keeps_all and not brings_time and not any(other.work for other in joining)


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
