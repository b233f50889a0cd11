"""Checks of SolutionChecker, on correct grids and on grids with one defect."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

import pytest

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    at_fault,
    check_answer,
    criterion,
    for_all,
    has_lost,
    restart,
    unrecorded,
    wording,
)

from .classes import PuzzlePiece, SolutionChecker
from .hints import comparison_hint, line_testing
from .model import SIDES, Grid, Piece, flat, in_rows, short
from .pieces import make
from .strategies import BOUNDARY_CUTS, LOWEST, Cut, cuts

Place = tuple[int, int, str]

# Ways to make an edge wrong. After the first, each is missed by one sloppy way of comparing.
DEFECTS: dict[str, Callable[[int], int]] = {
    "one more": lambda edge: edge + 1 if edge < 2**62 else edge - 1,
    "the last bit": lambda edge: edge ^ 1,
    "the sign, or -1": lambda edge: -edge if edge not in (0, LOWEST) else -1,
    "the same printed digits": lambda edge: edge ^ 1024,
    "the same low 32 bits": lambda edge: edge ^ 2**32,
    "the top bit": lambda edge: edge + LOWEST if edge >= 0 else edge - LOWEST,
    "zero, or 100": lambda edge: 0 if edge else 100,
}
# A case names one place by a number, or else all of them.
EVERY_PLACE = None
# Every small shape, then every kind of defect.
BORDER_CASES = [
    *(
        (Cut(*shape), "one more", EVERY_PLACE)
        for shape in ((1, 1), (1, 2), (2, 1), (2, 2), (1, 4), (4, 1), (3, 4), (4, 3))
    ),
    *((Cut(2, 2), defect, EVERY_PLACE) for defect in DEFECTS),
]
# An outside edge is always 0, but a seam may be a large number.
SEAM_CASES = [
    *BORDER_CASES[1:],
    *((Cut(2, 2, "alike but for their last bits"), defect, EVERY_PLACE) for defect in DEFECTS),
]
NOTHING_FITS = [Piece(first, first + 1, first + 2, first + 3) for first in (1, 5, 9, 13)]
REJECTS_RIGHT_GRIDS = "the checker also rejects grids that are right. Fix that first."


def defects(st: ModuleType) -> Any:
    return st.sampled_from(list(DEFECTS))


def place_numbers(st: ModuleType) -> Any:
    return st.integers(0, 119)


@criterion("jigsaw.checker.accepts", leans_on=[PuzzlePiece])
@for_all(cuts, always=BOUNDARY_CUTS, examples=8, batched=True)
def test_every_right_grid_is_accepted(cut: Cut) -> None:
    with comparison_hint(cut, expect_accepted, line_testing("right", is_seam=True)):
        expect_accepted(cut)


@criterion("jigsaw.checker.accepts", leans_on=[PuzzlePiece])
def test_the_checker_looks_at_each_grid_afresh() -> None:
    checker = SolutionChecker()
    try:
        accepts_anything = checker.is_correctly_assembled(in_rows(make(NOTHING_FITS), 2))
    except CallFailed as failure:
        raise Inconclusive(failure.summary) from None
    assert not accepts_anything, "The checker accepted a grid in which no pieces fit."
    answer = checker.is_correctly_assembled(in_rows(make(flat(Cut(2, 2).grid())), 2))
    assert answer, "The checker rejected the second grid, in which every piece fits."


@pytest.fixture
def remembers() -> bool:
    """Return whether one wrong grid makes the checker reject the right ones after it."""
    if not has_lost("jigsaw.checker.accepts"):
        return False
    with suppress(CallFailed), unrecorded():
        checker, right = SolutionChecker(), flat(Cut(2, 2).grid())
        before, _, after = (
            checker.is_correctly_assembled(in_rows(make(pieces), 2))
            for pieces in (right, NOTHING_FITS, right)
        )
        return before and not after
    return False


@criterion("jigsaw.checker.borders", leans_on=[PuzzlePiece])
@for_all(cuts, defects, place_numbers, always=BORDER_CASES, examples=8, batched=True)
def test_one_outside_edge_that_is_not_zero_is_rejected(
    remembers: bool, cut: Cut, defect: str, which: int | None
) -> None:
    grid = cut.grid()
    outside = [place for place in places_in(grid) if edge_at(grid, place) == 0]
    expect_each_rejected(cut, defect, chosen(outside, which), remembers)


@criterion("jigsaw.checker.seams", leans_on=[PuzzlePiece])
@for_all(
    lambda st: cuts(st).filter(lambda cut: cut.rows * cut.columns > 1),
    defects,
    place_numbers,
    always=SEAM_CASES,
    examples=8,
    batched=True,
)
def test_one_mismatch_between_neighbours_is_rejected(
    remembers: bool, cut: Cut, defect: str, which: int | None
) -> None:
    grid = cut.grid()
    inside = [place for place in places_in(grid) if edge_at(grid, place) != 0]
    expect_each_rejected(cut, defect, chosen(inside, which), remembers)


@criterion("jigsaw.checker.borders", leans_on=[PuzzlePiece])
@for_all(lambda st: st.booleans(), always=[True, False], examples=1, batched=True)
def test_outside_edges_that_match_each_other_are_rejected(is_row: bool) -> None:
    fault = "Two outside edges are 7. They should be 0."
    if is_row:
        expect_rejected(Cut(1, 2), [Piece(0, 7, 5, 0), Piece(0, 5, 7, 0)], fault)
    else:
        expect_rejected(Cut(2, 1), [Piece(7, 0, 0, 5), Piece(5, 0, 0, 7)], fault)


@criterion("jigsaw.checker.seams", leans_on=[PuzzlePiece])
def test_two_inner_pieces_in_each_others_place_are_rejected() -> None:
    pieces = flat(Cut(3, 4).grid())
    pieces[5], pieces[6] = pieces[6], pieces[5]
    expect_rejected(Cut(3, 4), pieces, "The two pieces in the middle have changed places.")


def expect_accepted(cut: Cut) -> None:
    def verify(answer: Any) -> None:
        if answer != True:  # noqa: E712 (a list or a text is no answer, however truthy)
            true = wording("True", java="true")
            summary = f"Every piece of this grid fits, so the checker should return {true}."
            raise Failure(summary, expected=True, seen=repr(answer))

    grid = in_rows(make(flat(cut.grid())), cut.columns)
    check_answer(partial(SolutionChecker().is_correctly_assembled, grid), verify)


def expect_rejected(cut: Cut, wrong: list[Piece], fault: str) -> None:
    def verify(answer: Any) -> None:
        if answer:
            raise not_rejected(fault, answer)

    accepted_pieces(cut)
    grid = in_rows(make(wrong), cut.columns)
    check_answer(partial(SolutionChecker().is_correctly_assembled, grid), verify)


def expect_each_rejected(cut: Cut, defect: str, places: list[Place], remembers: bool) -> None:
    """Put the defect on the edge at each place in turn, and expect False every time."""
    if remembers:
        for place in places:
            expect_each_rejected(cut, defect, [place], remembers=False)
        return
    grid, right = cut.grid(), accepted_pieces(cut)
    edges = [DEFECTS[defect](edge_at(grid, place)) for place in places]
    wrong = make(
        grid[row][column]._replace(**{side: edge})
        for (row, column, side), edge in zip(places, edges, strict=True)
    )
    check = SolutionChecker().is_correctly_assembled
    for place, edge, piece in zip(places, edges, wrong, strict=True):
        rows = in_rows(right, cut.columns)
        rows[place[0]][place[1]] = piece
        with unrecorded():
            check_answer(partial(check, rows), partial(expect_false, grid, place, edge))


def expect_false(right: Grid, place: Place, edge: int, answer: Any) -> None:
    if answer == False:  # noqa: E712 (None is no answer)
        return
    row, column, side = place
    fault = f"The piece in row {row}, column {column} has {edge} as its {side} edge"
    touched = edge_at(right, place)
    rule = f"the edge that it touches is {touched}" if touched else "an outside edge must be 0"
    failure = not_rejected(
        f"{fault}, but {rule}.", answer, line_testing(side, is_seam=bool(touched))
    )
    if short(edge) == short(touched):
        failure.hint = f"{edge} and {touched} have the same printed digits. Compare full numbers."
    raise failure


def not_rejected(fault: str, answer: Any, line_like: str | None = None) -> Failure:
    summary = f"The checker should return {wording('False', java='false')} for this grid. {fault}"
    return Failure(summary, expected=False, seen=repr(answer), line_like=line_like)


def accepted_pieces(cut: Cut) -> list[PuzzlePiece]:
    """Return the pieces of a right grid. Raise Inconclusive if the checker rejects it."""

    def verify(answer: Any) -> None:
        if not answer:
            raise Inconclusive(REJECTS_RIGHT_GRIDS)

    if at_fault(SolutionChecker):
        # It may be remembering earlier grids, which must not count twice.
        restart()
    right = make(flat(cut.grid()))
    try:
        with unrecorded():
            check = SolutionChecker().is_correctly_assembled
            check_answer(partial(check, in_rows(right, cut.columns)), verify)
    except CallFailed:
        raise Inconclusive(REJECTS_RIGHT_GRIDS) from None
    return right


def chosen(places: list[Place], which: int | None) -> list[Place]:
    return places if which is None else [places[which % len(places)]]


def places_in(grid: Grid) -> Iterator[Place]:
    for row, pieces in enumerate(grid):
        for column in range(len(pieces)):
            yield from ((row, column, side) for side in SIDES)


def edge_at(grid: Grid, place: Place) -> int:
    row, column, side = place
    return int(getattr(grid[row][column], side))
