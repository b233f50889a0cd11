"""Writes a team's sources and pages, unless nothing in them has changed."""

import shutil
from hashlib import sha256

import msgspec

from grader.batch.output import Code, OutputFolder
from grader.contract.notebooks import is_notebook
from grader.course.attempts import Work
from grader.course.facts import Terms
from grader.course.grades import Grade
from grader.files.storage import write_copies, write_whole
from grader.files.text import printable
from grader.reports.html import student_page
from grader.reports.listing import work_files
from grader.result.model import Result


def write_sources(output: OutputFolder, work: Work, result: Result) -> bool:
    """Store a team's code. Return whether it is new."""
    graded = work_files(work.graded.files, result)
    code = Code(
        work.handed_in.digest(),
        {printable(path): printable(text) for path, text in graded.items()},
        [printable(path) for path in work.graded.files if path not in graded],
    )
    folder = output.sources / work.graded.name
    if folder.exists() and output.has_code(work.graded.name, code):
        return False
    shutil.rmtree(folder, ignore_errors=True)
    # Work that came by another way, and lies whole in an override, is compared too.
    files = work.handed_in.files if work_files(work.handed_in.files, result) else work.graded.files
    write_copies(
        folder,
        {
            name: files[name] if is_notebook(name) else text.encode()
            for name, text in work_files(files, result).items()
        },
    )
    output.store_code(work.graded.name, code)
    return True


def write_pages(
    output: OutputFolder, terms: Terms, grades: list[Grade], result: Result | None
) -> None:
    # A grade holds hashes of the work and of the grader, so this covers all that a page shows.
    stamp = sha256(msgspec.json.encode([grades, result])).hexdigest()
    ending = f"<!-- {stamp} -->\n".encode()
    pages = {output.pages / f"{grade.file_name}.html": grade for grade in grades}
    if all(path.exists() and path.read_bytes().endswith(ending) for path in pages):
        return
    sources = output.code(grades[0].submission).sources if result else {}
    for path, grade in pages.items():
        write_whole(path, student_page(terms, grade, result, sources).encode() + ending)
