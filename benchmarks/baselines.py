"""Runners for the three suites in peers/, which hold the same 20 TopSpin checks."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.classes import PLAIN, signed
from benchmarks.measuring import Cost, measure

SUITES = Path(__file__).parent / "peers"
VENV = Path(__file__).parents[1] / "out/peers-venv"
_CHECKS = 20
COMMANDS: dict[str, list[str | Path]] = {
    "gradescope": ["python", "run_tests.py"],
    "check50": ["check50", "--dev", "../checks", "-o", "json", "--output-file", "results.json"],
    "pytest": ["pytest", "topspin_checks.py", "--junitxml", "results.xml"],
}


def install() -> None:
    if not (VENV / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], check=True)
        pins = SUITES / "requirements.txt"
        subprocess.run([VENV / "bin/pip", "install", "--quiet", "-r", pins], check=True)
        (VENV / "installed").touch()


def run_baseline(name: str, folder: Path, number: int) -> Cost:
    work = signed(PLAIN, number).write_to(folder)
    suite = folder / "checks" if name == "check50" else work
    shutil.copytree(SUITES / name, suite, dirs_exist_ok=True)
    environment = {"PATH": f"{VENV / 'bin'}{os.pathsep}{os.defpath}", "HOME": str(folder)}
    cost = measure(COMMANDS[name], work, environment | {"LANG": "C.UTF-8", "TERM": "xterm"})
    if _verdicts(name, work) != [True] * _CHECKS:
        raise SystemExit(f"{name} failed a right solution:\n{(work / 'log.txt').read_text()}")
    return cost


def _verdicts(name: str, work: Path) -> list[bool]:
    if name == "pytest":
        return [len(test) == 0 for test in ElementTree.parse(work / "results.xml").iter("testcase")]
    report = json.loads((work / "results.json").read_text())
    if name == "check50":
        return [test["passed"] for test in report["results"]]
    return [test["status"] == "passed" for test in report["tests"]]
