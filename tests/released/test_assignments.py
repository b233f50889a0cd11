"""Assignment folders from the release score as they did. The release gives the expected scores."""

import json
import shutil

import pytest

from tests.released.outputs import assert_same_rows, assert_same_scores, results_in, rows_of

pytestmark = pytest.mark.slow

TUTORIAL_FAULTS = [
    ("bounded_queue.py", "self.count -= 1", "self.count -= 1; self.slots[:]"),
    ("bounded_queue.py", "IndexError", "KeyError"),
    ("bounded_queue.py", "return self.count", "return self.oldest"),
    ("bounded_queue.py", "class BoundedQueue:", "class BoundedQueue"),
    ("queue_shell.py", '"full"', '"ok"'),
]
SKELETON_FAULTS = [
    ("stack.py", "_items.pop()", "_items.pop(0)"),
    ("stack.py", "_items.pop()", "_items.pop() if self._items else None"),
    ("brackets.py", "return awaited.size() == 0", "return True"),
]
# From the release's own corpus.
BUILT_IN_FAULTS = {
    "topspin": [
        *("shifts_swapped", "array_does_not_parse", "shift_pops_the_first", "stale_back_link"),
        *("scramble_never_shifts_19", "quit_raises"),
    ],
    "jigsaw": [
        *("sattolo", "public_fields", "one_partner_is_missing", "solver_compares_with_is"),
        *("checker_allows_negative_borders", "two_kinds_of_layout_fault"),
    ],
}
WRITE_CASES = """
import pathlib, sys
from tests.corpus.__main__ import EVERYTHING
for name in sys.argv[1:]:
    next(case for case in EVERYTHING if case.name == name).write_to(pathlib.Path("class"))
"""


def write_faulty(folder, faults):
    for number, (name, old, new) in enumerate(faults):
        file = shutil.copytree(folder / "lab/reference", folder / f"class/fault{number}") / name
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture
def compare(release, today, tmp_path):
    """Grade class/ by lab/ with the release, and again with today's grader in the same folder."""

    def compare(right, faults):
        shutil.copytree(right, tmp_path / "class/right")
        shutil.copytree(tmp_path / "lab/template", tmp_path / "class/template")
        batch = ["batch", "class", "--out", "out", "--jobs", 1, "--unconfined"]
        # `grader new` draws a seed, and a test must not vary.
        release.grader(*batch, "--assignment", "lab", "--seed", 7, cwd=tmp_path)
        out = tmp_path / "out"
        results, rows = results_in(out), rows_of(out / "grades.csv")
        scores = {name: result["score"] for name, result in results.items()}
        assert (scores.pop("right"), scores.pop("template")) == (100, 0)
        assert [score < 100 for score in scores.values()] == [True] * len(faults)

        today.grader("export", "out", cwd=tmp_path)
        today.grader(*batch, cwd=tmp_path)
        assert_same_scores(results_in(out), results)
        assert_same_rows(rows_of(out / "grades.csv"), rows)

    return compare


def test_the_tutorial(release, compare, tmp_path):
    shutil.copytree(release.root / "docs/tutorial", tmp_path / "lab")
    write_faulty(tmp_path, TUTORIAL_FAULTS)
    compare(tmp_path / "lab/reference", TUTORIAL_FAULTS)


def test_the_tutorial_in_java(jdk, release, today, tmp_path):
    lab = release.root / "docs/tutorial"
    today.grader("check", lab / "reference-java", "--assignment", lab, cwd=tmp_path)


def test_the_skeleton(release, compare, tmp_path):
    release.grader("new", "lab", cwd=tmp_path)
    write_faulty(tmp_path, SKELETON_FAULTS)
    compare(tmp_path / "lab/reference", SKELETON_FAULTS)


@pytest.mark.parametrize("name", BUILT_IN_FAULTS)
def test_a_copy_of_a_built_in_assignment(release, compare, tmp_path, name):
    release.grader("new", "lab", "--from", name, cwd=tmp_path)
    release.python("-c", WRITE_CASES, *BUILT_IN_FAULTS[name], cwd=tmp_path)
    compare(release.root / "reference" / name, BUILT_IN_FAULTS[name])


def test_a_starter_keeps_its_assignment_and_its_points(release, today, tmp_path):
    rubric = "assignments: {jigsaw: {criteria: {jigsaw.piece.display: 7}}}"
    (tmp_path / "rubric.yaml").write_text(rubric)
    release.grader("init", "jigsaw", "starter", "--rubric", "rubric.yaml", cwd=tmp_path)
    shutil.copytree(release.root / "reference/jigsaw", tmp_path / "starter", dirs_exist_ok=True)
    done = today.grader("check", "--format", "json", cwd=tmp_path / "starter")
    assert json.loads(done.stdout)["score"] == 7
