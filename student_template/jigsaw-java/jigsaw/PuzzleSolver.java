package jigsaw;

public class PuzzleSolver {
    public PuzzlePiece[][] solve(int rows, int columns, PuzzlePiece[] pieces) {
        // TODO: return the rows of the solved puzzle.
        throw new UnsupportedOperationException();
    }

    private PuzzlePiece findPiece(long topWanted, long leftWanted) {
        // TODO: find the piece with these two edges. You may add parameters.
        throw new UnsupportedOperationException();
    }
}
