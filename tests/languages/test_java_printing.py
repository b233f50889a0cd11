"""What Java code prints, what printing does to counted work, and what that code can load."""

import pytest

from tests.languages.java_grading import grade_java
from tests.own import by_id

DECLARED = """
class Desk(Required):
    def mixed(self) -> None: ...
    def halves(self) -> None: ...
    def flood(self) -> None: ...
    def quiet(self) -> None: ...
    def chatty(self) -> None: ...
    def busy(self) -> None: ...
    def redirected(self) -> str: ...
    def shown(self) -> int: ...
    def turns(self) -> int: ...
    def survive(self) -> None: ...
    def loads(self, name: str) -> bool: ...
    def finds_tool(self, name: str) -> bool: ...
ASSIGNMENT = Assignment(classes=(Desk,))
"""

DESK = r"""
import java.io.*;
import java.util.*;

class Desk {
    private final int[] slots = new int[50];
    private int shown, turns;

    void mixed() {
        System.out.print("\u00e9");
        System.out.print(1);
        System.err.println((String) null);
        System.out.printf("%d%s", 2, "b");
        System.out.println(List.of(3));
        System.out.println(new char[] {'c'});
    }
    void halves() {
        String face = "\ud83d\ude00";
        for (char half : face.toCharArray()) System.out.print(half);
        for (char half : face.toCharArray()) System.out.print("" + half);
        System.out.print(face.charAt(0));
        System.out.println("a");
    }
    void flood() { System.out.print("\u00e9".repeat(100_000_000)); }
    void quiet() { slots[7]++; }
    void chatty() {
        if (turns == 0) System.out.println("now " + this); else turns = -1;
        System.err.printf("%s%n", toString());
        slots[7]++;
    }
    void busy() {
        System.out.println(turns++);
        System.out.println("" + (turns += 10));
        System.out.println(String.valueOf(turn()));
    }
    int turn() { return turns += 100; }
    String redirected() {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        System.setOut(new PrintStream(kept));
        System.out.print("kept");
        return kept.toString();
    }
    int shown() { return shown; }
    int turns() { return turns; }
    void survive() {
        try { System.exit(3); } catch (Throwable caught) { turns = 1; }
        turn();
    }
    boolean loads(String name) {
        try { return Class.forName(name) != null; } catch (ClassNotFoundException absent) { }
        return false;
    }
    boolean findsTool(String name) {
        return ServiceLoader.load(java.util.spi.ToolProvider.class, Desk.class.getClassLoader())
            .stream().anyMatch(tool -> tool.get().name().equals(name));
    }
    public String toString() { shown++; return "desk"; }
}
"""

PASSING = {
    "in_order": r'assert output_of(Desk().mixed) == "\u00e91null\n2b[3]\nc\n"',
    "halves": r'assert output_of(Desk().halves) == "\U0001f600\U0001f600?a\n"',
    "prints_run": """
        desk = Desk()
        desk.chatty()
        assert desk.shown() == 2
    """,
    "prints_are_skipped_while_counting": """
        restart(counting=True)
        desk = Desk()
        assert count_work(desk.chatty) == count_work(desk.quiet) == 2
        desk.chatty()
        assert (desk.shown(), desk.turns()) == (0, 0)
    """,
    "prints_that_are_asked_for_run": r"""
        restart(counting=True)
        assert output_of(Desk().chatty) == "now desk\ndesk\n"
    """,
    "prints_that_do_more_run": """
        restart(counting=True)
        desk = Desk()
        desk.busy()
        assert desk.turns() == 111
    """,
    "redirected_prints_run": """
        restart(counting=True)
        assert Desk().redirected() == "kept"
    """,
    "caught_exit_stops_the_next_call": """
        desk = Desk()
        with pytest.raises(CallFailed):
            desk.survive()
        assert desk.turns() == 1
    """,
    "worker_is_hidden": """
        assert Desk().loads("java.sql.Date")
        assert not Desk().loads("puzzle_grader.runtime.Session")
    """,
    "services_of_the_jdk_are_found": """
        assert Desk().finds_tool("jar")
    """,
}


@pytest.fixture(scope="module")
def criteria(jdk, tmp_path_factory):
    checks = PASSING | {"flood": "Desk().flood()"}
    folder = tmp_path_factory.mktemp("desk")
    return by_id(grade_java(folder, DECLARED, checks, {"Desk.java": DESK}))


@pytest.mark.parametrize("name", PASSING)
def test_the_check_passes(criteria, name):
    assert criteria[name].status == "passed", criteria[name].message


def test_one_huge_text_is_too_much_output_and_not_too_much_memory(criteria):
    assert "printed too much" in criteria["flood"].message
