"""What works on a student's machine, but might not on the instructor's."""

import sys
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from grader.languages.python.files import PythonFiles


def warnings_for(
    files: PythonFiles, python: tuple[int, int], packages: Collection[str]
) -> Iterator[str]:
    own = {PurePosixPath(part).stem for path in files.sources for part in path.split("/")}
    for path in files.in_use():
        survey = files.surveys[path]
        if survey.too_new:
            yield (
                f"Line {survey.too_new.line} of {path} needs a newer Python than "
                f"{python[0]}.{python[1]}, which grades this course: {survey.too_new.text}."
            )
        for name in dict.fromkeys(survey.imports):
            parts = name.split(".")
            is_known = parts[0] in sys.stdlib_module_names or parts[0] in packages
            if not is_known and not own.intersection(parts):
                where = "the standard library"
                if packages:
                    where += " or the course's packages"
                yield f"{path} imports {parts[0]}, which is neither your own nor in {where}."
