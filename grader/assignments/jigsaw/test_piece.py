"""Checks of PuzzlePiece."""

from contextlib import suppress

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    at_fault,
    call_in_turn,
    criterion,
    describe,
    for_all,
    stored,
    unrecorded,
    wording,
)

from .classes import GETTERS, PuzzlePiece
from .fast_path import all_at_once
from .model import SIDES, Piece
from .pieces import make, read
from .strategies import BOUNDARY_PIECES, pieces

ANOTHER_PIECE = Piece(5, 6, 7, 8)


@all_at_once
def are_read_back(cases: list[Piece]) -> bool:
    *made, _ = make([*cases, ANOTHER_PIECE])
    return read(made) == cases


@all_at_once
def are_shown_rightly(cases: list[Piece]) -> bool:
    return call_in_turn(piece.__str__ for piece in make(cases)) == list(map(str, cases))


@criterion("jigsaw.piece.getters")
@for_all(pieces, always=BOUNDARY_PIECES, examples=10, rehearsal=are_read_back)
def test_the_getters_return_what_the_constructor_was_given(edges: Piece) -> None:
    piece = PuzzlePiece(*edges)
    # A second piece must not disturb the first.
    PuzzlePiece(*ANOTHER_PIECE)
    for side, getter, edge in zip(SIDES, GETTERS, edges, strict=True):
        with unrecorded():
            seen = getter(piece)
            if type(seen) is not int or seen != edge:
                others = [name for name, value in zip(SIDES, edges, strict=True) if value == seen]
                hint = None
                if len(others) == 1:
                    hint = f"That is the {others[0]} edge. The order is {', '.join(SIDES)}."
                summary = f"The getter for the {side} edge returned the wrong value."
                raise Failure(summary, expected=edge, seen=repr(seen), hint=hint)


@criterion("jigsaw.piece.display", leans_on=GETTERS)
@for_all(pieces, always=BOUNDARY_PIECES, examples=10, rehearsal=are_shown_rightly)
def test_the_text_is_the_four_edges_in_three_digits_each(edges: Piece) -> None:
    piece = PuzzlePiece(*edges)
    text = str(piece)
    if text == str(edges):
        return
    # Edges that were stored wrongly are the getters' fault, so long as they are shown as stored.
    with suppress(Failure):
        if any(map(at_fault, GETTERS)) and text == str(read([piece])[0]):
            return
    summary = "A piece should read [top left right bottom], each edge n as (n & 0x3FF) % 900 + 100."
    hint = None
    if text == str(Piece(*map(abs, edges))):
        hint = "Negative edges lose their sign. Apply & 0x3FF to the number as it is."
    raise Failure(summary, expected=edges, seen=text, hint=hint, at=PuzzlePiece.__str__)


@criterion("jigsaw.piece.immutable")
def test_the_fields_are_private_and_no_method_changes_them() -> None:
    methods = describe(PuzzlePiece).methods
    try:
        piece = stored(PuzzlePiece(1001, 1002, 1003, 1004))
    except CallFailed as failure:
        raise Inconclusive(failure.summary) from None
    if piece.public_fields:
        summary = (
            f"The fields should be private, but these are not: {', '.join(piece.public_fields)}."
        )
        hint = wording("Start each name with an underscore.", java="Declare each one `private`.")
        raise Failure(summary, hint=hint, at=PuzzlePiece, shows_itself=False)
    if not piece.fields and not piece.items:
        raise Inconclusive("a piece has no fields.")
    # A field that starts out empty is only a cache, such as of the text, and may change.
    edge_fields = {"*", *(name for name, value in piece.fields.items() if value)}
    used_later = {
        name for method in methods if method.declared != "__init__" for name in method.calls
    }
    used_to_build = {
        name for method in methods if method.declared == "__init__" for name in method.calls
    }
    for method in methods:
        builds = method.name in ("__init__", "__new__", "__post_init__") or (
            method.private and method.name in used_to_build - used_later
        )
        guards = method.name == "__setattr__"
        if not (builds or guards) and edge_fields.intersection(method.changes):
            raise Failure(
                f"{method.name} changes a piece after it has been made.",
                at=method.location,
                shows_itself=False,
            )
