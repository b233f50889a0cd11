"""Checks of PuzzleCreator.create."""

from collections import Counter
from contextlib import suppress
from functools import reduce
from operator import and_, or_
from types import ModuleType
from typing import Any

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    criterion,
    for_all,
    has_lost,
    note,
    restart,
    wording,
)

from .classes import PuzzleCreator, PuzzlePiece
from .hints import DRAWS_A_NUMBER
from .model import Piece, TooAmbiguous, assemble, cut, flat, seam_count
from .pieces import in_words, is_piece_grid, is_piece_list, read
from .strategies import HIGHEST, LOWEST, SHAPES

LEANS_ON = (PuzzlePiece, PuzzleCreator.shuffle)
ZERO_INNER_EDGE = "An inner edge is 0. Only the outside edges may be 0."


def sides(st: ModuleType) -> Any:
    return st.integers(1, 15)


@criterion("jigsaw.creator.fit", leans_on=LEANS_ON)
def test_create_works_again_on_the_same_creator() -> None:
    creator = PuzzleCreator()
    for rows, columns in ((1, 1), (1, 1), (2, 2), (2, 2)):
        expect_puzzle(creator, rows, columns)


@criterion("jigsaw.creator.fit", leans_on=LEANS_ON)
@for_all(sides, sides, always=[*SHAPES, (1, 15), (15, 2), (15, 15)], examples=6)
def test_the_pieces_assemble_with_zero_on_the_outside(rows: int, columns: int) -> None:
    expect_puzzle(PuzzleCreator(), rows, columns)


def expect_puzzle(creator: PuzzleCreator, rows: int, columns: int) -> None:
    made = creator.create(rows, columns)
    if not is_piece_list(made) or len(made) != rows * columns:
        a_list = wording("a list", java="an array")
        expected = f"{a_list} of pieces, of length {rows * columns}"
        summary = f"create({rows}, {columns}) should return {expected}."
        raise Failure(summary, expected=expected, seen=in_words(made))
    expect_solvable(rows, columns, read(made))


def expect_solvable(rows: int, columns: int, pieces: list[Piece]) -> None:
    try:
        if assemble(rows, columns, pieces) is not None:
            return
        fits_when_swapped = assemble(columns, rows, pieces)
    except TooAmbiguous:
        raise Inconclusive("so many edges are equal that the puzzle cannot be solved.") from None
    swapped = (
        f"They do make a {columns} by {rows} puzzle. The first argument is the number of rows."
    )
    raise Failure(
        f"These pieces do not make a {rows} by {columns} puzzle with 0 on every outside edge.",
        seen="\n".join(
            f"top {piece.top}, left {piece.left}, right {piece.right}, bottom {piece.bottom}"
            for piece in pieces
        ),
        hint=swapped if fits_when_swapped else None,
    )


def created(creator: PuzzleCreator, rows: int, columns: int) -> list[Piece]:
    """Return the pieces of a new puzzle. A grid is accepted too: the form is checked elsewhere."""
    try:
        made = creator.create(rows, columns)
    except CallFailed as failure:
        raise Inconclusive(failure.summary) from None
    if is_piece_grid(made):
        made = flat(made)  # type: ignore[arg-type]
    if not is_piece_list(made) or len(made) < rows * columns / 2:
        raise Inconclusive("create does not return the pieces.")
    return read(made)


def new_puzzles(side: int) -> list[list[Piece]]:
    """Return a large square puzzle, then small ones from the same creator and from another."""
    creator = PuzzleCreator()
    puzzles = [created(creator, length, length) for length in (side, 4, 4)]
    return [*puzzles, created(PuzzleCreator(), 4, 4)]


def inner_edges(pieces: list[Piece]) -> list[int]:
    return [edge for piece in set(pieces) for edge in (piece.right, piece.bottom) if edge]


def shared_edges(pieces: list[Piece]) -> list[int]:
    """Return the edges that two pieces share, if any. The others may be a faulty border."""
    met = {edge for piece in pieces for edge in (piece.top, piece.left)}
    return [edge for edge in inner_edges(pieces) if edge in met] or inner_edges(pieces)


