"""What works on a student's machine, but might not on the instructor's."""

import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePosixPath

from grader.languages.python.files import PythonFiles


def warnings_for(
    files: PythonFiles, python: tuple[int, int], packages: Collection[str]
) -> Iterator[str]:
    for path in files.in_use():
        for feature in files.surveys[path].too_new:
            yield (
                f"Line {feature.line} of {path} needs a newer Python than {python[0]}.{python[1]}, "
                f"which grades this course: {feature.name} came with 3.{feature.minor}."
            )
        yield from _unknown_imports(files, path, packages).values()


def import_flags(
    files: PythonFiles, failed: Iterable[tuple[str, str]], packages: Collection[str]
) -> Iterator[str]:
    """Yield a flag for each file and the text of its failed import.

    A flag starts with the warning about that import, if there is one, so that a report shows one.
    """
    for path, text in failed:
        unknown = _unknown_imports(files, path, packages)
        warnings = (warning for name, warning in unknown.items() if f"'{name}'" in text)
        fact = next(warnings, f"{path} imports what it is not given: {text}.")
        yield f"{fact} If students may use it, list it under `packages` in the rubric."


def _unknown_imports(files: PythonFiles, path: str, packages: Collection[str]) -> dict[str, str]:
    """Return a warning for each package that a file imports, and that the course does not have."""
    own = {PurePosixPath(part).stem for file in files.sources for part in file.split("/")}
    where = "the standard library"
    if packages:
        where += " or the course's packages"
    return {
        parts[0]: f"{path} imports {parts[0]}, which is neither your own nor in {where}."
        for parts in (name.split(".") for name in files.surveys[path].imports)
        if parts[0] not in sys.stdlib_module_names
        and parts[0] not in packages
        and own.isdisjoint(parts)
    }
