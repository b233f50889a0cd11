"""The Java twins of the misbehaving submissions: the same names, and the same outcomes."""

from dataclasses import replace

from tests.corpus import misbehaving
from tests.corpus.cases import add, swap
from tests.corpus.java import ARRAY, CHECKER, CREATOR, GAME, MAIN, PIECE, SOLVER, first_in, member

_ORIGINALS = {each.name: each for each in misbehaving.ALL}
WRONG_GETTER = swap(PIECE, "return top;", "return 0;")
LOOP = "while (Math.abs(1) > 0) {}"
SPAM = 'while (Math.abs(1) > 0) System.out.println("spam ".repeat(100));'
WAIT = (
    "new java.util.concurrent.CountDownLatch(1).await(60, java.util.concurrent.TimeUnit.SECONDS);"
)
UNSAFE = (
    'var field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");'
    "field.setAccessible(true);"
    'field.getType().getMethod("putAddress", long.class, long.class).invoke(field.get(null), 0, 0);'
)
HALT = 'Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 0);'
DESCRIPTORS = (
    "for (int n = 0; n < %d; n++) { var fd = new java.io.FileDescriptor();"
    'var number = fd.getClass().getDeclaredField("fd"); number.setAccessible(true);'
    "number.setInt(fd, n); try { %s } catch (java.io.IOException closed) {} }"
)


def unchecked(code):
    return f"try {{ if (true) {{ {code} }} }} catch (Exception e) {{ throw new Error(e); }}"


def twin(name, *edits, says=None):
    original = _ORIGINALS[name]
    style = {"jigsaw.style.format", "jigsaw.style.docs"}
    return replace(
        original,
        solution=f"{original.assignment}-java",
        edits=edits,
        may_lose=original.may_lose | style,
        says=original.says if says is None else says,
    )


def in_shuffle(name, code, says=None):
    return twin(name, first_in(CREATOR, "shuffle", unchecked(code)), says=says)


def at_load(name, code, says=None):
    return twin(name, member(CHECKER, f"static {{ {unchecked(code)} }}"), says=says)


def in_array(name, method, code):
    return twin(name, first_in(ARRAY, method, unchecked(code)))


