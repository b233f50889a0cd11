"""Gathers the facts that grades are made from, while the download is open."""

from collections.abc import Iterable
from itertools import count

from msgspec import structs

from grader.batch.flags import doubts_about, flags_on_work, is_incomplete
from grader.batch.mark_history import MarkHistory
from grader.batch.run_file import Record
from grader.course.attempts import Work
from grader.course.course import Course
from grader.course.download_holds import WorkHolds, holds_without_work
from grader.course.facts import (
    HandInFacts,
    Hold,
    StudentFacts,
    TableMark,
    TeamFacts,
    Terms,
    WorkFacts,
)
from grader.course.grades import Attention
from grader.course.lms_state import NOT_ASSIGNED
from grader.course.own_files import MATCHES
from grader.course.penalties import StoredPolicy
from grader.course.roster import Student
from grader.files.storage import FileNames, short_hash
from grader.files.tables import heading_key
from grader.files.text import printable
from grader.judge.assignment import Assignment, judging_code_digest
from grader.reports.feedback import is_unwritten
from grader.result.model import Result
from grader.rubric.model import Rubric


class FactFinder:
    def __init__(
        self, course: Course, assignment: Assignment, rubric: Rubric, record: Record
    ) -> None:
        self._course = course
        self._assignment = assignment
        self._choice = record.settings.attempt
        own = rubric.assignments[assignment.name]
        self.history = MarkHistory(record, own)
        self.terms = Terms(
            assignment=assignment.name,
            points=own.in_force,
            bonus=own.bonus,
            manual=tuple(own.manual),
            subtotals=dict(assignment.subtotals),
            late=StoredPolicy.of_policy(own.late),
            switched_off=own.switched_off_notice,
            system=course.download.system,
            basis={
                "points": short_hash(own.in_force, own.manual, *own.scoring_options),
                "settings": rubric.judging_digest(assignment.name),
                "grader": judging_code_digest(assignment),
            },
        )
        names = FileNames()
        self._places = {
            student: (number, names.take(student.key))
            for number, student in enumerate(course.students)
        }

    def with_work(self, work: Work, result: Result) -> TeamFacts:
        students = work.team.students
        has_gaps = any(
            criterion.status == "blocked" or is_unwritten(criterion)
            for criterion in result.criteria
            if not criterion.bonus
        )
        holds = WorkHolds(self._course, work, self._choice, has_gaps)
        has_partners = len(students) > 1
        return TeamFacts(
            students=tuple(self._student(one, has_partners, holds.of(one)) for one in students),
            work=self._work(work, result),
            marks=self._marks(students[0], work),
            extension=self._course.deadlines.by_markers.get(students[0]),
        )

    def without_work(self, student: Student) -> TeamFacts:
        facts = self._student(student, False, holds_without_work(self._course, student))
        exemption, is_exempt = self._exemption(student)
        return TeamFacts(
            students=(structs.replace(facts, exemption=exemption, is_exempt=is_exempt),),
            marks=self._marks(student, None),
            extension=self._course.deadlines.by_markers.get(student),
        )

    def hand_ins(self, earlier: dict[str, HandInFacts]) -> dict[str, HandInFacts]:
        claims = [team.claim for team in self._course.teams] + self._course.uncounted_claims
        claims.sort(key=lambda claim: claim.hand_in.name)
        numbers = {name: hand_in.number for name, hand_in in earlier.items()}
        unused = count(max(numbers.values(), default=0) + 1)
        return {
            claim.hand_in.name: HandInFacts(
                number=numbers.get(claim.hand_in.name) or next(unused),
                students=tuple(one.key for one in claim.students if not one.is_unmatched),
                candidates=tuple(one.key for doubt in claim.doubts for one in doubt.candidates),
                is_in_table=claim.settled_by == MATCHES,
            )
            for claim in claims
        }

    def _student(self, student: Student, has_partners: bool, holds: Iterable[Hold]) -> StudentFacts:
        number, file_name = self._places[student]
        return StudentFacts(
            person=student.person,
            number=number,
            section=_section(student, has_partners),
            file_name=file_name,
            is_unmatched=student.is_unmatched,
            extensions=tuple(self._course.deadlines.extensions_of(student)),
            lms_extensions=student.lms.extensions,
            has_lms_time=student.lms.handed_in is not None,
            has_trace=student in self._course.traces,
            teammates=tuple(mate.key for mate in self._course.teammates.get(student, ())),
            holds=tuple(structs.replace(hold, text=printable(hold.text)) for hold in holds),
        )

    def _work(self, work: Work, result: Result) -> WorkFacts:
        claim = work.team.claim
        name = work.graded.name
        attempts = len(claim.hand_in.attempts)
        deadlines = self._course.deadlines
        flags = [Attention("flagged", name, printable(text)) for text in claim.flags]
        return WorkFacts(
            submission=name,
            digest=work.handed_in.digest(),
            scores={criterion.id: criterion.score for criterion in result.criteria},
            reason=result.reason or "",
            attempts=attempts,
            is_incomplete=is_incomplete(result, self._assignment),
            timing=deadlines.timing(work.team, work.attempt),
            is_marked_late=deadlines.is_marked_late(work.team, work.attempt),
            depends_on_deadline=self._choice == "on-time" and attempts > 1,
            diffs=work.diffs,
            addresses=tuple(claim.hand_in.addresses),
            is_by_group=claim.is_by_group,
            notices=tuple(
                flags_on_work(self._course, self._assignment, self.history, work, result)
            ),
            questions=(*doubts_about(claim), *flags),
        )

    def _marks(self, student: Student, work: Work | None) -> tuple[TableMark, ...]:
        marks = []
        for mark in self._course.adjustments.get(student, []):
            made_for = work and self.history.record_work(work, *mark.identity)
            row = TableMark(
                id=short_hash(*mark.identity),
                place=printable(mark.place),
                criterion=mark.criterion,
                score=mark.score,
                comment=mark.comment,
                is_outdated=bool(work and made_for != work.handed_in.digest()),
                was_out_of=self.history.record_maximum(mark),
            )
            marks.append(row)
        return tuple(marks)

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
