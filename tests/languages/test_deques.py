"""Verdicts and messages for iterators, `equals`, a comparator, a subclass and absent imports."""

import subprocess

import pytest

from grader.files.storage import write_tree
from tests.languages.deques import DECLARED, IN_PYTHON, RIGHT, edited, grade_deques, lost
from tests.languages.java_grading import grade_java
from tests.own import by_id, encoded, run_example

pytestmark = pytest.mark.slow

IMPORT = "import java.util.Iterator;"
UNKNOWN_IMPORTS = """\
import java.util.*; import course.tools.Dice;
import course.drawing.*;
import static org.junit.Assert.*;
import sun.security.util.Debug;
import static java.lang.Math.nothing;"""
WITH_IMPORTS = edited(IMPORT, UNKNOWN_IMPORTS)
SOLUTIONS = {
    "right": RIGHT,
    "no_wrapping": edited("at(place++)", "(T) items[first + place++]"),
    "one_too_many": edited("place < size", "place <= size"),
    "unused_imports": WITH_IMPORTS,
    "used_import": edited("{ return size; }", "{ return Dice.roll(); }", start=WITH_IMPORTS),
    "used_star": edited(
        "{ return size; }",
        "{ return Pen.size(); }",
        start=edited(IMPORT, f"{IMPORT}\nimport course.drawing.*;"),
    ),
    "no_add_last": edited("void addLast", "void append"),
    "no_equals": edited("boolean equals(", "boolean same("),
    "blind_cast": edited("if (!(other instanceof Ring)) return false;", ""),
    "stops_growing": edited("2 * size", "size < 16 ? 2 * size : size - 1"),
    "wrong_max": edited("> 0", "< 0", "MaxRing.java"),
    "empty": {"Ring.java": "public class Ring<T> {}"},
    "python": IN_PYTHON,
    "python_skips": edited("from self.items", "from self.items[:2]", "ring.py", IN_PYTHON),
    "python_stops_growing": edited(
        "self.items.append(item)", "self.items.append(item); 1 / (item - 20)", "ring.py", IN_PYTHON
    ),
}


@pytest.fixture(scope="module")
def results(jdk, tmp_path_factory):
    return grade_deques(tmp_path_factory.mktemp("deques"), SOLUTIONS)


@pytest.mark.parametrize(
    ("name", "criteria"),
    [
        ("right", ""),
        ("python", ""),
        ("no_wrapping", "iterator"),
        ("one_too_many", "iterator listing"),
        ("python_skips", "iterator listing"),
        ("no_equals", "equals"),
        ("wrong_max", "max"),
    ],
)
def test_a_fault_costs_the_criteria_that_are_about_it(results, name, criteria):
    assert lost(results[name]) == set(criteria.split())


@pytest.mark.parametrize("name", ["one_too_many", "no_add_last", "used_import", "python_skips"])
def test_a_subclass_gets_the_stand_in_of_its_superclass(results, name):
    found = by_id(results[name])["max"]
    assert (found.status, found.stand_ins) == ("passed", ("Ring",))


@pytest.mark.parametrize(
    ("name", "line", "package"),
    [("unused_imports", 1, "tools"), ("used_import", 1, "tools"), ("used_star", 2, "drawing")],
)
def test_an_import_that_does_not_compile_blocks_its_class(results, name, line, package):
    found = by_id(results[name])["order"]
    assert (found.status, found.location.line) == ("blocked", line)
    assert f"package course.{package} does not exist" in found.message
    assert f"course.{package}" in results[name].flags[0]
    assert not results[name].notes


