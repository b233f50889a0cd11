"""Adds up one team's marks and comments, from the instructor's tables and the markers' files."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import TypeVar

from grader.course.facts import TableMark, TeamFacts, Terms
from grader.course.grades import MarkerComment, Marks
from grader.course.marks.entries import Comment, Extension, OnWork, Score
from grader.course.marks.journal import Journal, Saved
from grader.course.marks.remarks import Remarks
from grader.files.text import printable, signed
from grader.result.scoring import total
from grader.rubric.model import TOTAL

W = TypeVar("W", bound=OnWork)


@dataclass(frozen=True)
class Opinion:
    """The score that one marker, or one row of a table, gives a criterion."""

    id: str
    by: str
    score: Decimal
    # What was typed, and the keys of the remarks whose points were added to it.
    typed: Decimal | None
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class TeamMarks:
    # What counts. A criterion on which opinions differ has no score here.
    marks: Marks
    opinions: dict[str, list[Opinion]]
    # What the markers have saved for this team, and is in force.
    scores: list[Saved[Score]]
    comments: list[MarkerComment]
    extensions: list[Saved[Extension]]
    # The rows of the instructor's tables, but for those whose score a marker has replaced.
    rows: list[TableMark]

    @property
    def disputed(self) -> list[str]:
        return [name for name in self.opinions if name not in self.marks.scores]

    @property
    def extension(self) -> datetime | None:
        return max((saved.entry.due for saved in self.extensions), default=None)


class MarkReader:
    """Finds each team's marks. `counted` has the name of every submission that counts."""

    def __init__(self, journal: Journal, terms: Terms, counted: Container[str]) -> None:
        self._journal = journal
        self.terms = terms
        self._counted = counted
        self.remarks = Remarks(journal, terms)

    def marks_of(self, team: TeamFacts) -> TeamMarks:
        rows = [row for row in team.marks if not self._journal.is_replaced(row.id)]
        scores = self._saved(Score, team)
        opinions: dict[str, list[Opinion]] = defaultdict(list)
        for row in rows:
            if row.score is not None:
                opinions[row.criterion].append(Opinion(row.id, row.place, row.score, row.score))
        written = self._saved(Comment, team)
        # Another marker's mark may still list a remark whose use was undone.
        shown = {saved.entry.remark for saved in written}
        for saved in scores:
            if opinion := self._opinion(saved, team, shown):
                opinions[saved.entry.criterion].append(opinion)
        for given in opinions.values():
            given.sort(key=lambda opinion: not opinion.remarks)
        agreed = {name: given[0] for name, given in opinions.items() if _agree(given)}
        counting = {key for opinion in agreed.values() for key in opinion.remarks}
        comments = self._comments(team, written, counting)
        texts = [(row.criterion, row.comment) for row in team.marks if row.comment]
        texts += [(comment.criterion, comment.text) for comment in comments if not comment.place]
        by_criterion: dict[str, list[str]] = {}
        for criterion, text in dict.fromkeys(texts):
            by_criterion.setdefault(criterion, []).append(text)
        marks = Marks(
            {name: opinion.score for name, opinion in agreed.items()},
            by_criterion,
            sorted((comment for comment in comments if comment.place), key=_reading_order),
        )
        extensions = self._saved(Extension, team)
        return TeamMarks(marks, dict(opinions), scores, comments, extensions, rows)

    def _saved(self, kind: type[W], team: TeamFacts) -> list[Saved[W]]:
        return self._journal.on_work(kind, team.submission, team.keys, self._counted)

    def _opinion(self, saved: Saved[Score], team: TeamFacts, shown: set[str]) -> Opinion | None:
        """Return what a saved mark comes to, or None if it gives no points or has no criterion."""
        entry = saved.entry
        name = entry.criterion
        highest = self.terms.highest(name)
        keys = tuple(key for key in entry.remarks if key in shown)
        remarks = list(map(self.remarks.get, keys))
        has_points = any(remark is None or remark.points is not None for remark in remarks)
        if highest is None or (entry.points is None and not has_points):
            return None
        typed = None
        if entry.points is not None:
            start = typed = self.terms.reweighted(name, entry.points, entry.out_of)
        elif name == TOTAL:
            start = Decimal(0)
        else:
            automatic = team.automatic.get(name)
            start = highest if automatic is None else automatic
        score = total([start, *map(self.remarks.points, filter(None, remarks))])
        lowest = -highest if name == TOTAL else Decimal(0)
        score = min(max(score, lowest), highest)
        return Opinion(saved.id, printable(saved.step.marker), score, typed, keys)

    def _comments(
        self, team: TeamFacts, written: list[Saved[Comment]], counting: set[str]
    ) -> list[MarkerComment]:
        """Return the markers' comments. A remark's points count once, so they are shown once."""
        comments = []
        for saved in written:
            entry = saved.entry
            text = entry.text
            if remark := self.remarks.get(entry.remark):
                text = remark.text
                if remark.key in counting and (points := self.remarks.points(remark)):
                    counting = counting - {remark.key}
                    target = "" if remark.criterion == TOTAL else f" for {remark.criterion}"
                    text += f" ({signed(points)}{target if entry.place else ''})"
            if text:
                comment = MarkerComment(
                    id=saved.id,
                    by=printable(saved.step.marker),
                    text=printable(text),
                    remark=entry.remark,
                    criterion=entry.criterion if entry.criterion in self.terms.points else "",
                    place=entry.place,
                    code=entry.code,
                    is_outdated=entry.work != team.version,
                )
                comments.append(comment)
        return comments


def _agree(opinions: list[Opinion]) -> bool:
    """Return whether opinions are one. Different remarks may have been meant to add up."""
    reasons = {frozenset(opinion.remarks) for opinion in opinions if opinion.remarks}
    return len({opinion.score for opinion in opinions}) == 1 and len(reasons) < 2


def _reading_order(comment: MarkerComment) -> tuple[str, int, int]:
    assert comment.place
    return comment.place.file, comment.place.cell or 0, comment.place.line
