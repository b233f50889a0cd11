"""Where the pieces live, read from the objects in memory."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any

from hypothesis import strategies as st

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    Stored,
    at_fault,
    call_in_turn,
    criterion,
    describe,
    for_all,
    is_written,
    restart,
    stored,
    wording,
)

from .classes import ArrayTopSpin, DoublyLinkedNode, Implementation, LLTopSpin
from .model import LEFT, RIGHT, SPIN, Step
from .strategies import Play, lap, plays

# Well above the window, so that room kept for a spin is not taken for a second copy of the pieces.
_TELLING_SIZE = 20
_STALE_LINK = "That is a stale link. Whenever you point one node at another, point that one back."
# Running the moves shows nothing wrong, since the fault is in how the pieces are kept.
_unseen = partial(Failure, shows_itself=False)


def states(declared: type[Implementation], play: Play) -> Iterator[Stored]:
    """Give the objects of a new puzzle, and again after each move, as far as the moves work."""
    if at_fault(declared.__init__):
        restart()
    try:
        puzzle = declared(play.size, play.spin_size)
    except CallFailed as failure:
        raise Inconclusive(failure.summary) from None
    yield stored(puzzle)
    with suppress(CallFailed):
        for step in play.steps:
            call_in_turn([(getattr(puzzle, step.move), step.times)])
            yield stored(puzzle)


def kind_name(kind: str) -> str:
    names = {"array": wording("a list", java="an array"), "map": wording("a dict", java="a map")}
    return names.get(kind, f"a {kind}")


def collections_in(puzzle: Stored, size: int) -> list[Stored]:
    return [each for each in puzzle.reachable() if len(each.items) > size / 2]


@criterion("topspin.array.structure")
@for_all(st.integers(_TELLING_SIZE, 60), always=[_TELLING_SIZE], examples=2)
def test_the_pieces_live_in_an_array(size: int) -> None:
    homes = kinds_holding_pieces(size)
    if "array" not in homes or "deque" in homes:
        others = " and ".join(sorted(kind_name(kind) for kind in homes if kind != "array"))
        summary = "The pieces should be kept in an array."
        raise _unseen(
            summary,
            expected=kind_name("array"),
            seen=others or "no collection of the pieces",
            at=ArrayTopSpin,
        )


def kinds_holding_pieces(size: int) -> list[str]:
    contents: dict[str, set[tuple[object, ...]]] = {}
    for puzzle in states(
        ArrayTopSpin, Play(size, 4, [Step(SPIN), Step(LEFT), Step(RIGHT, 3), Step(SPIN)])
    ):
        linked = [each for each in puzzle.reachable() if any(map(_is_object, each.fields.values()))]
        if len(linked) > size / 2:
            raise _unseen("The pieces are kept in linked nodes, not in an array.", at=ArrayTopSpin)
        held = collections_in(puzzle, size)
        for kind in {each.kind for each in held}:
            items = [
                getattr(item, "handle", item)
                for each in held
                if each.kind == kind
                for item in each.items
            ]
            contents.setdefault(kind, set()).add(tuple(items))
    # Where there are several collections, the pieces live in one that the moves change.
    return [kind for kind in contents if len(contents[kind]) > 1] or list(contents)


CHAIN_PLAYS = [
    *(Play(size, 1, [Step(SPIN), Step(LEFT), Step(RIGHT)]) for size in (3, 1, 2)),
    *(lap(size, spin_size, LEFT) for size, spin_size in ((3, 2), (2, 2), (4, 3), (4, 4))),
    lap(6, 4, RIGHT),
    Play(_TELLING_SIZE, 5, [Step(SPIN), Step(RIGHT, 2), Step(SPIN), Step(LEFT, 3)]),
    Play(260, 4, []),
]


@criterion("topspin.linked.structure")
@for_all(plays().filter(lambda play: play.size <= 40), always=CHAIN_PLAYS, examples=4)
def test_the_pieces_live_in_a_circular_chain_whose_links_agree(play: Play) -> None:
    describe(LLTopSpin)
    for puzzle in states(LLTopSpin, play):
        nodes = [each for each in puzzle.reachable() if each.is_a(DoublyLinkedNode)]
        if not nodes:
            hint = None if is_written(DoublyLinkedNode) else "No file defines that class."
            raise _unseen("The pieces are not kept in DoublyLinkedNodes.", hint=hint, at=LLTopSpin)
        if fault := chain_fault(nodes):
            raise _unseen(fault, hint=_STALE_LINK if fault.startswith("Links disagree") else None)
        if play.size >= _TELLING_SIZE > 2 * play.spin_size:
            for beside in collections_in(puzzle, play.size):
                summary = f"The puzzle keeps {kind_name(beside.kind)} of pieces beside the chain."
                raise _unseen(summary, at=LLTopSpin)
            if len(nodes) <= play.size / 2 and not at_fault(LLTopSpin.spin):
                raise _unseen("The chain has fewer nodes than the puzzle has pieces.", at=LLTopSpin)


def chain_fault(nodes: list[Stored]) -> str | None:
    """Say why no two links make these nodes one circle that reads the same both ways."""
    links = {node: _links_of(node) for node in nodes}
    # A sentinel may stand outside the circle, and only point into it.
    pointed_at = {each for node in nodes for each in links[node].values() if each is not node}
    ring = {node: links[node] for node in nodes if node in pointed_at or len(nodes) == 1}
    if len(ring) < len(nodes) - 1 or not ring:
        return "The nodes do not form a circle."
    names = {name for own in ring.values() for name, link in own.items() if link in links}
    faults = [_link_fault(ring, *pair) for pair in combinations(sorted(names), 2)]
    if not faults:
        return "Each node should have two links, one each way."
    return None if None in faults else faults[0]


def _links_of(node: Stored) -> dict[str, Any]:
    """Give a node's fields, with a pair of links kept in one list spelt out."""
    links = dict(node.fields)
    for name, field in node.fields.items():
        if isinstance(field, Stored) and len(field.items) <= 3:
            links.update((f"{name}[{index}]", item) for index, item in enumerate(field.items))
    return links


def _link_fault(ring: dict[Stored, dict[str, Any]], one: str, other: str) -> str | None:
    for node, links in ring.items():
        for there, back in ((one, other), (other, one)):
            neighbour = links.get(there)
            if neighbour not in ring:
                return f"The chain is not a circle: {_named(node)} has no {there}."
            if ring[neighbour].get(back) is not node:
                return (
                    f"Links disagree: {there} leads from {_named(node)} to {_named(neighbour)}, "
                    f"but {back} leads from there to {_named(ring[neighbour].get(back))}."
                )
    start = next(iter(ring))
    node, length = ring[start][one], 1
    while node is not start:
        node, length = ring[node][one], length + 1
    return None if length == len(ring) else "The nodes form more than one circle."


def _is_object(value: object) -> bool:
    return isinstance(value, Stored) and value.kind == "object"


def _named(node: object) -> str:
    if not isinstance(node, Stored):
        return "nothing"
    return next((f"node {value}" for value in node.fields.values() if type(value) is int), "a node")
