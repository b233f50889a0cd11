package jigsaw;

/** Four edge shapes that never change. Two edges fit when their numbers are equal. */
public class PuzzlePiece {
    static final long OUTSIDE = 0;

    private final long top;
    private final long left;
    private final long right;
    private final long bottom;

    /** Makes a piece with these edges. */
    public PuzzlePiece(long top, long left, long right, long bottom) {
        this.top = top;
        this.left = left;
        this.right = right;
        this.bottom = bottom;
    }

    /** Shortens an edge for printing. Edges that differ may look alike, so never compare these. */
    static long threeDigits(long edge) {
        return (edge & 0x3FF) % 900 + 100;
    }

    /** Returns the top edge. */
    public long getTop() {
        return top;
    }

    /** Returns the left edge. */
    public long getLeft() {
        return left;
    }

    /** Returns the right edge. */
    public long getRight() {
        return right;
    }

    /** Returns the bottom edge. */
    public long getBottom() {
        return bottom;
    }

    @Override
    public String toString() {
        return "[" + threeDigits(top) + " " + threeDigits(left) + " "
                + threeDigits(right) + " " + threeDigits(bottom) + "]";
    }
}
