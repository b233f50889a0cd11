"""The grader's own use of memory and time is not counted against a submission."""

import pytest

from tests.own import as_checks, by_id, grade_all, write_assignment

WORDS = """
    from typing import Optional
    WORDS = [str(number) * 200 for number in range(40_000)]
    class Node:
        def __del__(self): print("freed")
    KEPT = Node()
    def count(): return len(WORDS)
    """


@pytest.mark.slow
@pytest.mark.parametrize("more", ["", "def first(node: Optional[Node]): return node"])
def test_earlier_loads_take_no_memory(tmp_path, more):
    body = "(capsys)\nassert words.count() == 40_000\nassert capsys.readouterr().out == ''"
    write_assignment(
        tmp_path,
        "from grader.api import Assignment\nASSIGNMENT = Assignment(modules=('words',))",
        "import words\nfrom grader.api import criterion\n"
        + as_checks({f"load{number}": body for number in range(6)}),
        limits="limits:\n  memory_mb: 110\n",
    )
    (result,) = grade_all(tmp_path, {"words.py": WORDS + more})
    assert [criterion.message for criterion in by_id(result).values() if criterion.message] == []
    assert (result.score, result.notes) == (6, ())


DECLARED = """
    from grader.api import Assignment, Required

    class Scale(Required):
        def weigh(self, item: object) -> int: ...

    class Shop(Required):
        def total(self) -> int: ...

    class Model:
        def weigh(self, item):
            return item if isinstance(item, int) else item.weight()

    ASSIGNMENT = Assignment(classes=(Scale, Shop), stand_ins={Scale: Model})
    """
CHECKS = """
    from grader.api import criterion
    from . import Scale, Shop

    @criterion("sum", leans_on=[Scale])
    def test_total():
        assert Shop().total() == 1
    """
SHOP = """
import signal, time
from scale import Scale

def work(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass

class Heavy:
    def weight(self):
        work(0.05)
        return 1

class Shop:
    def total(self):
        scale = Scale()
        {}
        return 1
"""


def total_with(tmp_path, line):
    write_assignment(tmp_path, DECLARED, CHECKS, limits="limits:\n  cpu_seconds: 0.2\n")
    (result,) = grade_all(tmp_path, {"shop.py": SHOP.format(line)})
    return by_id(result)["sum"]


@pytest.mark.slow
def test_trips_to_a_stand_in_are_not_the_students_time(tmp_path):
    total = total_with(tmp_path, "for item in range(7_000): scale.weigh(item)")
    assert total.status == "passed", total.message


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "while True: scale.weigh(1)",
        "for item in range(40): scale.weigh(item); work(0.01)",
        "for item in range(16): scale.weigh(Heavy())",
        "scale.weigh(1); signal.signal(signal.SIGPROF, signal.SIG_IGN); work(0.8)",
    ],
)
def test_a_stand_in_buys_no_time(tmp_path, line):
    assert "ran out of time" in total_with(tmp_path, line).message
