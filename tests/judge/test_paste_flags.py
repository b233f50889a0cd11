"""Which files are searched for pastes, in which commands, and who is shown the flag."""

import json
from textwrap import dedent

import pytest

from grader import catalog
from grader.files.storage import write_tree
from grader.intake.submission import Submission
from grader.judge.grading import Options, with_judge
from tests.judge.disguises import in_every_way
from tests.own import encoded, write_assignment

MODEL = dedent("""
    def wrap(text, width):
        lines, line = [], []
        for word in text.split():
            while len(word) > width:
                lines += [line, [word[:width]]] if line else [[word[:width]]]
                line, word = [], word[width:]
            if line and sum(map(len, line)) + len(line) + len(word) > width:
                lines.append(line)
                line = []
            line.append(word)
        return [" ".join(words) for words in [*lines, line] if words]
""")
HONEST = "from textwrap import wrap\n"
PASTED = in_every_way(MODEL) + "\nwrap = my_wrap\n"
DECLARED = 'from grader.api import Assignment\nASSIGNMENT = Assignment(modules=("lab",))\n'
CHECKS = """
    import lab
    from grader.api import criterion

    @criterion("wrap")
    def test_wrap():
        \"""Lines are no longer than the width.\"""
        assert lab.wrap("a b c", 3) == ["a b", "c"]
"""
FLAG = "a long run of code with the starter"
RUNNER = dict.fromkeys(
    ("CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"), "x"
)


def results_of(folder, more, *solutions):
    write_assignment(folder, DECLARED, CHECKS, more)
    assignment = catalog.read_folder(folder)
    return with_judge(
        assignment,
        catalog.rubric_in_force(assignment),
        lambda judge: [judge.grade(Submission("mine", encoded(files))) for files in solutions],
        Options(flags_pastes=True),
    )


def test_only_the_work_and_what_it_imports_is_searched(tmp_path):
    cases = [
        ("lab.py", {"lab.py": PASTED}),
        ("util.py", {"lab.py": "from util import wrap", "util.py": MODEL}),
        ("a/b.py", {"lab.py": "from a.b import wrap", "a/b.py": MODEL}),
        ("a/b.py", {"lab.py": "from a import b\nwrap = b.wrap", "a/b.py": MODEL}),
        (
            "a/c.py",
            {
                "lab.py": "from a import b as x\nwrap = x.wrap",
                "a/__init__.py": "",
                "a/b.py": "from .c import wrap",
                "a/c.py": MODEL,
            },
        ),
        (None, {"lab.py": HONEST, "wheel/checks/plain/model.py": MODEL}),
        (None, {"lab.py": HONEST, "test_lab.py": f"import lab\n{MODEL}"}),
    ]
    results = results_of(tmp_path, {"checks/plain/model.py": MODEL}, *(files for _, files in cases))
    for (named, files), result in zip(cases, results, strict=True):
        places = [flag.partition(FLAG)[2].split(" lines")[0] for flag in result.flags]
        expected = [f"'s checks/plain/model.py: see {named}"] if named else []
        assert list(filter(None, places)) == expected, files
        assert result.has_full_marks, files


@pytest.mark.parametrize(
    "more",
    [
        {"checks/private/model.py": MODEL},
        {"checks/model.py": MODEL, "template/lab.py": MODEL},
        {"checks/model.py": MODEL, "provided/layout.py": MODEL},
    ],
    ids=["private", "template", "provided"],
)
def test_code_that_is_given_or_never_shipped_does_not_count(tmp_path, more):
    (result,) = results_of(tmp_path, more, {"lab.py": PASTED})
    assert result.has_full_marks
    assert FLAG not in " ".join(result.flags)


def test_an_unpacked_file_is_not_work_just_because_an_empty_class_was_found_in_it(tmp_path):
    declared = """
        from grader.api import Assignment, Required
        class TooWide(Required, kind="exception"): ...
        ASSIGNMENT = Assignment(classes=(TooWide,), modules=("lab",))
    """
    base = "class Base(Exception):\n    def __str__(self):\n        return repr(self.args)\n"
    model = f"{base}class TooWide(Base): ...\n{MODEL}"
    unused, imported = results_of(
        tmp_path,
        {"checks/__init__.py": declared, "checks/model.py": model},
        {"lab.py": HONEST, "wheel/model.py": model},
        {"lab.py": "from wheel.model import wrap", "wheel/model.py": model},
    )
    assert unused.files["TooWide"] == "wheel/model.py"
    assert [FLAG in " ".join(result.flags) for result in (unused, imported)] == [False, True]


@pytest.fixture
def run(tmp_path, grader):
    write_assignment(tmp_path / "own", DECLARED, CHECKS, {"checks/model.py": MODEL})
    write_tree(tmp_path / "class", encoded({"pat/lab.py": PASTED, "sam/lab.py": HONEST}))
    return lambda *arguments: grader(*arguments, "--assignment", "own", **RUNNER).stdout


def test_a_student_is_not_told_but_an_official_check_is(run):
    assert FLAG in run("check", "class/pat", "--official")
    assert FLAG not in " ".join(json.loads(run("check", "class/pat", "--format", "json"))["flags"])
    packed = run("pack", "class/pat", "--name", "Pat")
    assert "Hand in" in packed and FLAG not in packed


def test_the_class_report_has_the_flag_and_the_students_page_does_not(run, tmp_path):
    for _ in ("judged", "cached"):
        run("batch", "class", "--out", "out", "--jobs", "1", "--unconfined")
        assert (tmp_path / "out/report.html").read_text("utf-8").count(FLAG) == 1
    assert FLAG in (tmp_path / "out/results/pat.json").read_text("utf-8")
    assert FLAG not in (tmp_path / "out/students/pat.html").read_text("utf-8")


def test_gradescope_shows_the_flag_to_staff_alone(run):
    report = json.loads(run("check", "class/pat", "--format", "gradescope"))
    last = report["tests"].pop()
    assert FLAG in last["output"]
    assert (last["visibility"], "score" in last, report["score"]) == ("hidden", False, 1)
    assert FLAG not in json.dumps(report)


def test_classroom50_keeps_the_flag_out_of_the_feedback(run):
    report = json.loads(run("check", "class/pat", "--format", "classroom50"))
    (flag,) = report["tests"][0].pop("flags")
    assert FLAG in flag and FLAG not in json.dumps(report)
