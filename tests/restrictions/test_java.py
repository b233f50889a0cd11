"""Right and wrong Java, against rules on what it may use."""

import pytest

from tests.restrictions.tables import Case, grade_table, verdict

pytestmark = pytest.mark.slow

DECLARED = """
    from grader.api import Assignment, Required

    class Bag(Required):
        def add(self, item: int) -> int: ...
        def __str__(self) -> str: ...

    ASSIGNMENT = Assignment(classes=(Bag,))
"""
IMPORTS = "from grader.api import *\nfrom . import Bag"
RULES = {
    "util": """
        allowed = ["java.util.Iterator", "NoSuchElementException"]
        expect_without(imports=["java.util"], calls=["getClass"], allowed=allowed)
    """,
    "sort": """
        calls = ["Arrays.sort", "List.sort", "Math.max", "StringBuilder"]
        expect_without(calls=calls, within=Bag.add)
    """,
    "loops": 'expect_without(constructs=["loop"], within=Bag)',
    "jumps": 'expect_without(constructs=["break", "continue"], within=Bag.add)',
    "recursive": "expect_recursion(Bag.add)",
}


def case(name, rule, source, status=None, **others):
    files = {f"{owner}.java": text for owner, text in {"Bag": source, **others}.items()}
    return Case(name, rule, files, status)


