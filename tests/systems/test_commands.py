"""The installed command, as students and instructors use it. These run on every system."""

import csv
import json
import os
import shutil
import subprocess
import urllib.request
from pathlib import Path

import psutil
import pytest

from grader.files.storage import files_under, write_tree
from grader.intake.zipping import zipped
from tests.conftest import COMMAND
from tests.corpus.cases import ROOT, case
from tests.corpus.misbehaving import in_shuffle
from tests.lms import gradebooks
from tests.lms.downloads import User
from tests.own import as_checks, encoded, write_assignment

pytestmark = pytest.mark.slow


def losses(done):
    result = json.loads(done.stdout)
    assert result["status"] == "graded", result
    return {
        each["id"]: each["message"] for each in result["criteria"] if each["status"] != "passed"
    }


def scores(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    return {row[0]: row[header.index("score")] for row in rows}


def first_page_for_marking(out):
    arguments = [COMMAND, "mark", out, "--no-browser", "--marker", "Al"]
    with psutil.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as server:
        try:
            address = next(line for line in server.stdout if line.startswith(b"http://127.0.0.1"))
            handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            with urllib.request.build_opener(*handlers).open(address.decode(), timeout=60) as page:
                return page.read().decode()
        finally:
            # On Windows the command is a chain of processes, each of which waits for the next.
            [server, *server.children(recursive=True)][-1].kill()


def test_a_student_starts_checks_and_hands_in(grader, tmp_path):
    starter = tmp_path / "Zoë's 作業"
    assert grader("init", "jigsaw", starter).returncode == 0
    blank = grader("check", cwd=starter)
    assert (blank.returncode, "Score: 0 / 100" in blank.stdout) == (1, True), blank.stderr

    shutil.copytree(ROOT / "reference/jigsaw/jigsaw", starter / "jigsaw", dirs_exist_ok=True)
    packed = grader("pack", "--name", "Zoë Sample", cwd=starter)
    assert "Self-check: 100 / 100" in packed.stdout, packed.stderr

    (archive,) = starter.glob("*ZoëSample*.zip")
    write_tree(tmp_path / "class", {archive.name: archive.read_bytes()})
    graded = grader("batch", "class", "--out", "out", "--unconfined", "--coverage")
    assert list(scores(tmp_path / "out").values()) == ["100"], graded.stderr
    (result,) = (tmp_path / "out/results").iterdir()
    unreached = json.loads(result.read_bytes())["unreached"]
    assert sum(len(file["lines"]) for file in unreached) < 10
    assert "jigsaw" in first_page_for_marking(tmp_path / "out").lower()


WORK = [
    case("right", "topspin"),
    in_shuffle("raises", "raise KeyError('é')", "raised KeyError: 'é'"),
    case("right_in_java", "topspin-java"),
]


@pytest.mark.parametrize("work", WORK, ids=lambda work: work.name)
def test_a_check_charges_only_the_fault(request, grader, tmp_path, work):
    if work.solution.endswith("java"):
        request.getfixturevalue("jdk")
    lost = losses(grader("check", work.write_to(tmp_path), "--format", "json"))
    assert lost.keys() - work.may_lose == work.loses
    assert all(work.says in lost[criterion] for criterion in work.loses)


DECLARED = """
    from grader.api import Assignment, Required

    class Lab(Required):
        def loops(self) -> int: ...
        def blocks(self) -> int: ...
        def works(self) -> int: ...

    ASSIGNMENT = Assignment(classes=(Lab,))
    """
HANGING = {
    "lab.py": """
        import queue

        class Lab:
            def loops(self):
                while True: pass
            def blocks(self):
                return queue.Queue().get()
            def works(self):
                return 1
        """,
    "Lab.java": """
        public class Lab {
            public int loops() { while (true) {} }
            public int blocks() {
                new java.util.concurrent.Semaphore(0).acquireUninterruptibly();
                return 1;
            }
            public int works() { return 1; }
        }
        """,
}


@pytest.mark.parametrize("file", HANGING)
def test_a_method_that_hangs_costs_its_own_criterion(request, grader, tmp_path, file):
    if file.endswith("java"):
        request.getfixturevalue("jdk")
    bodies = {name: f"assert Lab().{name}() == 1" for name in ("loops", "blocks", "works")}
    checks = "from grader.api import criterion\nfrom . import Lab\n" + as_checks(bodies)
    write_assignment(tmp_path / "lab", DECLARED, checks, limits="limits: {cpu_seconds: 0.3}")
    write_tree(tmp_path / "mine", encoded({file: HANGING[file]}))
    lost = losses(grader("check", "mine", "--assignment", "lab", "--format", "json"))
    assert lost.keys() == {"loops", "blocks"}
    assert "ran out of time" in lost["loops"]
    # Wine gives the judge's processor time for the worker's, so a block can look like a loop.
    assert "never came" in lost["blocks"] or "WINEPREFIX" in os.environ


SOLUTION = """
    import pathlib

    def sign(number):
        return (number > 0) - (number < 0)

    def read(path):
        with open(path) as file:
            return file.read()

    def names(folder):
        return sorted(path.name for path in pathlib.Path(folder).iterdir())

    def note(text):
        global LOG
        LOG = open("log.txt", "a")
        LOG.write(text)
        LOG.flush()
        return read("log.txt")

    if __name__ == "__main__":
        print("Hello,", input("Name? "))
    """
SUITE = """
    import subprocess, sys
    import pexpect
    import lab

    def test_sign():
        assert lab.sign(-3) == -1

    def test_text_in_a_shared_file(tmp_path):
        (tmp_path / "word.txt").write_text("naïve")
        assert lab.read(tmp_path / "word.txt") == "naïve"

    def test_a_folder_of_data():
        assert lab.names("data/small") == ["one.txt"]

    def test_a_file_is_left_open():
        assert lab.note("first") == "first"

    def test_that_file_is_gone():
        assert lab.note("second") == "second"

    def test_a_shell_command():
        line = f'"{sys.executable}" lab.py'
        done = subprocess.run(line, shell=True, input="Zoë", capture_output=True, text=True)
        assert done.stdout.endswith("Hello, Zoë\\n")

    def test_a_terminal():
        program = pexpect.spawn(f'"{sys.executable}" lab.py')
        program.expect("Name")
        program.sendline("Al")
        program.expect("Hello, Al")
    """
# Each is a name that some system refuses, or takes for a device or for another of these.
AWKWARD = [
    *(
        "why?.txt",
        "what*.py",
        'a"b.py',
        "time 12:00.py",
        "CON",
        "aux.py",
        "nul/notes.py",
        "com1.py",
    ),
    *("dot./notes.py", "dot/notes.py", "space /notes.py", "Twin.py", "twin.py", "n" * 300 + ".py"),
    "/".join(["deep" * 10] * 8) + "/notes.py",
]


def test_an_instructor_imports_a_suite_grades_a_class_and_exports(grader, tmp_path):
    write_tree(tmp_path / "tests", encoded({"test_lab.py": SUITE, "data/small/one.txt": "1"}))
    right = encoded({"lab.py": SOLUTION})
    write_tree(tmp_path / "solution", right)
    made = grader("new", "lab3", "--tests", "tests", "--solution", "solution")
    assert made.returncode == 0, made.stderr
    assert f"grader check {Path('lab3/reference')} --assignment lab3" in made.stdout

    odd = {name: f"PLACE = {place}\n".encode() for place, name in enumerate(AWKWARD)}
    work = {
        "con": right | odd,
        "aux.b": {"lab.py": right["lab.py"].replace(b" - (number < 0)", b"")},
        "why?": right,
        "al.": right,
        "al": right,
        "l" * 190: right,
    }
    users = [
        User(f"Given{place}", f"Family{place}", login, 1000 + place, f"{place:05}")
        for place, login in enumerate(work)
    ]
    download = {f"{login}/{name}": data for login in work for name, data in work[login].items()}
    gradebook = gradebooks.canvas(users).encode()
    write_tree(tmp_path, {"class.zip": zipped(download), "gradebook.csv": gradebook})
    batch = "batch", "class.zip", "--assignment", "lab3", "--roster", "gradebook.csv"
    graded = grader(*batch, "--out", "out", "--unconfined", "--jobs", "2")
    assert graded.returncode == 0, graded.stdout + graded.stderr

    exported = grader(
        *("export", "out", "--to", "canvas", "--gradebook", "gradebook.csv", "--out", "upload.csv"),
        *("--points", "7"),
    )
    assert exported.returncode == 0, exported.stdout + exported.stderr
    uploaded = gradebooks.uploaded(tmp_path / "upload.csv", users)
    assert [float(uploaded[user]) for user in users] == [7, 6, 7, 7, 7, 7]
    for folder in ("results", "students", "sources", "feedback"):
        assert len(list((tmp_path / "out" / folder).iterdir())) == len(users), folder
    code = {data for name, data in odd.items() if name.endswith(".py")}
    for folder in ("sources", "similarity"):
        assert code <= set(files_under(tmp_path / "out" / folder).values()), folder
