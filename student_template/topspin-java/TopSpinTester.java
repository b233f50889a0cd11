public class TopSpinTester {
    public static void main(String[] args) {
        // TODO: ask for the sizes, scramble a puzzle, and offer the menu until the game is over.
        throw new UnsupportedOperationException();
    }
}
