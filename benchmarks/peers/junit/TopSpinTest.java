import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Ten TopSpin tests in JUnit 5, which run once for each implementation. */
abstract class TopSpinTest {
    private static final int[][] SHAPES = {{20, 4}, {7, 3}, {6, 5}, {5, 5}, {5, 1}, {1, 1}};

    abstract TopSpin make(int size, int spinSize);

    @Test
    void startsInOrder() {
        for (int[] shape : SHAPES) {
            assertEquals(start(shape[0]), pieces(make(shape[0], shape[1])));
        }
    }

    @Test
    void refusesNoPieces() {
        assertThrows(InvalidTopSpinException.class, () -> make(0, 0));
    }

    @Test
    void refusesTooWideASpin() {
        assertThrows(InvalidTopSpinException.class, () -> make(4, 5));
    }

    @Test
    void drawsTheBoard() {
        assertEquals(
                List.of("|----------|", "|  1  2  3 | 4  5  6  7", "|----------|"),
                make(7, 3).toString().lines().map(String::strip).toList());
    }

    @Test
    void shiftsLeft() {
        for (int[] shape : SHAPES) {
            TopSpin puzzle = make(shape[0], shape[1]);
            List<Integer> expected = start(shape[0]);
            for (int move = 0; move <= shape[0]; move++) {
                puzzle.shiftLeft();
                Collections.rotate(expected, -1);
                assertEquals(expected, pieces(puzzle));
            }
        }
    }

    @Test
    void shiftsRight() {
        for (int[] shape : SHAPES) {
            TopSpin puzzle = make(shape[0], shape[1]);
            List<Integer> expected = start(shape[0]);
            for (int move = 0; move <= shape[0]; move++) {
                puzzle.shiftRight();
                Collections.rotate(expected, 1);
                assertEquals(expected, pieces(puzzle));
            }
        }
    }

    @Test
    void spinsAnywhere() {
        for (int[] shape : SHAPES) {
            TopSpin puzzle = make(shape[0], shape[1]);
            List<Integer> expected = start(shape[0]);
            for (int move = 0; move < shape[0]; move++) {
                puzzle.spin();
                Collections.reverse(expected.subList(0, shape[1]));
                assertEquals(expected, pieces(puzzle));
                puzzle.shiftLeft();
                Collections.rotate(expected, -1);
            }
        }
    }

    @Test
    void isSolvedAtFirst() {
        assertTrue(make(7, 2).isSolved());
    }

    @Test
    void isSolvedAfterAWholeTurn() {
        TopSpin puzzle = make(7, 2);
        for (int move = 0; move < 7; move++) {
            puzzle.shiftLeft();
        }
        assertTrue(puzzle.isSolved());
    }

    @Test
    void isNotSolvedAfterASpin() {
        TopSpin puzzle = make(7, 2);
        puzzle.spin();
        assertFalse(puzzle.isSolved());
    }

    private static List<Integer> start(int size) {
        return new ArrayList<>(IntStream.rangeClosed(1, size).boxed().toList());
    }

    private static List<Integer> pieces(TopSpin puzzle) {
        return Pattern.compile("\\d+").matcher(puzzle.toString()).results()
                .map(found -> Integer.valueOf(found.group()))
                .toList();
    }
}

class ArrayTest extends TopSpinTest {
    @Override
    TopSpin make(int size, int spinSize) {
        return new ArrayTopSpin(size, spinSize);
    }
}

class LinkedTest extends TopSpinTest {
    @Override
    TopSpin make(int size, int spinSize) {
        return new LLTopSpin(size, spinSize);
    }
}
