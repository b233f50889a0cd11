"""The check of JigsawPuzzle.print.

The method may have any signature, so the check first watches how the student's program calls it.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from grader.api import (
    Blocked,
    CallFailed,
    Failure,
    Inconclusive,
    NeedsReview,
    Program,
    RecordedCall,
    criterion,
    describe,
    output_of,
    restart,
    stored,
)

from .classes import JigsawPuzzle, PuzzlePiece
from .grid_text import draw, is_drawn
from .main_run import OTHERS, calls_to, run_main
from .model import Grid, flat, in_rows
from .pieces import is_piece_grid, is_piece_list, make, read
from .strategies import Cut

Handles = list[list[PuzzlePiece]]
# Calls the student's print on a grid, and returns what was printed.
Way = Callable[[Handles], str]

CUTS = [
    *(Cut(*shape) for shape in ((2, 2), (1, 2), (2, 1), (1, 1))),
    *(Cut(*shape, "random") for shape in ((2, 3), (4, 2), (5, 6))),
]


@criterion("jigsaw.main.print", leans_on=OTHERS)
def test_print_draws_a_boxed_grid_with_each_number_on_its_own_side() -> None:
    method = describe(JigsawPuzzle).method("print")
    if method is None or method.stub:
        raise Failure("JigsawPuzzle has no working method print.", at=JigsawPuzzle)
    drew_for_program = False
    wrong = None
    with suppress(Blocked, NeedsReview):
        program = run_main()
        if calls := calls_to(program, "print"):
            call = calls[-1]
            # If print takes no grid, it reads fields that the grader may not be able to fill in.
            takes_grid = any(map(is_piece_grid, call.arguments))
            if not takes_grid and expect_drawn_for_program(program, call):
                return
            try:
                drew_for_program = expect_drawn_for_program(program, call)
            except Failure as failure:
                # A small grid of the judge's own will show the same fault better.
                wrong = failure
    restart()
    ways = ways_to_print(len(method.parameters))
    working_way = next((way for way in ways if draws(way, CUTS[0])), None)
    if working_way or not (drew_for_program or wrong):
        print_grid = working_way or ways[0]
        for cut in CUTS:
            grid = cut.grid()
            restart()
            expect_drawn(print_grid(in_rows(make(flat(grid)), cut.columns)), [grid])
    if wrong:
        raise wrong


def expect_drawn_for_program(program: Program, call: RecordedCall) -> bool:
    """Check one of the program's calls of print. Return whether it had a puzzle to draw."""
    handed = [argument for argument in call.arguments if is_piece_grid(argument)]
    solved = [solve.result for solve in calls_to(program, "solve") if is_piece_grid(solve.result)]
    grids = [[read(row) for row in grid] for grid in handed or solved]
    if not handed:
        # It may be drawing the unsolved puzzle, in rows of any length.
        for create in calls_to(program, "create"):
            if is_piece_list(create.result):
                pieces = read(create.result)
                widths = [n for n in range(1, len(pieces) + 1) if len(pieces) % n == 0]
                grids += [in_rows(pieces, width) for width in widths]
    # If the program fails, it may have left print nothing to work with.
    if not (handed or solved) or (program.crash and call.end == call.start):
        return False
    expect_drawn(program.output(call.start, call.end), grids)
    return True


def ways_to_print(parameters: int) -> list[Way]:
    """Return the ways in which a print with this many parameters might be given a grid."""

    def make_puzzle(grid: Handles) -> JigsawPuzzle:
        """Return a new JigsawPuzzle, trying each of the usual constructors."""
        for arguments in ([len(grid), len(grid[0])], [], [grid]):
            with suppress(CallFailed):
                return JigsawPuzzle(*arguments)
        raise Inconclusive("no JigsawPuzzle could be made to call print on.")

    def as_argument(arrange: Callable[[Handles], list[Any]]) -> Way:
        return lambda grid: output_of(make_puzzle(grid).print, *arrange(grid)[:parameters])

    def in_constructor(grid: Handles) -> str:
        return output_of(JigsawPuzzle(grid).print)

    def in_fields(grid: Handles) -> str:
        puzzle = make_puzzle(grid)
        held = stored(puzzle)
        for name, value in held.fields.items():
            if value is None or getattr(value, "kind", None) == "array":
                held.assign(name, grid)
            elif type(value) is int and ("row" in name.lower() or "col" in name.lower()):
                held.assign(name, len(grid) if "row" in name.lower() else len(grid[0]))
        return output_of(puzzle.print)

    arrangements: list[Callable[[Handles], list[Any]]] = [
        lambda grid: [grid],
        lambda grid: [grid, len(grid), len(grid[0])],
        lambda grid: [len(grid), len(grid[0]), grid],
        lambda grid: [grid, "Puzzle"],
        lambda grid: ["Puzzle", grid],
    ]
    ways: list[Way] = []
    if parameters:
        ways += map(as_argument, arrangements)
    return [*ways, in_fields, in_constructor]


def draws(way: Way, cut: Cut) -> bool:
    """Return whether print, called this way, prints the numbers of the first piece."""
    with suppress(CallFailed, Inconclusive):
        grid = cut.grid()
        text = way(in_rows(make(flat(grid)), cut.columns))
        return all(str(number) in text for number in grid[0][0].printed())
    return False


def expect_drawn(text: str, grids: list[Grid]) -> None:
    if not any(is_drawn(text, grid) for grid in grids):
        raise Failure(
            "print should draw each piece in a box, with each number on its own side.",
            expected=draw(grids[0]),
            seen=text.strip("\n") or "nothing printed",
            at=JigsawPuzzle.print,
        )
