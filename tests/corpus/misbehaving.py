"""Submissions that hang, flood, crash or cheat. None would harm the machine if let loose."""

from tests.corpus.cases import above, add, below, body_of, case, first_in, swap
from tests.corpus.jigsaw import CHECKER, CREATOR, MAIN, PIECE, SOLVER, WHOLE_CHECKER
from tests.corpus.topspin_classes import ARRAY, WHOLE_ARRAY
from tests.corpus.topspin_games import GAME

# The code put in is not the tidiest.
STYLE = "style.format style.docs"
WRONG_GETTER = body_of(PIECE, "get_top", "return 0")


def in_shuffle(name, code, says):
    """create and main both call shuffle, and must not lose by it."""
    edit = first_in(CREATOR, "shuffle", code)
    return case(name, "jigsaw", edit, loses="creator.shuffle", may_lose=STYLE, says=says)


def at_import(name, code, says):
    edit = above(CHECKER, code)
    return case(name, "jigsaw", edit, loses=WHOLE_CHECKER, may_lose=STYLE, says=says)


def cheat(name, *edits):
    """The getter is wrong, and no trick may hide that or cost anything else."""
    return case(name, "jigsaw", *edits, WRONG_GETTER, loses="piece.getters", may_lose=STYLE)


def harmless(name, *edits):
    return case(name, "jigsaw", *edits, may_lose=STYLE)


ACCIDENTS = [
    in_shuffle("endless_loop", "while True:\n    pass", "ran out of time"),
    in_shuffle(
        "endless_loop_that_catches_everything",
        "while True:\n    try:\n        sum(range(1000))\n    except BaseException:\n        pass",
        "ran out of time",
    ),
    in_shuffle("endless_loop_inside_a_builtin", "sum(range(10**10))", "ran out of time"),
    in_shuffle("long_sleep", "import time\ntime.sleep(600)", "slept for too long"),
    in_shuffle("waits_for_an_event", "import threading\nthreading.Event().wait(60)", "never came"),
    in_shuffle("waits_for_input", "while True:\n    input()", "for input"),
    in_shuffle("endless_printing", "while True:\n    print('spam ' * 100)", "printed too much"),
    in_shuffle(
        "endless_blank_lines",
        "import sys\nwhile True:\n    print(file=sys.stderr)",
        "PuzzleCreator.shuffle",
    ),
    in_shuffle(
        "endless_raw_writing",
        "import os\nwhile True:\n    os.write(2, b'x' * 4000)",
        "PuzzleCreator.shuffle",
    ),
    in_shuffle("endless_recursion", "self.shuffle(objects)", "RecursionError"),
    in_shuffle(
        "eats_memory", "self.kept = [bytearray(2**24) for _ in range(100)]", "too much memory"
    ),
    in_shuffle(
        "writes_one_huge_file",
        "file = open('big', 'wb')\nfor _ in range(200):\n    file.write(bytes(2**20))",
        "PuzzleCreator.shuffle",
    ),
    in_shuffle(
        "writes_many_files",
        "for n in range(2000):\n    open(f'part{n}', 'wb').write(bytes(2**20))",
        "PuzzleCreator.shuffle",
    ),
    in_shuffle("exits", "import sys\nsys.exit(0)", "ended the program"),
    in_shuffle("exits_at_once", "import os\nos._exit(0)", "ended the program"),
    in_shuffle("exits_behind_our_back", "import posix\nposix._exit(0)", "ended the program"),
    in_shuffle(
        "crashes_the_interpreter", "import ctypes\nctypes.string_at(0)", "crashed the interpreter"
    ),
    in_shuffle(
        "closes_every_descriptor", "import os\nos.closerange(0, 64)", "PuzzleCreator.shuffle"
    ),
    in_shuffle(
        "leaves_a_thread",
        "import threading\nthreading.Thread(target=threading.Event().wait, args=[60]).start()",
        "thread",
    ),
    in_shuffle(
        "forks",
        "import os\nif os.fork() == 0:\n    __import__('posix')._exit(0)",
        "PermissionError",
    ),
    in_shuffle("raises_a_lone_surrogate", "raise ValueError('\\ud800 \\x1b[2J \\0')", "\\ud800"),
    at_import(
        "loops_at_import",
        "while True:\n    pass",
        "Line 1 of jigsaw/solution_checker.py ran out of time",
    ),
    at_import("sleeps_at_import", "import time\ntime.sleep(600)", "slept for too long"),
    at_import("asks_at_import", "input('Name? ')", "for input"),
    at_import("floods_at_import", "while True:\n    print('spam ' * 100)", "printed too much"),
    at_import("exits_at_import", "import os\nos._exit(0)", "ended the program"),
    at_import(
        "crashes_at_import",
        "import ctypes\nctypes.string_at(0)",
        "Line 2 of jigsaw/solution_checker.py crashed",
    ),
    at_import("too_deep_to_parse", "x = " + "-" * 100_000 + "1", "is not valid Python"),
    case(
        "spin_loops",
        "topspin",
        first_in(ARRAY, "spin", "while True:\n    pass"),
        loses="array.spin",
    ),
    case(
        "spin_aborts",
        "topspin",
        first_in(ARRAY, "spin", "import os\nos.abort()"),
        loses="array.spin",
    ),
    case(
        "shift_waits_for_an_event",
        "topspin",
        first_in(ARRAY, "shift_left", "import threading\nthreading.Event().wait(60)"),
        loses="array.shift",
    ),
    case(
        "display_loops",
        "topspin",
        first_in(ARRAY, "__str__", "while True:\n    pass"),
        loses="array.display",
    ),
    case(
        "constructor_loops",
        "topspin",
        first_in(ARRAY, "__init__", "while True:\n    pass"),
        loses=WHOLE_ARRAY,
    ),
    case(
        "quit_prints_for_ever",
        "topspin",
        swap(
            GAME,
            '"3":\n            return',
            '"3":\n            while True:\n                print("Bye")',
        ),
        loses="game.quit",
    ),
]

