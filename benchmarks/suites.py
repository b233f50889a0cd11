"""python -m benchmarks.suites [SIZE]: an existing suite under the grader, and on its own."""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import baselines, classes
from benchmarks.measuring import Cost, measure, typical
from tests.corpus.cases import Case

GRADER = Path(sys.executable).with_name("grader")
_SUITE = baselines.SUITES / "gradescope/tests"
_ALONE = {
    "pytest": ["pytest", "-q", "-p", "no:cacheprovider", "tests"],
    "unittest": ["python", "-m", "unittest", "discover", "tests"],
}
_ROUNDS = 5
_MOST_OF_PYTEST = 0.5


def report(size: int = 100) -> bool:
    """Print the CPU for each submission. Return whether it is within the bound."""
    baselines.install()
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        # The suite runs alone before and after the batch, so that both see the same load.
        before = _alone(top / "before")
        graded = cpu_in_batch(top, _SUITE, classes.PLAIN, size)
        after = _alone(top / "after")
    costs = {name: typical(before[name] + after[name]).cpu for name in _ALONE}
    print("| An existing Python suite, for each submission | CPU, s | The grader's, to that |")
    print("|---|--:|--:|")
    print(f"| `grader batch` | {graded:.3f} | |")
    for name, cpu in costs.items():
        print(f"| {name} | {cpu:.3f} | {graded / cpu:.2f} |")
    is_within = graded <= costs["pytest"] * _MOST_OF_PYTEST
    print(f"\nThe bound is {_MOST_OF_PYTEST} of pytest's.{'' if is_within else ' MISSED'}")
    return is_within


def _alone(top: Path) -> dict[str, list[Cost]]:
    environment = {
        "PATH": f"{baselines.VENV / 'bin'}{os.pathsep}{os.defpath}",
        "PYTHONPATH": ".",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    costs: dict[str, list[Cost]] = {name: [] for name in _ALONE}
    for number in range(_ROUNDS):
        for name, command in _ALONE.items():
            work = classes.signed(classes.PLAIN, number).write_to(top / name)
            shutil.copytree(_SUITE, work / "tests")
            costs[name].append(measure([*command], work, environment))
            printed = (work / "log.txt").read_text()
            if "20 passed" not in printed and not printed.endswith("OK\n"):
                raise SystemExit(f"{name} failed a right solution:\n{printed}")
    return costs


def cpu_in_batch(top: Path, suite: Path, right: Case, size: int) -> float:
    """Make an assignment of a suite, grade copies of a solution, and return the CPU for each."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(top), "LANG": "C.UTF-8"}
    solution = right.write_to(top)
    command = [GRADER, "new", "lab", "--tests", suite, "--solution", solution]
    subprocess.run(command, cwd=top, env=environment, check=True, capture_output=True)
    classes.write_class(top / "class", [right], size)
    command = [GRADER, "batch", "class", "--assignment", "lab", "--out", "out", "--jobs", "2"]
    cost = measure(command, top, environment)
    with (top / "out/grades.csv").open(encoding="utf-8-sig") as file:
        verdicts = [row["final"] == row["max_score"] for row in csv.DictReader(file)]
    if verdicts != [True] * size:
        raise SystemExit(f"A class was misjudged:\n{(top / 'log.txt').read_text()}")
    return cost.cpu / size


if __name__ == "__main__":
    sys.exit(0 if report(*map(int, sys.argv[1:])) else 1)
