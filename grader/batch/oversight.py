"""What the instructor should know of the class as a whole, and of how its grades have moved."""

from collections.abc import Iterator

from grader.batch.flags import flags_on_claim
from grader.course.course import Course
from grader.course.grades import Attention, Grade
from grader.reports.overview import Move
from grader.text import counted, printable

_CAUSES = {
    "work": "other work was handed in",
    "override": "the override changed",
    "marks": "the marks changed",
    "lateness": "the late penalty changed",
    "points": "the rubric's points changed",
    "settings": "the seed, a policy or a limit changed",
    "grader": "the grader or the checks changed",
}


def about_the_class(course: Course) -> Iterator[Attention]:
    for stray in course.download.strays:
        text = (
            "This file belongs to nobody, and was not graded. If it is work, put it in a folder "
            "named after the student."
        )
        yield Attention("unmatched", printable(stray.name), text)
    for claim in course.passed_over:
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
        if unread := next((each.unread_date for _, each in latest if each.unread_date), ""):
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


def moves(before: list[Grade], after: list[Grade]) -> Iterator[Move]:
    by_key = {each.person.key: each for each in before}
    by_work = {each.submission: each for each in before if each.submission}
    accounted = set()
    for new in after:
        # A roster, or a line in matches.csv, can give the same student another id.
        old = by_key.get(new.person.key) or by_work.get(new.submission)
        if old is None:
            yield Move(new.person.key, "none", new.shown, "new in the download or on the roster")
            continue
        accounted.add(old.person.key)
        if (old.shown, old.score) != (new.shown, new.score):
            yield Move(new.person.key, old.shown, new.shown, _causes(old, new))
    counted_now = {each.submission for each in after if each.submission}
    for old in before:
        if old.person.key not in accounted and old.submission not in counted_now:
            yield Move(old.person.key, old.shown, "none", "no longer in the download or the roster")


def _causes(old: Grade, new: Grade) -> str:
    if not (old.submission and new.submission) and old.submission != new.submission:
        return "work was matched to them" if new.submission else "no work is theirs any more"
    changed = [text for name, text in _CAUSES.items() if old.basis.get(name) != new.basis.get(name)]
    return "; ".join(changed) or "it was graded again"
