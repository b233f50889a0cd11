import json
import sys

import pytest

from tests.corpus import jigsaw
from tests.corpus.cases import below, case, first_in


def test_coverage_finds_dead_code_and_moves_no_score(grader, tmp_path):
    dead = first_in(jigsaw.PIECE, "get_top", "if self._top is None:\n    return 0")
    done = grader(
        "check", case("dead", "jigsaw", dead).write_to(tmp_path), "--coverage", "--format", "json"
    )
    result = json.loads(done.stdout)
    assert result["score"] == 100
    assert {"file": "jigsaw/puzzle_piece.py", "lines": [24], "branches": [23]} in result[
        "unreached"
    ]


def test_only_and_fail_under(grader, tmp_path):
    folder = jigsaw.SATTOLO.write_to(tmp_path)
    part = grader("check", folder, "--only", "piece,solver.find", NO_COLOR="1", FORCE_COLOR="")
    assert (part.returncode, "Score: 17 / 17" in part.stdout, "shuffle" in part.stdout) == (
        0,
        True,
        False,
    )
    summary = tmp_path / "summary.md"
    gate = grader(
        "check",
        folder,
        "--format",
        "github",
        "--fail-under",
        "96",
        GITHUB_STEP_SUMMARY=str(summary),
    )
    assert (
        gate.returncode,
        gate.stdout.startswith("::error file=sattolo/jigsaw/puzzle_creator.py,"),
    ) == (0, True)
    assert summary.read_text().startswith("## 96 of 100 points")
    assert grader("check", folder, "--fail-under", "96.5").returncode == 1


def test_an_import_that_no_check_reaches_is_warned_of(grade):
    late = below(jigsaw.MAIN, "def plot():\n    import matplotlib.pyplot")
    assert (
        "jigsaw/jigsaw_puzzle.py imports matplotlib, which is neither"
        in grade(case("plots", "jigsaw", late)).notes[0]
    )


@pytest.mark.skipif(sys.version_info < (3, 11), reason="no syntax here is newer than the rubric's")
def test_syntax_newer_than_the_rubrics_python_is_warned_of(grade):
    newer = below(jigsaw.MAIN, "try:\n    pass\nexcept* ValueError:\n    pass")
    assert "needs a newer Python than 3.10" in grade(case("newer", "jigsaw", newer)).notes[0]


@pytest.mark.slow
def test_a_self_check_loads_none_of_the_instructors_libraries(grader, tmp_path):
    folder = case("right", "jigsaw").write_to(tmp_path)
    done = grader("check", folder, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "rich" in imported) == (0, True)
    assert not imported & {"flask", "waitress", "openpyxl", "rapidfuzz", "py7zr", "filelock"}
