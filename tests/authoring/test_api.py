"""What checks can say, and what their author is told of a mistake."""

import re
import subprocess

import pytest

from grader.errors import GraderError
from grader.files.storage import write_tree
from tests.own import grade_all, write_assignment

DECLARED = """\
from grader.api import Assignment, Required

class Box(Required):
    def put(self, item: int) -> None: ...
    def get(self) -> int: ...
    def __len__(self) -> int: ...

class Tools(Required, kind="module"):
    def roll() -> int: ...
    def double(number: int) -> int: ...
    def count_words(text: str) -> dict: ...
    def leave() -> None: ...

class Stranger(Required): ...

class Odd(Required, kind="exception"): ...

class PlainTools:
    def double(self, number):
        if number == 1:
            raise Odd("one")
        return 2 * number

ASSIGNMENT = Assignment(
    classes=(Box, Tools, Odd), program="front", stand_ins={Tools: PlainTools}
)
"""
SOLUTION = {
    "box.py": """
        class Box:
            def put(self, item): self.item = item
            def get(self): print(self.item)
            def __len__(self): return 0
        """,
    "my_tools.py": """
        import collections, random, sys
        def roll(): return random.choice([1, 2, 2])
        def double(n): return n + 2
        def countWords(text): return collections.Counter(text.split())
        def leave(): print("Bye"); sys.exit(3)
        """,
    "front.py": """
        import sys
        from my_tools import double
        print(sum(double(int(line)) for line in sys.stdin), *sys.argv[1:])
        """,
}
HEADING = "import pytest\nfrom grader.api import *\nfrom . import Box, Odd, Stranger, Tools\n"
ONE = '@criterion("one")\ndef test_it():\n    '


@pytest.fixture
def judged(tmp_path):
    def judged(checks, declared=DECLARED, solution=SOLUTION):
        rubric = "assignments:\n  own:\n    criteria:\n      one: 1\n"
        write_assignment(tmp_path, declared, f"{HEADING}{checks}\n", {"rubric.yaml": rubric})
        return grade_all(tmp_path, solution)[0]

    return judged


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("assert Tools.count_words('a b a') == {'a': 2, 'b': 1}; assert len(Box()) == 0", ""),
        ("try: Box().get()\n    except AttributeError: pass", ""),
        ("with pytest.raises(AttributeError): Box().get()", ""),
        ("with pytest.raises(KeyError): Tools.double(1)", "Expected: KeyError\nSeen: the answer 3"),
        ("with exits(3) as end: Tools.leave()\n    assert end.printed == 'Bye\\n'", ""),
        ("assert 6 == Tools.double(number=3)", "gave the wrong answer.\nExample:"),
        ("assert Tools.double(3) == 6, 'Twice 3 is 6.'", "Twice 3 is 6.\nExample:"),
        ("assert Tools.double(3) == 6", "print(my_tools.double(3))\nExpected: 6\nSeen: 5"),
        ("assert Tools.double(3) > 5", "Expected: more than 5\nSeen: 5"),
        ("box = Box(); box.put(1); box.get() + 1", "Box.get returned a value of the wrong type."),
        ("with raises(ValueError): Tools.double(1)", "Expected: ValueError\nSeen: the answer 3"),
        ("try: Box().get()\n    except Exception: raise", "Box.get raised AttributeError"),
        ("with raises(Odd): Box().get()", "Box.get raised AttributeError"),
        ("box = Box(); box.put(1); assert len(box) == 1", "wrong answer, after Box.put."),
        ("with exits(1): Tools.leave()", "with exit status 3."),
        (
            "assert not uneven_counts(lambda n: tally(Tools.roll, times=n), 2,"
            " glance=100, close_look=2000), 'Loaded.'",
            "Loaded.",
        ),
        ("run_program('cm').type('13').close_input().expect('15 CM').expect_exit(0)", ""),
        ("run_program().type('13').close_input().expect('5')", "Expected: 5\nSeen: 15"),
    ],
)
def test_what_the_student_is_told(judged, body, message):
    result = judged(ONE + body)
    assert result.status == "graded", result.reason
    (only,) = result.criteria
    assert (only.status == "passed", message in only.message) == (not message, True), only.message


def test_a_stand_in_answers_for_a_function(judged):
    check = """@criterion("one", leans_on=[Tools.double])
def test_it():
    "It doubles."
    run_program().type("13").close_input().expect("26")"""
    (only,) = judged(check).criteria
    assert (only.status, only.stand_ins, only.rule) == ("passed", ("Tools.double",), "It doubles.")


