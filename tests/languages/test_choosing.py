"""Which file is graded, where a hand-in has the work and something that looks like it."""

import pytest

from tests.languages.test_notebooks import notebook
from tests.own import as_checks, by_id, grade_all, write_assignment

DECLARED = """
    from grader.api import *
    ASSIGNMENT = Assignment(modules=("lab",))
"""
CHECKS = "import lab\nfrom grader.api import *\n" + as_checks(
    {
        "half": "assert lab.half(8) == 4",
        "ends": "assert lab.ends([1, 2, 3]) == (1, 3)",
        "rule_half": 'expect_without(constructs=["loop"], within=lab.half)',
        "rule_ends": 'expect_without(constructs=["loop"], within=lab.ends)',
        "rule_sums": 'expect_without(constructs=["while"], within=lab.sums)',
    }
)
GIVEN = "def show(n):\n    print(n, n)\n"
SCAFFOLD = "def sums(rows):\n    found = [0] * len(rows)\n    # Fill it in.\n    return found\n"
TEMPLATE = f"{GIVEN}def half(n): pass\ndef ends(items): pass\n{SCAFFOLD}"
WORK = f"""{GIVEN}
def half(n): return n // 2
def ends(items): return items[0], items[-1]
def sums(rows): return list(map(sum, rows))
"""
OLDER = notebook(
    GIVEN,
    "def half(n):\n    s = None\n    return s",
    "def ends(items):\n    n = len(items)\n    a, b = None, ...\n    assert n\n    return a, b",
    SCAFFOLD.replace("Fill it in.", "Your code goes here."),
).decode()


def driver(*cells):
    return notebook("def error(a, b): return abs(a - b)", *cells).decode()


# The file to be graded comes first.
CLEAR = {
    "driver_above": {
        "course/parts/lab.py": WORK,
        "lab.ipynb": driver("from course.parts.lab import half", "half(2)"),
    },
    "driver_has_the_name": {"mine.py": WORK, "lab.ipynb": driver("import mine", "mine.half(2)")},
    "driver_runs_it": {"w/lab.py": WORK, "lab.ipynb": driver("%run w/lab.py", "half(2)")},
    "driver_as_a_script": {
        "parts/lab.py": WORK,
        "lab.py": "from parts import lab\ndef main(): print(lab.half(2))",
    },
    "gathers_two_files": {
        "lab.ipynb": driver("from one import *\nfrom two import half", "half(2)"),
        "one.py": WORK.replace("def half", "def third"),
        "two.py": "def half(n): return n // 2",
    },
    "older_blank_above": {"w/lab.ipynb": notebook(WORK).decode(), "lab.ipynb": OLDER},
    "older_blank_has_the_name": {"smith.py": WORK, "lab.ipynb": OLDER},
    "exported": {
        "lab.py": f"# In[1]:\n{WORK}get_ipython().system('ls')",
        "lab.ipynb": notebook(WORK, "!ls").decode(),
    },
    "fakes_in_a_test": {"lab.py": WORK, "tests/lab.py": WORK.replace("n // 2", "4")},
}
OTHER = WORK.replace("n // 2", "n // 3")
DOUBTFUL = {
    "beside_a_notebook": {"lab.py": WORK, "lab.ipynb": notebook(OTHER).decode()},
    "beside_another_name": {"lab.py": WORK, "lab_final.py": OTHER},
}
BLANK = {"older": {"lab.ipynb": OLDER}}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    write_assignment(folder, DECLARED, CHECKS, {"template/lab.py": TEMPLATE})
    solutions = CLEAR | DOUBTFUL | BLANK
    return dict(zip(solutions, grade_all(folder, *solutions.values()), strict=True))


@pytest.mark.parametrize("name", CLEAR)
def test_the_work_is_found_and_not_flagged(results, name):
    result = results[name]
    assert (result.files, result.score, result.flags) == ({"lab": next(iter(CLEAR[name]))}, 5, ())


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_choice_between_two_files_with_work_is_flagged(results, name):
    graded, other = DOUBTFUL[name]
    note = f"lab was taken from {graded}, and not from {other}."
    assert results[name].notes == (note,)
    assert results[name].flags == (f"{note} There is different work in {other}.",)


def test_an_older_blank_keeps_no_rule(results):
    criteria = by_id(results["older"])
    for name in ("half", "ends", "sums"):
        assert f"lab.{name} is not written yet" in criteria[f"rule_{name}"].message
    assert results["older"].score == 0


def test_a_driver_is_told_without_a_template_and_is_not_the_program(tmp_path):
    declared = DECLARED.replace('("lab",)', '("lab",), program="lab"')
    checks = "import lab\nfrom grader.api import *\n" + as_checks({"one": "assert lab.half(2)"})
    write_assignment(tmp_path, declared, checks)
    files = {
        "parts/lab.py": f"{WORK}if __name__ == '__main__': show(1)",
        "lab.ipynb": driver("from parts.lab import *", "half(2)"),
    }
    (result,) = grade_all(tmp_path, files)
    assert result.files == {"lab": "parts/lab.py", "program": "parts/lab.py"}
