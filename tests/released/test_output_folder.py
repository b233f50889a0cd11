"""An output folder from the release opens, exports, regrades and exports again."""

import pytest

from grader.files.storage import files_under, write_tree
from grader.intake.zipping import zipped
from tests.lms.downloads import DUE, LATE, Upload, blackboard, made_up
from tests.released.outputs import assert_same_rows, assert_same_scores, results_in, rows_of

pytestmark = pytest.mark.slow

NAMES = ["Al Marked", "Bea Late", "Cal Excused", "Dee Mended", "Eli Partner", "Fay Absent"]
PEOPLE = [made_up(name, number) for number, name in enumerate(NAMES)]
RUBRIC = f"""
seed: 4711
assignments:
  jigsaw:
    late: {{due: {DUE}, grace_minutes: 15, per_day: 10%, cap: 50%}}
    manual:
      design: {{points: 10, rule: Each method does one thing.}}
"""
ADJUSTMENTS = """student,criterion,score,comment
amarked,jigsaw.creator.shuffle,1,See me about the shuffle.
amarked,total,-2,The archive was misnamed.
amarked,design,10,
blate,design,9.5,
cexcused,design,8,
dmended,design,7,
dmended,,,A very clear solver.
"""
CHECKER = "jigsaw/solution_checker.py"
BATCH = ["batch", "download.zip", "--out", "out", "--jobs", 1]
EXPORT = ["export", "out", "--to", "blackboard", "--gradebook", "gradebook.csv", "--zero-missing"]


def write_week(folder, right):
    """Write a download and each kind of file that an instructor keeps. Return the latter."""
    broken = {**right, CHECKER: right[CHECKER].replace(b"Checker:", b"Checker")}
    al, bea, cal, dee, *_ = PEOPLE
    uploads = [
        Upload(al, {"work.zip": zipped(right)}),
        Upload(bea, {"work.zip": zipped({**right, "bea.txt": b""})}, LATE),
        Upload(cal, {"work.zip": zipped({**right, "cal.txt": b""})}, LATE),
        Upload(dee, {"work.zip": zipped(broken)}),
    ]
    gradebook = ["Last Name,First Name,Username,Jigsaw [Total Pts: 110 Score] |77"]
    gradebook += [f"{who.family},{who.given},{who.login}," for who in PEOPLE]
    texts = {
        "gradebook.csv": "\n".join(gradebook),
        "rubric.yaml": RUBRIC,
        "out/adjustments.csv": ADJUSTMENTS,
        "out/extensions.csv": "student,due\ncexcused,2026-03-12 13:00\n",
        "out/matches.csv": "submission,student\ndmended,dmended\ndmended,epartner\n",
    }
    own = {name: text.encode() for name, text in texts.items()}
    own[f"out/overrides/dmended/{CHECKER}"] = right[CHECKER]
    write_tree(folder, {**own, "download.zip": zipped(blackboard(uploads))})
    return own


def test_a_week_that_the_release_began(release, today, tmp_path):
    own = write_week(tmp_path, files_under(release.root / "reference/jigsaw"))
    out = tmp_path / "out"
    options = ["--roster", "gradebook.csv", "--rubric", "rubric.yaml", "--unconfined"]
    release.grader(*BATCH, *options, cwd=tmp_path)
    release.grader(*EXPORT, "--out", "released.csv", cwd=tmp_path)
    results, rows = results_in(out), rows_of(out / "grades.csv")
    upload, written = (tmp_path / "released.csv").read_bytes(), files_under(out)
    # Each of the instructor's files has moved a grade.
    assert {row["student"]: row["final"] for row in rows} == {
        "amarked": "101",
        "blate": "98.5",
        "cexcused": "108",
        "dmended": "107",
        "epartner": "107",
        "fabsent": "",
    }

    def assert_exports_the_same(name):
        (out / "feedback/amarked.txt").unlink()
        today.grader(*EXPORT, "--out", name, cwd=tmp_path)
        assert (tmp_path / name).read_bytes() == upload
        assert "See me about the shuffle." in (out / "feedback/amarked.txt").read_text("utf-8")

    assert_exports_the_same("straight_away.csv")
    regraded = today.grader(*BATCH, cwd=tmp_path)
    assert "->" not in regraded.stdout
    assert "has changed since" not in regraded.stdout
    assert_same_scores(results_in(out), results)
    assert_same_rows(rows_of(out / "grades.csv"), rows)
    assert_exports_the_same("after_regrading.csv")
    assert {name: (tmp_path / name).read_bytes() for name in own} == own
    assert {name for name in written if not name.startswith("cache/")} <= files_under(out).keys()
