"""Reads the tests, the solution and the provided files, and sorts out what belongs to which."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from grader.errors import GraderError
from grader.files.storage import files_under
from grader.files.text import decode
from grader.intake.clutter import is_ignored
from grader.intake.provided import package_of
from grader.intake.sources import is_source
from grader.judge.suite.loading import is_test_file

_BUILD_FOLDERS = {"target", "build", "out"}
_USUAL_FOLDER = "tests"
_JUNIT_TEST = re.compile(rb"@[\w.]*Test|@RunWith|extends\s+[\w.]*TestCase")


@dataclass
class Parts:
    language: str
    # The suite's files are named as they will be under checks/.
    suite: dict[str, bytes]
    solution: dict[str, bytes]
    provided: dict[str, bytes]
    # Files among the tests that have the solution's names, and so are what students start from.
    stubs: dict[str, bytes] = field(default_factory=dict)


def read_parts(tests: Path, solution: Path, provided: Path | None) -> Parts:
    suite, own = _read(tests), _read(solution)
    given = {}
    if provided:
        given = _read(provided)
        taken = _paths(provided, given)
        suite, own = _without(suite, tests, taken), _without(own, solution, taken)
    if not any(map(is_source, own)):
        raise GraderError(f"{solution}: there is no Python or Java file here.")
    language = "java" if any(name.endswith(".java") for name in own) else "python"
    own = {name: data for name, data in own.items() if not _is_test(name, data)}

    # If one folder is inside the other, its files belong to it alone.
    is_one_folder = tests.resolve() == solution.resolve()
    if solution.resolve() in tests.resolve().parents:
        own = _without(own, solution, _paths(tests, suite))
    elif tests.resolve() in solution.resolve().parents:
        suite = _without(suite, tests, _paths(solution, own))

    # A file among the tests that has a name of the solution's is a shared helper, or a stub.
    names = {_name_of(name, data) for name, data in own.items() if is_source(name)}
    names.discard("__init__.py")
    namesakes = {name: data for name, data in suite.items() if _name_of(name, data) in names}
    suite = {name: data for name, data in suite.items() if name not in namesakes}
    helpers = {name: data for name, data in namesakes.items() if own.get(name) == data}
    if is_one_folder or len(helpers) == len(names):
        # These are the solution itself.
        helpers = {}
    given = helpers | given
    own = {name: data for name, data in own.items() if name not in given}
    stubs = {
        name: data
        for name, data in namesakes.items()
        if data not in own.values() and name not in helpers
    }

    if is_one_folder:
        # The other files may be notes on the solution, which no starter should hold.
        code = {name: data for name, data in suite.items() if is_source(name)}
        suite = code | _named_by_code(suite)
    given |= _named_by_code(own)
    top = _USUAL_FOLDER if is_one_folder else _suite_folder(tests, names)
    return Parts(
        language=language,
        suite={f"{top}/{name}": data for name, data in suite.items()},
        solution={name: data for name, data in own.items() if name not in given},
        provided=given,
        stubs=stubs,
    )


def _suite_folder(tests: Path, solution_names: set[str]) -> str:
    """Return the name of the suite's folder under checks/: its own, if that can be imported."""
    name = tests.resolve().name
    is_taken = name.lower() == "private" or f"{name}.py" in solution_names
    return name if tests.is_dir() and name.isidentifier() and not is_taken else _USUAL_FOLDER


def _read(path: Path) -> dict[str, bytes]:
    if not path.is_dir():
        return {path.name: path.read_bytes()}
    return {
        name: data
        for name, data in files_under(path).items()
        if not (
            is_ignored(name) or name.endswith(".class") or name.partition("/")[0] in _BUILD_FOLDERS
        )
    }


def _name_of(path: str, data: bytes) -> str:
    """Return the name by which two files are versions of one. In Java it includes the package."""
    name = PurePosixPath(path).name
    return f"{package_of(decode(data))}.{name}" if name.endswith(".java") else name


def _path(top: Path, name: str) -> Path:
    """Return the real path of a file that was read from `top`, which is a folder or that file."""
    return (top / name if top.is_dir() else top).resolve()


def _paths(top: Path, files: dict[str, bytes]) -> set[Path]:
    return {_path(top, name) for name in files}


def _without(files: dict[str, bytes], top: Path, taken: set[Path]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if _path(top, name) not in taken}


def _is_test(name: str, data: bytes) -> bool:
    if name.endswith(".java"):
        has_tests = b"junit." in data and _JUNIT_TEST.search(data) is not None
        return has_tests or "/src/test/" in f"/{name}"
    is_named = "test" in PurePosixPath(name).stem.lower().split("_")
    uses_framework = b"unittest" in data or b"pytest" in data
    return name.endswith("conftest.py") or (
        is_test_file(name, data) and (is_named or uses_framework) and b"def test" in data
    )


def _named_by_code(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the jars, and the data files that the code among some files names."""
    code = b"".join(data for name, data in files.items() if is_source(name))
    return {
        name: data
        for name, data in files.items()
        if name.endswith(".jar")
        or (not is_source(name) and PurePosixPath(name).name.encode() in code)
    }
