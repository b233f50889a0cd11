/** Keeps the pieces still and moves the window, so that a shift only changes an index. */
public class ArrayTopSpin implements TopSpin {
    private final int[] pieces;
    private final int spinSize;
    private int front;

    /** Makes a solved puzzle of the pieces 1 to size. */
    public ArrayTopSpin(int size, int spinSize) {
        Board.checkSizes(size, spinSize);
        this.spinSize = spinSize;
        pieces = new int[size];
        for (int index = 0; index < size; index++) {
            pieces[index] = index + 1;
        }
    }

    @Override
    public void shiftLeft() {
        front = slot(1);
    }

    @Override
    public void shiftRight() {
        front = slot(-1);
    }

    @Override
    public void spin() {
        for (int step = 0; step < spinSize / 2; step++) {
            int near = slot(step);
            int far = slot(spinSize - 1 - step);
            int held = pieces[near];
            pieces[near] = pieces[far];
            pieces[far] = held;
        }
    }

    @Override
    public boolean isSolved() {
        return Board.inOrder(fromFront());
    }

    @Override
    public String toString() {
        return Board.draw(fromFront(), spinSize);
    }

    /** Finds where the array keeps the piece that is this many places past the front. */
    private int slot(int position) {
        return Math.floorMod(front + position, pieces.length);
    }

    /** Goes once round the ring. */
    private int[] fromFront() {
        int[] board = new int[pieces.length];
        for (int position = 0; position < board.length; position++) {
            board[position] = pieces[slot(position)];
        }
        return board;
    }
}
