"""Everything that an assignment's checks are written with. docs/api.md describes each name."""

from grader.checks.batching import check_answer
from grader.checks.calling import (
    call_in_turn,
    count_work,
    make_each,
    output_of,
    restart,
    tally,
    unrecorded,
)
from grader.checks.chains import expect_doubly_linked
from grader.checks.criteria import (
    at_fault,
    charge,
    criterion,
    has_lost,
    note,
    policies,
    stand_in_for,
)
from grader.checks.dialogue.exploring import explore
from grader.checks.dialogue.forms import Form, Rating, Route
from grader.checks.dialogue.menus import Menu
from grader.checks.dialogue.playing import Dialogue, Refused
from grader.checks.dialogue.programs import Program, RecordedCall, run_program
from grader.checks.dialogue.questions import Ask
from grader.checks.dialogue.screen import Screen
from grader.checks.expecting import exits, raises
from grader.checks.inspection import Stored, check_stored, describe, is_written, stored
from grader.checks.modelling import expect_like_model
from grader.checks.observing import Observer
from grader.checks.properties import for_all
from grader.checks.restrictions import expect_recursion, expect_without
from grader.checks.sequences import call_sequences
from grader.checks.sharing import expect_unshared_state
from grader.checks.shrinking import shrinks_to
from grader.checks.statistics import uneven_counts
from grader.checks.stored_numbers import sequence_readers
from grader.checks.style import expect_documented, expect_tidy_layout
from grader.checks.work import expect_steady_work
from grader.judge.assignment import Assignment, Rule
from grader.languages.wording import wording
from grader.remote.annotations import Long
from grader.remote.failures import Blocked, CallFailed, Failure, Inconclusive, NeedsReview
from grader.remote.required import Required, also_named

__all__ = [
    "Ask",
    "Assignment",
    "Blocked",
    "CallFailed",
    "Dialogue",
    "Failure",
    "Form",
    "Inconclusive",
    "Long",
    "Menu",
    "NeedsReview",
    "Observer",
    "Program",
    "Rating",
    "RecordedCall",
    "Refused",
    "Required",
    "Route",
    "Rule",
    "Screen",
    "Stored",
    "also_named",
    "at_fault",
    "call_in_turn",
    "call_sequences",
    "charge",
    "check_answer",
    "check_stored",
    "count_work",
    "criterion",
    "describe",
    "exits",
    "expect_documented",
    "expect_doubly_linked",
    "expect_like_model",
    "expect_recursion",
    "expect_steady_work",
    "expect_tidy_layout",
    "expect_unshared_state",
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
    "sequence_readers",
    "shrinks_to",
    "stand_in_for",
    "stored",
    "tally",
    "uneven_counts",
    "unrecorded",
    "wording",
]
