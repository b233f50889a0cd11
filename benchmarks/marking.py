"""python -m benchmarks.marking: the cost of a mark in a large class, against a small one."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path
from statistics import median
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from grader.course.marks.entries import Dismissal, Score
from grader.files.storage import write_tree
from grader.marking.state import State
from tests.corpus import jigsaw
from tests.marking.browsing import serving

SMALL, LARGE = 30, 1_000
MOST_ALLOWED = 1.5
_ROUNDS = 14
_RUBRIC = "assignments: {jigsaw: {manual: {design: 10}}}"


def _graded_class(top: Path, size: int) -> Path:
    """Return an output folder in which half of the class is marked. One student's code is run."""
    files = jigsaw.SATTOLO.submission().files
    command = [sys.executable, "-m", "grader", "batch", "class", "--out", "out"]
    write_tree(top / "class/s0000", files)
    (top / "rubric.yaml").write_text(_RUBRIC)
    subprocess.run([*command, "--rubric", "rubric.yaml"], cwd=top, capture_output=True)
    findings = (top / "out/cache/s0000.json").read_text()
    for name in (f"s{number:04}" for number in range(1, size)):
        write_tree(top / "class" / name, files)
        (top / f"out/cache/{name}.json").write_text(findings.replace("s0000", name))
    subprocess.run(command, cwd=top, capture_output=True)
    state = State(top / "out", "other")
    copies = [Dismissal(notice=notice.id) for notice in state.graded.notices() if notice.copies]
    state.journal.append("other", "Dismissed.", copies)
    for team in list(state.graded.teams.values())[: size // 2]:
        names = {"submission": team.facts.submission, "student": team.facts.keys[0]}
        points = {"points": Decimal(7), "out_of": Decimal(10)}
        score = Score(**names, **points, work=team.facts.version, criterion="design")
        state.journal.append("other", "Marked.", [score])
    return top / "out"


def _mark_one(address: str) -> tuple[float, float]:
    """Return the seconds that the page's requests take: for the next student, and for a mark."""
    top, token = address.split("/?")
    fetch = build_opener(ProxyHandler({})).open
    started = time.perf_counter()
    page = fetch(f"{top}/next?{token}")
    (team,) = re.findall(r'id="work-(\w+)"', page.read().decode())
    arrived = time.perf_counter()
    fields = urlencode({"team": team, "criterion": "design", "points": 8}).encode()
    fetch(f"{top}/do/score?{token}", fields).read()
    if b"<b>104</b>" not in fetch(page.url).read():
        raise SystemExit("A mark was not saved.")
    return arrived - started, time.perf_counter() - arrived


def report() -> bool:
    """Print the ratios, and return whether they are within their bound."""
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folders = [_graded_class(Path(name, str(size)), size) for size in (SMALL, LARGE)]
        addresses = [stack.enter_context(serving(folder)).address for folder in folders]
        rounds = [list(map(_mark_one, addresses)) for _ in range(_ROUNDS)]
    is_within = True
    for index, action in enumerate(("Going to the next student", "Saving a mark")):
        small, large = (median(times[size][index] for times in rounds) for size in (0, 1))
        is_within &= large / small <= MOST_ALLOWED
        print(
            f"{action} takes {1000 * large:.0f} ms in a class of {LARGE:,}, {large / small:.2f} "
            f"times as long as in one of {SMALL}. The most allowed is {MOST_ALLOWED}."
        )
    return is_within


if __name__ == "__main__":
    raise SystemExit(not report())
