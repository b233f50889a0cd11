"""Jigsaw: create, shuffle, solve and check a grid of pieces."""

from grader.api import Assignment

from . import stand_ins
from .classes import JigsawPuzzle, PuzzleCreator, PuzzlePiece, PuzzleSolver, SolutionChecker
from .handout import passages, rules
from .model import Piece, Policies

ASSIGNMENT = Assignment(
    classes=(PuzzlePiece, PuzzleCreator, PuzzleSolver, SolutionChecker, JigsawPuzzle),
    program="JigsawPuzzle",
    stand_ins={
        PuzzlePiece: Piece,
        PuzzleCreator: stand_ins.CreatorStandIn,
        PuzzleSolver: stand_ins.SolverStandIn,
        SolutionChecker: stand_ins.CheckerStandIn,
        JigsawPuzzle: stand_ins.PrintStandIn,
    },
    policies=Policies,
    rules=rules,
    passages=passages,
    archive="JigsawPuzzle_{name}_{partner}",
    subtotals={
        "main + solver": ("jigsaw.main", "jigsaw.solver"),
        "creator + checker": ("jigsaw.creator", "jigsaw.checker"),
    },
)
