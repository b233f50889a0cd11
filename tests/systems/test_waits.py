"""Every wait ends, whatever the system says about a process. macOS's answers are simulated."""

import os
import signal
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import psutil
import pytest

from grader import catalog
from grader.batch import pool
from grader.contract.packages import Packages
from grader.errors import GraderFault
from grader.intake.submission import Submission
from grader.sandbox import sandbox, watch
from grader.sandbox.spawned import SpawnedProcess, SpawningLauncher
from tests.own import as_checks, by_id, encoded, grade_all, write_assignment

BLOCKS = {"lab.py": "import queue\ndef one(): queue.Queue().get()\ndef two(): return 2"}
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no launcher process")


def write_lab(folder, limits, first="assert lab.one() == 1"):
    write_assignment(
        folder,
        "from grader.api import Assignment\nASSIGNMENT = Assignment(modules=('lab',))",
        "import lab, queue\nfrom grader.api import criterion\n"
        + as_checks({"one": first, "two": "assert lab.two() == 2"}),
        limits=f"limits: {{{limits}}}\n",
    )


@pytest.fixture
def always_running(monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(watch, "_has_ready_thread", lambda _: False)


@pytest.mark.containment
@pytest.mark.usefixtures("always_running")
def test_a_blocked_call_costs_its_criterion_though_it_is_called_running(tmp_path):
    write_lab(tmp_path, "cpu_seconds: 0.2")
    (result,) = grade_all(tmp_path, BLOCKS)
    assert "never came" in by_id(result)["one"].message
    assert by_id(result)["two"].status == "passed"


@pytest.mark.usefixtures("always_running")
@pytest.mark.parametrize(
    ("share", "verdict"), [(0, "stalled"), (0.005, "stalled"), (0.05, "timeout"), (1, "timeout")]
)
def test_idle_is_told_from_slow_by_the_share_of_a_processor(monkeypatch, share, verdict):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(watch, "monotonic", lambda: clock.now)
    # Windows counts processor time in ticks of 1/64 of a second.
    monkeypatch.setattr(
        psutil.Process, "cpu_times", lambda _: (clock.now * share * 64 // 1 / 64, 0)
    )
    monkeypatch.setattr(psutil.Process, "oneshot", lambda _: nullcontext())
    scratch = SimpleNamespace(is_overfull=lambda: False)
    watching = watch.Watch(os.getpid(), 1, 2**40, scratch, most_threads=1000)
    while not (breach := watching.breach(was_silent=True)) and clock.now < 60:
        clock.now += watch.INTERVAL_SECONDS
    assert breach == verdict


@pytest.mark.slow
def test_a_spawned_worker_gets_no_more_time_than_a_forked_one(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_DISABLE", "fork")
    # That is past the limit, and short of the margin after which the judge steps in.
    slow = """
        from time import process_time
        def one():
            end = process_time() + 0.7
            while process_time() < end: pass
            return 1
        def two(): return 2
        """
    write_lab(tmp_path, "cpu_seconds: 0.5")
    (result,) = grade_all(tmp_path, {"lab.py": slow})
    assert "ran out of time" in by_id(result)["one"].message
    assert by_id(result)["two"].status == "passed"


def refuse(_process):
    raise psutil.AccessDenied


@pytest.mark.containment
@pytest.mark.parametrize("status", [lambda _: psutil.STATUS_RUNNING, refuse])
def test_a_call_that_nothing_explains_leaves_the_work_ungraded(tmp_path, monkeypatch, status):
    monkeypatch.setattr(psutil.Process, "status", status)
    monkeypatch.setattr(watch, "_has_ready_thread", lambda _: True)
    write_lab(tmp_path, "cpu_seconds: 0.2, submission_seconds: 3")
    (result,) = grade_all(tmp_path, BLOCKS)
    assert result.status == "ungraded"
    assert "One call took over 3 seconds" in result.reason


@pytest.mark.containment
def test_a_check_that_blocks_does_not_hold_up_a_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "_START_SECONDS", 0)
    write_lab(tmp_path, "submission_seconds: 1", first="queue.Queue().get()")
    assignment = catalog.read_folder(tmp_path)
    with pool.JudgePool(assignment, catalog.rubric_in_force(assignment), jobs=1) as judges:
        (result,) = judges.grade([Submission("mine", encoded(BLOCKS))])
    assert (result.status, "never ended" in result.reason) == ("ungraded", True)


def test_a_spawned_worker_that_never_reads_does_not_block_the_judge():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(30)"], **pipes)
    process = SpawnedProcess(child)
    process.send(bytes(2**22))
    assert child.poll() is None
    assert process.stop() != 0


@forks
def test_a_launcher_that_does_not_answer_is_the_graders_fault():
    with sandbox.Sandbox(seed=0) as started:
        assert started.layers
        launcher = started._launcher
        launcher._control.settimeout(0.1)
        launcher._process.send_signal(signal.SIGSTOP)
        with pytest.raises(GraderFault, match="does not answer"):
            launcher.stop(launcher._process.pid)


@forks
def test_macos_forks_no_process_that_has_loaded_packages(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "sys", SimpleNamespace(platform="darwin"))
    launcher = sandbox._start_launcher(tmp_path, 0, [], "", Packages(homes={"numpy": "."}))
    assert isinstance(launcher, SpawningLauncher)