CASES = [
    case(
        "an import",
        "util",
        """
        import java.util.ArrayList; // HERE
        class Bag {
            Object items = new ArrayList<Integer>();
            int add(int x) { return x; }
        }
        """,
    ),
    case(
        "an unused wildcard beside an unused class",
        "util",
        """
        import java.util.*;
        import java.util.List; // HERE
        class Bag { int add(int x) { return x; } }
        """,
    ),
    case(
        "a wildcard",
        "util",
        """
        import java.util.*;
        class Bag {
            int add(int x) { return new ArrayList<Integer>().size(); } // HERE
        }
        """,
    ),
    case(
        "a full name",
        "util",
        """
        class Bag {
            int add(int x) { return java.util.Objects.hash(x); } // HERE
        }
        """,
    ),
    case(
        "a static import",
        "util",
        """
        import static java.util.Objects.*; // HERE
        class Bag { int add(int x) { return hash(x); } }
        """,
    ),
    case(
        "a base class",
        "util",
        """
        class Bag extends java.util.Random { // HERE
            int add(int x) { return x; }
        }
        """,
    ),
    case(
        "what is allowed",
        "util",
        """
        import java.util.*;
        class Bag implements Iterable<Integer> {
            int add(int x) { return iterator().next(); }
            public Iterator<Integer> iterator() { throw new NoSuchElementException(); }
        }
        """,
    ),
    case(
        "words and own classes",
        "util",
        """
        class ArrayList { int size() { return 1; } }
        class Bag {
            /** Not java.util.ArrayList. */
            int add(int x) { return new ArrayList().size() + "java.util.List".length(); }
        }
        """,
    ),
    case(
        "a main, its helper and a test",
        "util",
        """
        import java.util.Arrays;
        class Bag {
            int add(int x) { return x; }
            static void show(int[] xs) { System.out.println(Arrays.toString(xs)); }
            public static void main(String[] a) { show(new int[0]); new java.util.Random(); }
        }
        """,
        BagTest="class BagTest { java.util.List<Bag> bags; }",
    ),
    case(
        "a file that does not compile",
        "util",
        """
        class Bag {
            int add(int x) { return y; } // HERE
        }
        """,
        status="blocked",
    ),
    case(
        "a static method",
        "sort",
        """
        class Bag {
            int add(int x) {
                java.util.Arrays.sort(new int[x]); // HERE
                return x;
            }
        }
        """,
    ),
    case(
        "a method reference",
        "sort",
        """
        import java.util.function.IntBinaryOperator;
        class Bag {
            static final IntBinaryOperator LARGER = Math::max; // HERE
            int add(int x) { return LARGER.applyAsInt(x, 0); }
        }
        """,
    ),
    case(
        "a statically imported method",
        "sort",
        """
        import static java.lang.Math.max;
        class Bag {
            int add(int x) { return max(x, 0); } // HERE
        }
        """,
    ),
    case(
        "a method by its interface",
        "sort",
        """
        class Bag {
            java.util.ArrayList<Integer> items;
            int add(int x) {
                items
                    .sort(null); // HERE
                return x;
            }
        }
        """,
    ),
    case(
        "a constructor",
        "sort",
        """
        class Bag {
            int add(int x) { return new StringBuilder().length(); } // HERE
        }
        """,
    ),
    case(
        "own methods, and one that is not reached",
        "sort",
        """
        class Bag {
            static class Math { static int max(int a, int b) { return a; } }
            int sort(int x) { return Math.max(x, 0); }
            int add(int x) { return sort(x); }
            int other(int x) { return java.lang.Math.max(x, 0); }
            int add(int x, int y) { return other(x); }
        }
        """,
    ),
    case(
        "a helper behind an interface",
        "sort",
        """
        class Bag {
            Picker picker = new Larger();
            int add(int x) { return picker.pick(x); }
        }
        """,
        Picker="""
        interface Picker { int pick(int x); }
        class Larger implements Picker {
            public int pick(int x) { return Math.max(x, 0); } // HERE
        }
        """,
    ),
    case(
        "a stub",
        "sort",
        """
        class Bag {
            int other() { return 1; }
            int add(int x) { throw new UnsupportedOperationException(); } // HERE
        }
        """,
        status="blocked",
    ),
    case("a missing method", "sort", "class Bag { int other() { return 1; } }", status="blocked"),
    case(
        "do",
        "loops",
        """
        class Bag {
            int add(int x) {
                do { x--; } while (x > 0); // HERE
                return x;
            }
        }
        """,
    ),
    case(
        "for each, in an anonymous class",
        "loops",
        """
        class Bag {
            int add(int x) {
                new Runnable() {
                    public void run() { for (int y : new int[x]) {} } // HERE
                }.run();
                return x;
            }
        }
        """,
    ),
    case(
        "a loop in main",
        "loops",
        """
        class Bag {
            int add(int x) { return x; }
            public static void main(String[] a) { for (;;) new Bag().add(1); }
        }
        """,
    ),
    case(
        "a switch, an enum and a record",
        "jumps",
        """
        class Bag {
            enum Side { LEFT }
            record Pair(int a) {}
            int add(int x) {
                while (x > 0) { switch (x--) { case 1: break; } }
                var pair = new Pair(Side.values().length);
                return pair.a() + new int[0].clone().length + int[].class.hashCode();
            }
        }
        """,
    ),
    case(
        "a break",
        "jumps",
        """
        class Bag {
            int add(int x) {
                while (true) { break; } // HERE
                return x;
            }
        }
        """,
    ),
    case(
        "direct",
        "recursive",
        "class Bag { int add(int x) { return x < 1 ? 0 : this.add(x - 1); } }",
    ),
    case(
        "a recursive overload",
        "recursive",
        """
        class Bag {
            int add(int x) { return add(x, 0); }
            private int add(int x, int sum) { return x < 1 ? sum : add(x - 1, sum + x); }
        }
        """,
    ),
    case(
        "mutual",
        "recursive",
        """
        class Bag {
            int add(int x) { return x < 1 ? 0 : odd(x - 1); }
            int odd(int x) { return add(x); }
        }
        """,
    ),
    case(
        "through a node's interface",
        "recursive",
        """
        class Bag {
            interface Node { int put(int x); }
            record Link(Node next) implements Node { public int put(int x) { return next.put(x); } }
            Node head;
            int add(int x) { return head.put(x); }
        }
        """,
    ),
    case(
        "by a reference",
        "recursive",
        """
        class Bag {
            int add(int x) { return java.util.stream.IntStream.range(0, x).map(this::add).sum(); }
        }
        """,
    ),
    case(
        "an overload, and an unused helper",
        "recursive",
        """
        class Bag {
            int add(int x) { return add(x, 0); } // HERE
            int add(int x, int y) { return x + y; }
            int go(int x) { return go(x); }
        }
        """,
    ),
    case(
        "super",
        "recursive",
        """
        class Base { int add(int x) { return x; } }
        class Bag extends Base {
            int add(int x) { return super.add(x); } // HERE
        }
        """,
    ),
    case(
        "a list's method",
        "recursive",
        """
        class Bag extends java.util.ArrayList<Integer> {
            java.util.List<Integer> items;
            public boolean add(Integer x) { return items.add(x); } // HERE
        }
        """,
    ),
]


@pytest.fixture(scope="module")
def graded(tmp_path_factory, jdk):
    return grade_table(tmp_path_factory.mktemp("java"), DECLARED, IMPORTS, RULES, CASES)


def test_each_snippet_gets_its_verdict_and_its_line(graded):
    seen = {one.name: verdict(graded[one.name], one) for one in CASES}
    assert seen == {one.name: one.expected() for one in CASES}


def test_a_failure_names_the_thing_or_the_cause(graded):
    summary = graded["a helper behind an interface"].evidence.summary
    assert summary == "Bag.add uses `Math.max` through Larger.pick, which is not allowed."
    assert "does not compile" in graded["a file that does not compile"].evidence.summary
