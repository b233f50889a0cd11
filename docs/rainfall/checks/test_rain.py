from pathlib import Path

import pytest
from hypothesis import strategies as st

import rain
from grader.api import criterion, expect_without, for_all


@criterion("read")
def test_read():
    """`read_rows` returns a (town, mm) pair for each row that has a measurement."""
    rows = rain.read_rows("rainfall.csv")
    assert len(rows) == 11, "The file has 12 rows of data, and one of them has no measurement."
    assert tuple(rows[0]) == ("Ashby", 4.5)
    assert tuple(rows[6]) == ("Corfe", 2.5)


@criterion("totals")
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([], {}),
        ([("Ashby", 0.0), ("Brill", 2.5)], {"Ashby": 0, "Brill": 2.5}),
        ([("Ashby", 0.1), ("Brill", 4.0), ("Ashby", 0.2)], {"Ashby": 0.3, "Brill": 4}),
    ],
)
def test_totals(rows, expected):
    """`totals` returns the sum for each town."""
    assert rain.totals(rows) == pytest.approx(expected)


@criterion("wettest")
@for_all(st.permutations([0.0, 1.5, 7.0, 12.25]))
def test_wettest(amounts):
    """`wettest` returns the town with the largest total, or the first of several."""
    towns = ["Ashby", "Brill", "Corfe", "Dent"]
    assert rain.wettest(dict(zip(towns, amounts, strict=True))) == towns[amounts.index(12.25)]
    assert rain.wettest({"Ashby": 0.0, "Brill": 0.0}) == "Ashby"


@criterion("rules.no_max")
def test_no_max():
    """`wettest` finds it without `max` or a sort."""
    expect_without(calls=["max", "sorted", "sort"], within=rain.wettest)


@criterion("report")
def test_report():
    """`write_report` writes a line for each town, in the order of their names."""
    rain.write_report({"Corfe": 33.5, "Ashby": 16.8}, "report.txt")
    assert Path("report.txt").read_text().splitlines() == ["Ashby: 16.8 mm", "Corfe: 33.5 mm"]


@criterion("dry_spell")
@for_all(st.lists(st.sampled_from([0.0, 0.5, 1.0])), always=[[], [0.0, 0.0, 0.5, 0.0], [0.5, 0.0]])
def test_dry_spell(days):
    """`dry_spell` returns the length of the longest run of days with no rain."""
    picture = "".join("/" if mm else "." for mm in days)
    assert rain.dry_spell(days) == max(map(len, picture.split("/")))
