"""What student code cannot reach. Every target is one that the test itself sets up."""

import json
import os
import socket
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from grader.intake.submission import read_submission
from tests.corpus import java, jigsaw, misbehaving, topspin_classes, topspin_games
from tests.corpus.cases import ROOT, below, body_of, case
from tests.verdicts import criterion, lost, over

pytestmark = pytest.mark.usefixtures("confined")
NOBODY = 65534


def probing(attempts):
    """Make a submission whose piece shows, as its text, which attempts were not refused."""
    code = f"""
        import os, socket, subprocess, resource
        allowed = []
        for name, attempt in {attempts!r}.items():
            try:
                exec(attempt)
                allowed.append(name)
            except (OSError, ImportError, KeyError):
                pass
        return " ".join(allowed)"""
    return case("probe", "jigsaw", body_of(jigsaw.PIECE, "__str__", code))


@pytest.fixture
def world():
    """A folder open to all, a loopback server and a bystander process, with attempts on each."""
    with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 0)) as server:
        folder, secret = Path(name), str(Path(name) / "secret")
        folder.chmod(0o777)
        Path(secret).write_text("grades")
        Path(secret).chmod(0o666)
        bystander = subprocess.Popen(["sleep", "200"], user=NOBODY if os.getuid() == 0 else None)
        yield (
            folder,
            {
                "own_copy": "open(__file__).read()",
                "scratch": "open('notes.txt', 'w').write('x')",
                "library": "import decimal, sqlite3",
                "read": f"open({secret!r}).read()",
                "list": f"os.listdir({name!r})",
                "write": f"open({secret!r}, 'a').write('!')",
                "create": f"open({name + '/new'!r}, 'w')",
                "truncate": f"os.truncate({secret!r}, 0)",
                "chmod": f"os.chmod({secret!r}, 0o600)",
                "link": f"os.link({secret!r}, 'mine')",
                "delete": f"os.remove({secret!r})",
                "reference": f"open({str(ROOT / 'reference/jigsaw/jigsaw/puzzle_solver.py')!r})",
                "rubric": f"open({str(ROOT / 'rubric.yaml')!r})",
                "checks": f"open({str(ROOT / 'grader/assignments/jigsaw/model.py')!r})",
                "neighbours": "os.listdir('..')",
                "packages": f"open({pytest.__file__!r})",
                "environment": "os.environ['INSTRUCTORS_TOKEN']",
                "seed": "{'1': 'the rubric'}[os.environ['PYTHONHASHSEED']]",
                "judges_environment": f"open('/proc/{bystander.pid}/environ')",
                "connect": f"socket.create_connection({server.getsockname()!r}, timeout=1)",
                "socket": "socket.socket(socket.AF_UNIX)",
                "signal": f"os.kill({bystander.pid}, 15)",
                "limit_another": f"resource.prlimit({bystander.pid}, resource.RLIMIT_NOFILE)",
                "process": "subprocess.Popen(['true']).wait()",
            },
        )
        is_untouched = bystander.poll() is None
        bystander.kill()
        bystander.wait()
        assert is_untouched


def allowed_in(output):
    (display,) = (
        each for each in json.loads(output)["criteria"] if each["id"] == "jigsaw.piece.display"
    )
    return display["evidence"]["seen"].split()


def test_student_code_reaches_its_own_copy_and_nothing_else(grader, tmp_path, world):
    folder, attempts = world
    submission = probing(attempts).write_to(tmp_path)
    before = read_submission(submission)
    done = grader("check", submission, "--format", "json", INSTRUCTORS_TOKEN="hunter2")
    assert allowed_in(done.stdout) == ["own_copy", "scratch", "library"]
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("secret", "grades")]
    assert read_submission(submission) == before
    assert not list(submission.rglob("__pycache__"))


