"""Lays marks, lateness and overrides over results, and notes what needs the instructor."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from hashlib import sha256

from grader.batch.record import Record
from grader.course.claims import MATCHES
from grader.course.course import Course
from grader.course.grades import Attention, Grade, Marks, Topic, marked_scores
from grader.course.hand_ins import Attempt
from grader.course.lateness import EXTENSIONS, Lateness
from grader.course.overrides import OVERRIDES
from grader.course.roster import Student
from grader.course.teams import Team
from grader.intake.submission import Submission
from grader.judge.assignment import Assignment, judging_code_digest
from grader.result.model import Result
from grader.result.scoring import total
from grader.rubric.model import TOTAL, Rubric
from grader.storage import FileNames, digest
from grader.text import counted, printable


@dataclass(frozen=True)
class Work:
    team: Team
    attempt: Attempt
    handed_in: Submission
    # With any mended files in place.
    graded: Submission
    diffs: dict[str, str] = field(default_factory=dict)


class Marker:
    def __init__(
        self, course: Course, assignment: Assignment, rubric: Rubric, last_run: Record | None
    ) -> None:
        self.attention: list[Attention] = []
        self.marked_work: dict[str, str] = {}
        self._course = course
        self._assignment = assignment
        self._rubric = rubric
        self._points = rubric.assignments[assignment.name].in_force
        self._earlier = last_run.marked_work if last_run else {}
        self._seen = {
            each.person.key: each.basis.get("work")
            for each in (last_run.grades if last_run else ())
        }
        names = FileNames()
        self._file_names = {student: names.take(student.key) for student in course.students}

    def grades(self, work: Work, result: Result) -> list[Grade]:
        grades = [self.grade(student, work, result) for student in work.team.students]
        for topic, text in dict.fromkeys(self._remarks(work, result, grades[0])):
            self.attention.append(Attention(topic, work.graded.name, printable(text)))
        return grades

    def grade(self, student: Student, work: Work | None, result: Result | None) -> Grade:
        course = self._course
        marks = Marks.of(course.adjustments.get(student, []))
        status, scores, score = marked_scores(result, marks, self._points)
        max_score = total(self._points.values())
        late = course.deadlines.lateness(work.team, work.attempt) if work else Lateness()
        penalty = None
        if status == "graded":
            penalty = total([course.deadlines.penalty(late, score or Decimal(0), max_score)])
        if marks.scores and status == "missing":
            text = "Nothing was handed in, so the marks wait until every criterion has one."
            self.attention.append(Attention("flagged", printable(student.key), text))
        basis = {
            "marks": _hash(sorted(marks.scores.items())),
            "lateness": _hash(late.per_cent, course.deadlines.policy.of),
            "points": _hash(self._points, self._rubric.assignments[self._assignment.name].manual),
            "settings": self._rubric.judging_digest(self._assignment.name),
            "grader": judging_code_digest(self._assignment),
        }
        if work:
            basis |= {"work": work.handed_in.digest(), "override": _hash(work.diffs)}
        others = [each for each in work.team.students if each is not student] if work else []
        return Grade(
            person=student.person,
            section=student.section or student.group * (not others and not student.team),
            file_name=self._file_names[student],
            submission=work.graded.name if work else "",
            partners=tuple(each.person.name or each.key for each in others),
            status=status,
            scores=scores,
            marks=marks,
            score=score,
            max_score=max_score,
            days_late=late.days,
            late_account=late.account,
            late_penalty=penalty,
            mended=work.diffs if work else {},
            may_have_handed_in=not work and student in course.in_doubt,
            is_unmatched=student.is_stranger,
            is_by_group=bool(work and work.team.claim.is_by_group),
            addresses=tuple(work.team.claim.hand_in.addresses) if work else (),
            basis=basis,
        )

    def _remarks(self, work: Work, result: Result, grade: Grade) -> Iterator[tuple[Topic, str]]:
        claim = work.team.claim
        earlier = len(claim.hand_in.attempts) - 1
        others = f" There are {counted(earlier + 1, 'attempt')}: see --attempt." * (earlier > 0)
        if grade.status == "ungraded":
            yield "ungraded", f"{result.reason}{others}"
        elif grade.status == "review":
            waiting = [name for name, score in grade.scores.items() if score is None]
            yield "review", f"To mark by hand: {', '.join(waiting)}."
        for doubt in claim.doubts:
            yield "unmatched", f"{doubt} Settle it in {MATCHES}."
        required = [each.__name__ for each in self._assignment.classes]
        found = sum(name in (result.files or {}) for name in required)
        if result.files is not None and 2 * found < len(required):
            yield "flagged", f"Only {found} of the {len(required)} classes were found.{others}"
        for flag in (*claim.flags, *result.flags, *self._about_marks(work)):
            yield "flagged", flag
        if grade.marks.added and grade.score is None:
            yield "flagged", f"Its {TOTAL} row adds to a grade, so it waits until there is one."
        elif grade.score is not None and grade.score > grade.max_score:
            points = f"{grade.score} of {grade.max_score} points"
            yield "flagged", f"It has {points}, since a {TOTAL} row is added to the sum."
        if self._course.deadlines.has_useless_extension(work.team):
            yield "flagged", f"Its date in {EXTENSIONS} is before the deadline, and has no effect."
        if grade.days_late:
            yield "late", grade.late_account
        elif work.attempt.is_marked_late:
            granted = " It has an extension." * bool(
                self._course.deadlines.extensions_of(work.team)
            )
            yield (
                "late",
                f"{self._course.download.system} calls it late, and gives no time.{granted}",
            )

    def _about_marks(self, work: Work) -> Iterator[str]:
        student = work.team.students[0]
        adjustments = self._course.adjustments.get(student, [])
        for each in adjustments:
            if self._is_outdated(work, each.student.key, each.criterion, each.score, each.comment):
                yield (
                    f"The work has changed since {each.place} was entered. It still counts; "
                    "edit the line to confirm it."
                )
            if each.criterion not in (*self._points, TOTAL, ""):
                yield f"{each.place} is for {each.criterion}, which the rubric leaves out."
        sums = [each for each in adjustments if each.criterion == TOTAL and each.score]
        if len({each.comment for each in sums}) > 1:
            yield f"{' and '.join(each.place for each in sums)} add the same, which counts once."
        if override := self._course.overrides.get(work.graded.name):
            place = f"{OVERRIDES}/{override.folder.name}"
            if self._is_outdated(work, place, digest(override.files)):
                yield f"The work has changed since {place} was made. It still counts."
            if added := sorted(work.diffs.keys() - work.handed_in.files.keys()):
                yield f"{place} adds {', '.join(added)}, and replaces no file of that name."

    def _is_outdated(self, work: Work, *identity: object) -> bool:
        """What is new since the last run was made for the work that that run showed."""
        key, now = _hash(*identity), work.handed_in.digest()
        seen = self._seen.get(work.team.students[0].key)
        self.marked_work[key] = self._earlier.get(key) or seen or now
        return self.marked_work[key] != now


def _hash(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:16]
