"""TopSpin on a circular array."""

from collections.abc import Iterator

from board import check_sizes, draw, in_order
from top_spin import TopSpin


class ArrayTopSpin(TopSpin):
    """Keeps the pieces still and moves the window, so that a shift only changes an index."""

    def __init__(self, size: int, spin_size: int) -> None:
        """Make a solved puzzle of the pieces 1 to size."""
        check_sizes(size, spin_size)
        self._pieces = list(range(1, size + 1))
        self._spin_size = spin_size
        self._front = 0

    def shift_left(self) -> None:
        """Make the second piece the first."""
        self._front = self._slot(1)

    def shift_right(self) -> None:
        """Make the last piece the first."""
        self._front = self._slot(-1)

    def spin(self) -> None:
        """Swap the window's pieces in pairs, from its two ends inward."""
        pieces = self._pieces
        for step in range(self._spin_size // 2):
            near = self._slot(step)
            far = self._slot(self._spin_size - 1 - step)
            pieces[near], pieces[far] = pieces[far], pieces[near]

    def is_solved(self) -> bool:
        """Tell whether the board reads 1, 2, 3 and so on."""
        return in_order(self._from_front())

    def __str__(self) -> str:
        """Draw the board, window first."""
        return draw(self._from_front(), self._spin_size)

    def _slot(self, position: int) -> int:
        """Find where the array keeps the piece that is this many places past the front."""
        return (self._front + position) % len(self._pieces)

    def _from_front(self) -> Iterator[int]:
        """Go once round the ring."""
        for position in range(len(self._pieces)):
            yield self._pieces[self._slot(position)]
