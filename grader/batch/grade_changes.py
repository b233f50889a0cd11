"""Finds the grades that have changed since the last run, and the causes."""

from collections.abc import Iterator

from grader.course.grades import Grade
from grader.reports.overview import GradeChange

_CAUSES = {
    "work": "other work was handed in",
    "override": "the override changed",
    "marks": "the marks changed",
    "lateness": "the late penalty changed",
    "points": "the rubric's points changed",
    "settings": "the seed, a policy or a limit changed",
    "grader": "the grader or the checks changed",
}


def find_grade_changes(before: list[Grade], after: list[Grade]) -> Iterator[GradeChange]:
    by_key = {grade.person.key: grade for grade in before}
    by_work = {grade.submission: grade for grade in before if grade.submission}
    accounted = set()
    for new in after:
        # A roster, or a line in matches.csv, can give the same student another id.
        old = by_key.get(new.person.key) or by_work.get(new.submission)
        if old is None:
            yield GradeChange(
                new.person.key, "none", new.shown, "new in the download or on the roster"
            )
            continue
        accounted.add(old.person.key)
        if (old.shown, old.score) != (new.shown, new.score):
            yield GradeChange(new.person.key, old.shown, new.shown, _causes(old, new))
    counted_now = {grade.submission for grade in after if grade.submission}
    for old in before:
        if old.person.key not in accounted and old.submission not in counted_now:
            yield GradeChange(
                old.person.key, old.shown, "none", "no longer in the download or the roster"
            )


def _causes(old: Grade, new: Grade) -> str:
    if not (old.submission and new.submission) and old.submission != new.submission:
        return "work was matched to them" if new.submission else "no work is theirs any more"
    changed = [text for name, text in _CAUSES.items() if old.basis.get(name) != new.basis.get(name)]
    return "; ".join(changed) or "it was graded again"
