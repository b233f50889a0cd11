"""One run of the Jigsaw program, as its calls and its screen show it."""

import re

from grader.api import (
    NeedsReview,
    Program,
    RecordedCall,
    answers_to_aside,
    explore,
    question,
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
        asked = question(program.screen).lower()
        if calls_to(program, "solve"):
            return [*answers_to_aside(program.screen), "", "n", "q"]
        number = str(COLUMNS if str(ROWS) in given else ROWS)
        together = [f"{ROWS}{gap}{COLUMNS}" for gap in (" ", "x", ",")]
        wants_both = re.search("row|height", asked) and re.search("col|width", asked)
        lines = [*together, number] if wants_both else [number, *together]
        return list(dict.fromkeys([*answers_to_aside(program.screen), *lines, "", "1", "y"]))

    def start() -> Program:
        return run_program(WATCHED)

    likeliest = None
    for program, answers in explore(start, candidates, Program.type):
        likeliest = answers if likeliest is None else likeliest
        if program.ended and (program.calls or not answers):
            return program
    program = start()
    for line in likeliest or ():
        program.type(line)
    if not program.ended:
        raise NeedsReview("The grader could not work out what the program is asking for.")
    return program


def calls_to(program: Program, method: str) -> list[RecordedCall]:
    return [call for call in program.calls if call.method == method]
