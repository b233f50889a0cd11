"""Renders the class report and each student's page, as self-contained HTML files."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.course.facts import Terms
from grader.course.grades import Grade, Topic
from grader.files.text import counted, printable
from grader.files.times import written
from grader.reports.feedback import BONUS_HEADING, losses, missed_bonuses, points_lost, title_of
from grader.reports.listing import anchor_of, listings, place_of
from grader.reports.overview import TOPICS, Overview, grades_by_subject
from grader.reports.sums import sums_of
from grader.result.model import Result
from grader.result.scoring import total

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).parent
FILTERS: dict[str, Any] = {
    "counted": counted,
    "written": written,
    "title_of": title_of,
    "anchor_of": anchor_of,
    "points_lost": points_lost,
    "sums_of": sums_of,
}
_BINS = 10
# What to do about a notice that has no advice of its own.
_ADVICE: dict[Topic, str] = {
    "review": "Mark it with `grader mark`, or in `adjustments.csv`.",
    "late": "If they have an extension, grant it with `grader mark`, or in `extensions.csv`.",
    "comment": "Read it, and answer them if it asks for something.",
}


class _Bin(NamedTuple):
    low: str
    high: str
    students: int


class _Rate(NamedTuple):
    criterion: str
    passed: int
    judged: int


def class_page(overview: Overview) -> str:
    script = (TEMPLATES / "grid.js").read_text(encoding="utf-8")
    return _render(
        "class.html",
        overview=overview,
        terms=overview.terms,
        topics={title: overview.about(topic) for topic, title in TOPICS.items()},
        advice=_ADVICE,
        bins=_histogram(overview),
        rates=[_rate(overview, name) for name in overview.terms.points],
        sections=sorted({section for grade in overview.grades for section in grade.sections}),
        concerned=grades_by_subject(overview.grades),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def student_page(terms: Terms, grade: Grade, result: Result | None, sources: dict[str, str]) -> str:
    groups = losses(result, grade.scores) + missed_bonuses(result, grade.scores) if result else []
    groups = [group for group in groups if group[0].status != "review" or grade.status == "review"]
    faults = [group[0] for group in groups if not group[0].bonus]
    unreached = result.unreached if result else None
    comments = grade.marks.on_lines
    files = list(listings(sources, faults, comments, unreached or ()))
    return _render(
        "student.html",
        terms=terms,
        grade=grade,
        result=result,
        criteria={criterion.id: criterion for criterion in result.criteria} if result else {},
        feedback={
            "Feedback": [group for group in groups if not group[0].bonus],
            BONUS_HEADING: [group for group in groups if group[0].bonus],
        },
        explained={criterion.id: group[0].id for group in groups for criterion in group},
        comments=[(comment, place_of(comment, sources)) for comment in comments],
        listings=files,
        file_numbers={listing.path: number for number, listing in enumerate(files, start=1)},
    )


def _histogram(overview: Overview) -> list[_Bin]:
    """Return tenths of the maximum and, if there is a bonus, a bin for the scores above it."""
    points = overview.terms.points
    bonus = total(points[name] for name in overview.terms.bonus)
    most = total(points.values()) - bonus
    edges = [most * place / _BINS for place in range(_BINS + 1)]
    if bonus:
        edges.append(most + bonus)
    places = [
        _BINS if bonus and score > most else min(_BINS - 1, int(score * _BINS / most))
        for score in overview.scores_so_far
    ]
    labels = pairwise(f"{float(edge):.4g}" for edge in edges)
    return [_Bin(low, high, places.count(place)) for place, (low, high) in enumerate(labels)]


def _rate(overview: Overview, criterion: str) -> _Rate:
    scores = [grade.scores[criterion] for grade in overview.grades]
    return _Rate(
        criterion, scores.count(overview.terms.points[criterion]), len(scores) - scores.count(None)
    )


def _render(template: str, **values: Any) -> str:
    return printable(_environment().get_template(template).render(**values))


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= FILTERS
    return environment
