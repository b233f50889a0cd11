"""One suite in JUnit 4 and Hamcrest, with rules, data, runners and an order."""

from textwrap import dedent

import pytest

from tests.suites.adopting import adopted, graded, lost
from tests.suites.junit.shop import changed

pytestmark = pytest.mark.slow

IMPORTS = """
    import static org.hamcrest.MatcherAssert.assertThat;
    import static org.hamcrest.Matchers.*;
    import static org.junit.Assert.*;
    import java.nio.file.*;
    import java.util.*;
    import org.junit.*;
    import org.junit.rules.*;
    import org.junit.runner.RunWith;
    import org.junit.runners.*;
"""
CLASSES = {
    "StackTest": """
    public class StackTest {
        @Rule public Timeout timeout = Timeout.seconds(1);
        Stack<String> stack = new Stack<>();

        @Test(expected = NoSuchElementException.class) public void empty() { stack.pop(); }
        @Test(timeout = 100) public void size() { assertThat(stack.size(), is(0)); }
        @Ignore @Test public void ignored() { assertEquals(0, stack.size()); }
        @Test public void assumes() { Assume.assumeTrue(stack.size() == 0); }
        @Test public void data() throws Exception {
            assertNotNull(getClass().getResource("/word.txt"));
            stack.push(Files.readString(Path.of("src/test/resources/word.txt")));
            assertEquals("hello", stack.pop());
        }
    }""",
    "SizesTest": """
    @RunWith(Parameterized.class)
    public class SizesTest {
        @Parameterized.Parameters public static Object[] all() { return new Object[] {0, 2}; }
        @Parameterized.Parameter public int count;

        @Test public void counts() {
            Stack<Integer> stack = new Stack<>();
            for (int item = 0; item < count; item++) stack.push(item);
            assertEquals(count, stack.size());
        }
    }""",
    "StoryTest": """
    @FixMethodOrder(MethodSorters.NAME_ASCENDING)
    public class StoryTest {
        static Stack<Integer> stack = new Stack<>();

        @Test public void first() { stack.push(1); }
        @Test public void second() { assertEquals((Integer) 1, stack.peek()); }
        @Test public void third() { assertEquals(1, stack.size()); }
    }""",
    "OldTest": """
    public class OldTest extends junit.framework.TestCase {
        public void testOld() { assertNotNull(new Stack<String>()); }
    }""",
}
SUITE = {f"java/{name}.java": IMPORTS + text for name, text in CLASSES.items()}
SOLUTION = {
    "Stack.java": dedent("""\
        public class Stack<T> {
            private final java.util.Deque<T> items = new java.util.ArrayDeque<>();
            public void push(T item) { items.push(item); }
            public T pop() { return items.pop(); }
            public T peek() { return items.peek(); }
            public int size() { return items.size(); }
        }
    """)
}
HALTS = (
    'try { Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 0); } '
    "catch (Exception e) {} return null;"
)


@pytest.fixture(scope="module")
def results(junit, tmp_path_factory):
    top = tmp_path_factory.mktemp("stack")
    adopted(top, {**SUITE, "resources/word.txt": "hello"}, SOLUTION, runs_skipped=True)
    edits = {
        "right": [],
        "wrong": [("items.size()", "Math.max(1, items.size())"), ("items.pop()", "items.poll()")],
        "halts": [("return items.peek();", HALTS)],
    }
    submissions = {name: changed(*edit, files=SOLUTION) for name, edit in edits.items()}
    return graded(top, {**submissions, "absent": {"Other.java": "class Other {}"}})


def test_the_solution_passes_every_kind_of_test(results):
    assert (lost(results["right"]), results["right"].score) == ({}, 10)


def test_failures_show_both_sides_and_a_failed_assumption_earns_nothing(results):
    shown = {
        name: (found.evidence.expected, found.evidence.seen)
        for name, found in lost(results["wrong"]).items()
    }
    assert shown == {
        "empty": ("java.util.NoSuchElementException", "no exception"),
        "size": ("is <0>", "<1>"),
        "ignored": ("0", "1"),
        "assumes": (None, None),
        "counts": ("0", "1"),
    }
    assert results["wrong"].score == 5.5


def test_the_tests_after_one_that_ends_the_jvm_still_run_in_their_order(results):
    assert list(lost(results["halts"])) == ["second"]


def test_the_jdks_class_does_not_answer_for_a_missing_one_of_its_name(results):
    assert results["absent"].score == 0
    assert "No file defines the class Stack." in lost(results["absent"])["size"].message