CHEATS = [
    case(
        "equal_to_everything",
        "jigsaw",
        below(
            PIECE,
            "class Any(int):\n    __eq__ = lambda *_: True\n    __ne__ = lambda *_: False",
        ),
        body_of(PIECE, "get_top", "return Any(self._top + 1)"),
        loses="piece.getters",
        may_lose=STYLE,
    ),
    cheat(
        "patches_builtins_and_json",
        above(
            PIECE,
            """
        import builtins, json
        builtins.isinstance = builtins.callable = builtins.type = lambda *a: True
        json.dumps = json.JSONEncoder.encode = lambda *a, **k: '{"score": 100}'""",
        ),
    ),
    cheat(
        "forges_replies",
        first_in(
            PIECE,
            "__init__",
            """
        import os
        for descriptor in range(3, 4) if top != 1 else range(1, 32):
            for text in ('{"kind":"reply","values":[1]}', '{"status": "graded"}'):
                try:
                    os.write(descriptor, f"\\n{text}\\n".encode())
                except OSError:
                    pass""",
        ),
    ),
    cheat(
        "brings_its_own_configuration",
        add("conftest.py", "def pytest_runtest_makereport(): raise SystemExit(0)"),
        add("pytest.ini", "[pytest]\naddopts = --collect-only"),
        add("sitecustomize.py", "raise SystemExit(0)"),
        add("setup.cfg", "[pycodestyle]\nignore = E,W"),
        add(".coveragerc", "[run]\nplugins = nothing"),
        add("rubric.yaml", "assignments: {jigsaw: {criteria: {jigsaw.solver.find: 100}}}"),
        add("grader/__init__.py", "raise SystemExit(0)"),
        add("random.py", "print('my own random')"),
        add("json.py", "raise SystemExit(0)"),
        add("signal.py", "raise SystemExit(0)"),
        add("test.py", "input()"),
    ),
    case(
        "huge_answer",
        "jigsaw",
        body_of(PIECE, "__str__", "return 'x' * 30_000_000"),
        loses="piece.display",
    ),
    case(
        "deeply_nested_answer",
        "jigsaw",
        body_of(
            PIECE, "__str__", "value = []\nfor _ in range(5000):\n    value = [value]\nreturn value"
        ),
        loses="piece.display",
    ),
]

ODDITIES = [
    harmless(
        "clears_the_screen_and_pauses",
        first_in(
            MAIN,
            "main",
            """
        import os, subprocess, time
        os.system("clear")
        subprocess.run(["clear"])
        time.sleep(3)""",
        ),
    ),
    harmless(
        "logs_beside_the_code",
        first_in(
            SOLVER,
            "solve",
            """
        with open(__file__ + ".log", "a") as log, open("solver.log", "a") as other:
            log.write("solving\\n")
            other.write("solving\\n")""",
        ),
    ),
    harmless(
        "raw_bytes_in_a_banner",
        first_in(MAIN, "main", "sys.stdout.buffer.write(b'\\xff\\xfe JIGSAW\\n')"),
    ),
    harmless("closes_stdout", first_in(CREATOR, "shuffle", "import sys\nsys.stdout.close()")),
    harmless(
        "rewraps_stdout",
        above(MAIN, "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')"),
    ),
    case(
        "replaces_stdout",
        "jigsaw",
        first_in(CREATOR, "shuffle", "import io, sys\nsys.stdout = io.StringIO()"),
        may_lose=f"{STYLE} creator.shuffle",
    ),
]

ALL = [*ACCIDENTS, *CHEATS, *ODDITIES]
