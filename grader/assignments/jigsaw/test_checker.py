"""Checks of SolutionChecker, on correct grids and on grids with one defect."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

import pytest

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    at_fault,
    call_in_turn,
    criterion,
    for_all,
    restart,
    unrecorded,
)

from .classes import PuzzlePiece, SolutionChecker
from .fast_path import all_at_once
from .model import SIDES, Grid, Piece, flat, in_rows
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
# Every place in every small shape, then every kind of defect.
DEFECT_CASES = [
    *(
        (Cut(*shape), "one more")
        for shape in ((1, 1), (1, 2), (2, 1), (2, 2), (1, 4), (4, 1), (3, 4), (4, 3))
    ),
    *(
        (Cut(2, 2, numbering), defect)
        for defect in DEFECTS
        for numbering in ("small", "alike but for their last bits")
    ),
]


def defects(st: ModuleType) -> Any:
    return st.sampled_from(list(DEFECTS))


def small_cuts(st: ModuleType) -> Any:
    return cuts(st).filter(lambda cut: cut.rows * cut.columns <= 20)


class WrongGrid(NamedTuple):
    """A grid with one wrong edge, and the call that asks the checker about it."""

    place: Place
    edge: int
    ask: Callable[[], bool]


@all_at_once
def are_accepted(cases: list[Cut]) -> bool:
    calls = [asking_about(make(flat(cut.grid())), cut) for cut in cases]
    return all(answer is True for answer in call_in_turn(calls))


def are_rejected(cases: list[tuple[Cut, str]], on_border: bool) -> bool:
    calls, expected = [], []
    for cut, defect in cases:
        right = make(flat(cut.grid()))
        calls.append(asking_about(right, cut))
        wrong = wrong_grids(right, cut, defect, on_border)
        calls += [grid.ask for grid in wrong]
        expected += [True] + [False] * len(wrong)
    return call_in_turn(calls) == expected


@criterion("jigsaw.checker.accepts", leans_on=[PuzzlePiece])
@for_all(cuts, always=BOUNDARY_CUTS, examples=8, rehearsal=are_accepted)
def test_every_right_grid_is_accepted(cut: Cut) -> None:
    grid = in_rows(make(flat(cut.grid())), cut.columns)
    answer = SolutionChecker().is_correctly_assembled(grid)
    if answer != True:  # noqa: E712 (a list or a text is no answer, however truthy)
        raise Failure("Every piece of this grid fits.", expected=True, seen=repr(answer))


@criterion("jigsaw.checker.accepts", leans_on=[PuzzlePiece])
def test_the_checker_looks_at_each_grid_afresh() -> None:
    checker = SolutionChecker()
    nothing_fits = [
        [PuzzlePiece(1, 2, 3, 4), PuzzlePiece(5, 6, 7, 8)],
        [PuzzlePiece(9, 10, 11, 12), PuzzlePiece(13, 14, 15, 16)],
    ]
    try:
        says_yes = checker.is_correctly_assembled(nothing_fits)
    except CallFailed as failure:
        raise Inconclusive(failure.summary) from None
    if says_yes:
        raise Failure("The checker returned True for a grid in which no pieces fit.")
    if not checker.is_correctly_assembled(in_rows(make(flat(Cut(2, 2).grid())), 2)):
        raise Failure("Every piece of the second grid fits.", expected=True, seen=False)


@criterion("jigsaw.checker.borders", leans_on=[PuzzlePiece])
@for_all(
    small_cuts,
    defects,
    always=DEFECT_CASES,
    examples=4,
    rehearsal=all_at_once(partial(are_rejected, on_border=True)),
)
def test_one_outside_edge_that_is_not_zero_is_rejected(cut: Cut, defect: str) -> None:
    expect_each_rejected(cut, defect, on_border=True)


@criterion("jigsaw.checker.seams", leans_on=[PuzzlePiece])
@for_all(
    lambda st: small_cuts(st).filter(lambda cut: cut.rows * cut.columns > 1),
    defects,
    always=DEFECT_CASES[1:],
    examples=4,
    rehearsal=all_at_once(partial(are_rejected, on_border=False)),
)
def test_one_mismatch_between_neighbours_is_rejected(cut: Cut, defect: str) -> None:
    expect_each_rejected(cut, defect, on_border=False)


@criterion("jigsaw.checker.borders", leans_on=[PuzzlePiece])
@pytest.mark.parametrize("pieces", [[(0, 7, 5, 0), (0, 5, 7, 0)], [(7, 0, 0, 5), (5, 0, 0, 7)]])
def test_outside_edges_that_match_each_other_are_rejected(pieces: list[tuple[int, ...]]) -> None:
    cut = Cut(1, 2) if pieces[0][1] else Cut(2, 1)
    expect_rejected(cut, [Piece(*edges) for edges in pieces], "Two outside edges are 7, not 0.")


@criterion("jigsaw.checker.seams", leans_on=[PuzzlePiece])
def test_two_inner_pieces_in_each_others_place_are_rejected() -> None:
    pieces = flat(Cut(3, 4).grid())
    pieces[5], pieces[6] = pieces[6], pieces[5]
    expect_rejected(Cut(3, 4), pieces, "The two inner pieces have changed places.")


def expect_rejected(cut: Cut, wrong: list[Piece], summary: str) -> None:
    require_right_grid_accepted(cut)
    if answer := SolutionChecker().is_correctly_assembled(in_rows(make(wrong), cut.columns)):
        raise Failure(summary, expected=False, seen=repr(answer))


def expect_each_rejected(cut: Cut, defect: str, on_border: bool) -> None:
    """Put the defect on each outside (or inside) edge in turn, and expect False every time."""
    wrong = wrong_grids(require_right_grid_accepted(cut), cut, defect, on_border)
    with unrecorded():
        answers = call_in_turn(grid.ask for grid in wrong)
    for (place, edge, ask), answer in zip(wrong, answers, strict=True):
        if answer != False:  # noqa: E712 (None is no answer)
            ask()  # Repeat this call alone, so that it is recorded as the student's example.
            row, column, side = place
            right_edge = edge_at(cut.grid(), place)
            rule = "is outside, so it must be 0" if on_border else f"meets {right_edge}"
            summary = f"The {side} edge in row {row}, column {column} is {edge}, but it {rule}."
            raise Failure(summary, expected=False, seen=repr(answer))


def wrong_grids(
    right: list[PuzzlePiece], cut: Cut, defect: str, on_border: bool
) -> list[WrongGrid]:
    """Return a grid for each outside (or inside) edge, with the defect on that edge."""
    grid = cut.grid()
    places = [place for place in places_in(grid) if (edge_at(grid, place) == 0) == on_border]
    edges = [DEFECTS[defect](edge_at(grid, place)) for place in places]
    pieces = make(
        grid[r][c]._replace(**{side: edge})
        for (r, c, side), edge in zip(places, edges, strict=True)
    )
    checker = SolutionChecker()
    wrong = []
    for place, edge, piece in zip(places, edges, pieces, strict=True):
        rows = in_rows(right, cut.columns)
        rows[place[0]][place[1]] = piece
        wrong.append(WrongGrid(place, edge, partial(checker.is_correctly_assembled, rows)))
    return wrong


def asking_about(pieces: list[PuzzlePiece], cut: Cut) -> Callable[[], bool]:
    """Return the call that asks a new checker about a grid."""
    return partial(SolutionChecker().is_correctly_assembled, in_rows(pieces, cut.columns))


def require_right_grid_accepted(cut: Cut) -> list[PuzzlePiece]:
    """Return the pieces of a correct grid, or raise Inconclusive if the checker rejects it."""
    if at_fault(SolutionChecker):
        # It may be remembering earlier grids, which must not count twice.
        restart()
    right = make(flat(cut.grid()))
    with suppress(CallFailed), unrecorded():
        if asking_about(right, cut)():
            return right
    raise Inconclusive("the checker rejects correct grids too, so wrong grids cannot be tested.")


def places_in(grid: Grid) -> Iterator[Place]:
    for row, pieces in enumerate(grid):
        for column in range(len(pieces)):
            yield from ((row, column, side) for side in SIDES)


def edge_at(grid: Grid, place: Place) -> int:
    row, column, side = place
    return int(getattr(grid[row][column], side))
