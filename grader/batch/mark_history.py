"""Remembers what each mark and override was made for: which work, and out of how many points."""

from decimal import Decimal
from hashlib import sha256

from grader.batch.run_file import Record
from grader.course.adjustments import FINAL, Adjustment, maximum_for
from grader.course.attempts import Work
from grader.rubric.model import TOTAL, AssignmentRubric


class MarkHistory:
    """Tracks the work and the maximum points that each manual mark was entered for.

    A mark that is new since the last run is assumed to refer to that run's work and points.
    """

    def __init__(self, last_run: Record, rubric: AssignmentRubric) -> None:
        self._last_run = last_run
        self._rubric = rubric
        self._work_shown = {grade.person.key: grade.basis.get("work") for grade in last_run.grades}
        # For the next run.
        self.marked_work: dict[str, str] = {}
        self.marked_out_of: dict[str, Decimal] = {}

    def record_work(self, work: Work, *identity: object) -> str:
        """Record a mark or an override, and return the hash of the work that it was made for."""
        key = short_hash(*identity)
        self.marked_work[key] = (
            self._last_run.marked_work.get(key)
            or self._work_shown.get(work.team.students[0].key)
            or work.handed_in.digest()
        )
        return self.marked_work[key]

    def record_maximums(self, marks: list[Adjustment]) -> list[tuple[Adjustment, Decimal]]:
        """Record marks, and return those whose maximum has changed, each with the old one."""
        has_final = any(mark.criterion == FINAL and mark.score is not None for mark in marks)
        changed = []
        for mark in marks:
            now = maximum_for(mark.criterion, self._rubric.points, self._rubric.bonus)
            # A zero and a per cent mean the same at any weight.
            if not (now and mark.score) or mark.per_cent is not None or mark.criterion == TOTAL:
                continue
            key = short_hash(*mark.identity)
            shown = maximum_for(mark.criterion, self._last_run.points, self._last_run.bonus)
            highest = maximum_for(mark.criterion, self._last_run.points, bonus=())
            if not (shown and highest) or mark.score > highest:
                shown = now
            before = self._last_run.marked_out_of.get(key, shown)
            self.marked_out_of[key] = before
            if before != now and (mark.criterion == FINAL or not has_final):
                changed.append((mark, before))
        return changed


def short_hash(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:16]
