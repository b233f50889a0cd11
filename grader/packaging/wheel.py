"""Repacks the installed grader as a wheel, so that nobody needs the repository."""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import metadata

from grader import __version__, catalog
from grader.files.storage import PACKAGE, files_under, shipped
from grader.intake.zipping import zipped
from grader.judge.assignment import Assignment
from grader.rubric.model import Rubric
from grader.rubric.writing import public, to_yaml

_ENTRY_POINTS = b"""[console_scripts]
grader = grader.cli:main
[pytest11]
grader = grader.pytest_plugin
"""


def wheel_name(assignment: Assignment) -> str:
    return f"puzzle_grader-{_version(assignment)}-py3-none-any.whl"


def _version(assignment: Assignment) -> str:
    """Give each assignment's wheel its own, or pip would take it for one that is installed."""
    label = ".".join(re.findall("[a-z0-9]+", assignment.name))
    return f"{__version__}+{label}" if assignment.folder else __version__


def repacked(assignment: Assignment, rubric: Rubric) -> bytes:
    """An assignment from a folder goes in with its checks, and never with its reference."""
    info = f"puzzle_grader-{_version(assignment)}.dist-info"
    files = {
        f"grader/{name}": data
        for name, data in files_under(PACKAGE).items()
        # The skeleton has the solution to any assignment that was begun from it.
        if not name.startswith("data/skeleton/")
    }
    for name, data in files_under(shipped("student_template")).items():
        files[f"grader/data/student_template/{name}"] = data
    # The built-in rubric may have been edited in place, private seed and all.
    files["grader/data/rubric.yaml"] = to_yaml(public(rubric)).encode()
    if assignment.folder:
        carried = f"grader/{catalog.CARRIED}"
        files[f"{carried}/{catalog.RUBRIC}"] = files["grader/data/rubric.yaml"]
        for name, data in files_under(assignment.checks).items():
            files[f"{carried}/{catalog.CHECKS}/{name}"] = data
    files[f"{info}/METADATA"] = _metadata(_version(assignment)).encode()
    files[f"{info}/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    files[f"{info}/entry_points.txt"] = _ENTRY_POINTS
    record = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return zipped(files)


def _metadata(version: str) -> str:
    """Keep what pip needs. The description and the links could lead to the repository."""
    installed = metadata("puzzle-grader")
    needs = [each for each in installed.get_all("Requires-Dist") or [] if "extra ==" not in each]
    lines = ["Metadata-Version: 2.1", "Name: puzzle-grader", f"Version: {version}"]
    lines += [f"Requires-Python: {installed['Requires-Python']}"]
    return "\n".join([*lines, *(f"Requires-Dist: {each}" for each in needs), ""])


def _hash(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
