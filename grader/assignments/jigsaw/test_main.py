"""The check of the main program's five steps."""

import re

from grader.api import Failure, criterion, wording

from .classes import JigsawPuzzle
from .grid_text import Formula, draw, is_drawn, lists_in_order, mentions_all
from .main_run import OTHERS, calls_to, run_main
from .model import fits, flat
from .pieces import is_piece_grid, is_piece_list, read, read_grid

# What printing a whole list or array shows, in place of its pieces.
ADDRESS = re.compile(r"PuzzlePiece object at 0x|\[L[\w.$]*PuzzlePiece;@")


@criterion("jigsaw.main.flow", leans_on=[*OTHERS, JigsawPuzzle.print])
def test_it_creates_prints_solves_checks_and_prints(formulas: list[Formula]) -> None:
    program = run_main()
    if program.crash:
        raise program.crash
    assert program.calls or program.output(), "The program does nothing. It should run main."
    assert calls_to(program, "create"), "The program never calls PuzzleCreator.create."
    assert calls_to(program, "solve"), "The program never calls PuzzleSolver.solve."

    # Use the last puzzle, since the student's own test code may have solved others before it.
    solve = calls_to(program, "solve")[-1]
    position = program.calls.index(solve)
    creates = [call for call in program.calls[:position] if call.method == "create"]
    checks = [call for call in program.calls[position:] if call.method == "is_correctly_assembled"]
    check = wording("is_correctly_assembled", java="isCorrectlyAssembled")
    assert creates, "The program should call create before it calls solve."
    assert checks, f"The program should call {check} after it has solved the puzzle."
    create = creates[-1]
    assert is_piece_list(create.result), "The program's call of create did not return pieces."
    assert is_piece_grid(solve.result), "The program's call of solve did not return a full grid."

    created, solution = read(create.result), read_grid(solve.result)
    has_same_pieces = sorted(created) == sorted(flat(solution))
    assert has_same_pieces, "The solved puzzle does not have the pieces that create returned."
    is_rectangle = len(set(map(len, solution))) == 1
    assert is_rectangle and fits(solution), "The pieces of the solved puzzle do not fit."
    grids = [given for call in checks for given in call.arguments if is_piece_grid(given)]
    is_checked = solution in map(read_grid, grids)
    assert is_checked, f"The program should give {check} the grid that solve returned."

    before, after = program.output(create.end, solve.start), program.output(solve.end)
    if not any(mentions_all(before, created, formula) for formula in formulas):
        summary = "The program should print all the pieces after create, and before solve."
        raise Failure(summary, hint=address_hint(before))
    if not any(
        is_drawn(after, solution, formula) or lists_in_order(after, flat(solution), formula)
        for formula in formulas
    ):
        summary = "After solve, the program should print the solved puzzle."
        raise Failure(summary, expected=draw(solution), hint=address_hint(after))


def address_hint(printed: str) -> str | None:
    if not ADDRESS.search(printed):
        return None
    whole = wording("list", java="array")
    return f"Printing a whole {whole} does not show the edges. Print each piece in a loop."
