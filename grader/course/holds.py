"""Decides whose grade is held back from the upload.

A zero, a penalty or a discarded attempt needs positive evidence. Where that is lacking, the student
is listed under "Needs you", and `export` leaves them out. Each reason says what to do, and a
final grade settles most. `download_holds` finds the reasons that lie in the download.
"""

from collections.abc import Iterator
from decimal import Decimal

from grader.course.adjustments import FINAL
from grader.course.facts import StudentFacts, TeamFacts
from grader.course.grades import Grade
from grader.course.marks.combining import MarkReader, TeamMarks
from grader.course.own_files import ADJUSTMENTS, MATCHES
from grader.course.penalties import Lateness
from grader.course.roster import Student
from grader.files.times import written

GIVE_FINAL = f"give them a final row in {ADJUSTMENTS}"
_SETTLE = "Settle that on the marking page."


def reasons_to_hold(
    student: StudentFacts,
    team: TeamFacts,
    given: TeamMarks,
    reader: MarkReader,
    score: Decimal | None,
    late: Lateness,
) -> list[str]:
    reasons = list(_about_marks(team, given, reader))
    # While it is open whose work is whose, even a final grade may be another student's.
    if team.has_disputed_match:
        return [*reasons, f"Markers disagree about whose work is whose. {_SETTLE}"]
    if team.awaits_matching:
        return [*reasons, "A marker has changed whose work is whose. Run `grader batch` again."]
    if given.marks.final is not None:
        return reasons
    reasons += _about_remarks(given, reader)
    if team.work is None:
        return reasons + (_about_no_work(student, team, given) if score is None else [])
    if awaits_batch(team, given):
        reasons.append("An extension may change which attempt counts. Run `grader batch` again.")
    if score == 0 and team.work.is_incomplete:
        reasons.append(
            "The score is 0, and most of the classes were not found, so this may be the wrong "
            f"file. Look at what they handed in, and {GIVE_FINAL}."
        )
    for hold in student.holds:
        has_ended = (
            (hold.ends_if_matched and team.is_matched)
            or (hold.ends_if_on_time and not late.days)
            or (hold.ends_if_extended and given.extensions)
        )
        if not has_ended:
            reasons.append(hold.text)
    if late.less_late_zone:
        reasons.append(
            f"The receipt gives its time in {late.less_late_zone}, which may make the work less "
            "late. Set download_zone in the late policy."
        )
    return reasons


def awaits_batch(team: TeamFacts, given: TeamMarks) -> bool:
    """Return whether a marker has settled something that takes the download to apply."""
    depends_on_deadline = team.work is None or team.work.depends_on_deadline
    return team.awaits_matching or (depends_on_deadline and given.extension != team.extension)


def _about_no_work(student: StudentFacts, team: TeamFacts, given: TeamMarks) -> list[str]:
    if given.extension and awaits_batch(team, given):
        return [extension_hold(written(given.extension))]
    if student.holds:
        return [hold.text for hold in student.holds]
    if any(given.marks.scores.values()):
        return [f"They have marks, but no work was found. Find it, or {GIVE_FINAL}."]
    return []


def extension_hold(end: str) -> str:
    return f"They have an extension until {end}. Grade again once it has ended."


def _about_marks(team: TeamFacts, given: TeamMarks, reader: MarkReader) -> Iterator[str]:
    """Yield the doubts about the marks that make the grade: a final one alone, or else all."""
    has_final = given.marks.final is not None
    for row in given.rows:
        if row.score and row.was_out_of and (row.criterion == FINAL or not has_final):
            share = f"{float(100 * row.score / row.was_out_of):.4g}%"
            yield (
                f"The mark in {row.place} is {row.score} out of {row.was_out_of}, but "
                f"{row.criterion} is now out of {reader.terms.maximum(row.criterion)}. Write "
                f"{share} to keep its share, or change the row's score or comment to confirm it."
            )
    if not has_final:
        for name in given.disputed:
            opinions = "; ".join(f"{one.score} from {one.by}" for one in given.opinions[name])
            yield f"The marks or remarks for {name} differ: {opinions}. {_SETTLE}"
    for saved in given.scores:
        entry = saved.entry
        is_final = entry.criterion == FINAL and entry.points is not None
        if is_final and team.work and not entry.submission:
            yield f"The final grade was given before their work was found. {_SETTLE}"


def _about_remarks(given: TeamMarks, reader: MarkReader) -> Iterator[str]:
    users = {key: one.by for own in given.opinions.values() for one in own for key in one.remarks}
    for key, marker in users.items():
        remark = reader.remarks.get(key)
        if remark is None:
            yield f"{marker} applied a remark that is in no file here. Add its author's file."
        elif reader.remarks.is_disputed(key):
            yield f"Two markers have edited the remark {remark.text!r}. {_SETTLE}"


def reasons_in_gradebook(grade: Grade, student: Student, is_waiting: bool) -> list[str]:
    """Return the reasons to hold a grade that only show at export, in a newer gradebook.

    `is_waiting` is true if the student's cell shows work that is still to be graded.
    """
    if grade.status == "missing":
        if grade.may_have_handed_in:
            return [f"Some unmatched work may be theirs. Say whose it is in {MATCHES}."]
        if is_waiting or student.lms.has_work:
            return [
                "By the download they handed in nothing, but the gradebook shows work. "
                f"Download the submissions again, or {GIVE_FINAL}."
            ]
    if grade.late_penalty and set(student.lms.extensions) - set(grade.lms_extensions):
        return [
            "The work is late, but the gradebook has an extension that the grade does not allow "
            "for. Run `grader batch` again, with this gradebook as the roster."
        ]
    return []
