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
from .grid_text import Formula, boxed_grids, draw, is_drawn
from .main_run import OTHERS, calls_to, run_main
from .model import SIDES, Grid, flat, in_rows
from .pieces import is_piece_grid, is_piece_list, make, read, read_grid
from .strategies import PRINTED_CUTS, Cut

Handles = list[list[PuzzlePiece]]
# Calls the student's print on a grid, and returns what was printed.
Way = Callable[[Handles], str]
# Returns the arguments in which a grid is passed.
Arrange = Callable[[Handles], list[Any]]


@criterion("jigsaw.main.print", leans_on=OTHERS)
def test_print_draws_a_boxed_grid_with_each_number_on_its_own_side(formulas: list[Formula]) -> None:
    method = describe(JigsawPuzzle).method("print")
    if method is None:
        raise Failure("JigsawPuzzle has no method called print.", at=JigsawPuzzle)
    if method.stub:
        raise Failure(f"JigsawPuzzle.{method.name} is not written yet.", at=method.location)
    drew_for_program = False
    wrong = None
    with suppress(Blocked, NeedsReview):
        program = run_main()
        if calls := calls_to(program, "print"):
            call = calls[-1]
            # If print takes no grid, it reads fields that the grader may not be able to fill in.
            takes_grid = any(map(is_piece_grid, call.arguments))
            if not takes_grid and expect_drawn_for_program(program, call, formulas):
                return
            try:
                drew_for_program = expect_drawn_for_program(program, call, formulas)
            except Failure as failure:
                # A small grid of the judge's own will show the same fault better.
                wrong = failure
    restart()
    ways = ways_to_print(len(method.parameters))
    working_way = next((way for way in ways if prints_numbers(way, formulas)), None)
    if working_way or not (drew_for_program or wrong):
        for cut in PRINTED_CUTS:
            expect_drawn_afresh(working_way or ways[0], cut, formulas)
    if wrong:
        raise wrong


def expect_drawn_for_program(program: Program, call: RecordedCall, formulas: list[Formula]) -> bool:
    """Check one of the program's calls of print. Return whether it had a puzzle to draw."""
    handed = [argument for argument in call.arguments if is_piece_grid(argument)]
    solved = [solve.result for solve in calls_to(program, "solve") if is_piece_grid(solve.result)]
    grids = list(map(read_grid, handed or solved))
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
    expect_drawn(program.output(call.start, call.end), grids, formulas)
    return True


def ways_to_print(parameters: int) -> list[Way]:
    """Return the ways in which a print with this many parameters might be given a grid."""

    constructors: list[Arrange] = [
        lambda grid: [len(grid), len(grid[0])],
        lambda grid: [],
        lambda grid: [grid],
    ]

    def make_puzzle(grid: Handles) -> JigsawPuzzle:
        """Return a new JigsawPuzzle, trying each of the usual constructors."""
        for arrange in constructors:
            with suppress(CallFailed):
                puzzle = JigsawPuzzle(*arrange(grid))
                # Next time, start with the one that works.
                constructors.remove(arrange)
                constructors.insert(0, arrange)
                return puzzle
        raise Inconclusive("the grader could not make a JigsawPuzzle, so it could not call print.")

    def as_argument(arrange: Arrange) -> Way:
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

    arrangements: list[Arrange] = [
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


def printed_for(way: Way, cut: Cut) -> str:
    return way(in_rows(make(flat(cut.grid())), cut.columns))


def prints_numbers(way: Way, formulas: list[Formula]) -> bool:
    """Return whether print, called this way, prints the numbers of a grid's first piece."""
    with suppress(CallFailed, Inconclusive):
        text, first = printed_for(way, PRINTED_CUTS[0]), PRINTED_CUTS[0].grid()[0][0]
        return any(all(str(number) in text for number in formula(first)) for formula in formulas)
    return False


def expect_drawn_afresh(way: Way, cut: Cut, formulas: list[Formula]) -> None:
    """Expect print to draw a grid. A failure counts only if it happens in freshly loaded code."""
    try:
        expect_drawn(printed_for(way, cut), [cut.grid()], formulas)
    except (Failure, Inconclusive):
        restart()
        expect_drawn(printed_for(way, cut), [cut.grid()], formulas)


def expect_drawn(text: str, grids: list[Grid], formulas: list[Formula]) -> None:
    if not any(is_drawn(text, grid, formula) for formula in formulas for grid in grids):
        raise Failure(
            "print should draw each piece in a box, with each number on its own side.",
            expected=draw(grids[0]),
            seen=text.strip("\n") or "nothing printed",
            hint=first_difference(text, grids[0]) if len(grids) == 1 else None,
            at=JigsawPuzzle.print,
        )


def first_difference(text: str, grid: Grid) -> str | None:
    """Name the first wrong number, if the text has boxes of the grid's shape."""
    drawings = boxed_grids(text)
    if len(drawings) != 1 or list(map(len, drawings[0])) != list(map(len, grid)):
        return None
    for place, (piece, cell) in enumerate(zip(flat(grid), flat(drawings[0]), strict=True)):
        for side, expected, seen in zip(SIDES, piece.printed(), cell, strict=True):
            if seen != expected:
                row, column = divmod(place, len(grid[0]))
                where = f"In row {row}, column {column}, the {side} number"
                return f"{where} is {seen}. It should be {expected}."
    return None
