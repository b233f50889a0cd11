"""python -m benchmarks [SIZE]: prints the tables of docs/speed.md. SIZE is that of a class."""

import csv
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import baselines, classes, junit, marking, matching, suites
from benchmarks.measuring import Cost, measure, typical
from tests.corpus.cases import Case

GRADER = Path(sys.executable).with_name("grader")
ROUNDS = 5
ASSIGNMENTS = {"topspin": "TopSpin", "jigsaw": "Jigsaw"}


class Bench:
    def __init__(self, top: Path) -> None:
        self._top = top
        self._folders = 0
        self.peer_costs: dict[str, list[Cost]] = {name: [] for name in baselines.COMMANDS}

    def new_folder(self) -> Path:
        self._folders += 1
        folder = self._top / str(self._folders)
        folder.mkdir()
        return folder

    def run_baselines(self) -> None:
        for name, costs in self.peer_costs.items():
            costs.append(baselines.run_baseline(name, self.new_folder(), self._folders))

    def grader(self, folder: Path, *arguments: str) -> Cost:
        """Run the grader and return its cost. Each folder has its own cache, which starts empty."""
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
        return measure([GRADER, *arguments], folder, environment)

    def batch(self, cases: list[Case], size: int, jobs: int = 2) -> tuple[Cost, Cost]:
        """Return the cost of grading a class, and of grading it again."""
        # Run the baselines between the batches, so that both see the same load on the machine.
        self.run_baselines()
        folder = self.new_folder()
        classes.write_class(folder / "class", cases, size)
        command = "batch", "class", "--out", "out", "--jobs", str(jobs)
        first, again = self.grader(folder, *command), self.grader(folder, *command)
        with (folder / "out/grades.csv").open(encoding="utf-8-sig") as file:
            verdicts = [(row["status"], row["final"] == "100") for row in csv.DictReader(file)]
        if verdicts != [("graded", not cases[0].loses)] * size:
            raise SystemExit(f"A class was misjudged:\n{(folder / 'log.txt').read_text()}")
        return first, again

    def check_after_edits(self, original: Case) -> Cost:
        folder, costs = self.new_folder(), []
        for number in range(ROUNDS + 1):
            costs.append(
                self.grader(folder, "check", classes.signed(original, number).write_to(folder).name)
            )
            if "Score: 100 / 100" not in (printed := (folder / "log.txt").read_text()):
                raise SystemExit(f"A check went wrong:\n{printed}")
        return typical(costs[1:])


def main(size: int) -> int:
    baselines.install()
    costs: dict[str, Cost] = {}
    # The work, what is compared, the work that it is compared with, and the highest ratio allowed.
    rows: list[tuple[str, str, str, float]] = []
    with tempfile.TemporaryDirectory() as top:
        bench = Bench(Path(top))
        # Just before the batch that it is compared with, since the machine's speed drifts.
        alone = "TopSpin, right, `--jobs 1`"
        costs[alone] = bench.batch(classes.RIGHT["topspin"], size, jobs=1)[0].per(size)
        for key, name in ASSIGNMENTS.items():
            right, faulty, java = f"{name}, right", f"{name}, faulty", f"{name}, right, Java"
            first, again = bench.batch(classes.RIGHT[key], size)
            costs[right] = first.per(size)
            costs[f"{name}, the same batch again"] = again.per(size)
            costs[faulty] = bench.batch(classes.FAULTY[key], size)[0].per(size)
            costs[java] = bench.batch(classes.RIGHT_IN_JAVA[key], size)[0].per(size)
            plain = classes.PLAIN if key == "topspin" else classes.RIGHT[key][0]
            costs[f"{name}, `check` after an edit"] = bench.check_after_edits(plain)
            rows += [
                (right, "cpu", "check50", 0.7),
                (faulty, "cpu", right, 2),
                (java, "cpu", "pytest", 0.5),
                (f"{name}, `check` after an edit", "wall", "check50", 0.35),
                (f"{name}, the same batch again", "wall", right, 0.1),
            ]
        many = f"Jigsaw, right, {10 * size:,} of them"
        costs[many] = bench.batch(classes.RIGHT["jigsaw"], 10 * size)[0].per(10 * size)
        rows += [("TopSpin, right", "wall", alone, 1 / 1.7), (many, "wall", "Jigsaw, right", 1.1)]
        costs = {name: typical(runs) for name, runs in bench.peer_costs.items()} | costs

    print("| For each submission | CPU, s | Wall, s | Peak, MB |\n|---|--:|--:|--:|")
    for work, cost in costs.items():
        print(f"| {work} | {cost.cpu:.3f} | {cost.wall:.3f} | {cost.peak_mb:.0f} |")
    print("\n| Work | Against | Ratio | Most allowed |\n|---|---|--:|--:|")
    misses = 0
    for work, kind, against, most in rows:
        ratio = getattr(costs[work], kind) / getattr(costs[against], kind)
        remark = ""
        if ratio > most:
            misses += 1
            remark = " MISSED"
        print(f"| {work} | {against}, {kind} | {ratio:.2f} | {most:.2f}{remark} |")
    print()
    with_size = [partial(module.report, size) for module in (suites, junit)]
    for report in (*with_size, matching.report, marking.report):
        if not report():
            misses += 1
        print()
    heavy = heavy_imports_of_help()
    print(f"`grader --help` loads {' and '.join(heavy) or 'neither pytest nor Hypothesis'}.")
    return 1 if misses or heavy or costs[many].peak_mb >= 500 else 0


def heavy_imports_of_help() -> list[str]:
    command = [sys.executable, "-X", "importtime", "-m", "grader", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return [name for name in ("pytest", "hypothesis") if name in imports]


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 100))
