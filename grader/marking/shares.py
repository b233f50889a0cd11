"""Works out whom each marker takes, in what order, and who is left."""

from dataclasses import dataclass

from grader.course.marks.entries import Share
from grader.course.team_grades import GradedTeam
from grader.marking.state import State


def shares(state: State) -> dict[str, Share]:
    """Return the share of each marker who has taken one."""
    return {saved.step.marker: saved.entry for saved in state.journal.in_force(Share)}


def teams_in(state: State, share: Share | None) -> list[GradedTeam]:
    """Return the teams with work in a share. A pair belongs to its first student's section."""
    teams = [team for team in state.graded.teams.values() if team.facts.work]
    if share is None:
        return teams
    if share.section:
        teams = [team for team in teams if share.section in team.grade.sections]
    hand_ins = state.graded.facts.hand_ins
    names = sorted(
        (team.facts.submission for team in teams), key=lambda name: hand_ins[name].number
    )
    own = set(names[share.part - 1 :: share.parts])
    return [team for team in teams if team.facts.submission in own]


def is_left(team: GradedTeam, criterion: str = "") -> bool:
    """Return whether a team waits for a person: on one criterion, or at all."""
    grade = team.grade
    if grade.marks.final is not None:
        return False
    if criterion:
        return grade.scores[criterion] is None or criterion in team.given.disputed
    return grade.status in ("review", "ungraded") or bool(team.given.disputed)


@dataclass(frozen=True)
class Queue:
    """The teams that this marker goes through, on one criterion or on all."""

    teams: list[GradedTeam]
    criterion: str = ""
    # The checks give this criterion a score for all, so nobody waits, and each is only looked at.
    is_second_look: bool = False

    @classmethod
    def of(cls, state: State, criterion: str = "") -> "Queue":
        teams = state.in_order(teams_in(state, shares(state).get(state.marker)))
        terms = state.graded.terms
        is_second_look = criterion in terms.bonus or criterion not in ("", *terms.manual)
        return cls(teams, criterion, is_second_look)

    @property
    def left(self) -> int:
        return sum(is_left(team, self.criterion) for team in self.teams)

    def index(self, team_id: str) -> int | None:
        found = (index for index, team in enumerate(self.teams) if team.facts.id == team_id)
        return next(found, None)

    def beside(self, team_id: str, step: int) -> GradedTeam | None:
        index = self.index(team_id)
        if index is None or not 0 <= index + step < len(self.teams):
            return None
        return self.teams[index + step]

    def next_after(self, team_id: str) -> GradedTeam | None:
        """Return the next team to mark, going round to any that were passed over."""
        index = self.index(team_id)
        start = 0 if index is None else index + 1
        for team in self.teams[start:]:
            is_unseen = self.is_second_look and self.criterion not in team.grade.marks.scores
            if is_unseen or is_left(team, self.criterion):
                return team
        return next((team for team in self.teams[:start] if is_left(team, self.criterion)), None)
