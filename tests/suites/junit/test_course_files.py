"""A JUnit suite with provided sources, points of its own, an order, and a program to type into."""

import pytest

from grader.files.storage import write_tree
from grader.packaging.adopting.folder import adopt
from tests.own import by_id, encoded
from tests.suites.adopting import graded, lost
from tests.suites.junit.shop import changed

pytestmark = pytest.mark.slow

PROVIDED = {"Shape.java": "interface Shape { int area(); int sides(); }"}
SOLUTION = {
    "Square.java": """
        class Square implements Shape {
            private int side = 2;
            public int area() { return side * side; }
            public int sides() { return 4; }
            void grow() { side++; }
        }
    """,
    "Echo.java": """
        class Echo {
            static final java.util.Scanner IN = new java.util.Scanner(System.in);
            public static void main(String[] arguments) { System.out.print(IN.nextLine()); }
        }
    """,
}
STUB = "class Echo { /* Write it here. */ }"
IMPORTS = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;"
SUITE = {
    "Echo.java": STUB,
    "GradedTest.java": "@interface GradedTest { String name(); double max_score(); }",
    "ShapeRules.java": f"""{IMPORTS}
        interface ShapeRules {{
            Shape make();
            @Test @GradedTest(name = "It has sides.", max_score = 2.5)
            default void sides() {{ assertEquals(4, make().sides()); }}
        }}
    """,
    "SquareTest.java": f"""{IMPORTS}
        @TestInstance(TestInstance.Lifecycle.PER_CLASS)
        @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
        class SquareTest implements ShapeRules {{
            Square square = new Square();
            public Shape make() {{ return new Square(); }}
            @Test @Order(2) @GradedTest(name = "It stays grown.", max_score = 4)
            void grown() {{ assertEquals(9, square.area()); }}
            @Test @Order(1) void grows() {{ square.grow(); }}
        }}
    """,
    "EchoTest.java": f"""{IMPORTS} import java.io.*;
        class EchoTest {{
            @Test void once() {{ expectEcho("one"); }}
            @Test void again() {{ expectEcho("two"); }}
            void expectEcho(String line) {{
                ByteArrayOutputStream printed = new ByteArrayOutputStream();
                System.setIn(new ByteArrayInputStream(line.getBytes()));
                System.setOut(new PrintStream(printed));
                Echo.main(null);
                assertEquals(line, printed.toString());
            }}
        }}
    """,
}


@pytest.fixture(scope="module")
def lab(junit, tmp_path_factory):
    top = tmp_path_factory.mktemp("shapes")
    for name, files in {"tests": SUITE, "solution": SOLUTION, "given": PROVIDED}.items():
        write_tree(top / name, encoded(files))
    made = adopt(top / "lab3", top / "tests", top / "solution", top / "given", False)
    lacking = changed(("public int sides() { return 4; }", ""), files=SOLUTION)
    submissions = {
        "right": SOLUTION,
        "lacking": {**lacking, "Shape.java": "interface Shape { int area(); }"},
    }
    return made, graded(top, submissions)


def test_the_suites_own_points_and_names_are_used(lab):
    criteria = by_id(lab[1]["right"])
    assert (lost(lab[1]["right"]), lab[1]["right"].score) == ({}, 6.5)
    assert (criteria["sides"].rule, criteria["sides"].score) == ("It has sides.", 2.5)


def test_a_stub_beside_the_tests_is_the_template(lab):
    assert sorted(lab[0].template) == ["Echo.java", "Square.java"]
    assert lab[0].template["Echo.java"].decode() == STUB


def test_a_provided_interfaces_missing_method_costs_only_its_own_test(lab):
    assert list(lost(lab[1]["lacking"])) == ["sides"]
    assert "sides()" in lost(lab[1]["lacking"])["sides"].message
