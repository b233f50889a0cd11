"""How each kind of value, object and function crosses to Java code and back."""

import re

import pytest

from tests.languages.java_grading import grade_java
from tests.own import by_id

LAB = """
import java.math.*;
import java.nio.file.*;
import java.time.LocalDate;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

enum Color { RED, DARK_BLUE }
record Point(int x, int y) implements Comparable<Point> {
    public int compareTo(Point other) { return x - other.x; }
}
record Pair(String name, long count) {}
interface Rule {
    boolean allows(int number);
    default boolean forbids(int number) { return !allows(number); }
}
interface Listener { void onStart(String name); int lastValue(); }
class Agreeable { public boolean equals(Object other) { return true; } }
class Cell { public int value = 3; private String label = "a"; String getLabel() { return label; } }
class Names extends ArrayList<Long> {}
class Box<T> {
    private T item;
    void put(T item) { this.item = item; }
    String kind() { return item.getClass().getSimpleName(); }
}
class LongBox extends Box<Long> {}
class Bag implements Iterable<Integer> {
    public Iterator<Integer> iterator() { return List.of(1, 2).iterator(); }
}
class Countdown implements Iterator<Integer> {
    private int left = 3;
    public boolean hasNext() { return left > 0; }
    public Integer next() { return left--; }
}

class Lab {
    static Object echo(Object value) { return value; }
    static boolean same(Object one, Object other) { return one == other; }
    static BigInteger square(BigInteger number) { return number.multiply(number); }
    static BigDecimal half(BigDecimal number) { return number.divide(BigDecimal.valueOf(2)); }
    static double divide(double top, double bottom) { return top / bottom; }
    static char upper(char letter) { return Character.toUpperCase(letter); }
    static Optional<String> orEmpty(Optional<String> text) { return text.map(String::trim); }
    static OptionalInt largest(int[] numbers) { return Arrays.stream(numbers).max(); }
    static LocalDate tomorrow(LocalDate day) { return day.plusDays(1); }
    static String read(Path file) throws Exception { return Files.readString(file); }
    static Set<List<Integer>> corners() { return Set.of(List.of(0, 0), List.of(1, 1)); }
    static int first(SortedSet<Integer> numbers) { return numbers.first(); }
    static Deque<Integer> rotate(Deque<Integer> queue) { queue.add(queue.poll()); return queue; }
    static Deque<Integer> queue() { return new ArrayDeque<>(List.of(1, 2)); }
    static Map.Entry<Long, String> swap(Map.Entry<String, Long> pair) {
        return Map.entry(pair.getValue(), pair.getKey());
    }
    static long countOf(Pair pair) { return pair.count(); }
    static Color after(Color color) { return Color.values()[1 - color.ordinal()]; }
    static Map<Color, Integer> byColor() { return new EnumMap<>(Map.of(Color.DARK_BLUE, 1)); }
    static void restock(Map<String, List<Integer>> stock) { stock.get("nail").add(2); }
    static void clear(int[][] grid) { grid[1][0] = 0; }
    static void sortPairs(List<int[]> pairs) { pairs.sort((a, b) -> a[0] - b[0]); }
    static void spoil(List<Integer> items) { items.clear(); throw new IllegalArgumentException(); }
    static void negate(int[] numbers) { numbers[0] = -numbers[0]; }
    static int head(List<Integer> numbers) { return numbers.get(0); }
    static Object loop() { List<Object> list = new ArrayList<>(); list.add(list); return list; }
    static Object huge() { return Collections.nCopies(2_000_000_000, 1); }
    static Object deep() {
        Object nested = 1;
        for (int i = 0; i < 5000; i++) nested = List.of(nested);
        return nested;
    }
    static Object braces() { return new ArrayList<Integer>() {{ add(1); }}; }
    static int minus(int a, int b) { return a - b; }
    static int sum(int... numbers) { return Arrays.stream(numbers).sum(); }
    static String pick(int number) { return "int"; }
    static String pick(long number) { return "long"; }
    static String pick(double number) { return "double"; }
    static String pick(String text) { return "String"; }
    static <T extends Comparable<T>> T max(List<T> items) { return Collections.max(items); }
    static Stream<Integer> naturals() { return Stream.iterate(0, n -> n + 1); }
    static IntStream digits() { return IntStream.range(0, 3); }
    static Object point(int x) { return new Point(x, 2); }
    static Object agreeable() { return new Agreeable(); }
    static Object cell() { return new Cell(); }
    static IntUnaryOperator adder(int step) { return n -> n + step; }
    static void sort(List<String> words, Comparator<? super String> order) {
        words.sort(order.reversed());
    }
    static long apply(Function<Integer, Long> function) { return function.apply(2); }
    static boolean forbids(Rule rule) { return rule.forbids(3); }
    static int notify(Listener listener) { listener.onStart("go"); return listener.lastValue(); }
    static void fill(Consumer<List<Integer>> filler, List<Integer> out) {
        List<Integer> own = new ArrayList<>();
        filler.accept(own);
        out.addAll(own);
    }
    static int total(Iterable<Integer> numbers) {
        int total = 0;
        for (int number : numbers) total += number;
        return total;
    }
    static int ask() {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Numbers? ");
        System.err.print("careful");
        int total = 0;
        while (keyboard.hasNextInt()) total += keyboard.nextInt();
        return total;
    }
    static Set<Integer> roll() { return new HashSet<>(List.of(2, 1)); }
}
"""
UNTYPED = """
    echo same square half divide upper or_empty largest tomorrow read first rotate queue count_of
    restock clear sort_pairs spoil negate head loop huge deep braces sum pick max naturals digits
    point agreeable cell adder sort apply forbids notify fill total ask roll
"""
DECLARED = """
class Color(enum.Enum):
    RED = 1
    dark_blue = 2

class Lab(Required, kind="module"):
    def corners() -> set: ...
    def swap(pair: tuple[str, int]) -> tuple[int, str]: ...
    def after(color: Color) -> Color: ...
    def by_color() -> dict[Color, int]: ...
    def minus(a: int, *, b: int) -> int: ...
{}

class Pair(Required):
    def __init__(self, name: str, count: int) -> None: ...
    def name(self) -> str: ...
    def get_count(self) -> int: ...

class Names(Required):
    def add(self, item: int) -> None: ...
    def index_of(self, item: int) -> int: ...
    def __len__(self) -> int: ...
    def __contains__(self, item: int) -> bool: ...
    def __str__(self) -> str: ...

class LongBox(Required):
    def put(self, item: int) -> None: ...
    def kind(self) -> str: ...

class Bag(Required):
    def __iter__(self) -> Iterator[int]: ...

class Countdown(Required):
    def __iter__(self) -> Iterator[int]: ...
    def __next__(self) -> int: ...

ASSIGNMENT = Assignment(classes=(Lab, Pair, Names, LongBox, Bag, Countdown))
""".format("\n".join(f"    def {name}(*values): ..." for name in UNTYPED.split()))

