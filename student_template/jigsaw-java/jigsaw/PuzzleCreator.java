package jigsaw;

public class PuzzleCreator {
    public PuzzlePiece[] create(int rows, int columns) {
        // TODO: cut pieces that fit together, and return them shuffled.
        throw new UnsupportedOperationException();
    }

    public void shuffle(Object[] objects) {
        // TODO: rearrange the array in place, every order equally likely.
        throw new UnsupportedOperationException();
    }
}
