"""One run of the Jigsaw program, as its calls and its screen show it."""

import re

from grader.api import (
    NeedsReview,
    Program,
    RecordedCall,
    explore,
    run_program,
)

from .classes import JigsawPuzzle, PuzzleCreator, PuzzlePiece, PuzzleSolver, SolutionChecker

OTHERS = [PuzzlePiece, PuzzleCreator, PuzzleSolver, SolutionChecker]
WATCHED = (
    PuzzleCreator.create,
    PuzzleSolver.solve,
    SolutionChecker.is_correctly_assembled,
    JigsawPuzzle.print,
)
# An oblong, so that rows and columns cannot be confused unnoticed.
ROWS, COLUMNS = 3, 4


def run_main() -> Program:
    """Run the program to its end, or its crash, answering whatever it asks."""

    def candidates(program: Program, given: tuple[str, ...]) -> list[str]:
        asked = program.screen.question().lower()
        if any(call.turn for call in calls_to(program, "solve")) or (
            not given and _is_done(program)
        ):
            leaving = [*program.screen.yes_and_no()[1:], *program.screen.answers_to_aside()]
            return list(
                dict.fromkeys([*leaving, "", *program.screen.offered()[::-1], "n", "q", "3"])
            )
        number = str(COLUMNS if str(ROWS) in given else ROWS)
        together = [f"{ROWS}{gap}{COLUMNS}" for gap in (" ", "x", ",")]
        wants_both = re.search("row|height", asked) and re.search("col|width", asked)
        lines = [*together, number] if wants_both else [number, *together]
        return list(
            dict.fromkeys(
                [
                    *program.screen.answers_to_aside(),
                    *lines,
                    *program.screen.offered(),
                    "",
                    "1",
                    "y",
                ]
            )
        )

    def start() -> Program:
        return run_program(watch=WATCHED)

    likeliest = None
    for program, answers in explore(start, candidates, Program.type):
        likeliest = answers if likeliest is None else likeliest
        # A crash straight after an answer may only mean that another was wanted.
        got_going = any(call.turn for call in program.calls)
        if program.ended and (got_going or not answers or (program.calls and not program.crash)):
            return program
    program = start()
    for line in likeliest or ():
        program.type(line)
    if not program.ended:
        raise NeedsReview("The grader could not work out what the program is asking for.")
    return program


def _is_done(program: Program) -> bool:
    return bool(calls_to(program, "solve") and calls_to(program, "print"))


def calls_to(program: Program, method: str) -> list[RecordedCall]:
    return [call for call in program.calls if call.method == method]
