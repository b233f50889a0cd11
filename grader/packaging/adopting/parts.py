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
    given = _read(provided) if provided else {}
    taken = {path.resolve() for path in _paths(provided, given)} if provided else set()
    suite, own = _without(suite, tests, taken), _without(own, solution, taken)
    is_java = any(name.endswith(".java") for name in own)
    if not any(map(is_source, own)):
        raise GraderError(f"{solution}: there is no Python or Java file here.")
    own = {name: data for name, data in own.items() if not _is_test(name, data)}
    if tests.resolve() != solution.resolve():
        inner, outer = tests.resolve(), solution.resolve()
        if inner.is_relative_to(outer):
            own = _without(own, solution, {path.resolve() for path in _paths(tests, suite)})
        elif outer.is_relative_to(inner):
            suite = _without(suite, tests, {path.resolve() for path in _paths(solution, own)})
    names = {_name_of(name, data) for name, data in own.items() if is_source(name)}
    names.discard("__init__.py")
    both = {name: data for name, data in suite.items() if _name_of(name, data) in names}
    # In a suite of its own, a file that is the same as the solution's is a helper that both use.
    is_one_folder = tests.resolve() == solution.resolve()
    helpers = (
        {}
        if is_one_folder
        else {name: data for name, data in both.items() if own.get(name) == data}
    )
    if len(helpers) == len(names):
        helpers = {}
    suite = {name: data for name, data in suite.items() if name not in both}
    if is_one_folder:
        # The other files may be notes on the solution, which no starter should hold.
        suite = {name: data for name, data in suite.items() if is_source(name)} | _named_by_code(
            suite
        )
    given = helpers | given
    own = {name: data for name, data in own.items() if name not in given}
    stubs = {
        name: data
        for name, data in both.items()
        if data not in own.values() and name not in helpers
    }
    given |= _named_by_code(own)
    top = tests.resolve().name if tests.is_dir() and not is_one_folder else _USUAL_FOLDER
    if not top.isidentifier() or top.lower() == "private" or f"{top}.py" in names:
        top = _USUAL_FOLDER
    return Parts(
        "java" if is_java else "python",
        {f"{top}/{name}": data for name, data in suite.items()},
        {name: data for name, data in own.items() if name not in given},
        given,
        stubs,
    )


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


def _paths(top: Path, files: dict[str, bytes]) -> list[Path]:
    return [top / name if top.is_dir() else top for name in files]


def _without(files: dict[str, bytes], top: Path, taken: set[Path]) -> dict[str, bytes]:
    pairs = zip(files, _paths(top, files), strict=True)
    return {name: files[name] for name, path in pairs if path.resolve() not in taken}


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
