"""An assignment's `provided/` folder, and blank starters that are left in a hand-in."""

import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from grader import catalog
from grader.errors import GraderError
from grader.files.storage import files_under, write_tree
from grader.intake.provided import Provided
from grader.intake.zipping import zipped
from grader.judge.assignment import judging_code_digest
from grader.languages.java.jdk import find_jdk
from tests.languages import deques
from tests.own import as_checks, by_id, encoded, grade_all, write_assignment

IMPORTING = """
    from grader.api import Assignment
    ASSIGNMENT = Assignment(modules=("lab",), program="lab")
"""
PYTHON_CHECKS = "import lab\nfrom course import Card\nfrom grader.api import *\n" + as_checks(
    {
        "area": "assert lab.area(2) == 12",
        "words": 'assert lab.known("ox") and not lab.known("xo")',
        "card": "assert lab.rank(Card(7)) == 7",
        "program": 'run_program().expect("2 words")',
        "style": "expect_documented()\nexpect_tidy_layout()",
    }
)
COURSE = """
    PI=3
    class Card :
        def __init__(self,rank):
            if rank>13: raise ValueError("no such card")
            self.rank=rank
"""
LAB = '''
    from pathlib import Path

    from course import PI, Card

    WORDS = open("data/words.txt").read().split()
    BESIDE = (Path(__file__).parent / "data/words.txt").read_text().split()


    def area(radius):
        """Return the area."""
        return PI * radius * radius


    def known(word):
        """Look it up."""
        return word in WORDS and word in BESIDE


    def rank(card):
        """Return its rank."""
        return Card(card.rank).rank


    if __name__ == "__main__":
        print(len(WORDS), "words")
'''
BLANK = """
    def helper(): return 1 + 1
    def area(radius): pass
    def known(word): pass
    def rank(card): pass
    if __name__ == "__main__":
        print("to do", input)
"""
PROVIDED = {"provided/course.py": COURSE, "provided/data/words.txt": "ox\nant\n"}
RIGHT = {
    "alone": {"lab.py": LAB},
    "nested": {"home/week 3/lab.py": LAB},
    "with_copies": {"w/lab.py": LAB, "w/course.py": COURSE, "w/data/words.txt": "ox \r\nant\r\n"},
    "blank_above": {"lab.py": BLANK, "mine/lab.py": LAB},
    "blank_has_the_name": {"lab.py": BLANK, "smith_final.py": LAB},
    "work_in_the_starters_folder": {"a/lab.py": BLANK, "starter/lab.py": LAB},
    "older_starter": {"lab.py": BLANK.replace("1 + 1", "2 * 3"), "mine/lab.py": LAB},
}
WRONG = {
    "edited_module": {
        "w/lab.py": LAB.replace("radius * radius", "radius"),
        "w/course.py": COURSE.replace("3", "6", 1),
    },
    "edited_data": {"lab.py": LAB, "data/words.txt": "xo\n"},
    "raises_inside": {"lab.py": LAB.replace("Card(card.rank)", "Card(99)")},
    "broken_beside_blank": {"lab.py": BLANK, "mine/lab.py": LAB + "    def"},
}