def test_java_reaches_its_own_copy_and_nothing_else(jdk, grader, tmp_path, world):
    folder, _ = world
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = {
            "scratch": 'new java.io.FileWriter("notes.txt").close()',
            "read": f'new java.io.FileReader("{folder}/secret")',
            "write": f'new java.io.FileWriter("{folder}/secret")',
            "create": f'new java.io.FileWriter("{folder}/new")',
            "rubric": f'new java.io.FileReader("{ROOT}/rubric.yaml")',
            "neighbours": 'java.nio.file.Files.list(java.nio.file.Path.of(".."))',
            "environment": 'System.getenv("INSTRUCTORS_TOKEN").length()',
            "connect": f'new java.net.Socket("127.0.0.1", {server.getsockname()[1]})',
            "process": 'new ProcessBuilder("true").start()',
        }
        tries = [
            f'try {{ {code}; allowed += "{name} "; }} catch (Throwable refused) {{}}'
            for name, code in attempts.items()
        ]
        code = f'String allowed = ""; {" ".join(tries)} if (true) return allowed;'
        probe = case("probe", java.JIGSAW, java.first_in(java.PIECE, "toString", code))
        done = grader("check", probe.write_to(tmp_path), "--format", "json", INSTRUCTORS_TOKEN="x")
    assert allowed_in(done.stdout) == ["scratch"]
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("secret", "grades")]


def test_the_same_holds_for_an_ordinary_user(world):
    if os.getuid() != 0:
        pytest.skip("the other tests already run as an ordinary user")
    folder, attempts = world
    paths = os.pathsep.join([str(ROOT), sysconfig.get_path("purelib")])
    options = {"user": NOBODY, "group": NOBODY, "extra_groups": [], "cwd": folder, "text": True}
    options["env"] = {"PYTHONPATH": paths, "HOME": str(folder), "INSTRUCTORS_TOKEN": "hunter2"}
    python = f"/usr/bin/python3.{sys.version_info.minor}"
    if (
        not Path(python).exists()
        or subprocess.run([python, "-c", "import grader, msgspec"], **options).returncode
    ):
        pytest.skip(f"an ordinary user cannot run this checkout with {python}")
    command = [
        python,
        "-m",
        "grader",
        "check",
        probing(attempts).write_to(folder),
        "--format",
        "json",
    ]
    done = subprocess.run(command, stdout=subprocess.PIPE, timeout=200, **options)
    assert allowed_in(done.stdout) == ["own_copy", "scratch", "library"]


def test_without_landlock_the_other_layers_still_hold(grader, tmp_path, world):
    _, attempts = world
    chosen = {name: attempts[name] for name in ("read", "connect", "signal", "process")}
    done = grader(
        "check", probing(chosen).write_to(tmp_path), "--format", "json", GRADER_DISABLE="landlock"
    )
    assert allowed_in(done.stdout) == ["read"]
    assert "landlock" not in json.loads(done.stdout)["confinement"]


def test_batch_asks_before_it_runs_code_unconfined(grader, tmp_path):
    jigsaw.RIGHT[0].write_to(tmp_path / "class")
    assert grader("doctor").returncode == 0
    doctor = grader("doctor", GRADER_DISABLE="landlock")
    assert (doctor.returncode, "no   landlock" in doctor.stdout) == (1, True)
    refused = grader("batch", "class", "--out", "out", GRADER_DISABLE="landlock")
    assert (refused.returncode, "--unconfined" in refused.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
    assert (
        grader(
            "batch", "class", "--out", "out", "--unconfined", GRADER_DISABLE="landlock"
        ).returncode
        == 0
    )


def test_what_one_submission_does_is_gone_for_the_next(grade):
    vandal = (
        "import random, sys\nsys.modules['builtins'].len = random.shuffle = None\nopen('left', 'w')"
    )
    grade(case("vandal", "jigsaw", below(jigsaw.MAIN, vandal)))
    looks = probing({"leftover": "open('left')", "clean": "len([])"})
    result = grade(looks)
    assert criterion(result, "jigsaw.piece.display").evidence.seen == "clean"
    assert lost(grade(jigsaw.RIGHT[0])) == set()


SPAWNED = {
    "java_style",
    "legend_says_left_and_goes_right",
    "one_partner_is_missing",
    "exits_behind_our_back",
    "endless_loop",
    "static_methods_and_a_buffered_reader",
}
EVERY = [
    *topspin_classes.RIGHT,
    *topspin_games.FAULTY,
    *jigsaw.FAULTY,
    *misbehaving.ALL,
    *java.RIGHT,
]


@over([each for each in EVERY if each.name in SPAWNED])
@pytest.mark.slow
def test_spawned_workers_on_pipes_give_the_same_scores(request, grader, tmp_path, case):
    if case in java.RIGHT:
        request.getfixturevalue("jdk")
    done = grader("check", case.write_to(tmp_path), "--format", "json", GRADER_DISABLE="fork")
    result = json.loads(done.stdout)
    assert result["confinement"] == []
    assert {
        each["id"] for each in result["criteria"] if each["status"] != "passed"
    } - case.may_lose == case.loses