def test_wrong_items_are_shown_as_a_loop_at_the_iterators_class(jdk, results, tmp_path):
    found = by_id(results["one_too_many"])["listing"]
    evidence = found.evidence
    assert evidence.summary == "The iterator from Ring.iterator gave the wrong items."
    assert (evidence.expected, evidence.seen) == ("[]", "[null]")
    assert "class Walk" in RIGHT["Ring.java"].split("\n")[found.location.line - 1]
    write_tree(tmp_path, encoded({**SOLUTIONS["one_too_many"], "Example.java": evidence.example}))
    subprocess.run([jdk.tool("javac"), "Ring.java", "Example.java"], cwd=tmp_path, check=True)
    command = [jdk.tool("java"), "-cp", ".", "Example"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "null\n"


def test_wrong_items_are_shown_as_a_list_in_python(results, tmp_path):
    found = by_id(results["python_skips"])["listing"]
    assert found.evidence.example.endswith("print(list(ring))")
    assert run_example(found, SOLUTIONS["python_skips"], tmp_path) == f"{found.evidence.seen}\n"


def test_an_exception_in_an_iterator_points_at_its_line(results):
    found = by_id(results["no_wrapping"])["iterator"]
    assert found.evidence.summary.startswith("The iterator from Ring.iterator raised ArrayIndex")
    assert "T next()" in RIGHT["Ring.java"].split("\n")[found.location.line - 1]
    assert "for (var it = ring.iterator(); it.hasNext(); )" in found.evidence.example


def test_a_missing_method_has_its_signature_and_no_example(results):
    evidence = by_id(results["no_equals"])["equals"].evidence
    assert (evidence.summary, evidence.example, evidence.steps, evidence.hint) == (
        "Ring.equals is missing.",
        None,
        None,
        "The checks call it as equals(other).",
    )


def test_a_failed_cast_names_no_class_loader(results):
    assert by_id(results["blind_cast"])["equals"].evidence.summary == (
        "Ring.equals raised ClassCastException: "
        "class java.lang.String cannot be cast to class Ring."
    )


def test_a_run_of_like_calls_is_a_loop(results, tmp_path):
    example = by_id(results["stops_growing"])["growth"].evidence.example
    assert "for (int i = 0; i < 16; i++) ring.addLast(i);\n        ring.addLast(16);" in example
    found = by_id(results["python_stops_growing"])["growth"]
    assert "for i in range(20):\n    ring.add_last(i)\nring.add_last(20)" in found.evidence.example
    assert "ZeroDivisionError" in run_example(found, SOLUTIONS["python_stops_growing"], tmp_path)


def test_a_comparator_has_its_name(results):
    steps = by_id(results["wrong_max"])["max"].evidence.steps
    assert "new MaxRing(/* the check's function smallest_wins */ ...)" in steps


def test_an_empty_class_is_said_to_have_no_methods(results):
    assert "Ring is not written yet: it has no methods." in by_id(results["empty"])["order"].message


LEANING = """
from grader.api import *
from . import MaxRing, Ring

def largest():
    ring = MaxRing(lambda a, b: a - b)
    for item in (5, 9, 3):
        ring.add_last(item)
    return ring.max()

@criterion("methods", leans_on=[Ring.add_last, Ring.__iter__])
def test_methods():
    assert largest() == 9

@criterion("both", leans_on=[Ring, MaxRing])
def test_both():
    assert largest() == 9
"""
WITH_TWO_MODELS = f"""{DECLARED}
class MaxModel(Model):
    def __init__(self, order): self.items = []
    def max(self): return max(self.items)

ASSIGNMENT = Assignment(classes=(Ring, MaxRing), stand_ins={{Ring: Model, MaxRing: MaxModel}})
"""


def test_a_stand_in_answers_for_inherited_code_and_not_for_an_override(jdk, tmp_path):
    broken = edited("items[(first + size) % items.length] = item;", "items[99] = item;")

    def overriding(body):
        method = f"public void addLast(T item) {{ {body} }} public T max()"
        return edited("public T max()", method, "MaxRing.java", broken)

    solutions = {
        "inherited": broken,
        "through_super": overriding("super.addLast(item);"),
        "own_fault": overriding("if (!item.equals(9)) super.addLast(item);"),
        "python": edited("self.items.append(item)", "self.items[99] = item", "ring.py", IN_PYTHON),
    }
    results = grade_deques(tmp_path, solutions, LEANING, WITH_TWO_MODELS)
    assert {name: lost(result) for name, result in results.items()} == {
        "inherited": set(),
        "through_super": set(),
        "own_fault": {"methods"},
        "python": set(),
    }


def test_one_declared_method_reaches_both_overloads(jdk, tmp_path):
    declared = """
        class Pair(Required):
            def max(self, order: Callable[[int, int], int] = ...) -> int: ...
        ASSIGNMENT = Assignment(classes=(Pair,))
    """
    checks = {
        "both": "assert (Pair().max(), Pair().max(lambda a, b: b - a)) == (2, 1)",
        "wrong": "assert Pair().max(lambda a, b: a - b) == 0",
    }
    source = """
        class Pair {
            int max() { return max(Integer::compare); }
            int max(java.util.Comparator<Integer> order) { return order.compare(1, 2) > 0 ? 1 : 2; }
        }
    """
    result = grade_java(tmp_path, declared, checks, {"Pair.java": source})
    assert lost(result) == {"wrong"}
    assert "max(/* in Python, lambda a, b: a - b */ ...)" in by_id(result)["wrong"].evidence.steps


def test_a_record_has_to_string_and_equals_without_writing_them(jdk, tmp_path):
    declared = """
        class Point(Required):
            def __init__(self, x: int, name: str) -> None: ...
            def __str__(self) -> str: ...
            def equals(self, other: object) -> bool: ...
        ASSIGNMENT = Assignment(classes=(Point,))
    """
    checks = {
        "text": 'assert str(Point(1, "a")) == "Point[x=1, name=a]"',
        "equals": 'assert Point(1, "a").equals(Point(1, "a"))',
    }
    sources = {"Point.java": "public record Point(int x, String name) {}"}
    assert lost(grade_java(tmp_path, declared, checks, sources)) == set()
