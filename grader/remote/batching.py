"""Calls that wait, so that many examples of a check can travel in one request."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from grader.contract.values import are_json_scalars
from grader.languages.calls import Call, Handle

# Raises if a call's answer is wrong.
Verify = Callable[[Any], object]


class WaitingCall(Struct):
    call: Call
    # For a construction: the handle that is to stand for the new object.
    handle: Handle | None = None
    verify: Verify | None = None
    example: int = 0


class Batch:
    """A quick run of some examples. It learns which of them go wrong, but not why."""

    def __init__(self) -> None:
        # The number of the example that is under way.
        self.example = 0
        self.doubtful: set[int] = set()
        # For each example: how many of its calls have waited, and not yet returned.
        self._unanswered: dict[int, int] = defaultdict(int)

    def waiting(
        self, call: Call, handle: Handle | None = None, verify: Verify | None = None
    ) -> WaitingCall:
        self._unanswered[self.example] += 1
        return WaitingCall(call, handle, verify, self.example)

    def has_passed(self, example: int) -> bool:
        return example not in self.doubtful and not self._unanswered[example]

    def verify(self, waiting: Sequence[WaitingCall], answers: Sequence[Any]) -> None:
        """Judge the answers to the calls that have waited."""
        if len(answers) < len(waiting):
            # The failure that follows may be taken for that of the example's own call.
            self.doubtful.add(self.example)
        for entry, answer in zip(waiting, answers, strict=False):
            verify, example = entry.verify, entry.example
            self._unanswered[example] -= 1
            if verify and example not in self.doubtful:
                try:
                    verify(answer)
                except Exception:
                    self.doubtful.add(example)


def can_wait(call: Call) -> bool:
    """Return whether a check can learn nothing from a call, unless it fails."""
    has_answer = call.shows_result or call.action != "declared"
    return not (has_answer or call.keywords) and are_json_scalars(call.arguments)
