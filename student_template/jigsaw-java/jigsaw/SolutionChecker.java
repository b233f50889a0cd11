package jigsaw;

public class SolutionChecker {
    public boolean isCorrectlyAssembled(PuzzlePiece[][] solution) {
        // TODO: check the outside edges, and every two that touch.
        throw new UnsupportedOperationException();
    }
}
