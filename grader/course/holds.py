"""Decides whose grade is held back from the upload.

A zero, a penalty or a discarded attempt needs positive evidence. Where that is lacking, the student
is listed under "Needs you", and `export` leaves them out. Each reason says what to do, and a
`final` row settles any of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from grader.course.adjustments import Adjustment, maximum_for
from grader.course.attempts import Choice, Work
from grader.course.course import Course
from grader.course.grades import Grade
from grader.course.hand_ins import Attempt, HandIn
from grader.course.own_files import ADJUSTMENTS, EXTENSIONS, MATCHES
from grader.course.roster import Student
from grader.rubric.model import AssignmentRubric

_GIVE_FINAL = f"give them a final row in {ADJUSTMENTS}"


@dataclass(frozen=True)
class Evidence:
    """What is known of one student's grade."""

    student: Student
    grade: Grade
    work: Work | None
    # Fewer than half of the required classes are in the work.
    is_incomplete: bool
    # Some criterion was lost because a part is missing, unwritten or does not load.
    has_gaps: bool
    # Each mark whose maximum has changed since it was entered, with the old maximum.
    reweighted: list[tuple[Adjustment, Decimal]]


@dataclass(frozen=True)
class Holds:
    course: Course
    rubric: AssignmentRubric
    # None if the instructor has not said which attempt counts.
    choice: Choice | None

    def reasons(self, evidence: Evidence) -> list[str]:
        """Return the reasons to hold a grade back. The caller adds the student's name."""
        reasons = list(self._about_marks(evidence))
        if evidence.grade.marks.final is not None:
            return reasons
        reasons += self._about_zero(evidence)
        if evidence.work:
            reasons += self._about_attempts(evidence, evidence.work)
            if not evidence.work.team.claim.is_settled:
                reasons += self._about_other_hand_ins(evidence, evidence.work)
            if evidence.grade.days_late:
                reasons += self._about_penalty(evidence.work)
        return reasons

    def _about_zero(self, evidence: Evidence) -> Iterator[str]:
        grade = evidence.grade
        if grade.status == "missing":
            if trace := self.course.traces.get(evidence.student):
                yield f"{trace} If it is not theirs, {_GIVE_FINAL}."
            elif extension := self.course.deadlines.running_extension(evidence.student):
                yield f"They have an extension until {extension}. Grade again once it has ended."
            elif any(grade.marks.scores.values()):
                yield f"They have marks, but no work was found. Find it, or {_GIVE_FINAL}."
        elif grade.score == 0 and evidence.is_incomplete:
            yield (
                "The score is 0, and most of the classes were not found, so this may be the wrong "
                f"file. Look at what they handed in, and {_GIVE_FINAL}."
            )

    def _about_attempts(self, evidence: Evidence, work: Work) -> Iterator[str]:
        hand_in = work.team.claim.hand_in
        unread = [attempt.unread_date for attempt in hand_in.attempts if attempt.unread_date]
        if unread and len(set(map(hand_in.code_hash, hand_in.attempts))) > 1:
            yield (
                f"The date {unread[0]!r} cannot be read, so it is not known which of "
                f"{len(hand_in.attempts)} attempts is the latest. Download again with the LMS in "
                "English, or unzip the download and remove the attempts that do not count."
            )
        elif self.choice is None and any(
            _has_more_code(hand_in, earlier, evidence, work) for earlier in hand_in.attempts[:-1]
        ):
            yield (
                "The latest attempt lacks parts of the work, and an earlier one has more code. "
                "Run again with --attempt merged, or with --attempt latest to count it as it is."
            )

    def _about_other_hand_ins(self, evidence: Evidence, work: Work) -> Iterator[str]:
        counted = work.team.claim.hand_in
        choose = f"Choose in {MATCHES}."
        if name := work.team.undecided.get(evidence.student):
            yield f"Nothing shows whether {counted.name} or {name} is their later work. {choose}"
            return
        for claim in work.team.related:
            other = claim.hand_in
            attempt = other.attempts[-1]
            if evidence.student not in claim.students or claim.is_settled:
                continue
            if _has_more_code(other, attempt, evidence, work):
                yield f"Parts of {counted.name} are lacking, and {other.name} has more. {choose}"
            elif evidence.grade.days_late and _has_same_outline(other, attempt, work):
                theirs = self.course.deadlines.lateness(replace(work.team, claim=claim), attempt)
                if theirs.days < evidence.grade.days_late:
                    yield (
                        f"The late {counted.name} differs from the earlier {other.name} only in "
                        f"names, comments or layout. {choose}"
                    )

    def _about_penalty(self, work: Work) -> Iterator[str]:
        deadlines = self.course.deadlines
        for text in deadlines.unread_extensions(work.team):
            yield (
                f"The work is late, but has an extension until {text!r}, which cannot be read. "
                f"Put the date in {EXTENSIONS}."
            )
        if deadlines.has_useless_extension(work.team):
            yield (
                f"The work is late, and its date in {EXTENSIONS} is before the deadline. "
                "Correct that row, or remove it."
            )
        if zone := deadlines.lateness(work.team, work.attempt).less_late_zone:
            yield (
                f"The receipt gives its time in {zone}, which may make the work less late. "
                "Set download_zone in the late policy."
            )

    def _about_marks(self, evidence: Evidence) -> Iterator[str]:
        for mark, before in evidence.reweighted:
            assert mark.score is not None
            share = f"{float(100 * mark.score / before):.4g}%"
            now = maximum_for(mark.criterion, self.rubric.points, self.rubric.bonus)
            yield (
                f"The mark in {mark.place} is {mark.score} out of {before}, but {mark.criterion} "
                f"is now out of {now}. Write {share} to keep "
                "its share, or change the row's score or comment to confirm it."
            )


def _has_more_code(hand_in: HandIn, attempt: Attempt, evidence: Evidence, work: Work) -> bool:
    """Return whether an attempt that does not count may have what the counted work lacks."""
    if not evidence.has_gaps or work.diffs:
        return False
    counted = work.team.claim.hand_in.outline(work.attempt)
    return sum(map(len, hand_in.outline(attempt))) > sum(map(len, counted))


def _has_same_outline(hand_in: HandIn, attempt: Attempt, work: Work) -> bool:
    """Return whether an attempt equals the counted work, apart from names, comments and layout."""
    return hand_in.outline(attempt) == work.team.claim.hand_in.outline(work.attempt)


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
                f"Download the submissions again, or {_GIVE_FINAL}."
            ]
    if grade.late_penalty and set(student.lms.extensions) - set(grade.lms_extensions):
        return [
            "The work is late, but the gradebook has an extension that the grade does not allow "
            "for. Run `grader batch` again, with this gradebook as the roster."
        ]
    return []
