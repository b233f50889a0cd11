"""The rules that both implementations share: which boards exist, and how one looks."""

from collections.abc import Iterable
from itertools import pairwise

from invalid_top_spin_exception import InvalidTopSpinException


def check_sizes(size: int, spin_size: int) -> None:
    """Raise InvalidTopSpinException unless a puzzle can have these sizes."""
    if size < 1:
        raise InvalidTopSpinException("A puzzle needs at least one piece.")
    if not 1 <= spin_size <= size:
        raise InvalidTopSpinException(f"The spin size must be from 1 to {size}.")


def in_order(pieces: Iterable[int]) -> bool:
    """Tell whether each piece is followed by a larger one."""
    return all(piece < following for piece, following in pairwise(pieces))


def draw(pieces: Iterable[int], spin_size: int) -> str:
    """Lay the pieces out on one line, with a frame round the first spin_size of them."""
    cells = [f"{piece:2}" for piece in pieces]
    window = " " + " ".join(cells[:spin_size]) + " "
    rest = " ".join(cells[spin_size:])
    frame = "|" + "-" * len(window) + "|"
    return f"{frame}\n|{window}|{rest}\n{frame}"
