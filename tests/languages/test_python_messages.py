"""What a student is told of a blank starter, a file that does not load, and Python 2 code."""

import pytest
from rich.console import Console

from grader.contract.python2 import advice_on_error, advice_on_line
from grader.reports.terminal import SelfCheck
from tests.languages.test_notebooks import notebook
from tests.own import as_checks, by_id, grade_all, write_assignment

DECLARED = """
    from grader.api import *
    ASSIGNMENT = Assignment(modules=("lab",))
"""
CHECKS = "import lab\nfrom grader.api import *\n" + as_checks(
    {
        "given": "assert lab.words() == ['ox']",
        "half": "assert lab.half(8) == 4",
        "twice": "assert lab.twice(8) == 16",
    }
)
TEMPLATE = """\
def words():
    return "ox".split()
def half(n):
    pass
def twice(n):
    return half(n) * 4
"""
WORK = TEMPLATE.replace("pass", "return n // 2")
SOLUTIONS = {
    "blank": {"lab.py": f"# By Sam\n{TEMPLATE}"},
    "begun": {"lab.py": TEMPLATE.replace("pass", "return n")},
    "plays": {"lab.py": f"{WORK}def play():\n    input()\nplay()"},
    "fails": {"lab.py": f"{WORK}if True:\n    half(2)\n    half('x')\nx = 1"},
    "package": {"lab.py": f"{WORK}import absent.part"},
    "prints": {"lab.py": f"{WORK}print 'done'"},
    "prints_in_a_cell": {"lab.ipynb": notebook(WORK, "print 'done'").decode()},
    "xrange": {"lab.py": WORK.replace("n // 2", "len(xrange(0, n, 2))")},
}
PYTHON_2 = "This is Python 2 code, and the course uses Python 3: "


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    write_assignment(folder, DECLARED, CHECKS, {"template/lab.py": TEMPLATE})
    return dict(zip(SOLUTIONS, grade_all(folder, *SOLUTIONS.values()), strict=True))


def self_check(result):
    console = Console(width=300, color_system=None)
    with console.capture() as captured:
        console.print(SelfCheck(result, []))
    return captured.get()


def test_a_blank_starter_with_given_code_gets_the_short_report(results):
    blank, begun = self_check(results["blank"]), self_check(results["begun"])
    assert "Nothing is written yet" in blank and "`grader explain half`" in blank
    assert "TypeError" not in blank and "Score: 1 / 3" in blank
    assert "Nothing" not in begun and "print(lab.half(8))" in begun


def test_a_program_that_starts_at_import_gets_a_note(results):
    (note,) = results["plays"].notes
    assert note.startswith("Line 9 of lab.py starts the program")
    assert ('if __name__ == "__main__":' in note, results["plays"].score) == (True, 3)


def test_a_failing_statement_is_named_by_its_own_line(results):
    (note,) = results["fails"].notes
    assert note.startswith("Line 9 of lab.py raised TypeError")
    assert "That happened at line 4 of lab.py." in note


def test_a_missing_package_is_told_to_both_readers_and_shown_once(results):
    result, fact = results["package"], "lab.py imports absent"
    assert (fact in result.notes[-1], fact in result.flags[0]) == (True, True)
    assert self_check(result).count("lab.py imports") == 1
    assert "under `packages`" in self_check(result)


def test_python_2_is_called_so(results):
    assert f"{PYTHON_2}write print(...)" in by_id(results["prints"])["half"].message
    assert f"{PYTHON_2}write print(...)" in results["prints_in_a_cell"].notes[0]
    assert f"{PYTHON_2}use range." in by_id(results["xrange"])["half"].message


@pytest.mark.parametrize(
    "line",
    [
        *("if x: print x, y", 'print"a"', "exec code", "except (A, B), error:"),
        *("raise Full, 'why'", "if a <> b:", "s = `x`", "n = 10L"),
    ],
)
def test_python_2_syntax_is_recognised(line):
    assert PYTHON_2 in advice_on_line(line)


@pytest.mark.parametrize(
    "line", ["print (x", "print('a <> `b`'", "x = (  # 10L", "except KeyError, ValueError:"]
)
def test_another_slip_is_not_called_python_2(line):
    assert advice_on_line(line) == ""


def test_only_names_of_python_2_are_called_so():
    assert PYTHON_2 in advice_on_error("'dict' object has no attribute 'has_key'")
    assert advice_on_error("'Table' object has no attribute 'has_key'") == ""
    assert advice_on_error("name 'longest' is not defined") == ""
