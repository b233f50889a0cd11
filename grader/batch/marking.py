"""Applies manual marks and late penalties to results, to make each student's grade."""

from decimal import Decimal

from msgspec import structs

from grader.batch.class_warnings import unmarked_bonuses
from grader.batch.flags import flags_on_marks, flags_on_work, is_incomplete
from grader.batch.mark_history import MarkHistory, short_hash
from grader.batch.run_file import Record
from grader.course.attempts import Work
from grader.course.course import Course
from grader.course.grades import Attention, Grade, Marks, marked_scores
from grader.course.holds import Evidence, Holds
from grader.course.lateness import Lateness
from grader.course.lms_state import NOT_ASSIGNED
from grader.course.roster import Student
from grader.files.storage import FileNames
from grader.files.tables import heading_key
from grader.files.text import printable
from grader.judge.assignment import Assignment, judging_code_digest
from grader.reports.feedback import is_unwritten
from grader.result.model import Result
from grader.result.scoring import total
from grader.rubric.model import Rubric


class Marker:
    def __init__(
        self, course: Course, assignment: Assignment, rubric: Rubric, record: Record
    ) -> None:
        self._course = course
        self._assignment = assignment
        own = rubric.assignments[assignment.name]
        self._rubric = own
        self.attention = list(unmarked_bonuses(course, own))
        self.history = MarkHistory(record, own)
        self._holds = Holds(course, own, record.settings.attempt)
        self._shared_basis = {
            "points": short_hash(own.in_force, own.manual, *own.scoring_options),
            "settings": rubric.judging_digest(assignment.name),
            "grader": judging_code_digest(assignment),
        }
        names = FileNames()
        self._file_names = {student: names.take(student.key) for student in course.students}

    def grade_work(self, work: Work, result: Result) -> list[Grade]:
        """Return a grade for each student in the team, and record the flags on their work."""
        students = work.team.students
        grades = [self._grade(student, work, result) for student in students]
        flags = [
            *flags_on_work(self._course, self._assignment, self.history, work, result, grades[0]),
            *flags_on_marks(self._course.adjustments.get(students[0], []), grades[0]),
        ]
        for topic, text in dict.fromkeys(flags):
            self.attention.append(Attention(topic, work.graded.name, printable(text)))
        return grades

    def grade_missing(self, student: Student) -> Grade:
        """Return the grade of a student who has no work."""
        grade = self._grade(student, None, None)
        for topic, text in flags_on_marks(self._course.adjustments.get(student, []), grade):
            self.attention.append(Attention(topic, printable(student.title), printable(text)))
        exemption, is_exempt = self._exemption(student)
        return structs.replace(grade, exemption=exemption, is_exempt=is_exempt)

    def _grade(self, student: Student, work: Work | None, result: Result | None) -> Grade:
        course = self._course
        adjustments = course.adjustments.get(student, [])
        marks = Marks.of(adjustments)
        status, scores, score = marked_scores(result, marks, self._rubric)
        max_score = self._rubric.max_score
        late = course.deadlines.lateness(work.team, work.attempt) if work else Lateness()
        penalty = None
        if marks.final is not None:
            penalty = Decimal(0)
        elif status == "graded":
            bonus = total(scores[name] for name in self._rubric.bonus)
            penalty = total([course.deadlines.penalty(late, score or Decimal(0), max_score, bonus)])
        basis = self._shared_basis | {
            "marks": short_hash(sorted(marks.scores.items())),
            "lateness": short_hash(late.per_cent, course.deadlines.policy.of),
        }
        if work:
            basis |= {"work": work.handed_in.digest(), "override": short_hash(work.diffs)}
        others = []
        if work:
            others = [member for member in work.team.students if member is not student]
        grade = Grade(
            person=student.person,
            section=_section(student, has_partners=bool(others)),
            file_name=self._file_names[student],
            submission=work.graded.name if work else "",
            partners=tuple(partner.person.name or partner.key for partner in others),
            status=status,
            scores=scores,
            marks=marks,
            score=score,
            max_score=max_score,
            bonus=self._rubric.bonus,
            days_late=late.days,
            late_account=late.account,
            late_penalty=penalty,
            lms_extensions=student.lms.extensions,
            mended=work.diffs if work else {},
            may_have_handed_in=student in course.traces,
            is_unmatched=student.is_unmatched,
            is_by_group=bool(work and work.team.claim.is_by_group),
            addresses=tuple(work.team.claim.hand_in.addresses) if work else (),
            basis=basis,
        )
        criteria = result.criteria if result else ()
        evidence = Evidence(
            student,
            grade,
            work,
            is_incomplete=bool(result and is_incomplete(result, self._assignment)),
            has_gaps=any(
                criterion.status == "blocked" or is_unwritten(criterion)
                for criterion in criteria
                if not criterion.bonus
            ),
            reweighted=self.history.record_maximums(adjustments),
        )
        holds = tuple(map(printable, self._holds.reasons(evidence)))
        self.attention += [Attention("held", printable(student.title), text) for text in holds]
        return structs.replace(grade, holds=holds)

    def _exemption(self, student: Student) -> tuple[str, bool]:
        """Return a note on Canvas's EX and N/A cells, and whether they cover this assignment."""
        columns = self._course.assignment_columns
        name = heading_key(self._assignment.name)
        fitting = [title for title in columns if name in heading_key(title)] or columns
        notes = []
        for title, mark in student.lms.exemptions.items():
            if title in fitting:
                meaning = "not assigned" if mark.lower() == NOT_ASSIGNED else "excused"
                notes.append(f"{mark} for {title}: {meaning}")
        return "; ".join(notes), bool(notes) and len(notes) == len(fitting)


def _section(student: Student, has_partners: bool) -> str:
    """Return a student's section. A group that shares no work counts as a section."""
    if student.section or has_partners or student.team:
        return student.section
    return student.group
