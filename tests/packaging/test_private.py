"""What a starter keeps from students, and what it must bring them."""

import json
import subprocess
import sys
import zipfile

import pytest
import yaml

from grader.files.storage import files_under, write_tree
from tests.own import encoded

CHECK = "import lab\nfrom grader.api import criterion\n"
FILES = {
    "rubric.yaml": """
        assignments:
          own:
            packages: [numpy>=1]
            criteria:
              open: 1
              mixed: 2
              quiet: {points: 4, hidden: true}
              unseen: 8
    """,
    "checks/__init__.py": 'from grader.api import *\nASSIGNMENT = Assignment(modules=("lab",))',
    "checks/test_open.py": CHECK
    + "".join(
        f'@criterion("{name}")\ndef test_{name}():\n    assert lab.double({n}) == {2 * n}\n'
        for name, n in {"open": 1, "mixed": 2, "quiet": 31337}.items()
    ),
    "checks/private/secrets.py": "from .. import ASSIGNMENT\nSECRET = 424242",
    "checks/private/test_open.py": CHECK
    + "from .. import ASSIGNMENT\nfrom .secrets import SECRET\n"
    + "".join(
        f'@criterion("{name}")\ndef test_{name}():\n    """Doubles 424242."""\n'
        "    assert lab.double(SECRET) == 2 * SECRET\n"
        for name in ("mixed", "unseen")
    ),
    "provided/course.py": "TWO = 2",
    "provided/Course.java": "class Course {}",
    "provided/a, b.txt": "words",
    "template/lab.py": "def double(n): pass",
    "template/HANDOUT.md": "<!-- points --><!-- end -->",
}
SMALL_NUMBERS_ONLY = "from course import TWO\ndef double(n): return TWO * n % 100"


@pytest.fixture
def own(tmp_path):
    write_tree(tmp_path / "own", encoded(FILES))
    return tmp_path / "own"


def unpacked(archive, folder):
    zipfile.ZipFile(archive).extractall(folder)
    return folder


@pytest.mark.slow
def test_a_student_gets_the_provided_files_and_nothing_private(grader, own, tmp_path):
    assert grader("init", own, "starter").returncode == 0
    starter = tmp_path / "starter"
    installed = unpacked(next(starter.glob(".grader/*.whl")), tmp_path / "installed")
    given = files_under(starter) | files_under(starter / ".grader") | files_under(installed)
    assert [name for name, data in given.items() if b"424242" in data or "private/" in name] == []
    assert {"course.py", "a, b.txt"} <= files_under(starter).keys()
    assert "Course.java" not in files_under(starter)
    assert "| `unseen` | 8 | See the handout." in (starter / "HANDOUT.md").read_text()
    assert "Requires-Dist: numpy>=1" in next(installed.glob("*/METADATA")).read_text()
    for name in (".github/workflows/check.yml", ".gitlab-ci.yml"):
        assert '.whl "numpy>=1"' in str(yaml.safe_load((starter / name).read_text()))

    (starter / "lab.py").write_text(SMALL_NUMBERS_ONLY)
    settings = starter / ".grader/rubric.yaml"
    settings.write_text(settings.read_text().replace("hidden: true", "hidden: false"))
    students = {"cwd": starter, "PYTHONPATH": str(installed)}
    done = grader("check", **students)
    assert "Score: 3 / 3" in done.stdout
    assert "12 more points" in done.stdout
    assert "2 also depend on private checks: mixed" in done.stdout
    for how in (students, students | {"cwd": tmp_path}, {"cwd": starter}):
        explained = grader("explain", "unseen", **how).stdout
        assert "judged by private checks" in explained and "person" not in explained
    for flags in (
        ["--official"],
        ["--format", "gradescope"],
        ["--official", "--rubric", settings, "--format", "json"],
    ):
        done = grader("check", *flags, **students)
        assert done.returncode == 0
        assert "12 more points" in done.stdout
        assert "quiet" not in done.stdout and "31337" not in done.stdout
    write_tree(tmp_path / "class/sam", {"lab.py": SMALL_NUMBERS_ONLY.encode()})
    refused = grader("batch", "../class", "--out", "../out", "--unconfined", **students)
    assert (refused.returncode, "starter's grader" in refused.stderr) == (2, True)


def test_a_bundle_has_every_check(grader, own, tmp_path):
    grader("bundle", "gradescope", "--assignment", own, "--out", "bundle.zip")
    source = unpacked(tmp_path / "bundle.zip", tmp_path / "source")
    assert '"numpy>=1"' in (source / "setup.sh").read_text()
    installed = unpacked(next(source.glob("*.whl")), tmp_path / "installed")
    write_tree(tmp_path / "work", {"lab.py": SMALL_NUMBERS_ONLY.encode()})
    command = "check", "work", "--rubric", source / "rubric.yaml", "--format", "gradescope"
    tests = json.loads(grader(*command, PYTHONPATH=str(installed)).stdout)["tests"]
    assert [test["score"] for test in tests] == [1, 0, 0, 0]


@pytest.mark.slow
def test_pytest_itself_runs_a_private_check_that_imports_from_above(own, tmp_path):
    write_tree(tmp_path / "work", {"lab.py": SMALL_NUMBERS_ONLY.encode()})
    command = [sys.executable, "-m", "pytest", "checks/private", f"--solution={tmp_path}/work"]
    done = subprocess.run(command, cwd=own, capture_output=True, text=True)
    assert "2 failed" in done.stdout and "848484" in done.stdout


def test_a_public_check_cannot_import_a_private_file(grader, own):
    (own / "checks/helpers.py").write_text("\nfrom .private import secrets")
    done = grader("init", own, "starter")
    assert done.returncode == 2
    assert "helpers.py, line 2: this imports from private/" in done.stderr
