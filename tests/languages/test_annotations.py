"""An annotation never costs a grade, and what depends on annotations still works."""

import json
import sys
from textwrap import dedent

import pytest

from tests.own import as_checks, by_id, grade_all, write_assignment
from tests.suites.adopting import adopted, graded, lost

# Each is a module, whose `answer` is True if all is well.
MODULES = {
    "forward": """
        class Stack:
            top: Node | None = None
            def copy(self, *others: Stack, deep: list[Stack] | None = None, **more: Node) -> Stack:
                return self
        class Node: ...
        answer = Stack().copy().top is None
    """,
    "nonsense": """
        limit: Integer = 3
        async def wait(time: seconds, /) -> "Node" | None: ...
        def outer(items: List[int], size: int[3]) -> 1 / 0:
            def inner(item: items.kind) -> Unknown:
                kept: Unknown = item
                return kept
            return inner(limit)
        answer = outer([], 0) == 3
    """,
    "values": """
        import inspect, typing
        def make():
            class Local: ...
            class Outer:
                class Inner: ...
                __Hidden = Inner
                def use(self, a: Inner, b: list[Local], c: __Hidden, d: Unknown): ...
            wanted = {"a": Outer.Inner, "b": list[Local], "c": Outer.Inner, "d": "Unknown"}
            return Outer.use.__annotations__ == wanted and inspect.signature(Outer.use) is not None
        class Stack:
            def copy(self) -> Stack: ...
        answer = make() and typing.get_type_hints(Stack.copy) == {"return": Stack}
    """,
    "variables": """
        import sys
        first: int = 1
        second: list[int] = []
        answer = sys.modules[__name__].__annotations__ == {"first": int, "second": list[int]}
    """,
    "dataclass": """
        import typing
        from dataclasses import KW_ONLY, InitVar, dataclass, fields
        from typing import ClassVar
        @dataclass(slots=True)
        class Node:
            first: ClassVar[Node] = None
            every: typing.ClassVar[list[Node]] = []
            value: int
            seed: InitVar[Node] = None
            _: KW_ONLY
            next: Node | None = None
        answer = [(one.name, one.kw_only) for one in fields(Node)] == [
            ("value", False), ("next", True)
        ]
    """,
    "records": """
        from typing import NamedTuple, NotRequired, TypedDict
        class Tree(NamedTuple):
            marks: [int]
            left: Tree | None = None
        class Row(TypedDict):
            pair: (int, int)
            parent: NotRequired[Row]
        answer = Tree([1]) == ([1], None) and Row(pair=(1, 2)) == {"pair": (1, 2)}
    """,
    "dispatch": """
        from fractions import Fraction
        from functools import singledispatchmethod
        class Money:
            @singledispatchmethod
            def times(self, other: Money) -> Money:
                return "any"
            @times.register
            def _(self, other: Fraction) -> Money:
                return "fraction"
        answer = [Money().times(1), Money().times(Fraction(1))] == ["any", "fraction"]
    """,
    "postponed": """
        from __future__ import annotations
        def use(items: list[Unknown]) -> int: ...
        answer = use.__annotations__ == {"items": "list[Unknown]", "return": "int"}
    """,
    "imported": """
        import typing
        from typing import LiteralString, Never, Optional, ReadOnly, Self, TypeIs, override
        Link = Optional[Self]
        class Stack:
            @override
            def copy(self) -> Self:
                return self
            @typing.override
            def __len__(self) -> TypeIs[int]:
                return 2
        answer = len(Stack().copy()) == 2
    """,
    "awaited": """
        async def outer():
            def inner(item: lambda: (yield)): ...
        answer = True
    """,
}
if sys.version_info >= (3, 12):
    MODULES["generic"] = """
        class Stack[T]:
            def top(self) -> T | Stack[T]: ...
            def map[U, *Ts](self, how: Function[T, U], *more: *Ts) -> Stack[U]:
                return True
        def first[T](items: Stack[T], other: Unknown) -> T: ...
        answer = Stack().map(None)
    """
DECLARED = 'from grader.api import *\nASSIGNMENT = Assignment(modules=("lab",))'
CHECKS = "import lab\nfrom grader.api import *\n" + as_checks({"one": "assert lab.answer is True"})
FAULTY = """
    def half(
        number: Number,
    ) -> Number:
        return number / 0
    answer = half(2)
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    write_assignment(folder, DECLARED, CHECKS)
    cells = [{"cell_type": "code", "source": dedent(MODULES["forward"])}]
    work = {name: {"lab.py": text} for name, text in MODULES.items()}
    work["notebook"] = {"lab.ipynb": json.dumps({"nbformat": 4, "cells": cells})}
    work["faulty"] = {"lab.py": FAULTY}
    return dict(zip(work, grade_all(folder, *work.values()), strict=True))


@pytest.mark.parametrize("name", [*MODULES, "notebook"])
def test_an_annotation_costs_nothing(results, name):
    criterion = by_id(results[name])["one"]
    assert criterion.status == "passed", criterion.message
    assert name == "generic" or not results[name].notes


def test_lines_keep_their_numbers(results):
    criterion = by_id(results["faulty"])["one"]
    assert "ZeroDivisionError" in criterion.message
    assert criterion.location.line == 4


@pytest.mark.slow
def test_a_suite_gets_the_same_in_the_judge_in_the_worker_and_from_a_program(tmp_path):
    solution = """
        import random
        class Die:
            def roll(self):
                return random.randint(1, 6)
        if __name__ == "__main__":
            print("ready")
    """
    tests = """
        import subprocess, sys
        from unittest import mock
        from lab import Die
        def test_plain():
            assert 1 <= Die().roll() <= 6
        def test_patched():
            with mock.patch("random.randint", return_value=9):
                assert Die().roll() == 9
        def test_program():
            done = subprocess.run([sys.executable, "lab.py"], capture_output=True, text=True)
            assert done.stdout == "ready\\n"
    """
    adopted(tmp_path, {"test_lab.py": tests}, {"lab.py": solution})
    annotated = solution.replace("roll(self)", "roll(self: Die) -> Number")
    result = graded(tmp_path, {"annotated": {"lab.py": annotated}})["annotated"]
    assert (len(result.criteria), lost(result)) == (3, {})
    assert any(criterion.in_worker for criterion in result.criteria)
