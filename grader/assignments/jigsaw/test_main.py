"""The check of the main program's five steps."""

from grader.api import Failure, Program, RecordedCall, criterion

from .classes import JigsawPuzzle
from .grid_text import draw, is_drawn, lists_in_order, mentions_all
from .main_run import OTHERS, run_main
from .model import fits, flat
from .pieces import is_piece_grid, is_piece_list, read


@criterion("jigsaw.main.flow", leans_on=[*OTHERS, JigsawPuzzle.print])
def test_it_creates_prints_solves_checks_and_prints() -> None:
    program = run_main()
    if program.crash:
        raise program.crash
    # Use the last puzzle, since the student's own test code may have solved others before it.
    last_call(program, "create", "never creates a puzzle with PuzzleCreator")
    solve = last_call(program, "solve", "never solves the puzzle with PuzzleSolver")
    position = program.calls.index(solve)
    create = last_call(program, "create", "solves before it creates", before=position)
    checks = [call for call in program.calls[position:] if call.method == "is_correctly_assembled"]
    if not checks:
        raise Failure("The program never asks SolutionChecker about its solution.")
    if not (is_piece_list(create.result) and is_piece_grid(solve.result)):
        raise Failure("The program did not get a puzzle and its solution to work with.")

    created = read(create.result)
    solution = [read(row) for row in solve.result]
    if sorted(map(tuple, created)) != sorted(map(tuple, flat(solution))):
        raise Failure("The puzzle that is solved is not the one that was created.")
    if len({len(row) for row in solution}) != 1 or not fits(solution):
        raise Failure("The pieces of the solution do not fit.")
    if not any(
        is_piece_grid(grid) and [*map(read, grid)] == solution
        for call in checks
        for grid in call.arguments
    ):
        raise Failure("The checker is asked about something other than the solution.")
    if not mentions_all(program.output(create.end, solve.start), created):
        raise Failure("The program should print the unsolved puzzle before it solves it.")
    afterwards = program.output(solve.end)
    if not (is_drawn(afterwards, solution) or lists_in_order(afterwards, flat(solution))):
        raise Failure(
            "The program should end by printing the solved puzzle.", expected=draw(solution)
        )


def last_call(
    program: Program, method: str, complaint: str, before: int | None = None
) -> RecordedCall:
    """Return the last call of the method, or fail with the complaint if there is none."""
    calls = [call for call in program.calls[:before] if call.method == method]
    if not calls:
        is_idle = not (program.calls or program.output())
        hint = "It does nothing. Is main ever called?" if is_idle else None
        raise Failure(f"The program {complaint}.", hint=hint)
    return calls[-1]
