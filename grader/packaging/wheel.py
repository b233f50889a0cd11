"""Functions that repack the installed grader as a wheel, so that nobody needs the repository."""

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
    """Return the wheel's version. It names a custom assignment, or pip would skip the install."""
    label = ".".join(re.findall("[a-z0-9]+", assignment.name))
    return f"{__version__}+{label}" if assignment.folder else __version__


def repacked(assignment: Assignment, rubric: Rubric) -> bytes:
    """Return the wheel. It includes a custom assignment's checks, but never its reference."""
    packages = rubric.assignments[assignment.name].packages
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
        for folder in assignment.templates:
            for name, data in files_under(folder).items():
                files[f"{carried}/{folder.name}/{name}"] = data
    files[f"{info}/METADATA"] = _metadata(_version(assignment), packages).encode()
    files[f"{info}/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    files[f"{info}/entry_points.txt"] = _ENTRY_POINTS
    record = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return zipped(files)


def _metadata(version: str, packages: tuple[str, ...]) -> str:
    """Return only the metadata that pip needs. The rest could lead students to the repository."""
    installed = metadata("puzzle-grader")
    needs = [
        requirement
        for requirement in installed.get_all("Requires-Dist") or []
        if "extra ==" not in requirement
    ]
    needs += packages
    lines = ["Metadata-Version: 2.1", "Name: puzzle-grader", f"Version: {version}"]
    lines += [f"Requires-Python: {installed['Requires-Python']}"]
    return "\n".join([*lines, *(f"Requires-Dist: {requirement}" for requirement in needs), ""])


def _hash(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
