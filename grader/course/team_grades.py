"""Makes one team's grades from its facts and its marks."""

from dataclasses import dataclass
from decimal import Decimal

from grader.course.facts import TeamFacts
from grader.course.grades import Attention, Grade, Marks, Status
from grader.course.holds import awaits_batch, reasons_to_hold
from grader.course.marks.combining import MarkReader, TeamMarks
from grader.course.notices import notices_about
from grader.course.penalties import Timing, lateness, penalty
from grader.files.storage import short_hash
from grader.files.text import printable
from grader.result.scoring import total
from grader.rubric.model import TOTAL


@dataclass(frozen=True)
class GradedTeam:
    facts: TeamFacts
    given: TeamMarks
    # One for each student. They have the same scores.
    grades: list[Grade]
    notices: list[Attention]
    # Something was settled that only another `batch` can apply.
    awaits_batch: bool

    @property
    def grade(self) -> Grade:
        return self.grades[0]


def grade_team(team: TeamFacts, reader: MarkReader) -> GradedTeam:
    terms = reader.terms
    work = team.work
    given = reader.marks_of(team)
    marks = given.marks
    status, scores, score = _marked_scores(team, marks, terms.points, terms.bonus)
    max_score = terms.maximum(TOTAL) or Decimal(0)
    policy = terms.late.policy
    extensions = [end for student in team.students for end in student.extensions]
    extensions += [saved.entry.due for saved in given.extensions]
    late = lateness(policy, work.timing if work else Timing(), extensions)
    cost = None
    if marks.final is not None:
        cost = Decimal(0)
    elif status == "graded":
        bonus = total(scores[name] for name in terms.bonus)
        cost = total([penalty(policy, late, score or Decimal(0), max_score, bonus)])
    basis = terms.basis | {
        "marks": short_hash(sorted(marks.scores.items())),
        "lateness": short_hash(late.per_cent, policy.of),
    }
    if work:
        basis |= {"work": work.digest, "override": short_hash(work.diffs)}
    grades = []
    for student in team.students:
        partners = [other.person for other in team.students if other is not student]
        holds = reasons_to_hold(student, team, given, reader, score, late)
        grade = Grade(
            person=student.person,
            section=student.section,
            file_name=student.file_name,
            submission=team.submission,
            partners=tuple(person.name or person.key for person in partners),
            status=status,
            scores=scores,
            marks=marks,
            score=score,
            max_score=max_score,
            bonus=terms.bonus,
            days_late=late.days,
            late_account=late.account,
            late_penalty=cost,
            lms_extensions=student.lms_extensions,
            mended=work.diffs if work else {},
            may_have_handed_in=student.has_trace,
            holds=tuple(map(printable, holds)),
            exemption=student.exemption,
            is_exempt=student.is_exempt,
            is_unmatched=student.is_unmatched,
            is_by_group=bool(work and work.is_by_group),
            addresses=work.addresses if work else (),
            basis=basis,
        )
        grades.append(grade)
    notices = notices_about(team, given, grades, terms)
    return GradedTeam(team, given, grades, notices, awaits_batch(team, given))


def _marked_scores(
    team: TeamFacts, marks: Marks, points: dict[str, Decimal], bonus: tuple[str, ...]
) -> tuple[Status, dict[str, Decimal | None], Decimal | None]:
    """Return the status, each criterion's score and the sum, with manual marks applied.

    Manual marks can complete a grade even if the work is ungraded or missing. A bonus needs no
    mark for that.
    """
    found = team.automatic
    scores = {name: marks.scores.get(name, found.get(name)) for name in points}
    if not found and all(name in marks.scores or name in bonus for name in scores):
        scores = {name: marks.scores.get(name, Decimal(0)) for name in scores}
    if marks.final is not None:
        return "graded", scores, marks.final
    score = max(Decimal(0), total([*scores.values(), marks.added]))
    if None not in scores.values():
        return "graded", scores, score
    if found:
        return "review", scores, score
    if team.work:
        return "ungraded", scores, None
    return "missing", scores, None
