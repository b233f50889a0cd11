"""Verdicts on declared classes that do not depend on the language's values."""

from tests.own import as_checks, by_id, grade_all, run_example, write_assignment

HEADING = "from hypothesis import strategies as st\nfrom grader.api import *\nfrom . import *\n"
LAB = """
from grader.api import Assignment, Required
class Lab(Required, kind="module"):
    def double(n: int) -> int: ...
    def legs() -> int: ...
ASSIGNMENT = Assignment(classes=(Lab,))
"""
WRONG_FROM_100 = {"lab.py": "def double(n): return 2 * n if n < 100 else 0"}


def graded(folder, checks, solution, declared=LAB, more=None):
    write_assignment(folder, declared, HEADING + checks, more)
    return by_id(*grade_all(folder, solution))


def test_two_classes_of_one_name_are_told_apart_by_their_modules(tmp_path):
    declared = """
        from grader.api import Assignment, Required
        class Chained(Required, name="HashMap", module="map_sc"):
            def kind(self) -> str: ...
        class Probed(Required, name="HashMap", module="map_oa"):
            def kind(self) -> str: ...
        ASSIGNMENT = Assignment(classes=(Chained, Probed))
        """
    source = "class HashMap:\n    def kind(self): return __name__"
    solution = {"map_sc.py": source, "map_oa.py": source}
    checks = {"sc": "assert Chained().kind() == 'map_sc'", "oa": "assert Probed().kind() == 'no'"}
    criteria = graded(tmp_path / "a", as_checks(checks), solution, declared)
    assert (criteria["sc"].status, criteria["oa"].location.file) == ("passed", "map_oa.py")
    assert run_example(criteria["oa"], solution, tmp_path / "run") == "map_oa\n"


def test_a_constant_answer_is_a_stub_only_if_the_template_has_it(tmp_path):
    checks, solution = (
        as_checks({"one": "assert Lab.legs() == 4"}),
        {"lab.py": "def legs(): return 4"},
    )
    assert graded(tmp_path / "a", checks, solution)["one"].status == "passed"
    untouched = {"lab.py": "def legs(): return 0"}
    template = {"template/lab.py": untouched["lab.py"]}
    assert graded(tmp_path / "b", checks, untouched, more=template)["one"].evidence.unwritten


def test_a_function_below_a_failed_import_is_blocked_with_the_cause(tmp_path):
    solution = {"lab.py": "import nowhere\ndef double(n): return 2 * n"}
    (only,) = graded(tmp_path, as_checks({"one": "assert Lab.double(1) == 2"}), solution).values()
    assert only.status == "blocked"
    assert "Line 1 of lab.py raised ModuleNotFoundError" in only.message


def test_an_assert_in_a_helper_shows_its_values(tmp_path):
    helper = "\ndef same{}(seen, wanted):\n    assert {} == wanted\n"
    checks = {"module": "same_abs(Lab.double(200), 400)", "package": "same(Lab.double(200), 400)"}
    criteria = graded(
        tmp_path,
        "from .helpers import same_abs\n" + as_checks(checks),
        WRONG_FROM_100,
        LAB + helper.format("", "seen"),
        {"checks/helpers.py": helper.format("_abs", "abs(seen)")},
    )
    for criterion in criteria.values():
        assert "Expected: 400\nSeen: 0" in criterion.message


def test_checks_from_one_factory_draw_their_own_examples(tmp_path):
    checks = """
def doubling(low, high):
    @criterion("one")
    @for_all(st.integers(low, high))
    def test(n): assert Lab.double(n) == 2 * n
    return test
test_small, test_large = doubling(0, 50), doubling(100, 500)
"""
    assert (
        "Lab.double gave the wrong answer"
        in graded(tmp_path, checks, WRONG_FROM_100)["one"].message
    )


def test_saved_examples_follow_every_file_of_the_assignment(tmp_path, grader):
    checks = """
from pathlib import Path
LOW = int((Path(__file__).parents[1] / "low.txt").read_text())
@criterion("one")
@for_all(st.integers(LOW, LOW + 50))
def test_it(n): assert Lab.double(n) == 2 * n
"""
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/lab.py").write_text(WRONG_FROM_100["lab.py"])
    statuses = []
    for low in ("0", "100"):
        write_assignment(tmp_path / "a", LAB, HEADING + checks, {"low.txt": low})
        statuses.append(grader("check", "mine", "--assignment", "./a").returncode)
    assert statuses == [0, 1]


def test_objects_of_one_class_keep_their_identity_in_any_container(tmp_path):
    declared = """
        from grader.api import Assignment, Required
        class Card(Required): ...
        class Deck(Required, kind="module"):
            def echo(cards): ...
            def deal(count: int) -> list[Card]: ...
        ASSIGNMENT = Assignment(classes=(Card, Deck))
        """
    source = (
        "class Card:\n    def __init__(self): self.is_up = False\n"
        "def echo(cards): return cards[::-1]\n"
        "def deal(count): return [Card() for _ in range(count)]"
    )
    checks = {
        "list": "a, b = make_each(Card, [(), ()]); assert Deck.echo([a, a, b]) == [b, a, a]",
        "tuple": "a, b = Card(), Card(); assert Deck.echo((a, b)) == (b, a)",
        "new": "cards = Deck.deal(3); assert [type(card) for card in set(cards)] == [Card] * 3",
    }
    criteria = graded(tmp_path, as_checks(checks), {"deck.py": source}, declared)
    assert {criterion.status for criterion in criteria.values()} == {"passed"}
