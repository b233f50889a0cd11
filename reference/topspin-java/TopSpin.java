/** A ring of numbered pieces, with a window that can reverse the first few. */
public interface TopSpin {
    /** Moves every piece one place to the left: 1 2 3 4 5 becomes 2 3 4 5 1. */
    void shiftLeft();

    /** Moves every piece one place to the right: 1 2 3 4 5 becomes 5 1 2 3 4. */
    void shiftRight();

    /** Reverses the pieces in the window. */
    void spin();

    /** Tells whether the pieces, read from the window on, are in numerical order. */
    boolean isSolved();
}
