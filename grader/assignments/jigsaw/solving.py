"""Gives a puzzle to the student's solver, and compares the grid that comes back."""

from functools import partial
from typing import Any

from grader.api import Failure, check_answer, wording

from .classes import PuzzlePiece, PuzzleSolver
from .model import Grid, flat, in_rows
from .pieces import in_words, is_piece_grid, is_piece_list, make, read_grid
from .strategies import Cut


def make_mixed(cut: Cut) -> list[PuzzlePiece]:
    """Make a puzzle's pieces in their mixed order, so that only their edges tell their places."""
    solved = flat(cut.grid())
    return make(solved[place] for place in cut.places())


def expect_solution(cut: Cut, solver: PuzzleSolver | None = None) -> None:
    solver = solver or PuzzleSolver()
    pieces = make_mixed(cut)
    by_place = dict(zip(cut.places(), pieces, strict=True))
    solved = in_rows([by_place[place] for place in range(len(pieces))], cut.columns)
    solve = partial(solver.solve, cut.rows, cut.columns, pieces)
    check_answer(solve, partial(_expect_grid, cut, solved))


def _expect_grid(cut: Cut, solved: list[list[PuzzlePiece]], seen: Any) -> None:
    if seen == solved:
        return
    if not is_piece_grid(seen):
        rows = wording("a list of rows", java="an array of rows")
        raise Failure(f"solve should return {rows}, with a piece in every place.", seen=_form(seen))
    # Copies of the pieces are as good as the pieces themselves.
    grid = read_grid(seen)
    if grid != cut.grid():
        hint = None
        if len(set(map(id, seen))) < len(seen):
            hint = f"The rows are the same {wording('list', java='array')}. Make one for each row."
        summary = (
            f"solve returned the wrong grid for a {cut.rows} by {cut.columns} puzzle. "
            "Each piece is shown as (top, left, right, bottom)."
        )
        raise Failure(summary, expected=_as_text(cut.grid()), seen=_as_text(grid), hint=hint)


def _form(seen: Any) -> str:
    """Describe an answer that is not a full grid, or its first row that is not full."""
    if isinstance(seen, list) and all(isinstance(row, list) for row in seen):
        for number, row in enumerate(seen):
            if not is_piece_list(row):
                return f"row {number} is {in_words(row)}"
    return in_words(seen)


def _as_text(grid: Grid) -> str:
    return "\n".join("  ".join(str(tuple(piece)) for piece in row) for row in grid)
