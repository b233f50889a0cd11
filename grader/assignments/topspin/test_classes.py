"""Checks of the interface, the exception and the constructors."""

import pytest

from grader.api import (
    Blocked,
    Failure,
    criterion,
    describe,
    for_all,
    is_written,
    raises,
    restart,
    unrecorded,
    wording,
)

from .boards import Board, spaced
from .classes import IMPLEMENTATIONS, InvalidTopSpinException, TopSpin
from .fast_path import match_model, match_model_together
from .model import LEFT, OPERATIONS, RIGHT, SPIN, Step, new_board
from .puzzle import Puzzle, Subject
from .strategies import BOUNDARY_SIZES, Play, sizes

JAVA_NAMES = dict(zip(OPERATIONS, ("shiftLeft", "shiftRight", "spin", "isSolved"), strict=True))
IMPOSSIBLE_SIZES = [
    (1, 2),
    (0, 0),
    (0, 1),
    (-1, -1),
    (-3, -5),
    (-1, 1),
    (4, 5),
    (20, 99),
    (299, 300),
]


@criterion("topspin.interface")
def test_the_interface_declares_four_operations_and_both_classes_implement_it() -> None:
    interface = describe(TopSpin)
    for operation in OPERATIONS:
        method = interface.method(operation)
        if method is None:
            name = wording(operation, java=JAVA_NAMES[operation])
            raise Failure(f"TopSpin does not declare {name}.", at=TopSpin)
        if not method.abstract:
            raise Failure(
                f"TopSpin.{method.name} is not abstract, so a class does not have to implement it.",
                hint=wording(
                    "Derive TopSpin from abc.ABC, and mark each operation with @abstractmethod.",
                    java="Make TopSpin an interface, whose methods have no bodies.",
                ),
                at=getattr(TopSpin, operation),
            )
    # A class that is missing loses its own criteria, and not this one as well.
    written = [declared for declared in IMPLEMENTATIONS.values() if is_written(declared)]
    for declared in written or IMPLEMENTATIONS.values():
        inherits = interface.name in describe(declared).ancestors
        if not (inherits or interface.met_without_inheriting):
            verb = wording("inherit from", java="implement")
            raise Failure(f"{declared.__name__} does not {verb} TopSpin.", at=declared)


@criterion("topspin.exception")
def test_the_exception_is_a_runtime_error_with_an_empty_body() -> None:
    exception = describe(InvalidTopSpinException)
    if not exception.is_runtime_error:
        raise Failure(
            "InvalidTopSpinException is not a runtime error.",
            expected=f"a class derived from {wording('RuntimeError', java='RuntimeException')}",
            seen=f"a class derived from {exception.ancestors[0]}",
            at=InvalidTopSpinException,
        )
    if not exception.has_empty_body:
        allowed = wording("pass, or a docstring", java="a serialVersionUID at most")
        summary = f"InvalidTopSpinException should have an empty body: {allowed}."
        raise Failure(summary, at=InvalidTopSpinException)


@criterion("topspin.{subject}.constructor", about=["__init__"])
@pytest.mark.parametrize("other_sizes", [(5, 3), (7, 4), (4, 2)])
def test_two_puzzles_share_no_state(subject: Subject, other_sizes: tuple[int, int]) -> None:
    """Two puzzles used together go through the same boards as each does alone."""
    shapes = [(5, 3), other_sizes]
    steps = [Step(SPIN), Step(LEFT), Step(SPIN), Step(RIGHT, 3)]
    if subject.reader.trusts_text and match_model_together(subject, shapes, steps):
        return
    alone = []
    for shape in shapes:
        restart()
        puzzle = Puzzle(subject, *shape)
        alone.append([puzzle.board, *(puzzle.after_step(step) for step in steps)])

    def expect_as_alone(seen: Board, expected: Board) -> None:
        if seen != expected:
            raise Failure("", expected=spaced(expected), seen=spaced(seen))

    restart()
    try:
        first = Puzzle(subject, *shapes[0])
        first.after_step(steps[0])
        second = Puzzle(subject, *shapes[1], alone=False)
        expect_as_alone(second.board, alone[1][0])
        for turn in range(1, len(steps)):
            expect_as_alone(first.read(), alone[0][turn])
            expect_as_alone(first.after_step(steps[turn]), alone[0][turn + 1])
            expect_as_alone(second.after_step(steps[turn - 1]), alone[1][turn])
    except Failure as failure:
        failure.summary = f"Two puzzles disturb each other. {failure.summary}".strip()
        failure.hint = wording(
            "Is some of the state kept in the class, or in a global, and not in self?",
            java="Is one of the fields static?",
        )
        failure.at = subject.method("__init__")
        raise


@criterion("topspin.{subject}.constructor", about=["__init__"])
@for_all(
    lambda st: sizes(st).map(lambda shape: Play(shape[0], shape[1], [])),
    always=[Play(*shape, []) for shape in BOUNDARY_SIZES],
    examples=10,
    rehearsal=match_model,
)
def test_a_new_puzzle_holds_its_pieces_in_order(subject: Subject, play: Play) -> None:
    if not (subject.reader.trusts_text or subject.reader.read_stored):
        subject.declared(play.size, play.spin_size)
        raise Blocked("The pieces can be read neither from the text nor from the object.")
    puzzle = Puzzle(subject, play.size, play.spin_size)
    if puzzle.board != new_board(puzzle.size):
        raise Failure(
            "A new puzzle should hold the pieces from 1 to its size, in order.",
            expected=spaced(new_board(puzzle.size)),
            seen=spaced(puzzle.board),
        )


@criterion("topspin.{subject}.constructor", leans_on=[InvalidTopSpinException])
def test_impossible_sizes_raise_the_exception(subject: Subject) -> None:
    for size, spin_size in IMPOSSIBLE_SIZES:
        with unrecorded(), raises(InvalidTopSpinException):
            subject.declared(size, spin_size)
