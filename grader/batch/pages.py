"""Writes a team's pages and sources, unless nothing in them has changed."""

import shutil
from hashlib import sha256

import msgspec

from grader.batch.output import OutputFolder
from grader.contract.notebooks import is_notebook
from grader.course.attempts import Work
from grader.course.grades import Grade
from grader.files.storage import write_copies, write_whole
from grader.judge.assignment import Assignment
from grader.reports.html import student_page
from grader.reports.listing import work_files
from grader.result.model import Result


def write_pages(
    output: OutputFolder,
    assignment: Assignment,
    grades: list[Grade],
    result: Result | None,
    work: Work | None,
) -> None:
    # A grade holds hashes of the work and of the grader, so this covers all that a page shows.
    stamp = sha256(msgspec.json.encode([grades, result])).hexdigest()
    ending = f"<!-- {stamp} -->\n".encode()
    pages = {output.pages / f"{grade.file_name}.html": grade for grade in grades}
    is_current = all(path.exists() and path.read_bytes().endswith(ending) for path in pages)
    if work and result and not (is_current and (output.sources / work.graded.name).exists()):
        folder = output.sources / work.graded.name
        shutil.rmtree(folder, ignore_errors=True)
        # Work that came by another way, and lies whole in an override, is compared too.
        files = (
            work.handed_in.files if work_files(work.handed_in.files, result) else work.graded.files
        )
        sources = work_files(files, result)
        write_copies(
            folder,
            {
                name: files[name] if is_notebook(name) else text.encode()
                for name, text in sources.items()
            },
        )
    if not is_current:
        sources = work_files(work.graded.files, result) if work and result else {}
        for path, grade in pages.items():
            page = student_page(assignment.name, dict(assignment.subtotals), grade, result, sources)
            write_whole(path, page.encode() + ending)
