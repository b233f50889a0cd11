"""Lists the files that a student's work is made of, following imports into packages."""

from collections.abc import Collection

from grader.languages.python.files import PythonFiles
from grader.workers.python.imports import ImportMap


def imported_by_work(files: PythonFiles, unpacked: Collection[str]) -> list[str]:
    """List the graded files, and all that they import, even by `from package import module`.

    Where a class is not written, an empty one may have been found in the `unpacked` files of the
    starter. That does not make them the student's work.
    """
    imports = ImportMap(files.surveys)
    seen = set(files.modules.values())
    seen.update(
        path for path, survey in files.classes.values() if path not in unpacked or survey.has_code
    )
    if files.program and files.program not in unpacked:
        seen.add(files.program)
    paths = list(seen)
    for path in paths:
        survey = files.surveys[path]
        packages = {place for name in survey.imports if (place := imports.find(name, path))}
        places = [*packages]
        places += [
            f"{package}/{name}"
            for package in packages
            if f"{package}.py" not in files.surveys
            for name in survey.mentions
        ]
        new = {file for place in places if (file := imports.file_of(place))} - seen
        seen |= new
        paths += new
    return sorted(seen.difference(files.chooser.origins.provided))
