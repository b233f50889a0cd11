"""Finds the reasons to hold a student's grade back that lie in the download."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.course.attempts import Choice, Work
from grader.course.course import Course
from grader.course.facts import Hold
from grader.course.hand_ins import Attempt, HandIn
from grader.course.holds import GIVE_FINAL, extension_hold
from grader.course.own_files import EXTENSIONS, MATCHES
from grader.course.roster import Student
from grader.languages.outline import Block


def holds_without_work(course: Course, student: Student) -> Iterator[Hold]:
    if trace := course.traces.get(student):
        yield Hold(f"{trace} If it is not theirs, {GIVE_FINAL}.")
    elif end := course.deadlines.running_extension(student):
        yield Hold(extension_hold(end))


@dataclass(frozen=True)
class WorkHolds:
    course: Course
    work: Work
    # None if the instructor has not said which attempt counts.
    choice: Choice | None
    # Some criterion was lost because a part is missing, unwritten or does not load.
    has_gaps: bool

    def of(self, student: Student) -> Iterator[Hold]:
        yield from self._about_attempts()
        if not self.work.team.claim.is_settled:
            yield from self._about_other_hand_ins(student)
        yield from self._about_extensions()

    def _about_attempts(self) -> Iterator[Hold]:
        hand_in = self.work.team.claim.hand_in
        unread = [attempt.unread_date for attempt in hand_in.attempts if attempt.unread_date]
        if unread and len(set(map(hand_in.code_hash, hand_in.attempts))) > 1:
            yield Hold(
                f"The date {unread[0]!r} cannot be read, so it is not known which of "
                f"{len(hand_in.attempts)} attempts is the latest. Download again with the LMS in "
                "English, or unzip the download and remove the attempts that do not count."
            )
        elif self.choice is None and any(
            self._has_more_code(hand_in, earlier) for earlier in hand_in.attempts[:-1]
        ):
            yield Hold(
                "The latest attempt lacks parts of the work, and an earlier one has more code. "
                "Run again with --attempt merged, or with --attempt latest to count it as it is."
            )

    def _about_other_hand_ins(self, student: Student) -> Iterator[Hold]:
        team = self.work.team
        counted = team.claim.hand_in.name
        choose = f"Choose in {MATCHES}."
        if name := team.undecided.get(student):
            text = f"Nothing shows whether {counted} or {name} is their later work."
            yield Hold(f"{text} {choose}", ends_if_matched=True)
            return
        for claim in team.related:
            other = claim.hand_in
            attempt = other.attempts[-1]
            if student not in claim.students or claim.is_settled:
                continue
            if self._has_more_code(other, attempt):
                text = f"Parts of {counted} are lacking, and {other.name} has more."
                yield Hold(f"{text} {choose}", ends_if_matched=True)
                continue
            lateness = self.course.deadlines.lateness
            ours = lateness(team, self.work.attempt)
            theirs = lateness(replace(team, claim=claim), attempt)
            if theirs.days < ours.days and other.outline(attempt) == self._outline():
                text = (
                    f"The late {counted} differs from the earlier {other.name} only in names, "
                    "comments or layout."
                )
                yield Hold(f"{text} {choose}", ends_if_matched=True, ends_if_on_time=True)

    def _about_extensions(self) -> Iterator[Hold]:
        deadlines = self.course.deadlines
        texts = [
            f"The work is late, but has an extension until {text!r}, which cannot be read. "
            f"Put the date in {EXTENSIONS}."
            for text in deadlines.unread_extensions(self.work.team)
        ]
        if deadlines.has_useless_extension(self.work.team):
            texts.append(
                f"The work is late, and its date in {EXTENSIONS} is before the deadline. "
                "Correct that row, or remove it."
            )
        for text in texts:
            yield Hold(text, ends_if_on_time=True, ends_if_extended=True)

    def _has_more_code(self, hand_in: HandIn, attempt: Attempt) -> bool:
        """Return whether an attempt that does not count may have what the counted work lacks."""
        if not self.has_gaps or self.work.diffs:
            return False
        return sum(map(len, hand_in.outline(attempt))) > sum(map(len, self._outline()))

    def _outline(self) -> list[Block]:
        return self.work.team.claim.hand_in.outline(self.work.attempt)
