"""Everything that an assignment's checks are written with. docs/api.md describes each name."""

from grader.checks.calling import (
    call_in_turn,
    count_work,
    make_each,
    output_of,
    restart,
    tally,
    unrecorded,
)
from grader.checks.criteria import (
    at_fault,
    charge,
    criterion,
    has_lost,
    note,
    policies,
    stand_in_for,
)
from grader.checks.dialogue import Program, RecordedCall, run_program
from grader.checks.expecting import exits, expect_steady_work, raises
from grader.checks.exploring import explore
from grader.checks.inspection import Stored, describe, is_written, stored
from grader.checks.modelling import expect_like_model
from grader.checks.properties import for_all
from grader.checks.restrictions import expect_recursion, expect_without
from grader.checks.screen import Screen
from grader.checks.sequences import call_sequences
from grader.checks.statistics import uneven_counts
from grader.checks.style import expect_documented, expect_tidy_layout
from grader.judge.assignment import Assignment, Rule
from grader.languages.wording import wording
from grader.remote.annotations import Long
from grader.remote.failures import Blocked, CallFailed, Failure, Inconclusive, NeedsReview
from grader.remote.required import Required, also_named

__all__ = [
    "Assignment",
    "Blocked",
    "CallFailed",
    "Failure",
    "Inconclusive",
    "Long",
    "NeedsReview",
    "Program",
    "RecordedCall",
    "Required",
    "Rule",
    "Screen",
    "Stored",
    "also_named",
    "at_fault",
    "call_in_turn",
    "call_sequences",
    "charge",
    "count_work",
    "criterion",
    "describe",
    "exits",
    "expect_documented",
    "expect_like_model",
    "expect_recursion",
    "expect_steady_work",
    "expect_tidy_layout",
    "expect_without",
    "explore",
    "for_all",
    "has_lost",
    "is_written",
    "make_each",
    "note",
    "output_of",
    "policies",
    "raises",
    "restart",
    "run_program",
    "stand_in_for",
    "stored",
    "tally",
    "uneven_counts",
    "unrecorded",
    "wording",
]
