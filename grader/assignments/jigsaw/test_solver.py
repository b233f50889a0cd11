"""Checks of PuzzleSolver, on puzzles that the grader makes."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    call_in_turn,
    criterion,
    describe,
    exits,
    for_all,
    has_lost,
    output_of,
    restart,
    unrecorded,
    wording,
)

from .classes import PuzzlePiece, PuzzleSolver
from .fast_path import all_at_once
from .model import Piece, flat, in_rows, short
from .pieces import is_piece_grid, make, read
from .strategies import BOUNDARY_CUTS, Cut, cuts


def expect_solution(solver: PuzzleSolver, cut: Cut) -> None:
    solved = make(flat(cut.grid()))
    expect_grid(solving(solver, cut, solved)(), cut, solved)


def solving(solver: PuzzleSolver, cut: Cut, solved: list[PuzzlePiece]) -> Callable[[], Any]:
    """Return the call that solves a puzzle, given its pieces in their solved order."""
    return partial(solver.solve, cut.rows, cut.columns, [solved[place] for place in cut.places()])


def expect_grid(seen: Any, cut: Cut, solved: list[PuzzlePiece]) -> None:
    if seen == in_rows(solved, cut.columns):
        return
    # Copies of the pieces are as good as the pieces themselves.
    grid = cut.grid()
    edges: Any = [read(row) for row in seen] if is_piece_grid(seen) else seen
    if not is_piece_grid(seen) or edges != grid:
        summary = f"solve returned the wrong grid for the {cut.rows} by {cut.columns} puzzle."
        raise Failure(summary, expected=as_text(grid), seen=as_text(edges))


def as_text(grid: Any) -> str:
    if not (isinstance(grid, list) and all(isinstance(row, list) for row in grid) and grid):
        return repr(grid)
    return "\n".join(
        "  ".join(str(tuple(cell) if isinstance(cell, Piece) else cell) for cell in row)
        for row in grid
    )


@criterion("jigsaw.solver.solve", leans_on=[PuzzlePiece])
def test_solve_works_again_on_another_puzzle() -> None:
    solver = PuzzleSolver()
    expect_solution(solver, Cut(1, 2))
    expect_solution(solver, Cut(2, 1, "alike but for their sign"))
    expect_solution(solver, Cut(2, 2))
    expect_solution(solver, Cut(2, 2, order=0))
    expect_solution(PuzzleSolver(), Cut(1, 1))


@all_at_once
def are_solved(cases: list[Cut]) -> bool:
    puzzles = [(cut, make(flat(cut.grid()))) for cut in cases]
    answers = call_in_turn([solving(PuzzleSolver(), cut, solved) for cut, solved in puzzles])
    for seen, (cut, solved) in zip(answers, puzzles, strict=True):
        expect_grid(seen, cut, solved)
    return True


@criterion("jigsaw.solver.solve", leans_on=[PuzzlePiece])
@for_all(cuts, always=BOUNDARY_CUTS, examples=12, rehearsal=are_solved)
def test_solve_returns_the_one_right_grid_for_any_shape_and_order(cut: Cut) -> None:
    try:
        expect_solution(PuzzleSolver(), cut)
    except Failure as failure:
        if cut.numbering != "small" and not (
            isinstance(failure, CallFailed) and failure.problem.needs_new_worker
        ):
            failure.hint = comparison_hint()
        raise


def comparison_hint() -> str | None:
    """Return a hint if solve compares edges wrongly. Try one shape with several kinds of edge."""

    def solves(numbering: str) -> bool:
        with unrecorded(), suppress(Failure):
            expect_solution(PuzzleSolver(), Cut(3, 3, numbering))
            return True
        return False

    if not solves("small"):
        return None
    if not solves("past the integers that Python shares"):
        advice = wording("with ==, and never with `is`", java="as long, and never as Long")
        return f"It works only with small numbers. Compare edges {advice}."
    if solves("alike but for their last bits") and not solves("alike in their printed digits"):
        return "Different edges can have the same three printed digits. Compare the full numbers."
    return None


# Rows, columns, and the place of the missing piece. Small seams are found by any solver.
GAPS = [
    (1, 1, 0),
    (1, 2, 1),
    (2, 1, 1),
    (2, 2, 0),
    (2, 2, 3),
    (3, 3, 2),
    (3, 3, 6),
    (6, 6, 15),
    (6, 7, 41),
]


@criterion("jigsaw.solver.missing", leans_on=[PuzzlePiece])
@for_all(
    lambda st: st.sampled_from(GAPS),
    lambda st: st.booleans(),
    always=[(gap, swap) for gap in GAPS for swap in (True, False)],
    examples=1,
)
def test_a_missing_piece_is_described_and_ends_the_program(
    gap: tuple[int, int, int], is_replaced: bool
) -> None:
    rows, columns, place = gap
    cut = Cut(rows, columns)
    describe(PuzzleSolver)
    # A solver that is known to pick wrong pieces may miss a gap, or stop at the wrong one.
    is_reliable = not has_lost("jigsaw.solver.solve")
    pieces = flat(cut.grid())
    usual = usual_output(cut, may_crash=place == 0)
    if not is_reliable:
        restart()
    lost = pieces.pop(place)
    if is_replaced:
        pieces.append(Piece(121, 122, 123, 124))
    try:
        with exits(1) as ending:
            PuzzleSolver().solve(rows, columns, make(reversed(pieces)))
    except Failure as failure:
        if not is_reliable and getattr(failure, "exit_status", None) is None:
            raise Inconclusive(failure.summary) from None
        failure.summary = f"A piece is missing. {failure.summary}"
        raise
    message = without_debug_lines(ending.printed, usual, lost)
    # A list of the pieces that are there says nothing of the one that is not.
    for piece in pieces:
        message = message.replace(str(piece), "[...]")
    # A list that is too short may be rejected at once, before any piece is looked for.
    expect_message(message, lost, divmod(place, columns), is_replaced and is_reliable)


def usual_output(cut: Cut, may_crash: bool) -> str:
    """Return what solve prints when no piece is missing. Raise Inconclusive if it fails."""
    if has_lost("jigsaw.solver.solve"):
        restart()
    try:
        with unrecorded():
            pieces = make(reversed(flat(cut.grid())))
            return output_of(PuzzleSolver().solve, cut.rows, cut.columns, pieces)
    except CallFailed as failure:
        if may_crash and failure.problem.kind == "raised":
            return failure.printed
        raise Inconclusive("solve fails even when no piece is missing.") from None


def without_debug_lines(printed: str, usual_text: str, lost: Piece) -> str:
    """Return the printed text without the lines that solve prints for a complete puzzle too.

    The last such line is kept if it names the edges of the lost piece.
    """
    lines = printed.strip().split("\n")
    usual = set(usual_text.split("\n"))
    last_usual = max((index for index, line in enumerate(lines) if line in usual), default=-1)
    own = [line for line in lines if line not in usual]
    if last_usual >= 0 and re.search(rf"\b{lost.top}\D+{lost.left}\b", lines[last_usual]):
        own.insert(0, lines[last_usual])
    return "\n".join(own)


def expect_message(
    message: str, lost: Piece, position: tuple[int, int], must_describe: bool
) -> None:
    numbers = {int(digits) for digits in re.findall(r"[0-9]{1,30}", message)}
    numbers |= {
        int(digits, 16) for digits in re.findall(r"(?i)(?:\b|0x)([0-9a-f]{1,16})\b", message)
    }
    names_edge = any({edge, short(edge)} & numbers for edge in lost if edge)
    names_place = any({position[0] + base, position[1] + base} <= numbers for base in (0, 1))
    # The first piece may well be described in words, as the top left corner.
    must_describe = must_describe and position != (0, 0)
    if not message or (must_describe and not (names_edge or names_place)):
        raise Failure(
            "When a piece is missing, solve should print what it was looking for.",
            expected=f"its edges (top {lost.top}, left {lost.left}) or its position {position}",
            seen=message or "nothing printed",
        )


@criterion("jigsaw.solver.find")
def test_there_is_a_private_find_piece() -> None:
    finders = [
        method for method in describe(PuzzleSolver).methods if method.declared == "_find_piece"
    ]
    if not finders:
        name = wording("_find_piece", java="findPiece")
        raise Failure(f"PuzzleSolver has no method {name}.", at=PuzzleSolver)
    private = [method for method in finders if method.private]
    if not private:
        summary = f"{finders[0].name} should be private."
        hint = wording("Start its name with an underscore.", java="Declare it `private`.")
        raise Failure(summary, hint=hint, at=finders[0].location)
    if private[0].stub:
        raise Failure(f"{private[0].name} is not implemented yet.", at=private[0].location)
