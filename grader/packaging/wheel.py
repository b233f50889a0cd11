"""Functions that repack the installed grader as a wheel, so that nobody needs the repository."""

import csv
import io
import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import metadata

import msgspec

from grader import __version__, catalog
from grader.files.storage import PACKAGE, files_under
from grader.intake.zipping import zipped
from grader.judge.assignment import PROVIDED, Assignment, provided_for, suite_of
from grader.known_languages import LANGUAGES, for_language
from grader.languages.java.suite import system_jars
from grader.packaging.public import PublicPart
from grader.rubric.model import Rubric
from grader.rubric.writing import public, to_yaml

# What belongs to an assignment. The skeleton has the solution to any that was begun from it.
_ASSIGNMENTS_FILE = re.compile(
    rf"(assignments/\w+|data/(skeleton|student_template)|{catalog.CARRIED})/"
)
_ENTRY_POINTS = b"""[console_scripts]
grader = grader.cli:main
[pytest11]
grader = grader.pytest_plugin
"""


def wheel_name(assignment: Assignment) -> str:
    return f"puzzle_grader-{_version(assignment)}-py3-none-any.whl"


def _version(assignment: Assignment) -> str:
    """Return the wheel's version. It names the assignment, or pip would keep last week's."""
    return f"{__version__}+{'.'.join(re.findall('[a-z0-9]+', assignment.name))}"


def starters_wheel(part: PublicPart) -> bytes:
    marker = {catalog.STARTER_COPY: msgspec.json.encode(part.copy)}
    return _repacked(part.assignment, part.rubric, part.checks, marker)


def platforms_wheel(assignment: Assignment, rubric: Rubric) -> bytes:
    """Return a wheel with every check, but without the instructor's seed."""
    checks = files_under(assignment.checks)
    return _repacked(assignment, public(rubric.only(assignment.name)), checks, {})


def _repacked(
    assignment: Assignment, rubric: Rubric, checks: dict[str, bytes], more: dict[str, bytes]
) -> bytes:
    """Return a wheel of the grader with one assignment, and never its reference."""
    packages = rubric.assignments[assignment.name].packages
    info = f"puzzle_grader-{_version(assignment)}.dist-info"
    files = {
        f"grader/{name}": data
        for name, data in files_under(PACKAGE).items()
        if not _ASSIGNMENTS_FILE.match(name)
    }
    # The built-in rubric may have been edited in place, private seed and all.
    files["grader/data/rubric.yaml"] = to_yaml(rubric).encode()
    parts = {catalog.CHECKS: checks, PROVIDED: _provided_with_jars(assignment)}
    for language in LANGUAGES:
        template = catalog.template_of(assignment, language)
        parts[for_language("template", language)] = files_under(template)
    carried = {
        f"{top}/{name}": data for top, found in parts.items() for name, data in found.items()
    }
    carried |= {catalog.RUBRIC: files["grader/data/rubric.yaml"], **more}
    files |= {f"grader/{catalog.CARRIED}/{name}": data for name, data in carried.items()}
    files[f"{info}/METADATA"] = _metadata(_version(assignment), packages).encode()
    files[f"{info}/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    files[f"{info}/entry_points.txt"] = _ENTRY_POINTS
    record = io.StringIO()
    rows = [(name, f"sha256={_hash(data)}", len(data)) for name, data in files.items()]
    csv.writer(record, lineterminator="\n").writerows([*rows, (f"{info}/RECORD", "", "")])
    files[f"{info}/RECORD"] = record.getvalue().encode()
    return zipped(files)


def _provided_with_jars(assignment: Assignment) -> dict[str, bytes]:
    """Add the system's jars that a JUnit suite uses. Another machine may lack them, or differ."""
    provided, suite = provided_for(assignment), suite_of(assignment)
    jars = system_jars(suite, provided) if suite and suite.language == "java" else {}
    return {**provided.files, **{f"system/{name}": data for name, data in jars.items()}}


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
