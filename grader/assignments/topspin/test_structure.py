"""Checks of how the pieces are stored, made by inspecting the objects in memory."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    Stored,
    at_fault,
    call_in_turn,
    check_stored,
    criterion,
    expect_doubly_linked,
    for_all,
    is_written,
    restart,
    stored,
    wording,
)

from .classes import ArrayTopSpin, DoublyLinkedNode, Implementation, LLTopSpin
from .model import LEFT, RIGHT, SPIN, left, right, spin
from .puzzle import Subject
from .strategies import Play, lap, plays, smaller

# Well above the window, so that room kept for a spin is not taken for a second copy of the pieces.
LARGE_SIZE = 20
CHAIN_PLAYS = [
    *(Play(size, 1, [spin(), left(), right()]) for size in (3, 1, 2)),
    *(lap(size, spin_size, LEFT) for size, spin_size in ((3, 2), (2, 2), (4, 3), (4, 4))),
    lap(6, 4, RIGHT),
    Play(LARGE_SIZE, 5, [spin(), right(2), spin(), left(3)]),
    Play(260, 4, []),
]
# Running the moves shows nothing wrong, since the fault is in how the pieces are kept.
silent_failure = partial(Failure, shows_itself=False)


def states(subject: Subject, play: Play) -> Iterator[tuple[Implementation, int, int]]:
    """Yield a new puzzle with its sizes, and again after moves until one fails."""
    if at_fault(subject.declared.__init__):
        restart()
    try:
        puzzle, board = subject.new_for(play)
    except CallFailed as failure:
        raise Inconclusive(failure.summary) from None
    yield puzzle, *board.sizes
    with suppress(CallFailed):
        moves = []
        for turn, step in enumerate(play.steps, start=1):
            moves.append((getattr(puzzle, step.move), step.times))
            # Whatever a later shift does to the links shows after the next spin, or at the end.
            if step.move == SPIN or turn <= 3 or turn == len(play.steps):
                call_in_turn(moves)
                moves.clear()
                yield puzzle, *board.sizes


def kind_name(kind: str) -> str:
    names = {"array": wording("a list", java="an array"), "map": wording("a dict", java="a map")}
    return names.get(kind, f"a {kind}")


def collections_in(puzzle: Stored, size: int) -> list[Stored]:
    """Return the collections in the puzzle that are large enough to hold its pieces."""
    return [value for value in puzzle.reachable() if len(value.items) > size / 2]


def is_linked(value: Stored) -> bool:
    return any(getattr(field, "kind", None) == "object" for field in value.fields.values())


@criterion("topspin.array.structure")
@for_all(lambda st: st.integers(LARGE_SIZE, 60), always=[LARGE_SIZE], examples=1)
def test_the_pieces_live_in_an_array(subjects: dict[str, Subject], asked: int) -> None:
    contents = defaultdict(set)
    play = Play(asked, 4, [spin(), left(), right(3), spin()])
    for made, size, _ in states(subjects["array"], play):
        puzzle = stored(made)
        if sum(map(is_linked, puzzle.reachable())) > size / 2:
            summary = "The pieces are kept in linked nodes, not in an array."
            raise silent_failure(summary, at=ArrayTopSpin)
        items: dict[str, list[object]] = defaultdict(list)
        for held in collections_in(puzzle, size):
            items[held.kind] += [getattr(item, "handle", item) for item in held.items]
        for kind in items:
            contents[kind].add(tuple(items[kind]))
    # Where there are several collections, the pieces live in one that the moves change.
    kinds = [kind for kind in contents if len(contents[kind]) > 1] or list(contents)
    if "array" not in kinds or "deque" in kinds:
        others = " and ".join(sorted(kind_name(kind) for kind in kinds if kind != "array"))
        raise silent_failure(
            "The pieces should be kept in an array.",
            expected=kind_name("array"),
            seen=others or "no collection of the pieces",
            at=ArrayTopSpin,
        )


@criterion("topspin.linked.structure")
@for_all(
    lambda st: plays(st).filter(lambda play: play.size <= 12),
    always=CHAIN_PLAYS,
    examples=3,
    batched=True,
    shrink=smaller,
)
def test_the_pieces_live_in_a_circular_chain_whose_links_agree(
    subjects: dict[str, Subject], play: Play
) -> None:
    for puzzle, size, spin_size in states(subjects["linked"], play):
        check_stored(puzzle, partial(expect_chain, size, spin_size))


def expect_chain(size: int, spin_size: int, puzzle: Stored) -> None:
    nodes = [value for value in puzzle.reachable() if value.is_a(DoublyLinkedNode)]
    if not nodes:
        hint = None if is_written(DoublyLinkedNode) else "No file defines that class."
        summary = "The pieces are not kept in DoublyLinkedNodes."
        raise silent_failure(summary, hint=hint, at=LLTopSpin)
    expect_doubly_linked(nodes, circular=True)
    if size >= LARGE_SIZE > 2 * spin_size:
        for beside in collections_in(puzzle, size):
            summary = f"The puzzle keeps {kind_name(beside.kind)} of pieces beside the chain."
            raise silent_failure(summary, at=LLTopSpin)
        if len(nodes) <= size / 2 and not at_fault(LLTopSpin.spin):
            summary = "The chain has fewer nodes than the puzzle has pieces."
            raise silent_failure(summary, at=LLTopSpin)