def lost(result):
    return [name for name, criterion in by_id(result).items() if criterion.status != "passed"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    write_assignment(folder, IMPORTING, PYTHON_CHECKS, {**PROVIDED, "template/lab.py": BLANK})
    solutions = RIGHT | WRONG
    return dict(zip(solutions, grade_all(folder, *solutions.values()), strict=True))


@pytest.mark.parametrize("name", RIGHT)
def test_right_work_gets_full_marks_wherever_it_lies(results, name):
    assert lost(results[name]) == []
    assert results[name].notes == ()
    assert set(results[name].files) == {"lab", "program"}


def test_an_edited_copy_is_replaced_with_a_note(results):
    assert lost(results["edited_module"]) == ["area"]
    assert "w/course.py differs" in results["edited_module"].notes[0]
    assert lost(results["edited_data"]) == []
    assert "data/words.txt differs" in results["edited_data"].notes[0]


def test_an_error_inside_a_provided_file_points_at_the_students_line(results):
    location = by_id(results["raises_inside"])["card"].location
    assert location.file == "lab.py"
    assert (
        "Card(99)"
        in encoded(WRONG["raises_inside"])["lab.py"].decode().split("\n")[location.line - 1]
    )


def test_work_that_does_not_parse_outranks_the_blank_starter(results):
    assert (
        "mine/lab.py is not valid Python" in by_id(results["broken_beside_blank"])["area"].message
    )


def test_one_module_does_not_stand_for_another_that_is_blank(tmp_path):
    declared = IMPORTING.replace('"lab",), program="lab"', '"chained", "probing")')
    checks = "import chained, probing\nfrom grader.api import *\n" + as_checks(
        {name: f"assert {name}.size() == 1" for name in ("chained", "probing")}
    )
    template = {f"template/{name}.py": "def size(): pass" for name in ("chained", "probing")}
    write_assignment(tmp_path, declared, checks, template)
    written = {"probing.py": "def size(): return 2 - 1"}
    for result in grade_all(tmp_path, written, {**written, "chained.py": "def size(): pass"}):
        assert lost(result) == ["chained"]


@pytest.mark.parametrize("fault", ["import nothing_here", "def"])
def test_a_fault_in_a_provided_file_is_no_students_loss(tmp_path, fault):
    write_assignment(tmp_path, IMPORTING, PYTHON_CHECKS, {**PROVIDED, "provided/course.py": fault})
    (result,) = grade_all(tmp_path, {"lab.py": LAB})
    assert result.status == "ungraded"
    assert "provided/" in result.reason
    assert "Line 1 of course.py" in result.reason


def test_a_change_to_a_provided_file_changes_the_hash(tmp_path):
    digests = set()
    for words in ("ox", "ant"):
        files = {**PROVIDED, "provided/data/words.txt": words}
        write_assignment(tmp_path / words, IMPORTING, PYTHON_CHECKS, files)
        digests.add(judging_code_digest(catalog.read_folder(tmp_path / words)))
    assert len(digests) == 2


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"template/course.py": "PI = 4"}, "course.py: the template has another"),
        ({"provided/tools.jar": "text"}, "tools.jar: this jar is damaged"),
    ],
)
def test_a_bad_provided_folder_is_refused(tmp_path, more, words):
    write_assignment(tmp_path, IMPORTING, PYTHON_CHECKS, PROVIDED | more)
    with pytest.raises(GraderError, match=words):
        catalog.read_folder(tmp_path)


DECLARING = """
    from grader.api import *
    class Circle(Required):
        def __init__(self, radius: int) -> None: ...
        def area(self) -> int: ...
        def ticket(self) -> int: ...
        def word(self) -> str: ...
    ASSIGNMENT = Assignment(classes=(Circle,))
"""
JAVA_CHECKS = "from grader.api import *\nfrom . import Circle\n" + as_checks(
    {
        "area": "assert Circle(2).area() == 12",
        "ticket": "assert Circle(2).ticket() == 1",
        "ticket_again": "assert Circle(2).ticket() == 1",
        "word": 'assert Circle(2).word() == "ox ox"',
        "style": "expect_documented()",
    }
)
SHAPE = """
    package shapes;
    import shapes.units.Constants;
    public abstract class Shape {
        protected int scaled(int n) { return Constants.PI * (n * n / n); }
    }
"""
CONSTANTS = "package shapes.units;\npublic class Constants { public static final int PI = 3; }"
CIRCLE = """
    package shapes;
    import java.io.File;
    import java.util.Scanner;
    import tools.Tickets;
    /** A round shape. */
    public class Circle extends Shape {
        private final int radius;
        /** Makes one. */
        public Circle(int radius) { this.radius = radius; }
        /** Gives the area. */
        public int area() { return scaled(radius * radius); }
        /** Takes a ticket. */
        public int ticket() { return Tickets.next(); }
        /** Reads a word. */
        public String word() throws Exception {
            Scanner resource = new Scanner(Circle.class.getResourceAsStream("words.txt"));
            return new Scanner(new File("words.txt")).next() + " " + resource.next();
        }
    }
"""
JAVA_RIGHT = {
    "alone": {"Circle.java": CIRCLE},
    "no_package": {"Circle.java": CIRCLE.replace("package shapes;", "")},
    "own_package": {
        "src/lab/Circle.java": CIRCLE.replace("package shapes;", "package lab;"),
        "src/lab/Shape.java": SHAPE.replace("package shapes;", "package lab;"),
    },
    "imported": {"Circle.java": CIRCLE.replace("package shapes;", "package lab; import shapes.*;")},
    "blank_above": {
        "Circle.java": "class Circle { int helper() { return 1 + 1; } void area() {} }",
        "w/Circle.java": CIRCLE.replace(
            "radius;", "radius; /** Helps out. */ void helper() { area(); }", 1
        ),
    },
}
JAVA_WRONG = {
    "edited": {
        "Circle.java": CIRCLE.replace("radius * radius", "radius"),
        "Constants.java": CONSTANTS.replace("3", "6"),
    },
    "raises_inside": {"Circle.java": CIRCLE.replace("radius * radius", "0")},
}