PASSING = {
    "scalars": """
        for value in (None, True, -1, 2**40, 2**63, -(2**200), 1.5, "é\\"\\\\\\n", Decimal("1.10")):
            assert repr(Lab.echo(value)) == repr(value)
    """,
    "big_numbers": """
        assert Lab.square(math.factorial(400)) == math.factorial(400) ** 2
        assert (Lab.square(-3), Lab.half(Decimal("0.1"))) == (9, Decimal("0.05"))
    """,
    "infinity": """
        assert (Lab.divide(1, 0), Lab.divide(-math.inf, 1)) == (math.inf, -math.inf)
        assert math.isnan(Lab.divide(math.nan, 1))
    """,
    "chars": "assert Lab.upper('a') == 'A'",
    "optionals": """
        assert (Lab.or_empty(" a "), Lab.or_empty(None)) == ("a", None)
        assert (Lab.largest([1, 2]), Lab.largest([])) == (2, None)
    """,
    "dates_and_paths": """
        (tmp_path)
        assert Lab.tomorrow(datetime.date(2024, 2, 28)) == datetime.date(2024, 2, 29)
        (tmp_path / "note.txt").write_text("hello")
        assert Lab.read(tmp_path / "note.txt") == "hello"
    """,
    "sets": "assert Lab.corners() == {(0, 0), (1, 1)} and Lab.first({3, 1, 2}) == 1",
    "deques": """
        queue = collections.deque([1, 2])
        assert Lab.rotate(queue) is queue and list(queue) == [2, 1]
        assert Lab.queue() == collections.deque([1, 2]) and Lab.queue() == [1, 2]
    """,
    "tuples": """
        assert Lab.swap(("a", 1)) == (1, "a")
        assert Lab.count_of(("a", 5)) == Lab.largest((5, 1)) == Lab.largest(range(6)) == 5
        assert Lab.echo({(1, 2): (3,)}) == {(1, 2): (3,)}
    """,
    "enums": """
        assert Lab.after(Color.RED) is Color.dark_blue
        assert Lab.by_color() == {Color.dark_blue: 1}
        assert Lab.echo(Color.RED) is Color.RED
    """,
    "records": "pair = Pair('a', 2); assert (pair.name(), pair.get_count()) == ('a', 2)",
    "changes_at_any_depth": """
        nails, row = [1], [3, 4]
        Lab.restock({"nail": nails})
        Lab.clear([[1, 2], row])
        assert (nails, row) == ([1, 2], [0, 4])
    """,
    "changed_list_keeps_its_tuples": """
        pairs = [(2, 0), (1, 0)]
        Lab.sort_pairs(pairs)
        assert pairs == [(1, 0), (2, 0)]
    """,
    "change_before_an_exception": """
        items = [1]
        with pytest.raises(ValueError):
            Lab.spoil(items)
        assert items == []
    """,
    "one_list_as_two_types": """
        items = [1]
        assert call_in_turn([partial(Lab.negate, items), partial(Lab.head, items)]) == [None, -1]
        assert items == [-1]
    """,
    "identity": """
        items = [1]
        items.append(items)
        assert Lab.echo(items) is items and Lab.same(items, items)
        loop = Lab.loop()
        assert loop[0] is loop
    """,
    "anonymous_collection": "assert Lab.braces() == [1]",
    "keywords_and_varargs": """
        assert Lab.minus(5, b=2) == 3
        assert (Lab.sum(), Lab.sum(1), Lab.sum(1, 2), Lab.sum([1, 2])) == (0, 1, 3, 3)
    """,
    "overloads": """
        assert list(map(Lab.pick, (1, 2**40, 1.5, "a"))) == ["int", "long", "double", "String"]
    """,
    "generics": """
        assert (Lab.max([1, 2**40]), Lab.max([(1, 2), (1, 3)])) == (2**40, (1, 3))
        box = LongBox()
        box.put(1)
        assert box.kind() == "Long"
    """,
    "inherited_from_the_jdk": """
        names = Names()
        names.add(7)
        assert (len(names), str(names)) == (1, "[7]")
    """,
    "declared_iteration": "assert (list(Bag()), list(Countdown())) == ([1, 2], [3, 2, 1])",
    "streams": """
        assert list(itertools.islice(Lab.naturals(), 3)) == list(Lab.digits()) == [0, 1, 2]
    """,
    "undeclared_objects": """
        one, two = Lab.point(1), Lab.point(2)
        assert (one.x(), str(one)) == (1, "Point[x=1, y=2]")
        assert one < two and one != two and {one, Lab.point(1)} == {one}
        assert Lab.agreeable() != Lab.agreeable()
    """,
    "fields": """
        cell = Lab.cell()
        cell.value += 1
        assert (cell.value, cell.label, cell.get_label()) == (4, "a", "a")
        assert not hasattr(cell, "absent")
    """,
    "returned_lambda": "assert Lab.adder(2)(3) == 5",
    "comparator": """
        words = ["a", "ccc", "bb"]
        Lab.sort(words, lambda one, other: len(one) - len(other))
        assert words == ["ccc", "bb", "a"]
    """,
    "nested_request": "assert Lab.apply(lambda number: Lab.square(number)) == 4",
    "own_interface": """
        class Recorder:
            def on_start(self, name): self.name = name
            def last_value(self): return 7
        recorder = Recorder()
        assert (Lab.notify(recorder), recorder.name) == (7, "go")
        assert Lab.forbids(lambda number: number > 5)
    """,
    "callback_changes_a_list": """
        out = []
        Lab.fill(lambda own: own.append(1), out)
        assert out == [1]
    """,
    "callback_raises": """
        with pytest.raises(ValueError):
            Lab.apply(lambda number: int("x"))
    """,
    "generator": "assert Lab.total(number for number in (1, 2)) == 3",
    "objects_of_the_check": """
        @dataclasses.dataclass(order=True)
        class Card:
            rank: int
        cards = [Card(1), Card(3), Card(2)]
        assert Lab.max(cards) is cards[1] and Lab.echo(cards[0]) is cards[0]
    """,
    "console": """
        (monkeypatch, capsys)
        monkeypatch.setattr(sys, "stdin", io.StringIO("1 2\\n3\\n"))
        assert Lab.ask() == 6
        assert tuple(capsys.readouterr()) == ("Numbers? ", "careful")
    """,
    "tally": "assert tally(Lab.roll, times=3) == {(1, 2): 3}",
}
FAILING = {
    "huge": ("Lab.huge()", "too large"),
    "deep": ("Lab.deep()", "nested too deeply"),
    "unwanted_input": ("Lab.ask()", "asked for input"),
    "wrong_type": ("Lab.upper([1])", "it takes char, and cannot be given a list"),
}


@pytest.fixture(scope="module")
def criteria(jdk, tmp_path_factory):
    checks = PASSING | {name: body for name, (body, _) in FAILING.items()}
    return by_id(grade_java(tmp_path_factory.mktemp("lab"), DECLARED, checks, {"Lab.java": LAB}))


@pytest.mark.parametrize("name", PASSING)
def test_a_value_crosses_intact(criteria, name):
    assert criteria[name].status == "passed", criteria[name].message


@pytest.mark.parametrize("name", FAILING)
def test_a_failure_says_why(criteria, name):
    assert FAILING[name][1] in criteria[name].message


def test_a_value_with_no_java_type_is_the_authors_error(jdk, tmp_path):
    result = grade_java(tmp_path, DECLARED, {"one": "Lab.echo(1j)"}, {"Lab.java": LAB})
    assert result.status == "ungraded"
    assert re.search(r"\.py.*complex cannot be passed to Java", result.reason)