def assembles(side: int, pieces: list[Piece]) -> bool:
    with suppress(TooAmbiguous):
        return assemble(side, side, pieces) is not None
    return False


@criterion("jigsaw.creator.edges", leans_on=LEANS_ON)
def test_inner_edges_are_unique_64_bit_numbers_and_new_on_every_call() -> None:
    try:
        side, puzzles = 15, new_puzzles(15)
    except Inconclusive:
        restart()
        side, puzzles = 7, new_puzzles(7)
    all_fit = not has_lost("jigsaw.creator.fit")
    seams = list(map(inner_edges if all_fit else shared_edges, puzzles))
    has_too_few = len(set(seams[0])) == len(seams[0]) < seam_count(side, side)
    if has_too_few and (all_fit or assembles(side, puzzles[0])):
        raise Failure(ZERO_INNER_EDGE)
    for edges in seams:
        expect_all_different(edges)
    expect_64_bits(flat(seams))
    if repeated := [edge for edge, times in Counter(sorted(flat(seams))).items() if times > 1]:
        raise Failure(
            f"Each call of create should make new edges, but two calls both made {repeated[0]}.",
            line_like=DRAWS_A_NUMBER,
        )
    restart()
    if set(inner_edges(created(PuzzleCreator(), 4, 4))) & set(seams[0]):
        note("Your random generator has a fixed seed, so every run makes the same puzzles.")


def expect_all_different(edges: list[int]) -> None:
    for edge, times in Counter(sorted(edges)).most_common(1):
        if times > 1:
            hint = None
            if max(map(abs, edges)) < 2**32:
                hint = f"The edges go only from {min(edges)} to {max(edges)}. Use 64-bit numbers."
            summary = (
                "Each pair of touching edges should have its own number, "
                f"but {times} pairs have the number {edge}."
            )
            raise Failure(summary, hint=hint, line_like=DRAWS_A_NUMBER)


def expect_64_bits(edges: list[int]) -> None:
    if not edges:
        raise Failure(ZERO_INNER_EDGE)
    if not (LOWEST <= min(edges) <= max(edges) <= HIGHEST or 0 <= min(edges) <= max(edges) < 2**64):
        raise Failure(
            "The edges are too large for 64 bits.",
            seen=f"edges from {min(edges)} to {max(edges)}",
            line_like=DRAWS_A_NUMBER,
        )
    # Negative numbers set every high bit, so the spread is measured from the lowest edge too.
    varying = ((reduce(or_, edges) ^ reduce(and_, edges)) % 2**64).bit_count()
    bits = min(varying, (max(edges) - min(edges)).bit_length())
    if bits < 63:
        raise Failure(
            "The inner edges should be random 64-bit numbers, but too few of their bits vary.",
            expected="63 or 64 random bits",
            seen=f"{bits} random bits, in edges from {min(edges)} to {max(edges)}",
            hint=f"{wording('random.getrandbits(64)', java='nextLong()')} gives 64 random bits.",
            line_like=DRAWS_A_NUMBER,
        )


@criterion("jigsaw.creator.shuffled", leans_on=LEANS_ON)
def test_create_returns_the_pieces_out_of_order() -> None:
    expect_shuffled(5, 5)
    # A creator that cannot make an oblong puzzle pays for that elsewhere.
    with suppress(Inconclusive):
        expect_shuffled(4, 6)


def expect_shuffled(rows: int, columns: int) -> None:
    creator, outlines = PuzzleCreator(), set()
    solved = outline(flat(cut(rows, columns, range(1, 100))))
    for _ in range(3):
        seen = outline(created(creator, rows, columns))
        if len(set(seen)) == 1:
            raise Inconclusive("the edges that are 0 do not show where each piece belongs.")
        is_in_order = seen == solved
        assert not is_in_order, (
            "create returned the pieces in solved order. It should shuffle them."
        )
        outlines.add(seen)
    has_varied = len(outlines) > 1
    assert has_varied, "create returned the pieces in the same order three times."


def outline(pieces: list[Piece]) -> tuple[tuple[bool, ...], ...]:
    """Return which edges of each piece are 0. That shows where the piece belongs."""
    return tuple(tuple(edge == 0 for edge in piece) for piece in pieces)
