"""Hints for beginners' slips in Python, by the kind of trap that the worker reports."""

from grader.contract.descriptions import Trap

_HINTS = {
    "or": "This condition is always true, because the value after `or` is not compared with "
    "anything. Write `{}`.",
    "statement": "`{0}` has no brackets, so it is not called and this line does nothing. "
    "Write `{0}(...)`.",
    "condition": "`{0}` is a function that is not called, so this tests the function and not its "
    "answer. Put brackets `()` after the function's name.",
    "text": 'This line compares text with a number, and the text "1" is not the number 1. '
    'input() always gives text. Compare with "1", or convert the text with int(...).',
}


def hint_for(trap: Trap) -> str | None:
    return _HINTS[trap.kind].format(trap.text) if trap.kind in _HINTS else None
