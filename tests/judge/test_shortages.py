"""A machine that runs out of something costs no student any points."""

import errno
import json
import os
import resource
import subprocess
import threading
from types import SimpleNamespace

import pytest

from grader import catalog
from grader.checks.examples import Examples
from grader.files.storage import MB, write_tree
from grader.intake.submission import Submission
from grader.judge.grading import with_judge
from grader.sandbox import scratch, shortages
from tests.conftest import COMMAND
from tests.own import as_checks, encoded, write_assignment

DECLARED = 'from grader.api import *\nASSIGNMENT = Assignment(modules=("lab",))'
CHECKS = "import lab\nfrom grader.api import *\n" + as_checks({"save": "assert lab.save()"})
RIGHT = """
    def save():
        try:
            with open("saved.txt", "w") as file:
                file.write("x" * 200_000)
        except OSError:
            return False
        return True
"""
WRONG = "def save():\n    return False"
GREEDY = """
    def save():
        for number in range(17):
            with open(f"part{number}", "w") as file:
                file.write("x" * 2**20)
        while True:
            pass
"""


def raising(error):
    return f"def save():\n    raise {error}"


@pytest.fixture
def own(tmp_path):
    write_assignment(tmp_path / "own", DECLARED, CHECKS)
    return tmp_path / "own"


@pytest.fixture
def grade(own):
    def grade(source):
        assignment, work = catalog.read_folder(own), Submission("ann", encoded({"lab.py": source}))
        return with_judge(assignment, catalog.rubric_in_force(assignment), lambda j: j.grade(work))

    return grade


def disk_of(monkeypatch, free):
    """Have the temporary folder seem to be on a disk with so many bytes free."""

    def usage(folder):
        used = sum(path.stat().st_size for path in folder.rglob("*"))
        return SimpleNamespace(total=100 * MB, free=max(free - used, 0))

    monkeypatch.setattr(shortages, "disk_usage", usage)


def fails_with(error):
    def fail(*_arguments, **_keywords):
        raise error

    return fail


def assert_ungraded(result, cause):
    assert (result.status, result.score) == ("ungraded", None)
    assert f"The grading machine ran out of {cause}" in result.reason


def test_on_a_full_disk_a_loss_does_not_stand_but_full_marks_do(grade, monkeypatch):
    disk_of(monkeypatch, MB)
    assert_ungraded(grade(WRONG), "disk space")
    assert grade(RIGHT).score == 1


def test_a_student_who_fills_a_small_disk_past_their_allowance_is_charged(grade, monkeypatch):
    disk_of(monkeypatch, 16 * MB + 100_000)
    result = grade(GREEDY)
    assert result.score == 0
    assert "wrote too much to disk" in result.criteria[0].message


def test_a_disk_that_was_full_only_during_the_checks_is_noticed(grade, monkeypatch):
    def usage(folder):
        return SimpleNamespace(total=100 * MB, free=0 if any(folder.iterdir()) else 100 * MB)

    monkeypatch.setattr(shortages, "disk_usage", usage)
    assert_ungraded(grade(WRONG), "disk space")


@pytest.mark.parametrize(
    ("name", "replacement", "source", "cause"),
    [
        ("_statvfs", lambda _: SimpleNamespace(f_files=9, f_favail=0), WRONG, "inodes"),
        ("TemporaryFile", fails_with(OSError(errno.EDQUOT, "")), WRONG, "disk space"),
        ("_kills_for_memory", iter(range(99)).__next__, WRONG, "memory"),
        ("_can_reserve", lambda _: False, raising("MemoryError"), "memory"),
    ],
)
def test_other_shortages(grade, monkeypatch, name, replacement, source, cause):
    monkeypatch.setattr(shortages, name, replacement)
    assert_ungraded(grade(source), cause)


def test_no_more_threads(grade, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", fails_with(RuntimeError()))
    assert_ungraded(grade(WRONG), "processes")


def test_a_folder_that_cannot_be_measured_is_not_called_overfull(grade, monkeypatch):
    patched = {**vars(os), "scandir": fails_with(OSError(errno.EMFILE, ""))}
    monkeypatch.setattr(scratch, "os", SimpleNamespace(**patched))
    assert grade("def save():\n    return sum(range(10**7))").score == 1
    assert_ungraded(grade(WRONG), "file descriptors")


@pytest.mark.parametrize(
    "error",
    ['OSError(28, "No space left on device")', 'RuntimeError("can\'t start new thread")'],
)
def test_an_error_that_only_reads_like_a_shortage_is_charged(grade, error):
    assert grade(raising(error)).score == 0


def test_a_shortage_that_was_over_at_once_costs_nothing(grade, own):
    """The check meets it in its first run only."""
    body = """
        RUNS.append(1)
        assert lab.save() and len(RUNS) > 1, "No space left on device"
    """
    checks = "import lab\nfrom grader.api import *\nRUNS = []\n" + as_checks({"save": body})
    write_assignment(own, DECLARED, checks)
    assert grade(RIGHT).score == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "most", "source", "cause"),
    [
        (resource.RLIMIT_FSIZE, 100_000, RIGHT, "size of a file"),
        (
            resource.RLIMIT_NOFILE,
            50,
            "def save():\n    return [open(__file__) for _ in range(60)]",
            "file descriptors",
        ),
    ],
)
def test_a_batch_grades_such_work_again_once_the_machine_is_well(
    grader, own, tmp_path, limit, most, source, cause
):
    write_tree(tmp_path / "class", encoded({"ann/lab.py": source}))
    command = ["batch", "class", "--assignment", "own", "--out", "out", "--unconfined"]
    short = subprocess.run(
        [COMMAND, *command],
        cwd=tmp_path,
        capture_output=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(limit, (most, most)),
    )
    stored = tmp_path / "out/results/ann.json"
    result = json.loads(stored.read_text())
    assert (short.returncode, result["status"]) == (1, "ungraded")
    assert cause in result["reason"]
    assert grader(*command).returncode == 0
    assert json.loads(stored.read_text())["score"] == 1


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: b"", lambda data: data.replace(b"K\x00", b"K\x07")],
)
def test_damaged_examples_in_the_cache_are_drawn_again(tmp_path, monkeypatch, damage):
    monkeypatch.setattr("grader.checks.examples.cache_folder", lambda: tmp_path)

    def drawn():
        examples = Examples([lambda st: st.integers(0, 99)], 5, "test_it", is_saved=True)
        return examples.for_seed(1, "test_it", catalog.find("jigsaw"))

    first = drawn()
    (path,) = (tmp_path / "examples").glob("[!.]*")
    whole = path.read_bytes()
    assert damage(whole) != whole
    path.write_bytes(damage(whole))
    assert (drawn(), path.read_bytes()) == (first, whole)
