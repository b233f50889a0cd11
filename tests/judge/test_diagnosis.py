"""The marked line and the hint lead to the fault."""

import pytest

from grader.languages.short_methods import only_java_statement, only_python_statement
from tests.corpus import jigsaw
from tests.corpus.cases import case, first_in
from tests.own import by_id, encoded, grade_all, run_example, write_assignment

DECLARED = """
from grader.api import Assignment, Required

class Dial(Required):
    def __init__(self, size: int) -> None: ...
    def up(self) -> None: ...
    def down(self) -> None: ...
    def reading(self) -> int: ...
    def half(self, number: int) -> int: ...
    def stall(self) -> None: ...
    def third(self, number: int) -> int: ...
    def __str__(self) -> str: ...

ASSIGNMENT = Assignment(classes=(Dial,), program="Front")
"""
CHECKS = """
from grader.api import Failure, Observer, criterion, expect_like_model, for_all, run_program
from . import Dial

class Model:
    value = 0
    def up(self): self.value += 1
    def down(self): self.value -= 1

def answered(*lines):
    program = run_program()
    for line in lines:
        program.type(line)
    return program

@criterion("half")
@for_all(lambda st: st.integers(0, 9), always=[0, 2, 200], examples=2)
def test_half(number):
    assert Dial(3).half(number) == number // 2

@criterion("third")
def test_third():
    if Dial(3).third(9) != 3:
        raise Failure("That is no third.", line_like="/ [0-9]")

@criterion("text")
def test_text():
    assert str(Dial(3)) == "dial 0"

@criterion("down")
def test_down():
    dial = Dial(3)
    steps = [("up",), ("down",)]
    expect_like_model(dial, Model(), steps, observe=Observer(dial.reading, "value"))

@criterion("way")
def test_way():
    answered("1", "r").expect("went right")

@criterion("up")
def test_up():
    answered("2").expect("now 1")

@criterion("greeting")
def test_greeting():
    answered("2").expect("welcome")

@criterion("quit")
def test_quit():
    answered("3").expect_exit()

@criterion("help")
def test_help():
    answered("2", "4").expect("turn the dial")
"""
STALLS = """
@criterion("stall")
def test_stall():
    Dial(3).stall()
"""
PYTHON = {
    "dial.py": """
        class Dial:
            def __init__(self, size):
                self.value = 0
            def up(self):
                self.value += 1
            def down(self):
                "Turn it down."
                self.value -= 2  # down
            def reading(self):
                return self.value
            def half(self, number):
                if number > 100:
                    return self.half_of_large(number)
                return number // 2
            def half_of_large(self, number):
                return number // 3  # half
            def third(self, number):
                return self.divided(abs(number))
            def divided(self, number):
                # number / 3
                number += 0
                return number // 4  # third
            def __str__(self):
                text = f"dial {self.value}"
                print(text)  # text
        """,
    "front.py": """
        from dial import Dial

        def explain():
            print("no help")  # help

        dial = Dial(3)
        while True:
            choice = input("Choice? ")
            if choice == "1":
                way = input("Way? ")
                if way == "l" or "L":  # way
                    print("went left")
                else:
                    print("went right")
            elif choice == "2":
                dial.up  # up
                print("now", dial.reading())
            elif choice == "4":
                explain()
            elif choice == 3:  # quit
                break
        """,
}
JAVA = {
    "Dial.java": """
        class Dial {
            int value;
            Dial(int size) {}
            void up() { value++; }
            void down() {
                /* Turn it down. */
                value -= 2; // down
            }
            int reading() { return value; }
            int half(int number) {
                if (number > 100) {
                    return halfOfLarge(number);
                }
                return number / 2;
            }
            int halfOfLarge(int number) { return number / 3; } // half
            int third(int number) { return divided(Math.abs(number)); }
            int divided(int number) {
                // number / 3
                number += 0;
                return number / 4; // third
            }
            void stall() { while (value == 0) { } }
            public String toString() {
                String text = "dial " + value;
                System.out.println(text); // text
                return "";
            }
        }
        """,
    "Front.java": """
        import java.util.Scanner;
        public class Front {
            static void explain() {
                System.out.println("no help"); // help
            }
            public static void main(String[] args) {
                Scanner keys = new Scanner(System.in);
                Dial dial = new Dial(3);
                while (true) {
                    int choice = keys.nextInt();
                    if (choice == 1) {
                        String way = keys.nextLine(); // way
                        System.out.println(way.equals("r") ? "went right" : "went left");
                    } else if (choice == 2) {
                        String unused = keys.nextLine();
                        dial.up();
                        System.out.println("now " + dial.reading());
                    } else if (choice == 4) {
                        explain();
                    } else if (String.valueOf(choice) == "3") { // quit
                        break;
                    }
                }
            }
        }
        """,
}


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    write_assignment(folder, DECLARED, CHECKS)
    return grade_all(folder, PYTHON)[0]


