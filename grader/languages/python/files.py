"""What is known of a Python submission's files, and which of them are graded."""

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

    def in_use(self) -> list[str]:
        """List the student's files that were graded, and those of theirs that they import."""
        used = [path for path, _ in self.classes.values()]
        used += filter(None, [*self.modules.values(), self.program])
        imports = ImportMap(self.surveys)
        for path in used:
            places = (imports.find(name, path) for name in self.surveys[path].imports)
            files = (imports.file_of(place) for place in places if place)
            used += [file for file in files if file and file not in used]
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
