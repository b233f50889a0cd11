"""Java: other right ways to write both assignments, and faults."""

import re

from tests.corpus.cases import add, case, copy, remove, rewriting, swap
from tests.corpus.jigsaw import WHOLE_CHECKER
from tests.corpus.topspin_classes import WHOLE_ARRAY, WHOLE_LINKED

TOPSPIN, JIGSAW = "topspin-java", "jigsaw-java"
ARRAY, LINKED, GAME = "ArrayTopSpin.java", "LLTopSpin.java", "TopSpinTester.java"
PIECE, CREATOR, SOLVER = "PuzzlePiece.java", "PuzzleCreator.java", "PuzzleSolver.java"
CHECKER, MAIN = "SolutionChecker.java", "JigsawPuzzle.java"


def first_in(file, method, code):
    def change(text):
        changed = re.sub(
            rf"([\w\]] {method}\(.*\{{)\n", lambda m: f"{m[1]} {code}\n", text, count=1
        )
        assert changed != text, f"{file} has no {method}"
        return changed

    return rewriting(file, change)


def member(file, code):
    return rewriting(file, lambda text: f"{text.rstrip()[:-1]}    {code}\n}}\n")


def as_maven_project_in_windows_1252(files):
    for path in list(files):
        text = f"// Zoë, 20 €\npackage edu.sample;\n{files.pop(path).decode()}"
        files[f"puzzle/src/main/java/elsewhere/{path}"] = text.replace("\n", "\r\n").encode(
            "cp1252"
        )