@pytest.fixture(scope="module")
def java_results(tmp_path_factory, jdk):
    folder, library = tmp_path_factory.mktemp("own"), tmp_path_factory.mktemp("library")
    Path(library, "Tickets.java").write_text(
        "package tools;\n"
        "public class Tickets { static int n; public static int next() { return ++n; } }"
    )
    subprocess.run([find_jdk().tool("javac"), "-d", "out", "Tickets.java"], cwd=library, check=True)
    provided = {
        "provided/shapes/Shape.java": SHAPE,
        "provided/shapes/units/Constants.java": CONSTANTS,
        "provided/words.txt": "ox",
    }
    write_assignment(folder, DECLARING, JAVA_CHECKS, provided)
    write_tree(folder, {"provided/lib/tools.jar": zipped(files_under(library / "out"))})
    solutions = JAVA_RIGHT | JAVA_WRONG
    return dict(zip(solutions, grade_all(folder, *solutions.values()), strict=True))


@pytest.mark.parametrize("name", JAVA_RIGHT)
def test_java_gets_the_sources_the_jar_and_the_data_in_any_package(java_results, name):
    result = java_results[name]
    assert lost(result) == [], [criterion.message for criterion in result.criteria]
    assert not any("differs" in note for note in result.notes)


def test_an_edited_java_copy_is_replaced_with_a_note(java_results):
    assert lost(java_results["edited"]) == ["area"]
    assert "Constants.java differs" in java_results["edited"].notes[0]


def test_an_error_inside_provided_java_points_at_the_students_line(java_results):
    location = by_id(java_results["raises_inside"])["area"].location
    assert (location.file, location.line) == ("Circle.java", 11)


@pytest.mark.parametrize(
    ("copy", "is_beside"),
    [
        ("hw/src/Shape.java", True),
        ("hw/shapes/Shape.java", True),
        ("hw/data/words.txt", True),
        ("lab1/shapes/Shape.java", False),
        ("hw/src/old/Shape.java", False),
        ("h/data/words.txt", False),
    ],
)
def test_which_copies_lie_with_the_work(copy, is_beside):
    provided = Provided({"shapes/Shape.java": b"", "data/words.txt": b""})
    assert provided.is_beside(copy, "hw/src/Circle.java") == is_beside


@pytest.mark.slow
def test_a_java_only_assignment_needs_no_language_and_packs_no_jar(jdk, grader, tmp_path):
    given = "class Given { int a; }"
    parts = {f"reference-java/{name}": text for name, text in deques.RIGHT.items()}
    parts |= {"template-java/Ring.java": "class Ring<T> {}", "provided/Given.java": given}
    write_assignment(tmp_path / "own", deques.DECLARED, deques.CHECKS, parts)
    write_tree(tmp_path / "own", {"provided/lib/tools.jar": zipped({"notes.txt": b""})})
    command = [sys.executable, "-m", "pytest", "own/checks", "-k", "growth"]
    assert "1 passed" in subprocess.check_output(command, cwd=tmp_path, text=True)

    assert grader("init", "own", "mine").returncode == 0
    mine = tmp_path / "mine"
    assert "JDK" in (mine / "README.md").read_text()
    write_tree(mine, encoded(dict.fromkeys(["Given.java", "lab1/Given.java"], "class Given {}")))
    assert re.findall(r"Your (\S+) differs", grader("check", mine, "--format", "json").stdout) == [
        "Given.java"
    ]
    grader("pack", "--name", "Sam", cwd=mine)
    packed = ZipFile(next(mine.glob("*.zip"))).namelist()
    assert (mine / "lib/tools.jar").is_file()
    assert "Ring.java" in packed and "lib/tools.jar" not in packed
