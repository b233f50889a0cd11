"""A notebook is graded as the module made of its code cells."""

import json
from textwrap import dedent

import pytest

from grader import catalog
from grader.files.storage import write_tree
from grader.intake.submission import Submission
from grader.judge.grading import with_judge
from tests.own import as_checks, by_id, write_assignment

DECLARED = """
    from grader.api import *
    class Box(Required):
        def size(self) -> int: ...
    ASSIGNMENT = Assignment(modules=("lab",), classes=(Box,))
"""
CHECKS = "import lab\nfrom grader.api import *\nfrom . import Box\n" + as_checks(
    {
        "rest": "assert lab.rest(7) == 1",
        "half": "assert lab.half(8) == 4",
        "box": "assert Box().size() == 3",
        "style": "expect_tidy_layout()",
    }
)
REST = "def rest(n):\n    return (n\n            % 3)"
HALF = "def half(n):\n    display(n)\n    return n // TWO"
BOX = "class Box:\n    def size(self):\n        return 1 + 2"


def notebook(*cells):
    made = [{"cell_type": "code", "source": dedent(cell).splitlines(True)} for cell in cells]
    title = {"cell_type": "markdown", "source": "# Don't run this"}
    return json.dumps({"cells": [title, *made], "nbformat": 4}).encode()


MAGICS = (
    "%matplotlib inline\n!pip install x \\\n  y\nfiles = !echo don't\nlen?",
    "%%bash\nexit 1",
    "if True:\n    %env A=1",
    "%time TWO = 2",
    "pip install numpy",
)
RIGHT = {
    "plain": {"lab.ipynb": notebook("TWO = 2", REST, HALF, BOX)},
    "magics": {"lab.ipynb": notebook(*MAGICS, f"%%time\n{REST}", HALF, BOX)},
    "renamed": {"w/Copy of Lab (1).ipynb": notebook("TWO = 2", REST, HALF, BOX)},
    "beside_a_blank": {
        "lab.py": b"def rest(n): pass\ndef half(n): pass",
        "lab.ipynb": notebook("TWO = 2", REST, HALF, BOX),
    },
    "late_future": {
        "lab.ipynb": notebook(
            REST,
            "%matplotlib inline\nfrom __future__ import print_function\n\nTWO = 2",
            "import os\nfrom __future__ import annotations",
            HALF.replace("(n):", "(n: Later):"),
            BOX,
        )
    },
    "imports_a_file": {
        "lab.ipynb": notebook("from two import TWO", REST, HALF, BOX),
        "two.py": b"TWO = 2",
    },
    "failing_cells": {
        "lab.ipynb": notebook(
            "import absent\nTWO = 2", REST, "input()", "1 / 0", "x = (", HALF, BOX
        )
    },
}
WRONG = {
    "raises": {"lab.ipynb": notebook("TWO = 0", REST, HALF, BOX)},
    "unfinished": {"lab.ipynb": notebook("TWO = 2", "def rest(n):", HALF, BOX)},
    "broken_class": {"lab.ipynb": notebook("TWO = 2", REST, HALF, BOX + " +")},
}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    write_assignment(folder, DECLARED, CHECKS)
    return folder


@pytest.fixture(scope="module")
def results(own):
    assignment = catalog.read_folder(own)
    submissions = [Submission(name, files) for name, files in (RIGHT | WRONG).items()]
    return with_judge(
        assignment,
        catalog.rubric_in_force(assignment),
        lambda judge: {found.name: judge.grade(found) for found in submissions},
    )


def losses(result):
    return {name: found for name, found in by_id(result).items() if found.status != "passed"}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_notebook_gets_full_marks(results, name):
    assert losses(results[name]) == {}


def test_magics_get_no_note_and_a_failing_cell_gets_one(results):
    assert results["magics"].notes == ()
    notes = " ".join(results["failing_cells"].notes)
    assert "Line 1 of cell 5 of lab.ipynb raised ZeroDivisionError" in notes
    assert "Line 1 of cell 6 of lab.ipynb is not valid Python" in notes


def test_a_location_names_the_cell(results):
    (failed,) = losses(results["raises"]).values()
    assert (failed.location.file, failed.location.cell, failed.location.line) == ("lab.ipynb", 4, 3)
    assert "lab.ipynb:cell 4:3, in half" in failed.evidence.trace
    assert failed.evidence.example.startswith("import __main__ as lab\n")


@pytest.mark.parametrize(
    ("name", "lost", "cell"), [("unfinished", "rest", 3), ("broken_class", "box", 5)]
)
def test_a_cell_that_does_not_parse_costs_only_what_it_defines(results, name, lost, cell):
    assert list(losses(results[name])) == [lost]
    blocked = losses(results[name])[lost]
    assert (blocked.status, blocked.location.cell) == ("blocked", cell)
    assert f"of cell {cell} of lab.ipynb is not valid Python" in blocked.message


def test_a_class_of_notebooks_is_graded_and_listed_by_cell(grader, own, tmp_path):
    large = json.loads(RIGHT["plain"]["lab.ipynb"])
    large["cells"][1]["outputs"] = [{"data": {"image/png": "A" * 3_000_000}}]
    files = {
        "large/lab.IPYNB": json.dumps(large).encode("utf-16"),
        "wrong/lab.ipynb": WRONG["raises"]["lab.ipynb"],
        "damaged/lab.ipynb": b"<<<<<<< HEAD",
    }
    write_tree(tmp_path / "class", files)
    grader("batch", "class", "--assignment", own, "--out", "out", "--unconfined")
    found = {path.stem: json.loads(path.read_text()) for path in tmp_path.glob("out/results/*")}
    assert (found["large"]["score"], found["wrong"]["score"]) == (4, 3)
    assert "lab.ipynb: the notebook is damaged" in found["damaged"]["reason"]
    page = (tmp_path / "out/students/wrong.html").read_text()
    assert 'href="#f1-4-3">lab.ipynb:cell 4:3<' in page
    assert 'id="f1-4-3"><i>3</i>' in page
    assert (tmp_path / "out/sources/wrong/lab.ipynb").read_bytes() == files["wrong/lab.ipynb"]
    grader("export", "out")
    assert (
        "def half"
        in (tmp_path / "out/similarity/python/submissions/wrong/lab.ipynb.py").read_text()
    )
