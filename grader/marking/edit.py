"""Collects what one action adds and replaces, and saves it as one step."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from grader.course.grades import MarkerComment
from grader.course.marks.entries import AnyEntry, Comment, Remark, Score
from grader.course.team_grades import GradedTeam
from grader.errors import GraderError
from grader.marking.forms import Form
from grader.marking.state import State
from grader.marking.work_view import line_names
from grader.reports.listing import lines_of, place_of
from grader.result.model import Location


class Edit:
    def __init__(self, state: State, revision: int) -> None:
        self.state = state
        self.terms = state.graded.terms
        self.remarks = state.graded.reader.remarks
        self._revision = revision
        self.entries: list[AnyEntry] = []
        self._replaces: list[str] = []
        self.undoes = ""
        # The team that the page should turn to, so that the marker sees what changed.
        self.shows: GradedTeam | None = None

    def save(self, summary: str) -> None:
        if self.entries or self._replaces or self.undoes:
            state = self.state
            state.journal.append(state.marker, summary, self.entries, self._replaces, self.undoes)

    def replace(self, ids: Iterable[str]) -> None:
        """Replace the entries that the marker's page showed. Any newer one stays beside ours."""
        self._replaces += [one for one in ids if self.state.journal.was_seen(one, self._revision)]

    def set_score(
        self, team: GradedTeam, criterion: str, points: Decimal | None, version: str = ""
    ) -> None:
        """Give a typed mark, which takes the place of the remarks' points so far."""
        self.replace(_marks_on(team, criterion))
        self._add_score(team, criterion, points, (), version)

    def add_comment(
        self, team: GradedTeam, place: Location | None, text: str = "", **fields: str
    ) -> None:
        code = self._code_at(team, place).strip() if place else ""
        self.entries.append(Comment(**subject(team), text=text, place=place, code=code, **fields))

    def apply_remark(self, team: GradedTeam, remark: Remark, place: Location | None) -> None:
        if not self.uses_of(team, remark.key, place):
            self.add_comment(team, place, remark=remark.key, criterion=remark.criterion)
        self._count_remark(team, remark, counts=True)

    def remove_comments(self, team: GradedTeam, comments: list[MarkerComment]) -> None:
        """Remove comments. A remark's points go with its last use."""
        self._replaces += [comment.id for comment in comments]
        kept = {comment.remark for comment in team.given.comments if comment not in comments}
        for key in {comment.remark for comment in comments} - kept:
            if remark := self.remarks.get(key):
                self._count_remark(team, remark, counts=False)

    def uses_of(self, team: GradedTeam, key: str, place: Location | None) -> list[MarkerComment]:
        """Return a team's uses of a remark: those on a line or, with no line given, all."""
        uses = [comment for comment in team.given.comments if comment.remark == key]
        if place is None:
            return uses
        sources = self._sources(team)
        return [comment for comment in uses if place_of(comment, sources) == place]

    def place_in(self, team: GradedTeam, form: Form) -> Location | None:
        """Return the line that a form names, if it names one."""
        if not form["line"]:
            return None
        places = {
            name: place for file in line_names(self._sources(team)) for place, name in file.items()
        }
        if form["line"] not in places:
            raise GraderError("The work has changed since this page was loaded. Load it again.")
        return places[form["line"]]

    def _count_remark(self, team: GradedTeam, remark: Remark, counts: bool) -> None:
        """Add a remark's points to its criterion's mark, or take them out of it."""
        criterion = remark.criterion
        given = team.given
        is_reweighted = any(row.was_out_of for row in given.rows if row.criterion == criterion)
        if criterion in given.disputed or is_reweighted:
            if counts:
                raise GraderError(f"The mark for {criterion} is in doubt. Type one first.")
            return
        opinions = given.opinions.get(criterion, [])
        typed, before = (opinions[0].typed, opinions[0].remarks) if opinions else (None, ())
        # Remarks that are only texts give no opinion, but an edit may give them points.
        shown = {comment.remark for comment in given.comments}
        for saved in given.scores:
            if saved.entry.criterion == criterion and all(one.id != saved.id for one in opinions):
                before += tuple(key for key in saved.entry.remarks if key in shown - set(before))
        if counts != (remark.key in before):
            others = tuple(key for key in before if key != remark.key)
            # This builds on the latest mark, so it replaces that even if the page was older.
            self._replaces += _marks_on(team, criterion)
            self._add_score(team, criterion, typed, (*others, remark.key) if counts else others)

    def _add_score(
        self,
        team: GradedTeam,
        criterion: str,
        points: Decimal | None,
        remarks: tuple[str, ...],
        version: str = "",
    ) -> None:
        out_of = self.terms.maximum(criterion)
        if out_of is None:
            raise GraderError(f"The rubric now leaves {criterion} out.")
        fields = subject(team) | {"work": version or team.facts.version}
        score = Score(**fields, criterion=criterion, points=points, out_of=out_of, remarks=remarks)
        self.entries.append(score)

    def _sources(self, team: GradedTeam) -> dict[str, str]:
        return self.state.output.code(team.facts.submission).sources if team.facts.work else {}

    def _code_at(self, team: GradedTeam, place: Location) -> str:
        return lines_of(place.file, self._sources(team).get(place.file, "")).get(place, "")


def subject(team: GradedTeam) -> dict[str, Any]:
    """Return the fields by which an entry names its team."""
    facts = team.facts
    return {"submission": facts.submission, "student": facts.keys[0], "work": facts.version}


def _marks_on(team: GradedTeam, criterion: str) -> list[str]:
    ids = [opinion.id for opinion in team.given.opinions.get(criterion, ())]
    ids += [saved.id for saved in team.given.scores if saved.entry.criterion == criterion]
    return list(dict.fromkeys(ids))
