"""Formats grades.csv, which has a row for each student."""

from grader.files.tables import Style, escape_formula
from grader.files.text import printable
from grader.reports.overview import Overview

_FIRST = ("student", "submission", "status", "score", "max_score", "late_penalty", "final")
_LAST = ("adjustment", "days_late", "name", "section", "partners", "held")


def to_csv(overview: Overview) -> bytes:
    terms = overview.terms
    rows: list[list[object]] = [[*_FIRST, *terms.points, *terms.subtotals, *_LAST]]
    if terms.bonus:
        rows[0].append("bonus_points")
    for grade in overview.grades:
        person = grade.person
        texts = [person.key, grade.submission, person.name, grade.section]
        texts += ["; ".join(grade.partners), " ".join(grade.holds)]
        student, submission, *about = (escape_formula(printable(text)) for text in texts)
        sums = grade.score, grade.max_score, grade.late_penalty, grade.final
        subtotals = map(grade.subtotal, terms.subtotals.values())
        rows.append([student, submission, grade.status, *sums, *grade.scores.values(), *subtotals])
        rows[-1] += [grade.marks.added, grade.days_late, *about]
        if terms.bonus:
            rows[-1].append(grade.bonus_points)
    return Style().encode(rows)
