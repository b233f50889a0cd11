"""Checks of PuzzleSolver, on puzzles that the grader makes."""

from grader.api import Failure, criterion, describe, for_all, restart, wording

from .classes import PuzzlePiece, PuzzleSolver
from .hints import COMPARES_WITH_WANTED, comparison_hint, is_past_a_limit
from .solving import expect_solution
from .strategies import BOUNDARY_CUTS, NUMBERINGS, SHAPES, Cut, cuts

# The order matters to a solver alone. It gets these with the pieces in their solved order.
SOLVED_ALREADY = [
    *(Cut(*shape, order=0) for shape in SHAPES),
    *(Cut(*shape, numbering, 0) for numbering in NUMBERINGS for shape in ((1, 3), (3, 1))),
]
IN_TURN = [Cut(1, 2), Cut(2, 1, "alike but for their sign"), Cut(2, 2), Cut(2, 2, order=0)]


@criterion("jigsaw.solver.solve", leans_on=[PuzzlePiece])
def test_solve_works_again_on_another_puzzle() -> None:
    try:
        solve_in_turn()
    except Failure as failure:
        if is_past_a_limit(failure):
            raise
        # One call is the better example, if it is enough.
        for cut in (Cut(1, 1), *IN_TURN):
            restart()
            expect_solution(cut)
        restart()
        solve_in_turn(
            hint="This puzzle is solved if it comes first. Something is kept from an earlier call."
        )
        raise


def solve_in_turn(hint: str | None = None) -> None:
    solver = PuzzleSolver()
    try:
        for cut in IN_TURN:
            expect_solution(cut, solver)
        expect_solution(Cut(1, 1))
    except Failure as failure:
        failure.hint = hint or failure.hint
        raise


@criterion("jigsaw.solver.solve", leans_on=[PuzzlePiece])
@for_all(cuts, always=BOUNDARY_CUTS + SOLVED_ALREADY, examples=12, batched=True)
def test_solve_returns_the_one_right_grid_for_any_shape_and_order(cut: Cut) -> None:
    with comparison_hint(cut, expect_solution, COMPARES_WITH_WANTED):
        expect_solution(cut)


@criterion("jigsaw.solver.find")
def test_there_is_a_private_find_piece() -> None:
    finders = [
        method for method in describe(PuzzleSolver).methods if method.declared == "_find_piece"
    ]
    if not finders:
        name = wording("_find_piece", java="findPiece")
        raise Failure(f"PuzzleSolver has no method called {name}.", at=PuzzleSolver)
    private = [method for method in finders if method.private]
    if not private:
        summary = f"{finders[0].name} should be private."
        hint = wording("Start its name with an underscore.", java="Declare it `private`.")
        raise Failure(summary, hint=hint, at=finders[0].location)
    if private[0].stub or private[0].constant:
        raise Failure(f"{private[0].name} is not written yet.", at=private[0].location)
