"""Comparing with a model through an observer, and the shapes that an object must keep."""

import pytest

from tests.own import by_id, grade_all, run_example, write_assignment

DECLARED = """\
from grader.api import Assignment, Required

class Node(Required, kind="helper"): ...

class Line(Required):
    def __init__(self, first: int) -> None: ...
    def add(self, item: int) -> None: ...
    def turn(self) -> None: ...
    def front(self) -> int: ...
    def items(self) -> list[int]: ...

ASSIGNMENT = Assignment(classes=(Line, Node))
"""
CHECKS = """\
from functools import partial
from hypothesis import strategies as st
from grader.api import *
from . import Line, Node

class Model:
    def __init__(self, first): self.items = [first]
    def add(self, item): self.items.append(item)
    def turn(self): self.items.append(self.items.pop(0))
    def front(self): return self.items[0]

class Items(Observer):
    def __init__(self, line):
        super().__init__(line.items, "items", criterion="items")
        self.line = line

    def stored(self):
        held, length = stored(self.line), 1 + sum(step[0] == "add" for step in self.history)
        readings = [read(held, length) for read in sequence_readers(held, length)]
        return readings[0] if readings else None

def new(first):
    line = Line(first)
    return line, Items(line)

STEPS = call_sequences(add=[st.integers(2, 9)], turn=[], front=[])
ALWAYS = [[("add", 2), ("add", 3), (4, "turn"), ("front",), ("add", 4)]]

def like_the_model(steps):
    line, items = new(1)
    expect_like_model(line, Model(1), steps, observe=items)

@criterion("new", about=["__init__"])
def test_new():
    expect_unshared_state(new, [(1,), (5,)], [("add", 2), ("turn",)])
    new(7)[1].expect([7], "A new line holds its first item.")

@criterion("items", about=["items"])
@for_all(st.integers(1, 9), examples=3, batched=True)
def test_items(first):
    def verify(answer):
        assert answer is not None
    check_answer(Line(first).items, verify)

@criterion("add", about=["add"])
@for_all(STEPS, always=ALWAYS, examples=6, batched=True)
def test_add(steps): like_the_model(steps)

@criterion("turn", about=["turn"])
@for_all(STEPS, always=ALWAYS, examples=6, batched=True)
def test_turn(steps): like_the_model(steps)

@criterion("front", about=["front"])
@for_all(STEPS, always=ALWAYS, examples=6, batched=True)
def test_front(steps): like_the_model(steps)

@criterion("links")
def test_links():
    line = Line(1)
    call_in_turn([partial(line.add, 2), partial(line.add, 3)])
    nodes = [value for value in stored(line).reachable() if value.is_a(Node)]
    expect_doubly_linked(nodes, circular=True)

@criterion("work")
def test_work():
    def rounds(size):
        line = Line(1)
        call_in_turn([(partial(line.add, 2), size)])
        for stride in (0, size // 2):
            call_in_turn([(line.turn, stride)])
            yield [line.front, line.turn]
    expect_steady_work(rounds)
"""
RIGHT = """\
class Node:
    def __init__(self, value):
        self.value, self.after, self.before = value, self, self

class Line:
    def __init__(self, first):
        self.head = Node(first)
    def add(self, item):
        node, last = Node(item), self.head.before
        node.after, node.before = self.head, last
        last.after = node
        self.head.before = node
    def turn(self):
        self.head = self.head.after
    def front(self):
        return self.head.value
    def items(self):
        found, node = [self.head.value], self.head.after
        while node is not self.head:
            found.append(node.value)
            node = node.after
        return found
"""
# The edits, and the criteria that they must cost, with words from each one's message.
FAULTS = {
    "none": ({}, {}),
    "more work in a later state, at any size": (
        {"def turn(self):": "def turn(self):\n        list(range(200 * self.head.value**2))"},
        {},
    ),
    "a step": (
        {"self.head = self.head.after": "self.head = self.head.before"},
        {"turn": "Line.turn gave the wrong items, starting from [1, "},
    ),
    "the start": ({"Node(first)": "Node(first + 10)"}, {"new": "A new line holds its first item."}),
    "the start and a step": (
        {"Node(first)": "Node(first + 10)", "Node(item)": "Node(item + 1)"},
        {"new": "A new line", "add": "Line.add gave the wrong items, starting from [11]."},
    ),
    "an answer": (
        {"return self.head.value": "return self.head.before.value"},
        {"front": "Line.front gave the wrong answer for the items [1, "},
    ),
    "a query that changes the state": (
        {"return self.head.value": "self.turn(); return self.head.before.value"},
        {"front": "Line.front should not change the items, but it did."},
    ),
    "the observer's own method": (
        {"return found": "return found[:3]"},
        {"items": "Line.items does not show the items that the object holds."},
    ),
    "shared state": (
        {
            "self.head = Node(first)": "Line.head = Node(first)",
            "self.head = self": "Line.head = self",
        },
        {"new": "Using one Line changes another."},
    ),
    "shared state that hides a step's fault from all but the first object": (
        {
            "class Line:": "class Line:\n    made = 0",
            "self.head = Node(first)": "self.head = Node(first + Line.made); Line.made += 1",
            "self.head = self.head.after": "if Line.made > 1: self.head = self.head.after",
        },
        {"new": "Using one Line changes another.", "turn": "Line.turn gave the wrong items"},
    ),
    "a stale link": (
        {"node.after, node.before = self.head, last": "node.after = self.head"},
        {"links": "The links disagree: after leads from node 1 to node 2", "add": "wrong items"},
    ),
    "work that grows": (
        {"return self.head.value": "return self.items()[0]"},
        {"work": "The work of Line.front grows with the size."},
    ),
}