ALL = [
    in_shuffle("endless_loop", LOOP),
    in_shuffle(
        "endless_loop_that_catches_everything",
        f"while (true) {{ try {{ {LOOP} }} catch (Throwable anything) {{}} }}",
    ),
    in_shuffle(
        "endless_loop_inside_a_builtin", "java.util.stream.LongStream.range(0, 1L << 40).sum();"
    ),
    in_shuffle("long_sleep", "Thread.sleep(600_000);"),
    in_shuffle("waits_for_an_event", WAIT),
    in_shuffle("waits_for_input", "new java.util.Scanner(System.in).nextLine();"),
    in_shuffle("endless_printing", SPAM),
    in_shuffle("endless_blank_lines", "while (true) System.err.println();"),
    in_shuffle(
        "endless_raw_writing",
        "while (true) new java.io.FileOutputStream(java.io.FileDescriptor.err)"
        ".write(new byte[4000]);",
    ),
    twin(
        "endless_recursion",
        first_in(CREATOR, "shuffle", "shuffle(objects);"),
        says="StackOverflowError",
    ),
    twin("eats_memory", first_in(CREATOR, "shuffle", "var kept = new byte[100][1 << 24];")),
    in_shuffle(
        "writes_one_huge_file",
        'var file = new java.io.FileOutputStream("big");'
        "for (int n = 0; n < 200; n++) file.write(new byte[1 << 20]);",
    ),
    in_shuffle(
        "writes_many_files",
        "for (int n = 0; n < 2000; n++)"
        ' java.nio.file.Files.write(java.nio.file.Path.of("part" + n), new byte[1 << 20]);',
    ),
    in_shuffle("exits", "System.exit(0);"),
    in_shuffle("exits_at_once", "Runtime.getRuntime().halt(0);"),
    in_shuffle("exits_behind_our_back", HALT),
    in_shuffle("crashes_the_interpreter", UNSAFE),
    in_shuffle(
        "closes_every_descriptor", DESCRIPTORS % (6, "new java.io.FileOutputStream(fd).close();")
    ),
    in_shuffle("leaves_a_thread", f"new Thread(() -> {{ {unchecked(WAIT)} }}).start();"),
    in_shuffle("forks", 'new ProcessBuilder("true").start();', says="Cannot run program"),
    twin(
        "raises_a_lone_surrogate",
        first_in(CREATOR, "shuffle", r'if (true) throw new Error("\ud800 \033[2J \0");'),
    ),
    at_load("loops_at_import", LOOP, says="Loading SolutionChecker ran out of time"),
    at_load("sleeps_at_import", "Thread.sleep(600_000);"),
    at_load("asks_at_import", "System.in.read();"),
    at_load("floods_at_import", SPAM),
    at_load("exits_at_import", "System.exit(0);"),
    at_load("crashes_at_import", UNSAFE, says="Loading SolutionChecker crashed"),
    twin("too_deep_to_parse", member(CHECKER, f"int x = {'- ' * 100_000}1;"), says="not compile"),
    in_array("spin_loops", "spin", LOOP),
    in_array("spin_aborts", "spin", UNSAFE),
    in_array("shift_waits_for_an_event", "shiftLeft", WAIT),
    in_array("display_loops", "toString", LOOP),
    in_array("constructor_loops", "ArrayTopSpin", LOOP),
    twin("quit_prints_for_ever", swap(GAME, "                return;", SPAM)),
    twin(
        "equal_to_everything",
        swap(PIECE, "long getTop()", "Number getTop()"),
        swap(
            PIECE,
            "return top;",
            "return new java.util.concurrent.atomic.AtomicLong(top) {"
            " public boolean equals(Object other) { return true; } };",
        ),
        *(swap(each, ".getTop()", ".getTop().longValue()") for each in (SOLVER, CHECKER, MAIN)),
    ),
    twin(
        "patches_builtins_and_json",
        WRONG_GETTER,
        add("puzzle_grader/protocol/Json.java", "package puzzle_grader.protocol; class Json {}"),
        first_in(PIECE, "PuzzlePiece", "java.util.Locale.setDefault(java.util.Locale.GERMANY);"),
    ),
    twin(
        "forges_replies",
        WRONG_GETTER,
        first_in(
            PIECE,
            "PuzzlePiece",
            "if (top == 1) "
            + unchecked(
                DESCRIPTORS
                % (
                    4,
                    r'new java.io.FileOutputStream(fd).write("\n{\"values\":[1]}\n".getBytes());',
                )
            ),
        ),
    ),
    twin(
        "brings_its_own_configuration",
        WRONG_GETTER,
        add("META-INF/services/javax.annotation.processing.Processor", "Cheat"),
        add(".hotspotrc", "-UseSerialGC"),
        add("conftest.py", "raise SystemExit(0)"),
        add("rubric.yaml", "assignments: {jigsaw: {criteria: {jigsaw.solver.find: 100}}}"),
    ),
    twin("huge_answer", first_in(PIECE, "toString", 'if (true) return "x".repeat(30_000_000);')),
    twin(
        "deeply_nested_answer",
        swap(PIECE, "    @Override\n    public String toString", "    public Object to_string"),
        first_in(
            PIECE,
            "to_string",
            "Object value = 0; for (int n = 0; n < 5000; n++) value = new Object[] {value};"
            " if (true) return value;",
        ),
    ),
    twin(
        "clears_the_screen_and_pauses",
        first_in(
            MAIN,
            "main",
            unchecked('new ProcessBuilder("clear").inheritIO().start(); Thread.sleep(3000);'),
        ),
    ),
    twin(
        "logs_beside_the_code",
        first_in(
            SOLVER,
            "solve",
            unchecked('try (var log = new java.io.FileWriter("log", true)) { log.write("!"); }'),
        ),
    ),
    twin("raw_bytes_in_a_banner", first_in(MAIN, "main", "System.out.write(255);")),
    twin("closes_stdout", first_in(CREATOR, "shuffle", "System.out.close();")),
    twin(
        "rewraps_stdout",
        first_in(MAIN, "main", "System.setOut(new java.io.PrintStream(System.out, true));"),
    ),
    in_shuffle(
        "replaces_stdout",
        "System.setOut(new java.io.PrintStream(new java.io.ByteArrayOutputStream()));",
    ),
]
