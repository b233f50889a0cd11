"""One table of calls that every worker must answer alike. Each row is a check that must pass."""

from typing import NamedTuple


class Row(NamedTuple):
    # A function of the declared module Lab, the check, and the function in each language.
    declared: str
    check: str
    python: str
    java: str


ROWS = {
    "scalars": Row(
        "same(value: object) -> object",
        """
        for value in (None, True, 0, -7, 2**40, 1.5, "", "é\\n\\0😀", "x" * 200_000):
            assert Lab.same(value) == value
            assert type(Lab.same(value)) is type(value)
        """,
        "def same(value): return value",
        "static Object same(Object value) { return value; }",
    ),
    "infinities": Row(
        "negated(number: float) -> float",
        """
        assert Lab.negated(math.inf) == -math.inf
        assert math.isnan(Lab.negated(math.nan))
        assert math.copysign(1, Lab.negated(0.0)) == -1
        """,
        "def negated(number): return -number",
        "static double negated(double number) { return -number; }",
    ),
    "big_integers": Row(
        "squared(number: int) -> int",
        "assert Lab.squared(-math.factorial(2000)) == math.factorial(2000) ** 2",
        "def squared(number): return number * number",
        "static BigInteger squared(BigInteger number) { return number.multiply(number); }",
    ),
    "decimals": Row(
        "tripled(amount: Decimal) -> Decimal",
        'assert Lab.tripled(Decimal("0.10")) == Decimal("0.30")',
        "def tripled(amount): return amount * 3",
        "static BigDecimal tripled(BigDecimal d) { return d.multiply(BigDecimal.valueOf(3)); }",
    ),
    "tuples": Row(
        "flipped(pair: tuple[int, int]) -> tuple[int, int]",
        """
        assert Lab.flipped((1, 2)) == (2, 1)
        assert Lab.flipped((1, 2)) == [2, 1]
        assert Lab.flipped((1, 2)) != (1, 2)
        """,
        "def flipped(pair): hash(pair); return pair[::-1]",
        "static int[] flipped(int[] pair) { return new int[] {pair[1], pair[0]}; }",
    ),
    "sets": Row(
        "common(one: set[str], other: set[str]) -> set[str]",
        """
        assert Lab.common({"a", "b"}, {"b", "c"}) == {"b"}
        assert Lab.common({"a", "b"}, {"b", "c"}) == ["b"]
        """,
        "def common(one, other): return one & other",
        """static Set<String> common(Set<String> one, Set<String> other) {
            Set<String> both = new HashSet<>(one); both.retainAll(other); return both; }""",
    ),
    "maps": Row(
        "by_length(words: list[str]) -> dict[int, list[str]]",
        'assert Lab.by_length(["a", "bb", "c"]) == {1: ["a", "c"], 2: ["bb"]}',
        """def by_length(words):
            return {n: [word for word in words if len(word) == n] for n in map(len, words)}""",
        """static Map<Integer, List<String>> byLength(List<String> words) {
            return words.stream().collect(Collectors.groupingBy(String::length)); }""",
    ),
    "tuple_keys": Row(
        "cell(grid: dict[tuple[int, int], int], row: int, column: int) -> int",
        "assert Lab.cell({(0, 1): 7}, 0, 1) == 7",
        "def cell(grid, row, column): return grid[row, column]",
        """static int cell(Map<List<Integer>, Integer> grid, int row, int column) {
            return grid.get(List.of(row, column)); }""",
    ),
    "nothing": Row(
        "first(items: list[int]) -> int | None",
        "assert (Lab.first([4]), Lab.first([])) == (4, None)",
        "def first(items): return items[0] if items else None",
        "static Optional<Integer> first(List<Integer> l) { return l.stream().findFirst(); }",
    ),
    "enums": Row(
        "after(light: Light) -> Light",
        """
        assert Lab.after(Light.RED) is Light.GREEN
        assert Lab.after(Light.GREEN) is Light.RED
        """,
        """class Light(enum.Enum): RED = "r"; GREEN = "g"
        \ndef after(light): return Light.GREEN if light is Light.RED else Light.RED""",
        """enum Light { RED, GREEN }
            static Light after(Light l) { return l == Light.RED ? Light.GREEN : Light.RED; }""",
    ),
    "changed_at_depth": Row(
        "enrol(groups: dict[str, list[int]], student: int) -> None",
        """
        members = [1]
        groups = {"a": members}
        Lab.enrol(groups, 2)
        assert groups == {"a": [1, 2], "b": []}
        assert groups["a"] is members
        """,
        'def enrol(groups, student): groups["a"].append(student); groups["b"] = []',
        """static void enrol(Map<String, List<Integer>> groups, int student) {
            groups.get("a").add(student); groups.put("b", new ArrayList<>()); }""",
    ),
    "changed_set": Row(
        "visit(seen: set[int], place: int) -> None",
        "seen = {1}; Lab.visit(seen, 2); assert seen == {1, 2}",
        "def visit(seen, place): seen.add(place)",
        "static void visit(Set<Integer> seen, int place) { seen.add(place); }",
    ),
    "returned_argument": Row(
        "ordered(items: list[int]) -> list[int]",
        "items = [2, 1]; assert Lab.ordered(items) is items; assert items == [1, 2]",
        "def ordered(items): items.sort(); return items",
        "static int[] ordered(int[] items) { Arrays.sort(items); return items; }",
    ),
    "shared_rows": Row(
        "mark(rows: list[list[int]]) -> int",
        "row = [0]; assert Lab.mark([row, row]) == 9; assert row == [9]",
        "def mark(rows): rows[0][0] = 9; return rows[1][0]",
        "static int mark(int[][] rows) { rows[0][0] = 9; return rows[1][0]; }",
    ),
    "holds_itself": Row(
        "loop() -> list",
        "loop = Lab.loop(); assert loop[0] is loop",
        "def loop(): items = []; items.append(items); return items",
        "static List<Object> loop() { List<Object> l = new ArrayList<>(); l.add(l); return l; }",
    ),
    "keywords": Row(
        "scaled(number: int, plus: int = 0, *, by: int = 1) -> int",
        "assert Lab.scaled(2, plus=1, by=3) == 7",
        "def scaled(x, extra, *, by): return x * by + extra",
        "static int scaled(int x, int extra, int by) { return x * by + extra; }",
    ),
    "endless_iterator": Row(
        "naturals() -> Iterator[int]",
        "assert list(islice(Lab.naturals(), 3)) == [0, 1, 2]",
        "def naturals(): yield from itertools.count()",
        "static Iterator<Integer> naturals() { return Stream.iterate(0, n -> n + 1).iterator(); }",
    ),
    "iterable": Row(
        "below(end: int) -> Iterable[int]",
        "numbers = Lab.below(3); assert list(numbers) == list(numbers) == [0, 1, 2]",
        """class Below:
            def __init__(self, end): self.end = end
            def __iter__(self): return iter(range(self.end))
        \ndef below(end): return Below(end)""",
        "static Iterable<Integer> below(int n) { return () -> IntStream.range(0, n).iterator(); }",
    ),
    "record": Row(
        "origin() -> Point",
        "point = Lab.origin(); assert (point.x(), Point(3, 4).y()) == (0, 4)",
        """class Point:
            def __init__(self, x, y): self._x, self._y = x, y
            def x(self): return self._x
            def y(self): return self._y
        \ndef origin(): return Point(0, 0)""",
        "static Point origin() { return new Point(0, 0); }",
    ),
    "comparator": Row(
        "best(words: list[str], compare: Callable) -> str",
        'assert Lab.best(["bb", "a", "ccc"], lambda one, other: len(other) - len(one)) == "a"',
        "def best(words, compare): return max(words, key=functools.cmp_to_key(compare))",
        """static <T> T best(List<T> words, Comparator<? super T> compare) {
            return Collections.min(words, compare.reversed()); }""",
    ),
    "nested_call": Row(
        "twice(step: Callable, start: int) -> int",
        "assert Lab.twice(lambda n: Lab.twice(lambda m: m + 1, n), 0) == 4",
        "def twice(step, start): return step(step(start))",
        "static int twice(IntUnaryOperator f, int n) { return f.applyAsInt(f.applyAsInt(n)); }",
    ),
    "exception": Row(
        "refuse(why: str) -> None",
        """
        with pytest.raises(ValueError, match="too small"):
            Lab.refuse("too small")
        with raises(ValueError) as ending:
            Lab.refuse("no")
        assert ending.message == "no"
        """,
        "def refuse(why): raise ValueError(why)",
        "static void refuse(String why) { throw new IllegalArgumentException(why); }",
    ),
    "change_before_exception": Row(
        "spoil(items: list[int]) -> None",
        """
        items = [1]
        with pytest.raises(ValueError):
            Lab.spoil(items)
        assert items == [0]
        """,
        "def spoil(items): items[0] = 0; raise ValueError",
        "static void spoil(int[] items) { items[0] = 0; throw new IllegalArgumentException(); }",
    ),
    "console": Row(
        "greet() -> None",
        """
        (monkeypatch, capsys)
        monkeypatch.setattr("sys.stdin", io.StringIO("Ann\\n"))
        Lab.greet()
        assert capsys.readouterr() == ("Hi Ann\\n", "done\\n")
        """,
        'def greet(): print("Hi", input()); print("done", file=sys.stderr)',
        """static void greet() {
            System.out.println("Hi " + new Scanner(System.in).nextLine());
            System.err.println("done"); }""",
    ),
    "patched_input": Row(
        "ask() -> int",
        """
        (monkeypatch)
        monkeypatch.setattr("builtins.input", lambda *_: "21")
        assert Lab.ask() == 42
        """,
        "def ask(): return 2 * int(input())",
        "static int ask() { return 2 * new Scanner(System.in).nextInt(); }",
    ),
    "files": Row(
        "append(path: str) -> None",
        """
        (tmp_path)
        (file := tmp_path / "log.txt").write_text("a")
        Lab.append(str(file))
        Lab.append("here.txt")
        assert (file.read_text(), Path("here.txt").read_text()) == ("ab", "b")
        """,
        """def append(path):
            with open(path, "a") as file: file.write("b")""",
        """static void append(String path) throws Exception {
            try (var file = new java.io.FileWriter(path, true)) { file.write("b"); } }""",
    ),
    "files_are_fresh": Row(
        "has(path: str) -> bool",
        'assert not Lab.has("here.txt")',
        "def has(path): return os.path.exists(path)",
        "static boolean has(String path) { return new java.io.File(path).exists(); }",
    ),
    "too_large": Row(
        "huge() -> list[int]",
        """
        with pytest.raises(CallFailed, match="too large"):
            Lab.huge()
        """,
        "def huge(): return [0] * 3_000_000",
        "static int[] huge() { return new int[3_000_000]; }",
    ),
    "too_deep": Row(
        "deep() -> list",
        """
        with pytest.raises(CallFailed, match="nested too deeply"):
            Lab.deep()
        """,
        "def deep(): return functools.reduce(lambda inner, _: [inner], range(5000), [])",
        """static Object deep() {
            Object l = List.of(); for (int i = 0; i < 5000; i++) l = List.of(l); return l; }""",
    ),
    "tolerance": Row(
        "third(number: float) -> float",
        """
        model = SimpleNamespace(third=lambda number: number / 3)
        expect_like_model(Lab, model, [("third", 1.0)], tolerance=1e-3)
        with pytest.raises(Failure):
            expect_like_model(Lab, model, [("third", 1.0)], tolerance=1e-6)
        """,
        "def third(number): return number * 0.3333",
        "static double third(double number) { return number * 0.3333; }",
    ),
}

DECLARED = """
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from enum import Enum
from grader.api import Assignment, Required

class Light(Enum):
    RED = 1
    GREEN = 2

class Point(Required):
    def __init__(self, x: int, y: int) -> None: ...
    def x(self) -> int: ...
    def y(self) -> int: ...

class Lab(Required, kind="module"):
{}

ASSIGNMENT = Assignment(classes=(Lab, Point))
""".format("\n".join(f"    def {row.declared}: ..." for row in ROWS.values()))

IMPORTS = """
import io, math, pytest
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from grader.api import *
from . import *
"""

SOLUTIONS = {
    "python": {
        "lab.py": "import enum, functools, itertools, os, sys\n"
        + "\n".join(row.python for row in ROWS.values())
    },
    "java": {
        "Point.java": "record Point(int x, int y) {}",
        "Lab.java": "import java.math.*; import java.util.*; import java.util.function.*;\n"
        "import java.util.stream.*;\nclass Lab {\n"
        + "\n".join(row.java for row in ROWS.values())
        + "}",
    },
}
