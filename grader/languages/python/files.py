"""What is known of a Python submission's files, and which of them are graded."""

from collections.abc import Collection
from dataclasses import dataclass

from grader.contract.surveys import ClassSurvey, FileSurvey
from grader.languages.choosing import Chooser
from grader.workers.python.imports import ImportMap, without_suffix


@dataclass(frozen=True)
class PythonFiles:
    sources: dict[str, str]
    surveys: dict[str, FileSurvey]
    chooser: Chooser[ClassSurvey]
    # The file and the survey of each declared class, and the file of each imported module.
    classes: dict[str, tuple[str, ClassSurvey]]
    modules: dict[str, str]
    program: str | None
    scripts: list[str]

    def in_use(self, unpacked: Collection[str] = ()) -> list[str]:
        """List the student's files that were graded, and those of theirs that they import.

        An empty class or a program that was found among the `unpacked` files of the starter's
        wheel is not the student's work.
        """
        classes = self.classes.values()
        used = [path for path, survey in classes if survey.has_code or path not in unpacked]
        used += [*self.modules.values(), *self.scripts]
        if self.program and self.program not in unpacked:
            used.append(self.program)
        imports = ImportMap(self.surveys)
        for path in used:
            survey = self.surveys[path]
            places = {place for name in survey.imports if (place := imports.find(name, path))}
            # As in `from utils import sorting`.
            folders = [place for place in places if not imports.module_at(place)]
            places.update(f"{folder}/{name}" for folder in folders for name in survey.mentions)
            used += {file for file in map(imports.file_of, places) if file}.difference(used)
        return sorted(set(used).difference(self.chooser.origins.provided))

    def import_path(self, path: str) -> tuple[str, str]:
        """Split a path into the folder to import from, and the module's dotted name there."""
        parts = without_suffix(path).removesuffix("/__init__").split("/")
        for depth, folder in enumerate(parts[:-1]):
            inside = "/".join(parts[: depth + 1]) + "/"
            if folder.isidentifier() and any(
                name.startswith(f"{folder}.")
                or (survey.has_relative_import and "/" not in other[len(inside) :])
                for other, survey in self.surveys.items()
                if other.startswith(inside)
                for name in survey.imports
            ):
                return "/".join(parts[:depth]), ".".join(parts[depth:])
        return "/".join(parts[:-1]), parts[-1]
