"""A Java example compiles, and makes the same calls as the check."""

import subprocess

import pytest

from grader.files.storage import write_tree
from tests.languages.java_grading import grade_java
from tests.own import by_id, encoded

SOURCES = {
    "Lab.java": """
        package shop;
        import java.math.BigInteger;
        import java.util.*;
        import java.util.function.IntSupplier;

        class Ones implements Iterator<Integer> {
            private int one = 1;
            public boolean hasNext() { return one > 0; }
            public Integer next() { return one; }
        }

        class Lab {
            enum Size { SMALL, EXTRA_LARGE }
            private int left = 9;
            void skip() { left--; }
            int draw() { return left--; }
            String show(Set<Long> ids, Map<Size, List<Character>> marks, BigInteger big,
                    double limit, Optional<String> note, Map.Entry<String, Float> pair) {
                return "" + ids + marks + big + limit + note + pair;
            }
            <T extends Comparable<T>> T top(T[] items, Stack<T> more) { return more.peek(); }
            void restock(Map<String, Integer> stock) { stock.merge("nail", 2, Integer::sum); }
            int clear(int row, int[][] grid) { grid[row][0] = 0; return row; }
            void look(List<Integer> items) { }
            int ask() { return new Scanner(System.in).nextInt() + 1; }
            Iterator<Integer> walk() { return List.of(5, 6).iterator(); }
            int call(IntSupplier source) { return source.getAsInt(); }
        }
    """
}
DECLARED = """
class Size(enum.Enum):
    small = 1
    extra_large = 2

class Lab(Required):
    def skip(self): ...
    def draw(self) -> int: ...
    def show(self, ids: set[int], marks: dict, big: int, limit: float, note, *, pair) -> str: ...
    def top(self, items: list, more: list) -> Any: ...
    def restock(self, stock: dict[str, int]) -> None: ...
    def clear(self, row: int, grid: list[list[int]]) -> int: ...
    def look(self, items: list[int]) -> None: ...
    def ask(self) -> int: ...
    def walk(self) -> Iterator[int]: ...
    def call(self, source: Callable) -> int: ...

class Ones(Required):
    def __iter__(self) -> Iterator[int]: ...
    def __next__(self) -> int: ...

ASSIGNMENT = Assignment(classes=(Lab, Ones))
"""
# Checks that fail, each with the words that its example prints.
EXAMPLES = {
    "repeated": ("assert call_in_turn([(Lab().draw, 3)]) == [0]", "9 8 7"),
    "literals": (
        """
        marks = {Size.extra_large: ["'"], Size.small: []}
        assert Lab().show({1}, marks, 2**64, -math.inf, "a", pair=("b", 1)) == ""
        """,
        "[1]{EXTRA_LARGE=['], SMALL=[]}18446744073709551616-InfinityOptional[a]b=1.0",
    ),
    "void": ("assert Lab().skip() == 1", ""),
    "declared_iterator": ("assert list(itertools.islice(Ones(), 3)) == []", "1 1 1"),
    "generic": ("assert Lab().top([1], [2, 3]) == 0", "3"),
    "changed_map": (
        "stock = {'nail': 1}; Lab().restock(stock); assert stock == {'nail': 2}",
        "{nail=3}",
    ),
    "changed_rows": (
        "grid = [[1, 2]]; Lab().clear(0, grid); assert grid == [[1, 2]]",
        "0 [[0, 2]]",
    ),
    "unchanged_list": ("lab = Lab(); lab.look([1]); assert lab.draw() == 0", "9"),
    "typed": (
        """
        (monkeypatch)
        monkeypatch.setattr(sys, "stdin", io.StringIO("4\\n"))
        assert Lab().ask() == 4
        """,
        "5",
    ),
    "iterated": ("assert list(Lab().walk()) == [5]", "5 6"),
}


@pytest.fixture(scope="module")
def criteria(jdk, tmp_path_factory):
    checks = {name: body for name, (body, _) in EXAMPLES.items()}
    checks["function"] = "assert Lab().call(lambda: 1) == 2"
    return by_id(grade_java(tmp_path_factory.mktemp("shop"), DECLARED, checks, SOURCES))


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.slow
def test_an_example_prints_what_the_check_saw(jdk, criteria, tmp_path, name):
    evidence = criteria[name].evidence
    assert evidence.example, evidence
    write_tree(tmp_path, encoded({**SOURCES, "Example.java": evidence.example}))
    for command in (
        [jdk.tool("javac"), "-J-XX:TieredStopAtLevel=1", "-d", ".", "Lab.java", "Example.java"],
        [jdk.tool("java"), "-cp", ".", "shop.Example"],
    ):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=100)
        assert done.returncode == 0, f"{evidence.example}\n{done.stderr}"
    assert " ".join(done.stdout.split()) == EXAMPLES[name][1], evidence.example


def test_a_python_function_leaves_steps_and_no_program(criteria):
    evidence = criteria["function"].evidence
    assert evidence.example is None
    assert "lab.call(" in evidence.steps