def edited(edits):
    code = RIGHT
    for old, new in edits.items():
        assert old in code
        code = code.replace(old, new)
    return {"line.py": code}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")
    write_assignment(folder, DECLARED, CHECKS)
    graded = grade_all(folder, *(edited(edits) for edits, _ in FAULTS.values()))
    return dict(zip(FAULTS, map(by_id, graded), strict=True))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_costs_the_criterion_of_its_own_method(results, fault):
    lost = {name: found for name, found in results[fault].items() if found.status != "passed"}
    _, expected = FAULTS[fault]
    assert lost.keys() == expected.keys(), [found.message for found in lost.values()]
    for name, words in expected.items():
        assert words in lost[name].message


@pytest.mark.parametrize("fault", ["a step", "shared state", "an answer"])
def test_the_example_shows_what_was_seen(results, fault, tmp_path):
    edits, (name,) = FAULTS[fault]
    failed = results[fault][name]
    printed = run_example(failed, edited(edits), tmp_path)
    assert printed.splitlines()[-1] == failed.evidence.seen


def test_the_example_of_shared_state_prints_only_the_object_that_is_disturbed(results):
    example = results["shared state"]["new"].evidence.example
    assert (example.count("= Line("), example.count("print(")) == (2, 1)


@pytest.mark.parametrize(("largest", "status"), [(1, "blocked"), (5, "passed")])
def test_a_check_that_could_try_hardly_any_example_is_not_passed(tmp_path, largest, status):
    checks = """\
        from grader.api import *
        from . import Line

        @criterion("new")
        def test_new(): Line(10)

        @criterion("front", about=["front"])
        @for_all(lambda st: st.integers(1, 10), always=range(1, 11), examples=2)
        def test_front(first):
            assert Line(first).front() == first
        """
    write_assignment(tmp_path, DECLARED, checks)
    refusal = f"assert first <= {largest}; self.head = Node(first)"
    (result,) = grade_all(tmp_path, edited({"self.head = Node(first)": refusal}))
    assert [found.status for found in result.criteria] == ["failed", status]


def test_an_exception_of_one_example_is_not_taken_for_that_of_the_next(tmp_path):
    checks = """\
        import pytest
        from hypothesis import strategies as st
        from grader.api import *
        from . import Line

        @criterion("one")
        @for_all(st.just("refuse"), always=["turn", "refuse"], examples=1, batched=True)
        def test_it(what):
            if what == "turn":
                with pytest.raises(ValueError):
                    Line(1).turn()
            else:
                with pytest.raises(ValueError):
                    Line(1).front()
        """
    write_assignment(tmp_path, DECLARED, checks)
    (result,) = grade_all(tmp_path, edited({"self.head = self.head.after": "raise ValueError"}))
    assert "Line.front should reject this input, but it did not." in by_id(result)["one"].message


@pytest.mark.parametrize(
    ("constructor", "runs"),
    [
        # Only the refused case is run again call by call. Those after it get a batch each.
        ("assert first != 2; self.head = Node(first)", "1 2 2 2 3 3 4 4"),
        # The first case of a batch may start from a wrong state.
        ("self.head = Node(first + 10)", "1 2 2 3 3 4 4"),
        ("self.head = Node(first if first < 5 else 0)", "1 2 3 4"),
    ],
)
def test_a_faulty_constructor_does_not_end_batching(tmp_path, constructor, runs):
    checks = """\
        from grader.api import *
        from . import Line

        RUNS = []

        class Model:
            def __init__(self, first): self.items = [first]
            def add(self, item): self.items.append(item)

        @criterion("new")
        def test_new():
            for first in (2, 5):
                if Line(first).items() != [first]:
                    raise Failure("Wrong start.", at=Line.__init__)

        @criterion("add", about=["add"])
        @for_all(lambda st: st.just(1), always=[1, 2, 3, 4], examples=1, batched=True)
        def test_add(first):
            RUNS.append(first)
            line = Line(first)
            items = Observer(line.items, "items")
            expect_like_model(line, Model(first), [("add", 7)], observe=items)

        @criterion("runs")
        def test_runs():
            note(" ".join(map(str, sorted(RUNS))))
        """
    write_assignment(tmp_path, DECLARED, checks)
    (result,) = grade_all(tmp_path, edited({"self.head = Node(first)": constructor}))
    assert [found.status for found in result.criteria] == ["failed", "passed", "passed"]
    assert runs in result.notes


def test_a_case_after_an_exception_is_not_run_on_past_a_wrong_step(tmp_path):
    checks = """\
        from grader.api import *
        from . import Line

        REACHED = []

        class Model:
            def __init__(self, first): self.items = [first]
            def add(self, item): self.items.append(item)

        @criterion("front", about=["front"])
        @for_all(lambda st: st.just(0), always=[0, 1, 2, 3], examples=1, batched=True)
        def test_front(item):
            line = Line(1)
            steps = [("add", item)] if item else []
            expect_like_model(line, Model(1), steps, observe=Observer(line.items, "items"))
            REACHED.append(item)
            check_answer(line.front, lambda answer: None)

        @criterion("runs")
        def test_runs():
            note(f"reached {REACHED}")
        """
    write_assignment(tmp_path, DECLARED, checks)
    (result,) = grade_all(tmp_path, edited({"Node(item)": "Node(item + 1 // (item - 1))"}))
    assert "reached [0, 1, 2, 3, 3]" in result.notes
