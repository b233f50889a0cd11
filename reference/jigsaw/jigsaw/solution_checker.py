"""Checking an assembled puzzle."""

from itertools import pairwise

from .puzzle_piece import OUTSIDE, PuzzlePiece


class SolutionChecker:
    """Applies the fit rules to every edge of a grid."""

    def is_correctly_assembled(self, solution: list[list[PuzzlePiece]]) -> bool:
        """Tell whether all outside edges are zero and all neighbours fit."""
        return (
            self._is_full_rectangle(solution)
            and self._borders_are_flat(solution)
            and self._seams_match(solution)
        )

    def _is_full_rectangle(self, grid: list[list[PuzzlePiece]]) -> bool:
        """Tell whether there are pieces, in rows of one length with no gaps."""
        return any(grid) and all(len(row) == len(grid[0]) and None not in row for row in grid)

    def _borders_are_flat(self, grid: list[list[PuzzlePiece]]) -> bool:
        """Tell whether every edge on the four sides is zero."""
        edges = [piece.get_top() for piece in grid[0]]
        edges += [piece.get_bottom() for piece in grid[-1]]
        edges += [row[0].get_left() for row in grid]
        edges += [row[-1].get_right() for row in grid]
        return all(edge == OUTSIDE for edge in edges)

    def _seams_match(self, grid: list[list[PuzzlePiece]]) -> bool:
        """Tell whether every two touching edges are equal."""
        for row in grid:
            for left, right in pairwise(row):
                if left.get_right() != right.get_left():
                    return False
        for upper_row, lower_row in pairwise(grid):
            for upper, lower in zip(upper_row, lower_row, strict=True):
                if upper.get_bottom() != lower.get_top():
                    return False
        return True
