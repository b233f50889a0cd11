"""Decides which of the student's files an import means, however the files were laid out."""

from functools import cache
from posixpath import commonprefix, dirname

from grader.contract.surveys import FileSurvey

from .packages import is_installed


def without_suffix(path: str) -> str:
    return path.rpartition(".")[0]


class ImportMap:
    def __init__(self, surveys: dict[str, FileSurvey]) -> None:
        self._surveys = surveys
        self._by_name: dict[str, list[str]] = {}
        for path in surveys:
            folders = path.split("/")[:-1]
            places = [without_suffix(path)]
            places += ["/".join(folders[:end]) for end in range(1, len(folders) + 1)]
            for place in places:
                known = self._by_name.setdefault(place.rpartition("/")[2], [])
                if place not in known:
                    known.append(place)
        # Each check loads the files afresh, and so makes the same imports again.
        self.find = cache(self._find)

    def _find(self, name: str, importer: str) -> str | None:
        """Return the file (less its suffix) or folder that a dotted name means: the nearest fit."""
        parts = name.split(".")
        places = self._by_name.get(parts[-1], [])
        if is_installed(parts[0]):
            places = [place for place in places if self._is_meant(place, parts, importer)]
        return max(places, key=lambda place: self._fit(place, parts, importer), default=None)

    def file_of(self, place: str) -> str | None:
        """Return the file that a place is, or the __init__.py that it has."""
        initialiser = f"{place}/__init__.py".lstrip("/")
        return self.module_at(place) or (initialiser if initialiser in self._surveys else None)

    def module_at(self, place: str) -> str | None:
        paths = (f"{place}.py", f"{place}.ipynb")
        return next((path for path in paths if path in self._surveys), None)

    def _is_meant(self, place: str, parts: list[str], importer: str) -> bool:
        """Let a file named like an installed module hide it only if it has the names in use."""
        if len(parts) > 1:
            return _ends_with(place, parts)
        path = self.file_of(place)
        if path is None or path == importer:
            return False
        used = self._surveys[importer].mentions
        return any(name in used and name != "main" for name in self._surveys[path].defines)

    def _fit(self, place: str, parts: list[str], importer: str) -> tuple[bool, bool, int, int]:
        whole_name_fits = _ends_with(place, parts)
        shared = len(commonprefix([importer.split("/")[:-1], place.split("/")[:-1]]))
        beside = dirname(place) == dirname(importer) and place != without_suffix(importer)
        return whole_name_fits, beside, shared, -place.count("/")


def _ends_with(place: str, parts: list[str]) -> bool:
    return place.split("/")[-len(parts) :] == parts
