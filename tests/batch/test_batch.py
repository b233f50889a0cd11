import csv
import json
import os
import resource
import shutil
import signal
import subprocess
import time

import psutil
import pytest

from tests.conftest import COMMAND
from tests.corpus import jigsaw, misbehaving
from tests.corpus.cases import case

BATCH = ("batch", "class", "--out", "out", "--unconfined")
LOOPS = misbehaving.ACCIDENTS[0]


def grades(tmp_path):
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_a_class_is_graded_and_one_bad_submission_costs_nobody_else(grader, tmp_path):
    folder = tmp_path / "class"
    jigsaw.SATTOLO.write_to(folder)
    case("=1+1", "jigsaw").write_to(folder)
    shutil.make_archive(folder / "[red]zoë", "zip", jigsaw.RIGHT[0].write_to(tmp_path))
    (folder / "broken.zip").write_bytes(b"PK\x03\x04 and no more")
    (folder / "empty").mkdir()
    (folder / "notes.txt").write_text("mine")

    done = grader(*BATCH)
    assert done.returncode == 1
    rows = grades(tmp_path)
    assert {name: (row["status"], row["final"]) for name, row in rows.items()} == {
        "'=1+1": ("graded", "100"),
        "[red]zoë": ("graded", "100"),
        "broken": ("ungraded", ""),
        "empty": ("ungraded", ""),
        "sattolo": ("graded", "96"),
    }
    assert list(rows["sattolo"])[:8] == [
        *("student", "submission", "status", "score", "max_score", "late_penalty", "final"),
        "jigsaw.piece.getters",
    ]
    assert "damaged" in json.loads((tmp_path / "out/results/broken.json").read_text())["reason"]
    for words in ("[red]zoë", "3 of 5 students graded", "notes.txt", "no Python or Java file"):
        assert words in done.stdout
    assert (tmp_path / "out").stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_results_are_the_same_alone_or_in_a_batch_and_with_a_cold_cache(grader, tmp_path):
    chosen = [
        faulty
        for faulty in jigsaw.FAULTY
        if faulty.name in ("naive_shuffle", "solver_matches_printed_digits")
    ]
    for faulty in chosen:
        faulty.write_to(tmp_path / "class")
    assert grader(*BATCH, "--jobs", "2", "--seed", "7").returncode == 0
    for faulty in chosen:
        cache = str(tmp_path / "cache")
        alone = grader(
            "check", f"class/{faulty.name}", "--format", "json", "--seed", "7", XDG_CACHE_HOME=cache
        )
        assert alone.stdout == (tmp_path / f"out/results/{faulty.name}.json").read_text()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cache", "class", "out"]


@pytest.mark.slow
def test_a_second_run_grades_only_what_changed(grader, tmp_path):
    for name in ("same", "changed"):
        case(name, "jigsaw").write_to(tmp_path / "class")
    grader(*BATCH)
    kept = (tmp_path / "out/results/same.json").stat().st_mtime_ns
    (tmp_path / "class/changed/jigsaw/solution_checker.py").unlink()
    grader(*BATCH)
    assert (tmp_path / "out/results/same.json").stat().st_mtime_ns == kept
    assert grades(tmp_path)["changed"]["final"] == "84"
    grader(*BATCH, "--seed", "2")
    assert json.loads((tmp_path / "out/results/same.json").read_text())["seed"] == 2


def test_somebody_elses_folder_is_not_written_into(grader, tmp_path):
    jigsaw.RIGHT[0].write_to(tmp_path / "class")
    grader(*BATCH)
    other = grader(*BATCH, "--assignment", "topspin")
    assert (other.returncode, "holds results for jigsaw" in other.stderr) == (2, True)
    foreign = grader("batch", "class", "--out", "class/one_file", "--unconfined")
    assert foreign.returncode == 2
    assert [path.name for path in (tmp_path / "class/one_file").iterdir()] == ["jigsaw_puzzle.py"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("interruption", ["ctrl-c", "kill", "kill the judge"])
@pytest.mark.slow
def test_an_interrupted_run_leaves_nothing_behind_and_carries_on(grader, tmp_path, interruption):
    case("a_first", "jigsaw").write_to(tmp_path / "class")
    LOOPS.write_to(tmp_path / "class")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    run = subprocess.Popen(
        [COMMAND, *BATCH, "--jobs", "1"],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(scratch)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until((tmp_path / "out/results/a_first.json").exists)
    time.sleep(0.5)
    family = psutil.Process(run.pid).children(recursive=True)
    if interruption == "ctrl-c":
        os.killpg(run.pid, signal.SIGINT)
    elif interruption == "kill":
        run.kill()
    else:
        next(process for process in family if "spawn_main" in " ".join(process.cmdline())).kill()
    assert b"Traceback" not in run.communicate(timeout=120)[1]
    assert run.returncode == {"ctrl-c": 130, "kill": -9, "kill the judge": 1}[interruption]
    wait_until(lambda: all(map(is_gone, family)))
    assert not list(scratch.glob("grader-*"))

    assert grader(*BATCH).returncode == 0
    assert {name: row["final"] for name, row in grades(tmp_path).items()} == {
        "a_first": "100",
        LOOPS.name: "92",
    }


def test_a_result_that_cannot_be_written_whole_is_not_written(grader, tmp_path):
    """Simulate a full disk with a limit on file size."""
    case("only", "jigsaw").write_to(tmp_path / "class")
    full = subprocess.run(
        [COMMAND, *BATCH],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=200,
        env={
            **os.environ,
            "PYTHONDONTWRITEBYTECODE": "1",
            "XDG_CACHE_HOME": str(tmp_path / "cache"),
        },
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)),
    )
    assert full.returncode == 2
    assert full.stderr == "grader: out/cache/only.json: File too large.\n"
    assert list((tmp_path / "out/results").iterdir()) == []
    assert grader(*BATCH).returncode == 0
    assert grades(tmp_path)["only"]["final"] == "100"
