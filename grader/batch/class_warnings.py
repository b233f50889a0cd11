"""Warnings for the instructor that concern the whole class."""

from collections.abc import Iterator

from grader.batch.flags import comments_on, doubts_about
from grader.course.course import Course
from grader.course.grades import Attention
from grader.files.text import counted, printable


def class_warnings(course: Course) -> Iterator[Attention]:
    """Yield warnings about stray files, uncounted hand-ins and missing or doubtful times."""
    for stray in course.download.strays:
        text = (
            "This file belongs to nobody, and was not graded. If it is work, put it in a folder "
            "named after the student."
        )
        yield Attention("unmatched", printable(stray.name), text)
    for claim in course.uncounted_claims:
        yield from dict.fromkeys([*doubts_about(claim), *comments_on(claim)])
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