def test_a_stand_in_raises_a_declared_exception(judged):
    check = """@criterion("one", leans_on=[Tools.double, Odd])
def test_it():
    with raises(Odd):
        Tools.double(1)"""
    (only,) = judged(check).criteria
    assert (only.status, only.rule) == ("passed", "See the handout.")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("Box().peek()", "Box declares no method peek"),
        ("Stranger()", "Stranger is not among the classes"),
        ("Box().put()", "Box.put is not declared to be called so"),
        ("import socket; Box().put(socket)", "a module cannot be passed"),
        ("Box().put(range(10**12))", "a value that is too large"),
        ("pytest.importorskip('nowhere')", "a check cannot be skipped"),
        ("import numpy; Box().put(numpy.zeros(2))", "a value of numpy's cannot be passed"),
        ("pytest.xfail()", "a check cannot be skipped"),
        ("raise SystemExit", "SystemExit"),
        ("expect_like_model(Box(), 3, [('get',)])", "the model, int, has no method get"),
        ("count_work(Box().get)", "count_work needs restart"),
        ("call_in_turn([Box().get], counting=True)", "count_work needs restart"),
        ("call_in_turn([(Box().get, 2)], counting=True)", "the work of a repeated call cannot"),
    ],
)
def test_a_check_that_goes_wrong_costs_the_student_nothing(judged, body, cause):
    result = judged(ONE + body)
    assert (result.status, result.score, result.log) == ("ungraded", None, None)
    assert f".py, line 6: {cause}" in result.reason


@pytest.mark.parametrize(
    ("checks", "words"),
    [
        ("def test_it(): pass", ".py, line 4: test_it names no criterion"),
        (ONE.replace("one", "onne") + "pass", "line 4: no criterion is called 'onne'. Did you"),
        ("", "rubric.yaml, line 4: the criterion one has no check"),
        ("def test_it(:", ".py, line 4: "),
        (ONE.replace("test_", "check_") + "pass", "line 4: check_it would never run"),
        (f"{ONE}pass\n{ONE}pass", "line 4: test_it is hidden by a later check"),
        (ONE.replace('")', '", leans_on=[Tools])') + "pass", "stand-in has no method roll"),
        ("import nowhere", ".py, line 4: ModuleNotFoundError"),
        (f"@pytest.mark.skip\n{ONE}pass", "line 4: a check cannot be skipped"),
        ("pytest.importorskip('nowhere')", "line 4: a check cannot be skipped"),
        ("@pytest.mark.parametrize('n', [])\n" + ONE.replace("()", "(n)") + "pass", "no values"),
        (ONE.replace("def", "async def") + "pass", "line 4: test_it is async"),
        (
            "from hypothesis import given, strategies as st\n"
            + ONE.replace("def test_it()", "@given(st.none())\ndef test_it(n)")
            + "pass",
            "Use grader.api.for_all",
        ),
        (ONE.replace('")', '", leans_on=[Box])') + "pass", "line 4: it leans on Box, which is not"),
        (ONE.replace('")', '", about=["gett"])') + "pass", "line 4: no method is declared as"),
    ],
)
def test_a_mistake_that_shows_before_any_grading(judged, checks, words):
    with pytest.raises(GraderError) as caught:
        judged(checks)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "checks",
    [
        ONE + "return 1 == 2",
        'class TestIt:\n  @criterion("one")\n  def test_it(self): return False',
        'import unittest\n@criterion("one")\nclass It(unittest.TestCase):\n  def test(_): return 0',
        "from hypothesis.strategies import none\n"
        + ONE.replace("def test_it()", "@for_all(none())\ndef test_it(n)")
        + "return False",
    ],
)
def test_a_check_that_returns_its_verdict_grades_nobody(judged, checks):
    result = judged(checks)
    assert result.status == "ungraded"
    assert re.search(r"test_own.py, line \d: what a check returns is not looked at", result.reason)


def test_a_mistake_in_a_declaration(judged):
    with pytest.raises(GraderError, match=r"__init__.py, line 3: put needs self first"):
        judged(ONE + "pass", DECLARED.replace("put(self, ", "put("))


def test_a_java_example_passes_the_collection_that_the_method_takes(jdk, judged, tmp_path):
    declared = """from grader.api import Assignment, Required
Box = Odd = Stranger = None
class Tools(Required, kind="module"):
    def longer(words: list[str]) -> list[str]: ...
    def roll() -> int: ...
ASSIGNMENT = Assignment(classes=(Tools,))"""
    source = """class Tools {
    static java.util.List<String> longer(java.util.List<String> words) { return words; }
    static int roll() { return 1; }
}"""
    check = "[tally(Tools.roll, times=n) for n in (2, 3)]; assert Tools.longer(['a']) == []"
    (only,) = judged(ONE + check, declared, {"Tools.java": source}).criteria
    write_tree(tmp_path / "run", {"Example.java": f"{only.evidence.example}\n{source}".encode()})
    shown = subprocess.check_output([jdk.tool("java"), tmp_path / "run/Example.java"], text=True)
    assert shown.split() == ["{1=2}", "{1=3}", "[a]"]


def test_a_private_method_is_recorded_if_another_class_of_its_file_calls_it(judged):
    box = """
        class Box:
            def put(self, item): pass
            def _fill(self): self.put(1)

        class Game:
            def play(self): Box()._fill()
        """
    solution = SOLUTION | {"box.py": box, "front.py": "import box\nbox.Game().play()"}
    check = "note(' '.join(call.method for call in run_program(watch=[Box]).calls))"
    assert "__init__ _fill" in judged(ONE + check, solution=solution).notes
