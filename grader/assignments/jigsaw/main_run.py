"""Functions that run the student's Jigsaw program and answer its questions."""

import re

from grader.api import (
    NeedsReview,
    Program,
    RecordedCall,
    Screen,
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
# Not a square, so that swapping rows and columns is noticed.
ROWS, COLUMNS = 3, 4


def run_main() -> Program:
    """Run the program until it ends or crashes, answering whatever it asks."""

    def start() -> Program:
        return run_program(watch=WATCHED)

    likeliest = None
    for program, answers in explore(start, _candidate_answers, Program.type):
        if likeliest is None:
            likeliest = answers
        if not program.ended:
            continue
        # A crash straight after an answer may only mean that another answer was wanted.
        used_an_answer = any(call.turn for call in program.calls)
        ran_cleanly = program.calls and not program.crash
        if used_an_answer or ran_cleanly or not answers:
            return program
    program = start()
    for line in likeliest or ():
        program.type(line)
    if not program.ended:
        raise NeedsReview("The grader could not work out what the program is asking for.")
    return program


def _candidate_answers(program: Program, given: tuple[str, ...]) -> list[str]:
    """Return the lines to try at the current prompt, likeliest first."""
    screen = program.screen
    solved_after_input = any(call.turn for call in calls_to(program, "solve"))
    if solved_after_input or (not given and _has_solved_and_printed(program)):
        answers = _answers_that_exit(screen)
    else:
        sizes = _size_answers(screen, given)
        answers = [*screen.answers_to_aside(), *sizes, *screen.offered(), "", "1", "y"]
    return list(dict.fromkeys(answers))


def _answers_that_exit(screen: Screen) -> list[str]:
    """Return the lines that might end the program, such as "no" or the menu's last choice."""
    no = screen.yes_and_no()[1:]
    return [*no, *screen.answers_to_aside(), "", *reversed(screen.offered()), "n", "q", "3"]


def _size_answers(screen: Screen, given: tuple[str, ...]) -> list[str]:
    """Return the ways to type the puzzle's size: one number, or both on one line."""
    asked = screen.question().lower()
    number = str(COLUMNS if str(ROWS) in given else ROWS)
    together = [f"{ROWS}{gap}{COLUMNS}" for gap in (" ", "x", ",")]
    if re.search("row|height", asked) and re.search("col|width", asked):
        return [*together, number]
    return [number, *together]


def _has_solved_and_printed(program: Program) -> bool:
    return bool(calls_to(program, "solve") and calls_to(program, "print"))


def calls_to(program: Program, method: str) -> list[RecordedCall]:
    return [call for call in program.calls if call.method == method]
