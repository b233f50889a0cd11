"""Checks of the interface, the exception and the constructors."""

from grader.api import (
    Blocked,
    Failure,
    criterion,
    describe,
    expect_unshared_state,
    for_all,
    is_written,
    raises,
    unrecorded,
    wording,
)

from .classes import PUZZLES, InvalidTopSpinException, TopSpin
from .model import OPERATIONS, left, new_board, right, spin
from .puzzle import Subject
from .strategies import BOUNDARY_SIZES, sizes

JAVA_NAMES = dict(zip(OPERATIONS, ("shiftLeft", "shiftRight", "spin", "isSolved"), strict=True))
IMPOSSIBLE_SIZES = [(1, 2), (0, 0), (0, 1), (-1, -1), (20, 99), (299, 300)]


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
    written = [declared for declared in PUZZLES if is_written(declared)]
    for declared in written or PUZZLES:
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
def test_two_puzzles_share_no_state(subject: Subject) -> None:
    shapes = [(5, 3), (5, 3), (7, 4), (4, 2)]
    expect_unshared_state(subject.new, shapes, [spin(), left(), spin(), right(3)])


@criterion("topspin.{subject}.constructor", about=["__init__"])
@for_all(sizes, always=BOUNDARY_SIZES, examples=10, batched=True)
def test_a_new_puzzle_holds_its_pieces_in_order(subject: Subject, shape: tuple[int, int]) -> None:
    _, board = subject.new(*shape)
    if not (subject.trusts_text or subject.reader):
        raise Blocked("The pieces can be read neither from the text nor from the object.")
    board.expect(new_board(shape[0]), "A new puzzle should hold the pieces 1 to size, in order.")


@criterion("topspin.{subject}.constructor", leans_on=[InvalidTopSpinException])
def test_impossible_sizes_raise_the_exception(subject: Subject) -> None:
    for size, spin_size in IMPOSSIBLE_SIZES:
        with unrecorded(), raises(InvalidTopSpinException):
            subject.declared(size, spin_size)
