"""Which runs of an example's lines become a loop."""

import pytest

from grader.languages.loops import with_loops


def looped(lines):
    return with_loops(lines, lambda times, line: f"{times} times {line}")


@pytest.mark.parametrize(
    ("line", "numbers", "loop"),
    [
        ("a.add({})", [7] * 5, "5 times a.add(7)"),
        ("a2.add({});", range(6), "6 times a2.add(i);"),
        ("a.put('x, 1)', {}, 3)", range(10, 0, -2), "5 times a.put('x, 1)', 10 - 2 * i, 3)"),
        ("print(a.get({}))", range(0, -5, -1), "5 times print(a.get(-i))"),
    ],
)
def test_even_steps_become_a_loop(line, numbers, loop):
    assert looped(["start()", *map(line.format, numbers), "end()"]) == ["start()", loop, "end()"]


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("a.add({})", range(4)),
        ("a.add({})", [1, 2, 4, 8, 16, 32]),
        ("a.add({}L);", range(9)),
        ("a.add({}.5)", range(9)),
        ("a.add((short) {});", range(9)),
        ('a.add("({})")', range(9)),
        ("b = a.add({})", range(9)),
    ],
)
def test_other_lines_stay(line, numbers):
    lines = list(map(line.format, numbers))
    assert looped(lines) == lines
