package jigsaw;

public class JigsawPuzzle {
    public static void main(String[] args) {
        // TODO: create, print, solve, check, and print again.
        throw new UnsupportedOperationException();
    }

    public static void print(PuzzlePiece[][] grid) {
        // TODO: draw each piece in a box.
        throw new UnsupportedOperationException();
    }
}
