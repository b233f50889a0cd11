import java.util.Arrays;

/** The rules that both implementations share: which boards exist, and how one looks. */
final class Board {
    private Board() {}

    /** Throws InvalidTopSpinException unless a puzzle can have these sizes. */
    static void checkSizes(int size, int spinSize) {
        if (spinSize < 1 || spinSize > size) {
            throw new InvalidTopSpinException();
        }
    }

    /** Tells whether each piece is followed by a larger one. */
    static boolean inOrder(int[] pieces) {
        for (int index = 1; index < pieces.length; index++) {
            if (pieces[index - 1] > pieces[index]) {
                return false;
            }
        }
        return true;
    }

    /** Lays the pieces out on one line, with a frame round the first spinSize of them. */
    static String draw(int[] pieces, int spinSize) {
        String[] cells = new String[pieces.length];
        for (int index = 0; index < pieces.length; index++) {
            cells[index] = (pieces[index] < 10 ? " " : "") + pieces[index];
        }
        String window = " " + String.join(" ", Arrays.copyOf(cells, spinSize)) + " ";
        String rest = String.join(" ", Arrays.copyOfRange(cells, spinSize, cells.length));
        String frame = "|" + "-".repeat(window.length()) + "|";
        return frame + "\n|" + window + "|" + rest + "\n" + frame;
    }
}
