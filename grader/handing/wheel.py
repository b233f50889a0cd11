"""Repacks the installed grader as a wheel, so that nobody needs the repository."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import metadata

from grader import __version__
from grader.intake.packing import zipped
from grader.rubric.model import Rubric
from grader.rubric.writing import public, to_yaml
from grader.storage import PACKAGE, files_under, shipped

WHEEL_NAME = f"puzzle_grader-{__version__}-py3-none-any.whl"
_INFO = f"puzzle_grader-{__version__}.dist-info"


def repacked(rubric: Rubric) -> bytes:
    files = {f"grader/{name}": data for name, data in files_under(PACKAGE).items()}
    for name, data in files_under(shipped("student_template")).items():
        files[f"grader/data/student_template/{name}"] = data
    # The built-in rubric may have been edited in place, private seed and all.
    files["grader/data/rubric.yaml"] = to_yaml(public(rubric)).encode()
    files[f"{_INFO}/METADATA"] = _metadata().encode()
    files[f"{_INFO}/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    files[f"{_INFO}/entry_points.txt"] = b"[console_scripts]\ngrader = grader.cli:main\n"
    record = [f"{name},sha256={_hash(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{_INFO}/RECORD"] = "".join([*record, f"{_INFO}/RECORD,,\n"]).encode()
    return zipped(files)


def _metadata() -> str:
    """Keep what pip needs. The description and the links could lead to the repository."""
    installed = metadata("puzzle-grader")
    needs = [each for each in installed.get_all("Requires-Dist") or [] if "extra ==" not in each]
    lines = ["Metadata-Version: 2.1", "Name: puzzle-grader", f"Version: {__version__}"]
    lines += [f"Requires-Python: {installed['Requires-Python']}"]
    return "\n".join([*lines, *(f"Requires-Dist: {each}" for each in needs), ""])


def _hash(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
