"""Functions that write a new assignment's folder: a small skeleton, or a copy of a built-in one."""

import re
import secrets
from pathlib import Path

from grader import catalog
from grader.errors import GraderError
from grader.files.storage import files_under, shipped, write_new_folder
from grader.judge.assignment import Assignment
from grader.known_languages import LANGUAGES, for_language

_SEEDS = 10**12


def write_assignment(folder: Path, original: Assignment | None) -> None:
    files = _copy_of(original) if original else _skeleton(folder)
    rubric = re.sub(r"(?m)^seed: .*", f"seed: {new_seed()}", files[catalog.RUBRIC].decode())
    write_new_folder(folder, {**files, catalog.RUBRIC: rubric.encode()})


def new_seed() -> int:
    """Return a seed that students cannot guess. It is never 0 or 1, which starters have."""
    return secrets.randbelow(_SEEDS) + 2


def name_for(folder: Path) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", folder.resolve().name.lower())) or "assignment"


def _skeleton(folder: Path) -> dict[str, bytes]:
    name = name_for(folder)
    # The folder is shipped as solution/, since an installed reference/ would alarm a teacher.
    shipped_files = files_under(shipped("skeleton"))
    files = {re.sub("^solution/", "reference/", path): data for path, data in shipped_files.items()}
    if not files:
        raise GraderError(
            "This is a starter's grader. Install the whole one to write an assignment."
        )
    files[catalog.RUBRIC] = files[catalog.RUBRIC].replace(b"  skeleton:", f"  {name}:".encode())
    return files


def _copy_of(original: Assignment) -> dict[str, bytes]:
    if original.folder:
        raise GraderError(f"--from takes a built-in assignment. {original.folder} can be copied.")
    parts = {catalog.CHECKS: original.checks}
    for language in LANGUAGES:
        parts[for_language("template", language)] = catalog.template_of(original, language)
        parts[for_language("reference", language)] = catalog.reference_of(original, language)
    files = {
        f"{part}/{name}": data
        for part, source in parts.items()
        for name, data in files_under(source).items()
    }
    return {**files, catalog.RUBRIC: _own_rubric(original.name).encode()}


def _own_rubric(name: str) -> str:
    """Return the built-in rubric's text, comments included, without the other assignments."""
    text = shipped(catalog.RUBRIC).read_text("utf-8")
    settings, heading, sections = text[text.index("\n\n") + 2 :].partition("\nassignments:\n")
    own = (
        section
        for section in re.split(r"(?m)^(?=  \w)", sections)
        if section.startswith(f"  {name}:")
    )
    return f"{settings}{heading}{next(own).rstrip()}\n"
