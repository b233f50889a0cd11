import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Scanner;

/** Plays TopSpin in the terminal. */
public class TopSpinTester {
    private static final int LONGEST_RANDOM_SHIFT = 19;
    private static final String MENU = "  1. Shift\n  2. Spin\n  3. Quit";

    private final Scanner keyboard = new Scanner(System.in);
    private final Random random = new Random();

    /** Sets a puzzle up and plays it. The end of the input means quit. */
    public static void main(String[] args) {
        TopSpinTester game = new TopSpinTester();
        try {
            TopSpin puzzle = game.askForPuzzle();
            game.scramble(puzzle, game.askCount("How many random moves? "));
            game.play(puzzle);
        } catch (NoSuchElementException endOfInput) {
            System.out.println();
        }
    }

    /** Asks for sizes until they make a puzzle. */
    private TopSpin askForPuzzle() {
        while (true) {
            int size = askCount("How many pieces? ");
            int spinSize = askCount("How many of them does a spin reverse? ");
            try {
                return new ArrayTopSpin(size, spinSize);
            } catch (InvalidTopSpinException impossible) {
                System.out.println("The spin size must be from 1 to the number of pieces.");
            }
        }
    }

    /** Makes random moves, each a shift to the left and then a spin. */
    private void scramble(TopSpin puzzle, int moves) {
        for (int move = 0; move < moves; move++) {
            for (int places = 1 + random.nextInt(LONGEST_RANDOM_SHIFT); places > 0; places--) {
                puzzle.shiftLeft();
            }
            puzzle.spin();
        }
    }

    /** Takes turns until the player wins or quits. */
    private void play(TopSpin puzzle) {
        do {
            System.out.println(puzzle);
            System.out.println(MENU);
            String choice = askChoice("Your choice: ", List.of("1", "2", "3"));
            if (choice.equals("3")) {
                return;
            }
            if (choice.equals("1")) {
                shift(puzzle);
            } else {
                puzzle.spin();
            }
        } while (!puzzle.isSolved());
        System.out.println(puzzle);
        System.out.println("CONGRATULATIONS!");
    }

    /** Asks how far and which way, and shifts. */
    private void shift(TopSpin puzzle) {
        int count = askCount("How many places? ");
        boolean goesLeft = askChoice("Left or right (L/R)? ", List.of("L", "R")).equals("L");
        for (int place = 0; place < count; place++) {
            if (goesLeft) {
                puzzle.shiftLeft();
            } else {
                puzzle.shiftRight();
            }
        }
    }

    /** Asks until the answer is a whole number, 0 or more. */
    private int askCount(String question) {
        String answer = ask(question);
        while (!answer.matches("[0-9]{1,7}")) {
            System.out.println("Please type a whole number, such as 4.");
            answer = ask(question);
        }
        return Integer.parseInt(answer);
    }

    /** Asks until the answer is one of the choices, in either letter case. */
    private String askChoice(String question, List<String> choices) {
        String answer = ask(question).toUpperCase();
        while (!choices.contains(answer)) {
            System.out.println("Please type one of " + String.join(", ", choices) + ".");
            answer = ask(question).toUpperCase();
        }
        return answer;
    }

    /** Shows a question, and reads one line. */
    private String ask(String question) {
        System.out.print(question);
        return keyboard.nextLine().strip();
    }
}
