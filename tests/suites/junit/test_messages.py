"""Reading expected and seen from each library's messages."""

import pytest

from grader.languages.java.junit.comparisons import Steadier, read_comparison


@pytest.mark.parametrize(
    ("message", "read"),
    [
        ("the sum ==> expected: <5> but was: <3>", ("the sum", "5", "3")),
        ("the sum expected:<5> but was:<3>", ("the sum", "5", "3")),
        ("expected: <> but was: <a>", ("", '""', "a")),
        ("\nExpected: is <0>\n     but: was <1>", ("", "is <0>", "<1>")),
        ("\nExpecting:\n <3>\nto be equal to:\n <5>\nbut was not.", ("", "5", "3")),
        ("\nexpected: 5\n but was: 3", ("", "5", "3")),
        ("Expected a.Bad to be thrown, but nothing was thrown.", ("", "a.Bad", "no exception")),
        (
            "Multiple Failures (2 failures)\n\ta.Error: expected: <1> but was: <2>\n\ta.Error: no",
            ("", "1", "2"),
        ),
        ("no way out", ("no way out", None, None)),
    ],
)
def test_both_sides_are_read(message, read):
    assert read_comparison(message, None, None) == read


def test_what_differs_between_runs_is_taken_out():
    text = "Cart@1b6d3586 is not Cart@4554617c or Cart@1b6d3586 in /tmp/a/junit123456789/x"
    assert Steadier("/tmp/a/")(text) == "Cart@1 is not Cart@2 or Cart@1 in junit/x"
