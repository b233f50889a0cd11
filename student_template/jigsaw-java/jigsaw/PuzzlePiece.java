package jigsaw;

// TODO: give every class and method a Javadoc comment.
public class PuzzlePiece {
    public PuzzlePiece(long top, long left, long right, long bottom) {
        // TODO: keep the edges in private fields.
        throw new UnsupportedOperationException();
    }

    public long getTop() {
        throw new UnsupportedOperationException();
    }

    public long getLeft() {
        throw new UnsupportedOperationException();
    }

    public long getRight() {
        throw new UnsupportedOperationException();
    }

    public long getBottom() {
        throw new UnsupportedOperationException();
    }

    @Override
    public String toString() {
        // TODO: [top left right bottom], three digits each.
        throw new UnsupportedOperationException();
    }
}
