"""Checks of PuzzleCreator.create."""

from collections import Counter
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
)

from .classes import PuzzleCreator, PuzzlePiece
from .model import Piece, TooAmbiguous, assemble, cut, flat, seam_count
from .pieces import is_piece_grid, is_piece_list, read
from .strategies import HIGHEST, LOWEST, SHAPES

LEANS_ON = (PuzzlePiece, PuzzleCreator.shuffle)
ZERO_INNER_EDGE = "An inner edge is 0. Only the outside edges may be 0."


def sides(st: ModuleType) -> Any:
    return st.integers(1, 15)


@criterion("jigsaw.creator.fit", leans_on=LEANS_ON)
@for_all(sides, sides, always=[*SHAPES, (1, 15), (15, 2), (15, 15)], examples=6)
def test_the_pieces_assemble_with_zero_on_the_outside(rows: int, columns: int) -> None:
    creator = PuzzleCreator()
    for _ in range(2 if rows * columns < 20 else 1):
        made = creator.create(rows, columns)
        if not is_piece_list(made) or len(made) != rows * columns:
            seen = f"a list of {len(made)}" if is_piece_list(made) else repr(made)[:200]
            expected = f"a flat list of {rows * columns}"
            raise Failure(
                "create did not return the puzzle's pieces.", expected=expected, seen=seen
            )
        expect_solvable(rows, columns, read(made))


def expect_solvable(rows: int, columns: int, pieces: list[Piece]) -> None:
    try:
        if assemble(rows, columns, pieces) is not None:
            return
        fits_when_swapped = assemble(columns, rows, pieces)
    except TooAmbiguous:
        raise Inconclusive("too many edges are alike to assemble the puzzle.") from None
    raise Failure(
        f"These pieces do not make a {rows} by {columns} puzzle with 0 on every outside edge.",
        seen="\n".join(
            f"top {piece.top}, left {piece.left}, right {piece.right}, bottom {piece.bottom}"
            for piece in pieces
        ),
        hint="Are rows and columns swapped?" if fits_when_swapped else None,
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


def largest_puzzles(count: int) -> tuple[int, list[list[Piece]]]:
    """Return a side length and `count` square puzzles of it: 15, or 7 if that fails."""
    try:
        creator = PuzzleCreator()
        return 15, [created(creator, 15, 15) for _ in range(count)]
    except Inconclusive:
        restart()
        return 7, [created(PuzzleCreator(), 7, 7) for _ in range(count)]


def inner_edges(pieces: list[Piece]) -> list[int]:
    return [edge for piece in set(pieces) for edge in (piece.right, piece.bottom) if edge]


@criterion("jigsaw.creator.edges", leans_on=LEANS_ON)
def test_inner_edges_are_unique_64_bit_numbers_and_new_on_every_call() -> None:
    side, puzzles = largest_puzzles(2)
    puzzles.append(created(PuzzleCreator(), 5, 5))
    seams = [inner_edges(pieces) for pieces in puzzles]
    if has_lost("jigsaw.creator.fit"):
        # Only an edge that two pieces share is sure to be a seam, and not a faulty border.
        shared = [
            {edge for piece in pieces for edge in (piece.top, piece.left)} for pieces in puzzles
        ]
        seams = [
            [edge for edge in own if edge in met] or own
            for own, met in zip(seams, shared, strict=True)
        ]
    elif len(seams[0]) < seam_count(side, side) and len(set(seams[0])) == len(seams[0]):
        raise Failure(ZERO_INNER_EDGE)
    for edges in seams:
        for edge, times in Counter(sorted(edges)).most_common(1):
            if times > 1:
                raise Failure(f"No two seams may be alike, but {times} have the number {edge}.")
    expect_64_bits(flat(seams))
    if repeated := [edge for edge, times in Counter(sorted(flat(seams))).items() if times > 1]:
        raise Failure(f"Each call should make new edges, but {repeated[0]} came twice.")
    restart()
    if set(inner_edges(created(PuzzleCreator(), side, side))) & set(seams[0]):
        note("The generator has a fixed seed, so every run makes the same puzzles.")


def expect_64_bits(edges: list[int]) -> None:
    if not edges:
        raise Failure(ZERO_INNER_EDGE)
    if not (LOWEST <= min(edges) <= max(edges) <= HIGHEST or 0 <= min(edges) <= max(edges) < 2**64):
        raise Failure(
            "The edges do not fit in 64 bits.", seen=f"edges from {min(edges)} to {max(edges)}"
        )
    # Negative numbers set every high bit, so the spread is measured from the lowest edge too.
    varying = ((reduce(or_, edges) ^ reduce(and_, edges)) % 2**64).bit_count()
    bits = min(varying, (max(edges) - min(edges)).bit_length())
    if bits < 63:
        raise Failure(
            "The edges should be spread over 64 bits.",
            expected="63 or 64 bits",
            seen=f"{bits} bits",
        )


@criterion("jigsaw.creator.shuffled", leans_on=LEANS_ON)
def test_create_returns_the_pieces_out_of_order() -> None:
    def outline(pieces: list[Piece]) -> tuple[tuple[bool, ...], ...]:
        """Return which edges of each piece are 0. That shows where the piece belongs."""
        return tuple(tuple(edge == 0 for edge in piece) for piece in pieces)

    for rows, columns in ((6, 6), (5, 8)):
        creator = PuzzleCreator()
        try:
            puzzles = [created(creator, rows, columns) for _ in range(3)]
        except Inconclusive:
            if rows == columns:
                raise
            return
        outlines = {outline(pieces) for pieces in puzzles}
        if len(set(flat(outlines))) == 1:
            raise Inconclusive("the pieces do not show where they belong.")
        if outline(flat(cut(rows, columns, range(1, 100)))) in outlines:
            raise Failure("create returned the pieces in their solved order.")
        if len(outlines) == 1:
            raise Failure("create returned the pieces in the same order three times.")
