"""`grader new --tests`, and the other commands on what it writes."""

import json
import zipfile

import pytest

from grader.errors import GraderError
from grader.files.storage import files_under, write_tree
from tests.own import encoded
from tests.suites.adopting import adopted, graded

SOLUTION = {"lab.py": "def sign(n):\n    return 1 if n > 0 else -1 if n < 0 else 0\n"}
POSITIVE = "from lab import sign\ndef test_positive():\n    assert sign(5) == 1\n"
NEGATIVE = "from lab import sign\ndef test_negative():\n    assert sign(-4242) == -1\n"


@pytest.mark.parametrize(
    ("tests", "words"),
    [
        ({"test_a.py": POSITIVE.replace("== 1", "== 2")}, r"(?s)test_a.test_positive.*Expected: 2"),
        ({"test_a.py": "import lab"}, "no tests were found"),
        ({}, "No such file|no tests"),
        ({"test_a.py": "def test_a(): pass"}, "no test imports or runs any of the files"),
        ({"test_a.py": f"import absent_one\n{POSITIVE}"}, "test_a.py imports absent_one, which"),
        ({"test_a.py": POSITIVE, "test_b.py": "def test_b(:"}, r"test_b.py, line 1"),
        ({"test_a.py": POSITIVE.replace("()", "(mocker)")}, "no fixture is called 'mocker'"),
        (
            {"test_a.py": f"import pytest\npytestmark = pytest.mark.skip\n{POSITIVE}"},
            "--run-skipped",
        ),
    ],
)
def test_a_bad_suite_is_refused_and_nothing_is_written(tmp_path, tests, words):
    with pytest.raises(GraderError, match=words):
        adopted(tmp_path, tests, SOLUTION)
    assert not (tmp_path / "lab3").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "      test_negative: 1\n",
            "",
            "test_b.py: the test tests.test_b.test_negative has no criterion",
        ),
        (
            "test_negative: 1",
            "test_negative: 1\n      test_negativ: 1",
            r"line \d+: no test is called",
        ),
    ],
)
def test_a_rubric_must_fit_the_suite(tmp_path, old, new, words):
    adopted(tmp_path, {"test_a.py": POSITIVE, "test_b.py": NEGATIVE}, SOLUTION)
    rubric = tmp_path / "lab3/rubric.yaml"
    rubric.write_text(rubric.read_text().replace(old, new))
    with pytest.raises(GraderError, match=words):
        graded(tmp_path, {"right": SOLUTION})


@pytest.mark.parametrize(
    ("tests", "solution"), [(".", "."), ("test_a.py", "lab.py"), ("test_a.py", ".")]
)
def test_the_tests_and_the_solution_may_share_a_folder(grader, tmp_path, tests, solution):
    reads = {"lab.py": SOLUTION["lab.py"] + "open('table.csv')", "table.csv": "1", "notes.md": "x"}
    write_tree(tmp_path / "both", encoded({"test_a.py": POSITIVE, **reads}))
    more = ["--provided", "both/table.csv"] if solution == "lab.py" else []
    done = grader(
        "new", "lab3", "--tests", f"both/{tests}", "--solution", f"both/{solution}", *more
    )
    assert done.returncode == 0, done.stderr
    files = files_under(tmp_path / "lab3")
    assert {"checks/tests/test_a.py", "provided/table.csv", "reference/lab.py"} <= files.keys()
    assert [name for name, data in files.items() if b"n > 0" in data] == ["reference/lab.py"]
    assert "checks/tests/notes.md" not in files


@pytest.mark.slow
def test_every_command_works_on_the_folder(grader, tmp_path):
    adopted(tmp_path, {"test_a.py": POSITIVE, "test_b.py": NEGATIVE}, SOLUTION)
    (tmp_path / "lab3/checks/private/tests").mkdir(parents=True)
    (tmp_path / "lab3/checks/tests/test_b.py").rename(
        tmp_path / "lab3/checks/private/tests/test_b.py"
    )
    write_tree(tmp_path / "class", {"sam/lab.py": b"def sign(n): return 1"})
    assert (
        grader("batch", "class", "--assignment", "lab3", "--out", "out", "--unconfined").returncode
        == 0
    )
    assert json.loads((tmp_path / "out/results/sam.json").read_text())["score"] == 1

    audit = grader("audit", "lab3/reference", "--assignment", "lab3")
    assert (audit.returncode, "n > 0 -> n >= 0" in audit.stdout) == (1, True)

    assert grader("bundle", "gradescope", "--assignment", "lab3", "--out", "b.zip").returncode == 0
    assert grader("init", "lab3", "starter").returncode == 0
    zipfile.ZipFile(next(tmp_path.glob("starter/.grader/*.whl"))).extractall(tmp_path / "installed")
    assert not [
        name for name, data in files_under(tmp_path / "installed").items() if b"4242" in data
    ]
    write_tree(tmp_path / "starter", encoded(SOLUTION))
    done = grader("check", cwd=tmp_path / "starter", PYTHONPATH=str(tmp_path / "installed"))
    assert "Score: 1 / 1" in done.stdout
    assert "1 more point" in done.stdout
