"""Finds the instructor's own files in an output folder. The grader never writes to them."""

from pathlib import Path

from grader.errors import GraderError
from grader.files.storage import digest, files_under

ADJUSTMENTS = "adjustments.csv"
EXTENSIONS = "extensions.csv"
MATCHES = "matches.csv"
OVERRIDES = "overrides"
_UNREADABLE = (".xls", ".ods", ".numbers")


def tables_called(folder: Path, name: str) -> list[Path]:
    """Return the CSV files and workbooks with a table's name, ignoring letter case."""
    paths = _files_called(folder, name)
    found = [path for path in paths if not _has_csv_twin(path, paths)]
    for path in found:
        if path.suffix.lower() in _UNREADABLE:
            raise GraderError(f"{path}: this kind of workbook is not read. Save it as .xlsx.")
    return found


def unread_workbooks(folder: Path) -> list[Path]:
    """Return the workbooks that are ignored because a CSV file has the same name."""
    groups = [_files_called(folder, name) for name in (ADJUSTMENTS, EXTENSIONS, MATCHES)]
    return [path for paths in groups for path in paths if _has_csv_twin(path, paths)]


def instructors_files(folder: Path) -> list[Path]:
    names = ADJUSTMENTS, EXTENSIONS, MATCHES
    found = [path for name in names for path in tables_called(folder, name)]
    if (folder / OVERRIDES).exists():
        found.append(folder / OVERRIDES)
    return found


def fingerprint(path: Path) -> str:
    """Return a hash of the contents of a file or a folder."""
    return digest(files_under(path) if path.is_dir() else {"": path.read_bytes()})


def _files_called(folder: Path, name: str) -> list[Path]:
    if not folder.is_dir():
        return []
    stem = Path(name).stem
    # Each marker may have a file of adjustments.
    pattern = f"{stem}*" if name == ADJUSTMENTS else stem
    return [
        path
        for path in sorted(folder.iterdir())
        if Path(path.stem.lower()).match(pattern)
        and path.suffix.lower() in (".csv", ".xlsx", *_UNREADABLE)
    ]


def _has_csv_twin(path: Path, paths: list[Path]) -> bool:
    stems = {other.stem for other in paths if other.suffix.lower() == ".csv"}
    return path.suffix.lower() != ".csv" and path.stem in stems
