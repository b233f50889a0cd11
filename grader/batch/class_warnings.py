"""Warnings for the instructor that concern the whole class."""

from collections.abc import Iterator

from grader.batch.flags import flags_on_claim
from grader.course.course import Course
from grader.course.grades import Attention
from grader.course.own_files import ADJUSTMENTS
from grader.files.text import counted, printable
from grader.rubric.model import AssignmentRubric


def unmarked_bonuses(course: Course, rubric: AssignmentRubric) -> Iterator[Attention]:
    """Yield a reminder of each manual bonus that nobody has a mark for, since no grade waits."""
    marks = [mark for own in course.adjustments.values() for mark in own]
    marked = {mark.criterion for mark in marks if mark.score is not None}
    for name in rubric.bonus:
        if name in rubric.manual and name not in marked:
            text = f"Nobody has a mark for the bonus {name}. It is 0 until you give one in"
            yield Attention("flagged", "", f"{text} {ADJUSTMENTS}.")


def class_warnings(course: Course) -> Iterator[Attention]:
    """Yield warnings about stray files, uncounted hand-ins and missing or doubtful times."""
    for stray in course.download.strays:
        text = (
            "This file belongs to nobody, and was not graded. If it is work, put it in a folder "
            "named after the student."
        )
        yield Attention("unmatched", printable(stray.name), text)
    for claim in course.uncounted_claims:
        for topic, text in dict.fromkeys(flags_on_claim(claim)):
            yield Attention(topic, claim.hand_in.name, printable(text))
    for path in course.unread_workbooks:
        text = f"It is not read, since {path.stem}.csv is there. Keep one of them."
        yield Attention("flagged", printable(path.name), printable(text))
    deadlines = course.deadlines
    if deadlines.policy.due is None:
        return
    latest = [(team.claim, team.claim.hand_in.attempts[-1]) for team in course.teams]
    times = [deadlines.time_of(claim, attempt) for claim, attempt in latest]
    if untimed := times.count(None):
        text = f"The download has no time for {counted(untimed, 'submission')}"
        if unread := next(
            (attempt.unread_date for _, attempt in latest if attempt.unread_date), ""
        ):
            text += f", since dates such as {unread!r} cannot be read"
        text += ". None of those has a penalty here. Leave that to the LMS."
        yield Attention("late", "", printable(text))
    for (_, attempt), time in zip(latest, times, strict=True):
        if time and attempt.zone_name and attempt.zone_name != time.tzname():
            yield Attention(
                "flagged",
                "",
                f"The receipts give times in {attempt.zone_name}, but they were read as "
                f"{time.tzname()}. If that is wrong, set download_zone in the late policy.",
            )
            return
