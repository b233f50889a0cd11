"""Remembers what each mark and override was made for: which work, and out of how many points."""

from decimal import Decimal

from grader.batch.run_file import Record
from grader.course.adjustments import Adjustment, maximum_for
from grader.course.attempts import Work
from grader.files.storage import short_hash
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

    def record_maximum(self, mark: Adjustment) -> Decimal | None:
        """Record a mark, and return what it was out of when it was entered, if that has changed."""
        now = maximum_for(mark.criterion, self._rubric.points, self._rubric.bonus)
        # A zero and a per cent mean the same at any weight.
        if not (now and mark.score) or mark.per_cent is not None or mark.criterion == TOTAL:
            return None
        key = short_hash(*mark.identity)
        shown = maximum_for(mark.criterion, self._last_run.points, self._last_run.bonus)
        highest = maximum_for(mark.criterion, self._last_run.points, bonus=())
        if not (shown and highest) or mark.score > highest:
            shown = now
        before = self._last_run.marked_out_of.get(key, shown)
        self.marked_out_of[key] = before
        return None if before == now else before
