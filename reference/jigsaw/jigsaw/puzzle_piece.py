"""One piece of the puzzle."""

OUTSIDE = 0


def three_digits(edge: int) -> int:
    """Shorten an edge for printing. Edges that differ may look alike, so never compare these."""
    return (edge & 0x3FF) % 900 + 100


class PuzzlePiece:
    """Four edge shapes that never change. Two edges fit when their numbers are equal."""

    def __init__(self, top: int, left: int, right: int, bottom: int) -> None:
        """Make a piece with these edges."""
        self._top = top
        self._left = left
        self._right = right
        self._bottom = bottom

    def get_top(self) -> int:
        """Return the top edge."""
        return self._top

    def get_left(self) -> int:
        """Return the left edge."""
        return self._left

    def get_right(self) -> int:
        """Return the right edge."""
        return self._right

    def get_bottom(self) -> int:
        """Return the bottom edge."""
        return self._bottom

    def __str__(self) -> str:
        """Describe the piece as [top left right bottom], three digits each."""
        edges = (self._top, self._left, self._right, self._bottom)
        return "[" + " ".join(str(three_digits(edge)) for edge in edges) + "]"
