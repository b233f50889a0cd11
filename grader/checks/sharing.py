"""Expects the objects of one class to share no state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from grader.checks.batching import passing_in_a_batch
from grader.checks.calling import call_in_turn, restart, unrecorded
from grader.checks.observing import Observer, parts_of
from grader.checks.sequences import Step
from grader.contract.names import CONSTRUCTOR
from grader.languages.calls import link_of
from grader.languages.wording import wording
from grader.remote.failures import Failure

Arguments = tuple[Any, ...]
# Makes an object from the constructor's arguments, and returns it with its observer.
Make = Callable[..., tuple[Any, Observer]]


@dataclass
class _Player:
    """One of the objects that take turns."""

    arguments: Arguments
    subject: Any
    observer: Observer
    steps_made: int = 0


def expect_unshared_state(
    make: Make, arguments: Sequence[Arguments], steps: Sequence[Step]
) -> None:
    """Expect objects that take turns at the steps to go through the same states as each alone.

    One object is made from each of the `arguments`, each after the one before it has moved.
    """
    alone: dict[tuple[Arguments, int], Any] = {}

    def remember(player: _Player, steps_made: int, state: Any) -> None:
        alone[player.arguments, steps_made] = state

    def compare(player: _Player, steps_made: int, state: Any) -> None:
        if state != (expected := alone[player.arguments, steps_made]):
            raise Failure(
                "", expected=player.observer.show(expected), seen=player.observer.show(state)
            )

    for given in dict.fromkeys(arguments):
        restart()
        run = partial(_take_turns, make, [given], steps, remember)
        if not passing_in_a_batch([run])[0]:
            run()
    if passing_in_a_batch([partial(_take_turns, make, arguments, steps, compare)])[0]:
        return
    # Two objects make a shorter example than all of them.
    for together in (*([arguments[0], other] for other in arguments[1:]), arguments):
        restart()
        players: list[_Player] = []
        try:
            _take_turns(make, together, steps, compare, players)
        except Failure as failure:
            raise _as_sharing(failure, link_of(players[0].subject).class_name) from None


def _take_turns(
    make: Make,
    together: Sequence[Arguments],
    steps: Sequence[Step],
    see: Callable[[_Player, int, Any], None],
    players: list[_Player] | None = None,
) -> None:
    """Make the objects and their steps, and look at every object after each."""
    players = [] if players is None else players

    def look() -> None:
        for player in players:
            with unrecorded():
                player.observer.report(partial(see, player, player.steps_made))

    for turn in range(len(together) + len(steps) - 1):
        if turn < len(together):
            players.append(_Player(together[turn], *make(*together[turn])))
            look()
        for player in players:
            if player.steps_made < len(steps):
                times, name, arguments = parts_of(steps[player.steps_made])
                call_in_turn([(partial(getattr(player.subject, name), *arguments), times)])
                player.steps_made += 1
                look()


def _as_sharing(failure: Failure, owner: str) -> Failure:
    failure.summary = f"Using one {owner} changes another. {failure.summary}".strip()
    failure.hint = wording(
        "Is some of the state kept in the class, or in a global, and not in self?",
        java="Is one of the fields static?",
    )
    failure.at = f"{owner}.{CONSTRUCTOR}"
    return failure
