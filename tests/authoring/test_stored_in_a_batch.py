"""Reading a student's objects between the calls of a batch."""

import pytest

from tests.own import by_id, grade_all, write_assignment

DECLARED = """\
from grader.api import Assignment, Required

class Tally(Required):
    def __init__(self, room: int) -> None: ...
    def add(self) -> None: ...

ASSIGNMENT = Assignment(classes=(Tally,))
"""
CHECKS = """\
from functools import partial
from grader.api import *
from . import Tally

STEPS = {"small": [], "large": []}

def count_twice(steps, room):
    def verify(total, tally):
        assert (tally.fields["total"], len(tally.fields["slots"].items)) == (total, room)
        steps.append(total)
    tally = Tally(room)
    for total in (1, 2):
        tally.add()
        check_stored(tally, partial(verify, total))
    steps.append("returned")

@criterion("small")
@for_all(lambda st: st.just(3), examples=1, batched=True)
def test_small(room): count_twice(STEPS["small"], room)

@criterion("large")
@for_all(lambda st: st.just(6000), examples=1, batched=True)
def test_large(room): count_twice(STEPS["large"], room)

@criterion("order")
def test_only_the_large_object_is_read_call_by_call():
    assert STEPS["small"] == ["returned", 1, 2]
    assert STEPS["large"][-4:] == ["returned", 1, 2, "returned"]
"""
PYTHON = """\
class Tally:
    def __init__(self, room):
        self.total, self.slots = 0, [0] * room
    def add(self):
        self.total += 1
"""
JAVA = """\
public class Tally {
    private int total;
    private final int[] slots;
    public Tally(int room) { slots = new int[room]; }
    public void add() { total += 1; }
}
"""


@pytest.mark.parametrize(
    ("file", "code"),
    [("tally.py", PYTHON), pytest.param("Tally.java", JAVA, marks=pytest.mark.slow)],
    ids=["python", "java"],
)
def test_each_look_sees_the_object_as_it_was_at_that_point(request, tmp_path, file, code):
    if file.endswith(".java"):
        request.getfixturevalue("jdk")
    write_assignment(tmp_path, DECLARED, CHECKS)
    solutions = {file: code}, {file: code.replace("+= 1", "+= 2")}
    right, wrong = map(by_id, grade_all(tmp_path, *solutions))
    assert {found.status for found in right.values()} == {"passed"}, right["order"].message
    assert wrong["small"].status == wrong["large"].status == "failed"
