"""The classes that the handout asks for."""

from typing import Any

from grader.api import (
    Long,
    Required,
    also_named,
)


class PuzzlePiece(Required):
    def __init__(self, top: Long, left: Long, right: Long, bottom: Long) -> None: ...
    def get_top(self) -> Long: ...
    def get_left(self) -> Long: ...
    def get_right(self) -> Long: ...
    def get_bottom(self) -> Long: ...
    def __str__(self) -> str: ...


class PuzzleCreator(Required):
    def create(self, rows: int, columns: int) -> list[PuzzlePiece]: ...
    def shuffle(self, objects: list[Any]) -> None: ...


class PuzzleSolver(Required):
    def solve(
        self, rows: int, columns: int, pieces: list[PuzzlePiece]
    ) -> list[list[PuzzlePiece]]: ...
    def _find_piece(self, top_wanted: Long, left_wanted: Long) -> object: ...


class SolutionChecker(Required):
    def is_correctly_assembled(self, solution: list[list[PuzzlePiece]]) -> bool: ...


class JigsawPuzzle(Required):
    def __init__(self, *anything: Any) -> None: ...

    @also_named("print_puzzle")
    def print(self, *grid: Any) -> None: ...


GETTERS = (PuzzlePiece.get_top, PuzzlePiece.get_left, PuzzlePiece.get_right, PuzzlePiece.get_bottom)
