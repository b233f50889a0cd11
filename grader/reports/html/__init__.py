"""Renders the class report and each student's page, as self-contained HTML files."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.course.grades import Grade
from grader.files.text import counted, printable
from grader.files.times import written
from grader.reports.feedback import BONUS_HEADING, losses, missed_bonuses, title_of
from grader.reports.listing import anchor_of, listings
from grader.reports.overview import TOPICS, Overview
from grader.result.model import Result
from grader.result.scoring import total

if TYPE_CHECKING:
    from jinja2 import Environment

_HERE = Path(__file__).parent
_BINS = 10


class _Bin(NamedTuple):
    low: str
    high: str
    students: int


class _Rate(NamedTuple):
    criterion: str
    passed: int
    judged: int


def class_page(overview: Overview) -> str:
    script = (_HERE / "grid.js").read_text(encoding="utf-8")
    pages = {grade.submission or grade.person.key: grade for grade in reversed(overview.grades)}
    pages |= {grade.person.title: grade for grade in overview.grades}
    return _render(
        "class.html",
        overview=overview,
        topics={title: overview.about(topic) for topic, title in TOPICS.items()},
        bins=_histogram(overview),
        rates=[_rate(overview, name) for name in overview.points],
        sections=sorted({part for grade in overview.grades for part in _sections(grade)}),
        sections_of=_sections,
        pages=pages,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def student_page(
    assignment: str,
    subtotals: dict[str, tuple[str, ...]],
    grade: Grade,
    result: Result | None,
    sources: dict[str, str],
) -> str:
    groups = losses(result, grade.scores) + missed_bonuses(result, grade.scores) if result else []
    groups = [group for group in groups if group[0].status != "review" or grade.status == "review"]
    faults = [group[0] for group in groups if not group[0].bonus]
    unreached = result.unreached if result else None
    files = list(listings(sources, faults, unreached or ()))
    return _render(
        "student.html",
        assignment=assignment,
        subtotals=subtotals,
        grade=grade,
        result=result,
        criteria={criterion.id: criterion for criterion in result.criteria} if result else {},
        feedback={
            "Feedback": [group for group in groups if not group[0].bonus],
            BONUS_HEADING: [group for group in groups if group[0].bonus],
        },
        explained={criterion.id: group[0].id for group in groups for criterion in group},
        listings=files,
        file_numbers={listing.path: number for number, listing in enumerate(files, start=1)},
    )


def _sections(grade: Grade) -> list[str]:
    """Return a student's sections. Canvas joins them with "and"."""
    return [section for section in grade.section.split(" and ") if section]


def _histogram(overview: Overview) -> list[_Bin]:
    """Return tenths of the maximum and, if there is a bonus, a bin for the scores above it."""
    bonus = total(overview.points[name] for name in overview.bonus)
    most = total(overview.points.values()) - bonus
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
        criterion, scores.count(overview.points[criterion]), len(scores) - scores.count(None)
    )


def _render(template: str, **values: Any) -> str:
    return printable(_environment().get_template(template).render(**values))


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "counted": counted,
        "written": written,
        "title_of": title_of,
        "anchor_of": anchor_of,
    }
    return environment
