"""TopSpin on a circular doubly linked list."""

from collections.abc import Iterator

from board import check_sizes, draw, in_order
from doubly_linked_node import DoublyLinkedNode
from top_spin import TopSpin


class LLTopSpin(TopSpin):
    """Keeps one node for each piece, so that a shift only follows a link."""

    def __init__(self, size: int, spin_size: int) -> None:
        """Make a solved puzzle of the pieces 1 to size."""
        check_sizes(size, spin_size)
        self._spin_size = spin_size
        self._front = DoublyLinkedNode(1)
        for piece in range(2, size + 1):
            DoublyLinkedNode(piece).insert_before(self._front)

    def shift_left(self) -> None:
        """Make the second piece the first."""
        self._front = self._front.next

    def shift_right(self) -> None:
        """Make the last piece the first."""
        self._front = self._front.previous

    def spin(self) -> None:
        """Swap the window's values in pairs, from its two ends inward. No link changes."""
        near = far = self._front
        for _ in range(self._spin_size - 1):
            far = far.next
        for _ in range(self._spin_size // 2):
            near.value, far.value = far.value, near.value
            near, far = near.next, far.previous

    def is_solved(self) -> bool:
        """Tell whether the board reads 1, 2, 3 and so on."""
        return in_order(self._from_front())

    def __str__(self) -> str:
        """Draw the board, window first."""
        return draw(self._from_front(), self._spin_size)

    def _from_front(self) -> Iterator[int]:
        """Go once round the ring."""
        yield self._front.value
        node = self._front.next
        while node is not self._front:
            yield node.value
            node = node.next
