"""Checks of PuzzlePiece."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    Stored,
    at_fault,
    check_answer,
    criterion,
    describe,
    for_all,
    has_lost,
    stored,
    unrecorded,
    wording,
)

from .classes import GETTERS, PuzzlePiece
from .grid_text import numbers_in
from .hints import CUTS_TO_32_BITS, SHORTENS_AN_EDGE
from .model import SIDES, Piece
from .pieces import read
from .strategies import BOUNDARY_PIECES, pieces

ORDER = f"The order is {', '.join(SIDES)}."


@criterion("jigsaw.piece.getters")
@for_all(pieces, always=BOUNDARY_PIECES, examples=10, batched=True)
def test_the_getters_return_what_the_constructor_was_given(edges: Piece) -> None:
    piece = PuzzlePiece(*edges)
    ask_each_getter(piece, partial(expect_edge, edges))
    PuzzlePiece(5, 6, 7, 8)
    ask_each_getter(piece, partial(expect_same_edge, edges))


def ask_each_getter(piece: PuzzlePiece, verify: Callable[[str, Any], None]) -> None:
    for side in SIDES:
        with unrecorded():
            check_answer(getattr(piece, f"get_{side}"), partial(verify, side))


def expect_same_edge(edges: Piece, side: str, seen: Any) -> None:
    if seen != getattr(edges, side):
        raise Failure(
            f"After a second piece was made, the {side} edge of the first piece was different.",
            expected=getattr(edges, side),
            seen=repr(seen),
            hint=wording("Is it kept in the class, and not in self?", java="Is its field static?"),
            line_like=rf"= *{side}",
        )


def expect_edge(edges: Piece, side: str, seen: Any) -> None:
    edge = getattr(edges, side)
    if type(seen) is int and seen == edge:
        return
    others = [name for name, value in zip(SIDES, edges, strict=True) if value == seen]
    hint = line = None
    if type(seen) is int and (seen - edge) % 2**32 == 0 and -(2**31) <= seen < 2**32:
        hint = "Only 32 bits of the edge are left." + wording("", java=" Use long, and not int.")
        line = CUTS_TO_32_BITS
    elif len(others) == 1 and others != [side]:
        hint = f"That is the {others[0]} edge. {ORDER}"
    summary = f"The getter for the {side} edge returned the wrong value."
    raise Failure(summary, expected=edge, seen=repr(seen), hint=hint, line_like=line)


@criterion("jigsaw.piece.display", leans_on=GETTERS)
@for_all(pieces, always=BOUNDARY_PIECES, examples=10, batched=True)
def test_the_text_is_the_four_edges_in_three_digits_each(edges: Piece) -> None:
    piece = PuzzlePiece(*edges)
    check_answer(piece.__str__, partial(expect_text, piece, edges))


def expect_text(piece: PuzzlePiece, edges: Piece, text: str) -> None:
    if text == str(edges):
        return
    # Edges that were stored wrongly are the getters' fault, so long as they are shown as stored.
    with suppress(Failure):
        if any(map(at_fault, GETTERS)) and text == str(read([piece])[0]):
            return
    numbers = numbers_in(text)
    has_right_numbers = sorted(numbers) == sorted(edges.printed())
    hint = None
    if text == str(Piece(*map(abs, edges))):
        hint = "That is the text for the edges without their minus signs. Keep the signs."
    elif tuple(numbers) == edges.printed():
        hint = "The numbers are right. Compare the brackets, spaces and other signs around them."
    elif has_right_numbers:
        hint = f"The numbers are right, but in the wrong order. {ORDER}"
    summary = (
        "The text of a piece should be [top left right bottom], "
        "with each edge n shown as (n & 0x3FF) % 900 + 100."
    )
    line = None if has_right_numbers else SHORTENS_AN_EDGE
    raise Failure(
        summary, expected=edges, seen=text, hint=hint, at=PuzzlePiece.__str__, line_like=line
    )


@criterion("jigsaw.piece.immutable")
def test_the_fields_are_private_and_no_method_changes_them() -> None:
    try:
        piece = stored(PuzzlePiece(1001, 1002, 1003, 1004))
        with unrecorded():
            other = stored(PuzzlePiece(2005, 2006, 2007, 2008))
    except CallFailed as failure:
        raise Inconclusive(failure.summary) from None
    constants = [
        name
        for name in piece.final_fields
        if is_constant(piece.fields[name], other.fields.get(name))
    ]
    if public := [name for name in piece.public_fields if name not in constants]:
        summary = f"The fields should be private, but these are not: {', '.join(public)}."
        hint = wording("Start each name with an underscore.", java="Declare each one `private`.")
        raise Failure(summary, hint=hint, at=PuzzlePiece, shows_itself=False)
    if has_lost("jigsaw.piece.getters") and values_in(piece) == values_in(other):
        raise Inconclusive("the constructor does not store the edges in the piece yet.")
    expect_no_method_changes(piece)


def is_constant(value: Any, in_another_piece: Any) -> bool:
    """Return whether a final field is the same in two pieces, and has no part that can change."""
    if isinstance(value, Stored) and isinstance(in_another_piece, Stored):
        is_tuple = all(part.kind == "tuple" for part in value.reachable())
        return is_tuple and values_in(value) == values_in(in_another_piece)
    return bool(value == in_another_piece)


def values_in(held: Stored) -> list[Any]:
    """Return the plain values that an object holds, at any depth."""
    values = (value for part in held.reachable() for value in (*part.fields.values(), *part.items))
    return [value for value in values if not isinstance(value, Stored)]


def expect_no_method_changes(piece: Stored) -> None:
    methods = describe(PuzzlePiece).methods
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
                f"{method.name} changes a field of the piece. Only the constructor may set them.",
                at=method.location,
                shows_itself=False,
            )
