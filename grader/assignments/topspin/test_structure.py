"""Checks of how the pieces are stored, made by inspecting the objects in memory."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any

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
_LARGE_SIZE = 20
_STALE_LINK = "That is a stale link. Whenever you point one node at another, point that one back."
# Running the moves shows nothing wrong, since the fault is in how the pieces are kept.
_silent_failure = partial(Failure, shows_itself=False)


def states(declared: type[Implementation], play: Play) -> Iterator[Stored]:
    """Yield the stored state of a new puzzle, and again after each move until one fails."""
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
    """Return the collections in the puzzle that are large enough to hold its pieces."""
    return [value for value in puzzle.reachable() if len(value.items) > size / 2]


@criterion("topspin.array.structure")
@for_all(lambda st: st.integers(_LARGE_SIZE, 60), always=[_LARGE_SIZE], examples=2)
def test_the_pieces_live_in_an_array(size: int) -> None:
    kinds = kinds_holding_pieces(size)
    if "array" not in kinds or "deque" in kinds:
        others = " and ".join(sorted(kind_name(kind) for kind in kinds if kind != "array"))
        summary = "The pieces should be kept in an array."
        raise _silent_failure(
            summary,
            expected=kind_name("array"),
            seen=others or "no collection of the pieces",
            at=ArrayTopSpin,
        )


def kinds_holding_pieces(size: int) -> list[str]:
    """Return the kinds of collection in which an ArrayTopSpin keeps its pieces."""
    contents: dict[str, set[tuple[object, ...]]] = {}
    for puzzle in states(
        ArrayTopSpin, Play(size, 4, [Step(SPIN), Step(LEFT), Step(RIGHT, 3), Step(SPIN)])
    ):
        linked = [node for node in puzzle.reachable() if any(map(_is_object, node.fields.values()))]
        if len(linked) > size / 2:
            raise _silent_failure(
                "The pieces are kept in linked nodes, not in an array.", at=ArrayTopSpin
            )
        held = collections_in(puzzle, size)
        for kind in {collection.kind for collection in held}:
            items = [
                getattr(item, "handle", item)
                for collection in held
                if collection.kind == kind
                for item in collection.items
            ]
            contents.setdefault(kind, set()).add(tuple(items))
    # Where there are several collections, the pieces live in one that the moves change.
    return [kind for kind in contents if len(contents[kind]) > 1] or list(contents)


CHAIN_PLAYS = [
    *(Play(size, 1, [Step(SPIN), Step(LEFT), Step(RIGHT)]) for size in (3, 1, 2)),
    *(lap(size, spin_size, LEFT) for size, spin_size in ((3, 2), (2, 2), (4, 3), (4, 4))),
    lap(6, 4, RIGHT),
    Play(_LARGE_SIZE, 5, [Step(SPIN), Step(RIGHT, 2), Step(SPIN), Step(LEFT, 3)]),
    Play(260, 4, []),
]


@criterion("topspin.linked.structure")
@for_all(lambda st: plays(st).filter(lambda play: play.size <= 40), always=CHAIN_PLAYS, examples=4)
def test_the_pieces_live_in_a_circular_chain_whose_links_agree(play: Play) -> None:
    describe(LLTopSpin)
    for puzzle in states(LLTopSpin, play):
        nodes = [value for value in puzzle.reachable() if value.is_a(DoublyLinkedNode)]
        if not nodes:
            hint = None if is_written(DoublyLinkedNode) else "No file defines that class."
            raise _silent_failure(
                "The pieces are not kept in DoublyLinkedNodes.", hint=hint, at=LLTopSpin
            )
        if fault := chain_fault(nodes):
            raise _silent_failure(
                fault, hint=_STALE_LINK if fault.startswith("Links disagree") else None
            )
        if play.size >= _LARGE_SIZE > 2 * play.spin_size:
            for beside in collections_in(puzzle, play.size):
                summary = f"The puzzle keeps {kind_name(beside.kind)} of pieces beside the chain."
                raise _silent_failure(summary, at=LLTopSpin)
            if len(nodes) <= play.size / 2 and not at_fault(LLTopSpin.spin):
                raise _silent_failure(
                    "The chain has fewer nodes than the puzzle has pieces.", at=LLTopSpin
                )


def chain_fault(nodes: list[Stored]) -> str | None:
    """Return why the nodes are not one doubly linked circle, or None if they are."""
    links = {node: _links_of(node) for node in nodes}
    # A sentinel may stand outside the circle, and only point into it.
    pointed_at = {target for node in nodes for target in links[node].values() if target is not node}
    ring = {node: links[node] for node in nodes if node in pointed_at or len(nodes) == 1}
    if len(ring) < len(nodes) - 1 or not ring:
        return "The nodes do not form a circle."
    names = {name for own in ring.values() for name, link in own.items() if link in links}
    faults = [_link_fault(ring, *pair) for pair in combinations(sorted(names), 2)]
    if not faults:
        return "Each node should have two links, one each way."
    return None if None in faults else faults[0]


def _links_of(node: Stored) -> dict[str, Any]:
    """Return a node's fields. A short list of links counts as one field for each link."""
    links = dict(node.fields)
    for name, field in node.fields.items():
        if isinstance(field, Stored) and len(field.items) <= 3:
            links.update((f"{name}[{index}]", item) for index, item in enumerate(field.items))
    return links


def _link_fault(ring: dict[Stored, dict[str, Any]], one: str, other: str) -> str | None:
    """Return why the fields `one` and `other` are not the circle's two links, or None."""
    for node, links in ring.items():
        for there, back in ((one, other), (other, one)):
            neighbour = links.get(there)
            if neighbour not in ring:
                return f"The chain is not a circle: {_node_name(node)} has no {there}."
            if ring[neighbour].get(back) is not node:
                return (
                    f"Links disagree: {there} leads from {_node_name(node)} "
                    f"to {_node_name(neighbour)}, "
                    f"but {back} leads from there to {_node_name(ring[neighbour].get(back))}."
                )
    start = next(iter(ring))
    node, length = ring[start][one], 1
    while node is not start:
        node, length = ring[node][one], length + 1
    return None if length == len(ring) else "The nodes form more than one circle."


def _is_object(value: object) -> bool:
    return isinstance(value, Stored) and value.kind == "object"


def _node_name(node: object) -> str:
    if not isinstance(node, Stored):
        return "nothing"
    return next((f"node {value}" for value in node.fields.values() if type(value) is int), "a node")
