// TODO: implement the TopSpin interface, keeping the pieces in an array.
public class ArrayTopSpin {
    public ArrayTopSpin(int size, int spinSize) {
        // TODO: refuse impossible sizes, then set out the pieces 1 to size.
        throw new UnsupportedOperationException();
    }

    public void shiftLeft() {
        // TODO: 1 2 3 4 5 becomes 2 3 4 5 1.
        throw new UnsupportedOperationException();
    }

    public void shiftRight() {
        // TODO: 1 2 3 4 5 becomes 5 1 2 3 4.
        throw new UnsupportedOperationException();
    }

    public void spin() {
        // TODO: reverse the pieces in the window.
        throw new UnsupportedOperationException();
    }

    public boolean isSolved() {
        // TODO: return true or false.
        throw new UnsupportedOperationException();
    }

    @Override
    public String toString() {
        // TODO: return the three lines of the board.
        throw new UnsupportedOperationException();
    }
}
