"""Formats a student's grade and feedback as plain text."""

from collections.abc import Iterator
from textwrap import indent

from grader.course.grades import Grade
from grader.files.text import printable
from grader.reports.feedback import BONUS_HEADING, losses, missed_bonuses, plain_feedback, title_of
from grader.result.model import CriterionResult, Result


def to_letter(assignment: str, grade: Grade, result: Result | None) -> str:
    lines = [*_heading(assignment, grade, result), *_points(grade, result), *_on_lines(grade)]
    if result:
        lines += _feedback(grade, result)
    return printable("\n".join(lines)) + "\n"


def _heading(assignment: str, grade: Grade, result: Result | None) -> Iterator[str]:
    marks = grade.marks
    yield f"{assignment}: {grade.person.name or grade.person.key}"
    if grade.final is not None:
        yield f"Grade: {grade.final} / {grade.max_score}"
    elif grade.status == "review":
        yield f"So far: {grade.score} / {grade.max_score}. Some criteria wait for a mark."
    elif result:
        yield f"This work has not been graded, which is not a zero. {result.reason}"
    if marks.final is not None:
        yield "Your instructor set this grade by hand."
    if grade.partners:
        yield f"With: {', '.join(grade.partners)}"
    if grade.late_account:
        penalty = f" Late penalty: {grade.late_penalty}." if grade.late_penalty else ""
        yield grade.late_account + penalty
    if grade.bonus_points:
        yield f"Bonus, included: {grade.bonus_points:+}"
    if marks.added and grade.score is not None:
        yield f"Adjustment: {marks.added:+}"
    yield from marks.on_the_whole


def _points(grade: Grade, result: Result | None) -> Iterator[str]:
    if not grade.has_scores:
        return
    yield ""
    most = (
        {criterion.id: f" / {criterion.max_score}" for criterion in result.criteria}
        if result
        else {}
    )
    width = max(map(len, grade.scores))
    for name, score in grade.scores.items():
        by_hand = "  (marked by hand)" if name in grade.marks.scores else ""
        bonus = "  (bonus)" if name in grade.bonus else ""
        points = f"{'?' if score is None else score}{most.get(name, '')}"
        yield f"{name:{width}}  {points}{bonus}{by_hand}"
        yield from (indent(comment, "    ") for comment in grade.marks.comments.get(name, ()))


def _on_lines(grade: Grade) -> Iterator[str]:
    if grade.marks.on_lines:
        yield "\nComments on your code"
    for comment in grade.marks.on_lines:
        earlier = ", in an earlier version" if comment.is_outdated else ""
        yield f"  {comment.place}{earlier}: {comment.code}"
        yield indent(comment.text, "    ")


def _explanations(grade: Grade, groups: list[list[CriterionResult]]) -> list[str]:
    return [
        f"\n{title_of(group)}\n{indent(plain_feedback(group[0]), '  ')}"
        for group in groups
        if group[0].status != "review" or grade.status == "review"
    ]


def _feedback(grade: Grade, result: Result) -> Iterator[str]:
    yield from _explanations(grade, losses(result, grade.scores))
    if missed := _explanations(grade, missed_bonuses(result, grade.scores)):
        yield from [f"\n{BONUS_HEADING}", *missed]
    if result.notes:
        yield "\nNotes"
        yield from (f"  {note}" for note in result.notes)
    for diff in grade.mended.values():
        yield f"\nYour instructor changed a file before it was graded:\n{indent(diff, '  ')}"
