"""Putting a puzzle together."""

import sys

from .puzzle_piece import OUTSIDE, PuzzlePiece


class PuzzleSolver:
    """Works across and down, so that each piece's top and left edges are known beforehand."""

    def solve(self, rows: int, columns: int, pieces: list[PuzzlePiece]) -> list[list[PuzzlePiece]]:
        """Return the pieces as a list of rows. If one is missing, say which and exit."""
        if rows < 1 or columns < 1:
            raise ValueError("A puzzle needs at least one row and one column.")
        grid: list[list[PuzzlePiece]] = []
        for row in range(rows):
            placed: list[PuzzlePiece] = []
            for column in range(columns):
                top = OUTSIDE if row == 0 else grid[-1][column].get_bottom()
                left = OUTSIDE if column == 0 else placed[-1].get_right()
                piece = self._find_piece(top, left, pieces)
                if piece is None:
                    wanted = f"top edge {top} and left edge {left}"
                    print(f"Row {row}, column {column}: no piece has {wanted}.", file=sys.stderr)
                    sys.exit(1)
                placed.append(piece)
            grid.append(placed)
        return grid

    def _find_piece(
        self, top_wanted: int, left_wanted: int, pieces: list[PuzzlePiece]
    ) -> PuzzlePiece | None:
        """Return the piece with these top and left edges, if there is one."""
        for piece in pieces:
            if piece.get_top() == top_wanted and piece.get_left() == left_wanted:
                return piece
        return None
