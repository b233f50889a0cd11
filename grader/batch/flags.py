"""Warnings for the instructor about one hand-in and its manual marks."""

from collections.abc import Iterator

from grader.batch.mark_history import MarkHistory
from grader.contract.names import normalize_name
from grader.course.adjustments import FINAL, Adjustment
from grader.course.attempts import Work
from grader.course.claims import Claim
from grader.course.course import Course
from grader.course.grades import Grade, Topic
from grader.course.own_files import ADJUSTMENTS, EXTENSIONS, MATCHES, OVERRIDES
from grader.files.storage import digest
from grader.files.text import counted
from grader.intake.names import as_text
from grader.intake.sources import is_source
from grader.judge.assignment import Assignment, provided_for
from grader.languages.file_names import names_in
from grader.result.model import Result
from grader.result.scoring import total
from grader.rubric.model import TOTAL

Flag = tuple[Topic, str]
_LONGEST_COMMENT = 5000


def is_incomplete(result: Result, assignment: Assignment) -> bool:
    """Return whether fewer than half of the required classes were found."""
    found = _classes_found(result, assignment)
    return result.files is not None and 2 * found < len(_classes_to_write(assignment))


def flags_on_work(
    course: Course,
    assignment: Assignment,
    history: MarkHistory,
    work: Work,
    result: Result,
    grade: Grade,
) -> Iterator[Flag]:
    claim = work.team.claim
    attempts = len(claim.hand_in.attempts)
    others = f" There are {counted(attempts, 'attempt')}: see --attempt." if attempts > 1 else ""
    if grade.status == "ungraded":
        advice = f"To grade it by hand, give it a final row in {ADJUSTMENTS}."
        yield "ungraded", f"{result.reason}{others} {advice}"
    elif grade.status == "review":
        waiting = [name for name, score in grade.scores.items() if score is None]
        yield "review", f"To mark by hand: {', '.join(waiting)}."
    yield from flags_on_claim(claim)
    if is_incomplete(result, assignment):
        found = _classes_found(result, assignment)
        required = len(_classes_to_write(assignment))
        yield "flagged", f"Only {found} of the {required} classes were found.{others}"
    if not claim.hand_in.came_another_way and any(
        student.lms.is_draft for student in claim.uploaders
    ):
        yield (
            "flagged",
            "Moodle has it as a draft that was never submitted. It was graded as it is.",
        )
    for text in (*claim.flags, *result.flags, *_outdated(course, history, work)):
        yield "flagged", text
    deadlines = course.deadlines
    if deadlines.has_useless_extension(work.team):
        yield "flagged", f"Its date in {EXTENSIONS} is before the deadline, and has no effect."
    if grade.days_late:
        yield "late", grade.late_account
    elif deadlines.is_marked_late(work.team, work.attempt):
        granted = " It has an extension." if deadlines.extensions_of(work.team) else ""
        yield "late", f"{course.download.system} calls it late, and gives no time.{granted}"


def flags_on_claim(claim: Claim) -> Iterator[Flag]:
    """Yield the flags that matter even for a hand-in that does not count."""
    for doubt in claim.doubts:
        yield "unmatched", f"{doubt.text} Name the student in {MATCHES}, or - for nobody."
    for attempt in claim.hand_in.attempts:
        if attempt.comment:
            yield "comment", attempt.comment[:_LONGEST_COMMENT]


def flags_on_marks(adjustments: list[Adjustment], grade: Grade) -> Iterator[Flag]:
    """Yield a flag for each manual mark that has no effect or is probably a mistake."""
    for mark in adjustments:
        if mark.criterion not in (*grade.scores, TOTAL, FINAL, ""):
            yield "flagged", f"{mark.place} is for {mark.criterion}, which the rubric leaves out."
    sums = [mark for mark in adjustments if mark.criterion == TOTAL and mark.score]
    if not sums:
        return
    places = " and ".join(mark.place for mark in sums)
    if len({mark.comment for mark in sums}) > 1:
        yield "flagged", f"{places} add the same, which counts once."
    no_effect = f"The {TOTAL} row in {places} has no effect"
    if grade.marks.final is not None:
        yield "flagged", f"{no_effect}, since a final row sets the whole grade."
    elif grade.score is None:
        text = "It adds to a grade, so it waits until there is one. To set one, write final."
        yield "flagged", f"{no_effect}. {text}"
    elif grade.score - (grade.bonus_points or 0) > grade.max_score:
        points = f"{grade.score} of {grade.max_score} points"
        yield (
            "flagged",
            f"It has {points}, since a {TOTAL} row adds to the sum. A final row sets it.",
        )
    elif grade.status == "graded" and grade.score == total(grade.scores.values()):
        yield "flagged", f"{no_effect}, since the score is 0 already."


def _classes_found(result: Result, assignment: Assignment) -> int:
    return sum(name in (result.files or {}) for name in _classes_to_write(assignment))


def _classes_to_write(assignment: Assignment) -> list[str]:
    sources = [found for found in provided_for(assignment).files.items() if is_source(found[0])]
    provided = {name for path, data in sources for name in names_in(path, data)}
    names = [required.__name__ for required in assignment.classes]
    return [name for name in names if normalize_name(name) not in provided]


def _outdated(course: Course, history: MarkHistory, work: Work) -> Iterator[str]:
    """Yield a warning for each mark or override made for an earlier version of the work."""
    now = work.handed_in.digest()
    for mark in course.adjustments.get(work.team.students[0], []):
        if history.record_work(work, *mark.identity) != now:
            yield (
                f"The work has changed since {mark.place} was entered. It still counts; "
                "edit the line to confirm it."
            )
    if override := course.overrides.get(work.graded.name):
        place = f"{OVERRIDES}/{as_text(override.folder.name)}"
        if history.record_work(work, place, digest(override.files)) != now:
            yield f"The work has changed since {place} was made. It still counts."
        if added := sorted(work.diffs.keys() - work.handed_in.files.keys()):
            yield f"{place} adds {', '.join(added)}, and replaces no file of that name."