@pytest.fixture(scope="module")
def java(jdk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("java")
    write_assignment(folder, DECLARED, CHECKS + STALLS, limits="limits:\n  cpu_seconds: 1\n")
    return grade_all(folder, JAVA)[0]


def expect_mark_and_hint(result, files, name, hint):
    found = by_id(result)[name]
    lines = encoded(files)[found.location.file].decode().split("\n")
    assert lines[found.location.line - 1].endswith(f" {name}"), found.location
    assert hint in found.evidence.hint if hint else found.evidence.hint is None


IN_BOTH = [
    ("half", None),
    ("third", None),
    ("down", None),
    ("help", None),
    ("text", "instead of returning"),
]


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        *IN_BOTH,
        ("way", "Write `way in ('l', 'L')`"),
        ("up", "`dial.up` has no brackets"),
        ("quit", "compares text with a number"),
    ],
)
def test_the_line_and_the_hint_in_python(python, name, hint):
    expect_mark_and_hint(python, PYTHON, name, hint)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "hint"), [*IN_BOTH, ("way", "nextLine() does not wait"), ("quit", "== on two Strings")]
)
def test_the_line_and_the_hint_in_java(java, name, hint):
    expect_mark_and_hint(java, JAVA, name, hint)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("main_crashes_before_it_prints", ".create(rows, columns)"),
        ("edges_from_a_small_range", "randint(-10**15"),
        ("solver_compares_with_is", "is top_wanted"),
        ("checker_compares_floats", "float(upper"),
    ],
)
def test_the_line_may_be_in_the_caller_or_in_a_helper(grade, name, code):
    (case,) = (each for each in jigsaw.FAULTY if each.name == name)
    (place,) = (found.location for found in grade(case).criteria if found.id in case.loses)
    assert code in case.submission().files[place.file].decode().split("\n")[place.line - 1]


def test_a_slip_that_is_beside_the_point_gets_only_a_note(python):
    assert by_id(python)["greeting"].evidence.hint is None
    assert any("`dial.up` has no brackets" in note for note in python.notes)


@pytest.mark.slow
def test_a_java_trap_that_is_beside_the_point_gives_no_hint(java):
    assert by_id(java)["up"].status == "passed"
    assert by_id(java)["greeting"].evidence.hint is None


def test_an_example_prints_only_the_state_that_is_wrong(python, tmp_path):
    assert run_example(by_id(python)["down"], PYTHON, tmp_path) == "-1\n"


@pytest.mark.slow
def test_the_example_of_a_java_hang_makes_the_call(java):
    assert "dial.stall();" in by_id(java)["stall"].evidence.example


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ('@cache\ndef f():\n    """One.\n\n    Two."""\n    # Why.\n    return 1\n\nx = 1', 7),
        ("    def f():\n        return 1\n    def g():\n        return 2", 2),
        ("def f():\n    x = 1\n\n    return x", 1),
        ("def f(): return 1\ndef g():\n    return 2", 1),
        ("class A:\n    def f():\n        return 1", 1),
    ],
)
def test_the_only_statement_of_a_python_function(source, line):
    assert only_python_statement(source, 1) == line


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("@Override\nint f()\n{\n    // a; b\n    return 1;\n}", 5),
        ("int f() {\n    x++;\n    return x;\n}", 1),
        ("void f() {\n}\nint g() {\n    return 1;\n}", 1),
    ],
)
def test_the_only_statement_of_a_java_method(source, line):
    assert only_java_statement(source, 1) == line


def test_a_transcript_holds_no_address_that_differs_from_run_to_run(grade):
    prints_an_object = first_in("top_spin_tester.py", "play", "print(object()); 1 / 0")
    result = grade(case("address", "topspin", prints_an_object))
    transcripts = {one.evidence.transcript for one in result.criteria if one.evidence} - {None}
    assert any("<object object at 0x...>" in text for text in transcripts)
