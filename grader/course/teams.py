"""Decides which hand-in counts for each student."""

from dataclasses import dataclass, field
from datetime import MINYEAR, datetime, timezone

from grader.course.claims import MATCHES, Claim
from grader.course.roster import Student


@dataclass
class Team:
    """A hand-in, and the one or more students for whom it counts."""

    claim: Claim
    students: list[Student] = field(default_factory=list)


def form_teams(claims: list[Claim]) -> list[Team]:
    """Give a team for each claim. It has no students if other work counts for all of them."""
    teams = [Team(claim) for claim in claims]
    choices: dict[Student, list[Team]] = {}
    for team in teams:
        for student in team.claim.students:
            choices.setdefault(student, []).append(team)
    for student, possible in choices.items():
        own = [set(each.claim.students) for each in possible if student in each.claim.authors]
        chosen = max(possible, key=lambda team: _weight(team.claim, own))
        chosen.students.append(student)
        for other in possible:
            if other is not chosen:
                _explain(student, chosen.claim, other.claim, own)
    return teams


def _weight(claim: Claim, own: list[set[Student]]) -> tuple[bool, bool, datetime, int]:
    """Another's word alone never displaces a student's own work. After that, the latest counts."""
    last = claim.hand_in.attempts[-1]
    time = last.time or claim.authors[0].handed_in or datetime.min
    # The times of one download are all alike in having a zone or none.
    comparable = time if time.tzinfo else time.replace(tzinfo=timezone.utc)
    return claim.is_settled, set(claim.students) in own, comparable, last.serial


def _explain(student: Student, chosen: Claim, other: Claim, own: list[set[Student]]) -> None:
    ours, theirs = _weight(chosen, own), _weight(other, own)
    counted, passed_over = chosen.hand_in.name, other.hand_in.name
    if chosen.is_settled:
        text = f"{counted} counts, and not {passed_over}, as {MATCHES} says."
    elif ours[1] != theirs[1]:
        text = f"{passed_over} names {student.title} as a partner, but their own work counts."
    elif ours != theirs and not (other.hand_in.attempts[-1].serial or theirs[2].year > MINYEAR):
        text = (
            f"Both {counted} and {passed_over} were handed in. {passed_over} has no time, so "
            f"{counted} counts. Choose in {MATCHES}."
        )
    elif ours != theirs:
        text = f"Both {counted} and {passed_over} were handed in. The later, {counted}, counts."
    else:
        text = (
            f"Both {counted} and {passed_over} were handed in, and the download does not say "
            f"when. The first by name, {counted}, counts. Choose in {MATCHES}."
        )
    if text not in chosen.flags:
        chosen.flags.append(text)
