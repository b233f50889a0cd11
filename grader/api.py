"""Everything that an assignment's checks are written with."""

from grader.judge.calling import (
    call_in_turn,
    count_work,
    make_each,
    output_of,
    repeat,
    restart,
    tally,
    unrecorded,
)
from grader.judge.criteria import (
    at_fault,
    charge,
    criterion,
    has_lost,
    note,
    policies,
    stand_in_for,
    stand_ins_allowed,
)
from grader.judge.declarations import Assignment, Long, Required, Rule, also_named
from grader.judge.dialogue import Program, RecordedCall, run_program, without_escapes
from grader.judge.exploring import explore
from grader.judge.failures import Blocked, CallFailed, Failure, NeedsReview, PassOver
from grader.judge.inspection import (
    Stored,
    assign,
    definitions,
    describe,
    is_written,
    layout_faults,
    stored,
)
from grader.judge.prompts import (
    answers_to_aside,
    keys_for,
    offered,
    question,
    was_refused,
    yes_and_no,
)
from grader.judge.properties import for_all
from grader.judge.statistics import uneven_counts
from grader.judge.wording import wording

__all__ = [
    "Assignment",
    "Blocked",
    "CallFailed",
    "Failure",
    "Long",
    "NeedsReview",
    "PassOver",
    "Program",
    "RecordedCall",
    "Required",
    "Rule",
    "Stored",
    "also_named",
    "answers_to_aside",
    "assign",
    "at_fault",
    "call_in_turn",
    "charge",
    "count_work",
    "criterion",
    "definitions",
    "describe",
    "explore",
    "for_all",
    "has_lost",
    "is_written",
    "keys_for",
    "layout_faults",
    "make_each",
    "note",
    "offered",
    "output_of",
    "policies",
    "question",
    "repeat",
    "restart",
    "run_program",
    "stand_in_for",
    "stand_ins_allowed",
    "stored",
    "tally",
    "uneven_counts",
    "unrecorded",
    "was_refused",
    "without_escapes",
    "wording",
    "yes_and_no",
]
