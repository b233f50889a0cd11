"""A student's grade and feedback, as plain text."""

from collections.abc import Iterator
from textwrap import indent

from grader.course.grades import Grade
from grader.reports.feedback import losses, plain_feedback, title_of
from grader.result.model import Result
from grader.text import printable


def to_letter(assignment: str, grade: Grade, result: Result) -> str:
    return printable("\n".join(_lines(assignment, grade, result))) + "\n"


def _lines(assignment: str, grade: Grade, result: Result) -> Iterator[str]:
    marks = grade.marks
    yield f"{assignment}: {grade.person.name or grade.person.key}"
    yield f"Grade: {grade.shown} / {grade.max_score}"
    if grade.partners:
        yield f"With: {', '.join(grade.partners)}"
    if grade.late_account:
        yield grade.late_account + f" Late penalty: {grade.late_penalty}." * bool(
            grade.late_penalty
        )
    if marks.added:
        yield f"Adjustment: {marks.added:+}"
    yield from marks.on_the_whole
    yield ""
    most = {each.id: f" / {each.max_score}" for each in result.criteria}
    width = max(map(len, grade.scores))
    for name, score in grade.scores.items():
        by_hand = "  (marked by hand)" * (name in marks.scores)
        yield f"{name:{width}}  {score}{most.get(name, '')}{by_hand}"
        yield from (indent(each, "    ") for each in marks.comments.get(name, ()))
    for group in losses(result, grade.scores):
        yield f"\n{title_of(group)}\n{indent(plain_feedback(group[0]), '  ')}"
    if result.notes:
        yield "\nNotes"
        yield from (f"  {each}" for each in result.notes)
    for diff in grade.mended.values():
        yield f"\nYour instructor mended a file before it was graded:\n{indent(diff, '  ')}"
