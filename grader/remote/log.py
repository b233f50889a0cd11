"""The record of a check's calls, which becomes the example if it fails."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.contract.descriptions import Trap
from grader.contract.problems import Frame
from grader.contract.types import Type
from grader.languages.calls import Call, Link

_ANSWERS_KEPT = 8
_MOST_STACKS = 5_000

# A line that ran, after the lines that called it.
Stack = list[Frame]


class WrongReturn(NamedTuple):
    """A method returned something other than it is declared to."""

    member: str
    declared: Type
    value: Any


@dataclass
class Turn:
    """What ran between two lines typed into a program. Outside a program, all is one turn."""

    traps: dict[tuple[str, str], Trap] = field(default_factory=dict)
    stacks: list[Stack] = field(default_factory=list)


@dataclass
class Trail:
    """What the worker has seen of the student's code as one example ran."""

    turns: list[Turn] = field(default_factory=lambda: [Turn()])
    is_of_program: bool = False
    # Whether that program has ended.
    has_ended: bool = False
    # The method of the last call, if it printed an object's text in place of returning it.
    printed_its_text: str | None = None

    @property
    def stacks(self) -> list[Stack]:
        return [stack for turn in self.turns for stack in turn.stacks]

    @property
    def traps(self) -> list[Trap]:
        """Return each trap once, with those of the latest turn first."""
        found: dict[tuple[str, str], Trap] = {}
        for turn in reversed(self.turns):
            for key, trap in turn.traps.items():
                found.setdefault(key, trap)
        return list(found.values())


class CallLog:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        # The latest answers, by which an assert's two sides are told apart.
        self.answers: deque[Any] = deque(maxlen=_ANSWERS_KEPT)
        self.trail = Trail()
        # The lines that the check has given as input.
        self.typed: list[str] = []
        self.wrong_return: WrongReturn | None = None
        # The methods through which the check only looks at an object's state.
        self.observing_methods: set[str] = set()
        # Whether the calls alone would bring the objects to where they are.
        self.is_replayable = True
        # Whether the check has used student code that has no declared types.
        self.has_undeclared_calls = False
        # Whether it has collected what such code printed.
        self.follows_printing = False

    @property
    def last(self) -> Call | None:
        return self.calls[-1] if self.calls else None

    @property
    def last_answer(self) -> Any:
        return self.answers[-1] if self.answers else None

    def add(self, calls: Iterable[Call]) -> None:
        self.calls += calls

    def add_undeclared(self, call: Call) -> None:
        """Add a call. One that only takes the next plain item of an iterator is counted."""
        self.has_undeclared_calls = True
        last = self.last
        if last and call.name == "__next__" and last.replace(times=1) == call:
            self.calls[-1] = call.replace(times=last.times + 1)
        else:
            self.calls.append(call)

    def note_answer(self, value: Any, wrong_return: WrongReturn | None = None) -> None:
        self.answers.append(value)
        self.wrong_return = wrong_return or self.wrong_return

    def note_printing_followed(self) -> None:
        self.follows_printing = True

    def note_typed(self, line: object) -> None:
        self.typed.append(str(line).rstrip("\n"))

    def note_traps(self, traps: Iterable[Trap]) -> None:
        for trap in traps:
            self.trail.turns[-1].traps.setdefault((trap.kind, trap.text), trap)

    def note_lines(self, stacks: list[Stack]) -> None:
        turn = self.trail.turns[-1]
        turn.stacks = (turn.stacks + stacks)[-_MOST_STACKS:]

    def note_turn(self, typed: str | None) -> None:
        """Begin a program's next turn, unless the line only answers a "press Enter"."""
        if typed != "":
            self.trail.turns.append(Turn())

    def note_hidden_step(self) -> None:
        """Record that the check has done something that the example cannot show."""
        self.is_replayable = False

    def mark_last_refused(self) -> None:
        if self.calls:
            self.calls[-1] = self.calls[-1].replace(was_refused=True)

    def show_last_result(self) -> None:
        """Have the example print the last answer, even if that was None."""
        if self.calls:
            self.calls[-1] = self.calls[-1].replace(shows_result=True)

    def replace_unmade(self, unmade: set[Link | None], failed: Call) -> None:
        """Drop the constructions that were never made, and end with the one that failed."""
        self.calls = [call for call in self.calls if call.subject not in unmade]
        self.calls.append(failed.replace(subject=None))

    def next_example(self) -> None:
        self.calls, self.trail, self.typed, self.wrong_return = [], Trail(), [], None
        self.answers.clear()

    def restart(self, keeps_calls: bool = False) -> None:
        self.calls = self.calls if keeps_calls else []
        self.trail, self.typed, self.is_replayable = Trail(), [], True

    @contextmanager
    def unrecorded(self) -> Iterator[None]:
        """Leave the calls made inside out, unless one of them fails."""
        turn = self.trail.turns[-1]
        before = self.calls[:], turn.stacks
        yield
        self.calls, turn.stacks = before

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Leave the calls made inside out, whatever happens."""
        before = self.calls, self.answers
        self.calls, self.answers = [], deque(maxlen=_ANSWERS_KEPT)
        try:
            yield
        finally:
            self.calls, self.answers = before
