"""Decides which hand-in counts for each student."""

from dataclasses import dataclass, field
from datetime import datetime, timezone
from typing import NamedTuple

from grader.course.claims import Claim
from grader.course.own_files import MATCHES
from grader.course.roster import Student

_NO_TIME = datetime.min.replace(tzinfo=timezone.utc)


@dataclass
class Team:
    """A hand-in, and the one or more students for whom it counts."""

    claim: Claim
    students: list[Student] = field(default_factory=list)
    # The other hand-ins of the students whom this one names.
    related: list[Claim] = field(default_factory=list)
    # For each student with other work that may be earlier or later: that work's name.
    undecided: dict[Student, str] = field(default_factory=dict)


class _Rank(NamedTuple):
    """A sort key for choosing among a student's hand-ins.

    `matches.csv` comes first, then the student's own work (before work that only names them as a
    partner), then the latest upload.
    """

    is_settled: bool
    is_own: bool
    time: datetime
    serial: int


def form_teams(claims: list[Claim]) -> list[Team]:
    """Return a team for each claim. It has no students if other work counts for all of them."""
    teams = [Team(claim) for claim in claims]
    choices: dict[Student, list[Team]] = {}
    for team in teams:
        for student in dict.fromkeys(team.claim.students + team.claim.uploaders):
            choices.setdefault(student, []).append(team)
    for student, connected in choices.items():
        for team in connected:
            known = [team.claim, *team.related]
            team.related += [other.claim for other in connected if other.claim not in known]
        if possible := [team for team in connected if student in team.claim.students]:
            _choose(student, possible)
    return teams


def _choose(student: Student, possible: list[Team]) -> None:
    """Add a student to the team whose hand-in ranks highest, and flag the other hand-ins."""
    own = [set(team.claim.students) for team in possible if student in team.claim.authors]
    chosen = max(possible, key=lambda team: _rank(team.claim, own))
    chosen.students.append(student)
    ours = _rank(chosen.claim, own)
    for other in (team.claim for team in possible if team is not chosen):
        theirs = _rank(other, own)
        counted = chosen.claim.hand_in.name
        left_out = other.hand_in.name
        both = f"Both {counted} and {left_out} were handed in"
        if ours.is_settled:
            text = f"{counted} counts, and not {left_out}, as {chosen.claim.settled_by} says."
        elif ours.is_own != theirs.is_own:
            text = f"{left_out} names {student.title} as a partner, but their own work counts."
            text += f" If they are partners, name both in {MATCHES}."
        elif _have_same_code(chosen.claim, other):
            text = f"{both}, with the same code."
        elif ours != theirs and (theirs.serial or theirs.time > _NO_TIME):
            text = f"{both}. The later, {counted}, counts."
        else:
            chosen.undecided[student] = left_out
            cause = f"{left_out} has no time" if ours != theirs else "Neither is known to be later"
            text = f"{both}. {cause}, so {counted} was graded. Choose in {MATCHES}."
        if text not in chosen.claim.flags:
            chosen.claim.flags.append(text)


def _rank(claim: Claim, own: list[set[Student]]) -> _Rank:
    last = claim.hand_in.attempts[-1]
    time = claim.time_of(last) or _NO_TIME
    # Within one download, either all times have a zone or none has.
    comparable = time if time.tzinfo else time.replace(tzinfo=timezone.utc)
    return _Rank(claim.is_settled, set(claim.students) in own, comparable, last.serial)


def _have_same_code(one: Claim, other: Claim) -> bool:
    ours, theirs = (claim.hand_in.code_hash(claim.hand_in.attempts[-1]) for claim in (one, other))
    return ours is not None and ours == theirs