def with_bom_and_allman_braces(files):
    for path, data in files.items():
        text = re.sub(r"(?m)^( *)(.*\S) \{$", r"\1\2\n\1{", data.decode())
        text = re.sub(r"(?m)^ +", lambda indent: "\t" * (len(indent[0]) // 4), text)
        files[path] = text.encode("utf-8-sig")


def _as_record(text):
    text = text.replace(
        "class PuzzlePiece", "record PuzzlePiece(long top, long left, long right, long bottom)"
    )
    return re.sub(r"(?s)    private final long \w+;\n|    @Override.*?\n    }\n", "", text)


RIGHT = [
    case(
        "maven_project_with_litter",
        TOPSPIN,
        swap(GAME, "keyboard.nextLine()", "new Scanner(System.in).nextLine()"),
        first_in(ARRAY, "shiftLeft", 'System.out.println("now " + this);'),
        copy(LINKED, "LLTopSpin-2.java"),
        remove(LINKED),
        as_maven_project_in_windows_1252,
        add("puzzle/src/main/java/module-info.java", "module puzzle { requires junit; }"),
        add("puzzle/src/test/java/PuzzleTest.java", "import org.junit.Test; class PuzzleTest {}"),
        add("puzzle/target/classes/ArrayTopSpin.class", "stale"),
    ),
    case(
        "static_methods_and_a_buffered_reader",
        JIGSAW,
        swap(CHECKER, " boolean ", " static boolean "),
        swap(CREATOR, "new Random()", "new java.security.SecureRandom()"),
        swap(MAIN, "args) {", 'args) throws Exception {\n        System.out.print("Press Enter");'),
        swap(
            MAIN,
            "        PuzzlePiece[] pieces =",
            "        new java.io.BufferedReader(new java.io.InputStreamReader(System.in))"
            ".readLine();\n        PuzzlePiece[] pieces =",
        ),
        member(PIECE, "public final int sides = 4;"),
        with_bom_and_allman_braces,
    ),
]

NEGATIVE_REMAINDER = case(
    "negative_remainder",
    TOPSPIN,
    swap(ARRAY, "front = slot(-1)", "front = (front - 1) % pieces.length"),
    swap(
        ARRAY,
        "Math.floorMod(front + position, pieces.length)",
        "(front + position) % pieces.length",
    ),
    loses="array.shift",
    says="Math.floorMod",
)
BOXED_EDGES = case(
    "solver_compares_boxed_edges",
    JIGSAW,
    swap(SOLVER, "piece.getTop() == topWanted", "(Long) piece.getTop() == (Long) topWanted"),
    swap(SOLVER, " && piece.getLeft()", "\n                    && piece.getLeft()"),
    loses="solver.solve",
    says="== on two Longs",
)
FAULTY = [
    NEGATIVE_REMAINDER,
    BOXED_EDGES,
    case(
        "wrong_formula_twice_and_solver_goes_by_age",
        JIGSAW,
        swap(PIECE, "(edge & 0x3FF) % 900", "edge % 900"),
        swap(MAIN, "import static jigsaw.PuzzlePiece.threeDigits;", ""),
        member(MAIN, "private static long threeDigits(long edge) { return edge % 900 + 100; }"),
        member(PIECE, "private static int made;"),
        member(PIECE, "private final int age = made++;"),
        member(PIECE, "int age() { return age; }"),
        first_in(SOLVER, "solve", "java.util.Arrays.sort(pieces, (a, b) -> a.age() - b.age());"),
        swap(SOLVER, "return grid;", "grid[0][0] = pieces[0];\n        return grid;"),
        loses="piece.display solver.solve",
        may_lose="style.docs style.format",
        says="wrong grid for a 1 by 2 puzzle",
    ),
    case(
        "piece_stores_nothing",
        JIGSAW,
        rewriting(PIECE, lambda text: re.sub(r"(this\.\w+) = \w+", r"\1 = 0", text)),
        loses="piece.getters piece.immutable",
        may_lose="piece.display",
        says="does not store the edges",
    ),
    case(
        "four_faults_that_only_java_has",
        TOPSPIN,
        swap(
            ARRAY,
            "front = slot(1);",
            "int first = pieces[0]; System.arraycopy(pieces, 1, pieces, 0, pieces.length - 1);"
            " pieces[pieces.length - 1] = first;",
        ),
        member("InvalidTopSpinException.java", "int code;"),
        swap(LINKED, "private final int size", "private static int size"),
        swap(GAME, 'choice.equals("3")', 'choice == "3"'),
        loses="array.efficiency exception linked.constructor game.quit",
        says="== on two Strings",
    ),
    case(
        "array_does_not_compile",
        TOPSPIN,
        swap(ARRAY, "int held = pieces[near];", "int held = piece[near];"),
        loses=WHOLE_ARRAY,
        says="Line 32 of ArrayTopSpin.java does not compile: cannot find symbol",
    ),
    case(
        "generic_interface_does_not_parse",
        TOPSPIN,
        swap("TopSpin.java", "interface TopSpin", "interface TopSpin<T extends Comparable<T>>"),
        swap("TopSpin.java", "spin();", "spin()"),
        *(
            swap(each, "implements TopSpin", "implements TopSpin<Integer>")
            for each in (ARRAY, LINKED)
        ),
        loses="interface",
        says="Line 10 of TopSpin.java does not compile",
    ),
    case(
        "game_chains_calls_of_a_broken_class",
        TOPSPIN,
        member("TopSpin.java", "default void shiftRight(int times) { shiftLeft(); }"),
        member(ARRAY, "ArrayTopSpin shiftLeft(int places) { front = slot(places); return this; }"),
        swap(
            GAME,
            "random.nextInt(LONGEST_RANDOM_SHIFT); places > 0; places--)",
            "random.nextInt(19); places > 0; places = 0)",
        ),
        swap(
            GAME,
            "                puzzle.shiftLeft();\n            }\n            puzzle.spin();",
            "((ArrayTopSpin) puzzle).shiftLeft(places).spin(); }",
        ),
        swap(ARRAY, "spinSize / 2", "spinSize"),
        loses="array.spin",
        says="ArrayTopSpin.spin gave the wrong board",
    ),
    case(
        "record_without_its_own_text",
        JIGSAW,
        rewriting(PIECE, _as_record),
        loses="piece.display",
        says="The text of a piece should be",
    ),
    case(
        "node_file_missing",
        TOPSPIN,
        remove("DoublyLinkedNode.java"),
        loses=WHOLE_LINKED,
        says="symbol: class DoublyLinkedNode",
    ),
    case(
        "checker_lacks_a_brace_and_style_slips",
        JIGSAW,
        swap(CHECKER, "(solution) && seamsMatch(solution);\n    }", "(solution) &&"),
        swap(PIECE, "/** Returns the top edge. */", "// Returns the top edge."),
        swap(PIECE, "top;\n        this.left", "top; this.left"),
        swap(PIECE, "private final long top", "final long top"),
        loses=f"{WHOLE_CHECKER} style.docs style.format piece.immutable",
        says="these are not: top.",
    ),
    case(
        "edges_cut_to_int_and_exit_with_zero",
        JIGSAW,
        swap(PIECE, "return right;", "return (int) right;"),
        swap(SOLVER, "System.exit(1)", "System.exit(0)"),
        loses="piece.getters solver.missing",
        says="Use long, and not int",
    ),
    case(
        "print_takes_its_grid_from_a_field_and_swaps_sides",
        JIGSAW,
        swap(MAIN, "print(box);", "self.grid = box;\n        self.print();"),
        swap(MAIN, "print(solution);", "self.grid = solution;\n        self.print();"),
        swap(MAIN, "args) {", "args) {\n        JigsawPuzzle self = new JigsawPuzzle();"),
        swap(MAIN, "static void print(PuzzlePiece[][] grid)", "void print()"),
        member(MAIN, "private PuzzlePiece[][] grid;"),
        swap(MAIN, "getLeft()) +", "getRight()) +"),
        loses="main.print",
        says="the left number is",
    ),
]
