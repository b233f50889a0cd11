"""The program: python -m jigsaw.jigsaw_puzzle [ROWS COLUMNS]"""

import sys

from .puzzle_creator import PuzzleCreator
from .puzzle_piece import PuzzlePiece, three_digits
from .puzzle_solver import PuzzleSolver
from .solution_checker import SolutionChecker


class JigsawPuzzle:
    """Takes one puzzle from its box to the finished picture."""

    def main(self, rows: int = 3, columns: int = 4) -> None:
        """Create a puzzle, print it, solve it, check it and print it again."""
        pieces = PuzzleCreator().create(rows, columns)
        print("Out of the box:")
        self.print([pieces[row * columns : (row + 1) * columns] for row in range(rows)])

        solution = PuzzleSolver().solve(rows, columns, pieces)
        fits = SolutionChecker().is_correctly_assembled(solution)
        print("Solved, and every piece fits:" if fits else "Some pieces do not fit:")
        self.print(solution)

    def print(self, grid: list[list[PuzzlePiece]]) -> None:
        """Draw each piece in a box, with each number on its own side."""
        rule = "+" + "-----------+" * len(grid[0])
        print(rule)
        for row in grid:
            for cells in zip(*map(self._lines_of, row), strict=True):
                print("|" + "|".join(cells) + "|")
            print(rule)

    def _lines_of(self, piece: PuzzlePiece) -> list[str]:
        """Return the three lines inside one piece's box."""
        return [
            f"    {three_digits(piece.get_top())}    ",
            f"{three_digits(piece.get_left())}     {three_digits(piece.get_right())}",
            f"    {three_digits(piece.get_bottom())}    ",
        ]


if __name__ == "__main__":
    shape = [int(word) if word.isdecimal() else 0 for word in sys.argv[1:]]
    if len(shape) not in (0, 2) or 0 in shape:
        sys.exit("Give no arguments, or the rows and the columns, such as: 3 4")
    JigsawPuzzle().main(*shape)
