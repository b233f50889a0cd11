"""Reads an assignment's templates, its suite and its `provided/` folder."""

import io
import zipfile
from functools import cache
from pathlib import Path

from grader.contract.notebooks import is_notebook
from grader.errors import CheckError
from grader.files.storage import files_under, shown
from grader.intake.provided import Provided
from grader.intake.sources import source_text
from grader.known_languages import SUFFIXES
from grader.languages.suites import Suite


@cache
def read_provided(folder: Path | None, templates: tuple[Path, ...]) -> Provided:
    if folder is None:
        return Provided()
    files = files_under(folder)
    template = {name: data for top in templates for name, data in files_under(top).items()}
    provided = Provided(files, [name for name in template if name not in files])
    both = {name: data for name, data in template.items() if name in files}
    for name in provided.edited_copies(both):
        raise CheckError(
            f"{shown(folder / name)}: the template has another file of this name. Keep it in the "
            "template if students edit it, and here if they do not."
        )
    for name, data in provided.jars.items():
        if not zipfile.is_zipfile(io.BytesIO(data)):
            raise CheckError(f"{shown(folder / name)}: this jar is damaged, or is no jar.")
    for name in filter(is_notebook, files):
        source_text(f"{shown(folder / name)}", files[name])
    return provided


@cache
def read_suite(language: str, checks: Path) -> Suite:
    return Suite(language, files_under(checks))


@cache
def template_sources(folders: tuple[Path, ...]) -> dict[str, bytes]:
    files = [files_under(folder).items() for folder in folders]
    return {name: data for found in files for name, data in found if name.endswith(SUFFIXES)}
