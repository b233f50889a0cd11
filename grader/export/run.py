"""Everything that `grader export` writes, and what it says of it."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from grader import catalog
from grader.batch.output import OutputFolder
from grader.batch.record import Record
from grader.course.course import fingerprint, instructors_files
from grader.course.roster_file import read_people_table
from grader.course.uploads import Feedback
from grader.errors import GraderError, suggest
from grader.export.similarity import write_similarity_trees
from grader.export.upload import Upload, Wishes
from grader.intake.zipping import zipped
from grader.lms import systems
from grader.reports.letter import to_letter
from grader.storage import write_whole
from grader.text import counted


def export_class(
    folder: Path, system: str, gradebook: Path, out: Path, wishes: Wishes
) -> Iterator[str]:
    takers = {name: each for name, each in systems().items() if hasattr(each, "upload_sheet")}
    if system not in takers:
        raise GraderError(f"--to cannot be {system!r}. {suggest(system, takers)}")
    output = OutputFolder(folder)
    record = _current_record(output)
    kept = [gradebook, output.grades, *instructors_files(folder)]
    if out.resolve() in [each.resolve() for each in kept]:
        raise GraderError(f"{out}: the upload would replace this file. Choose another name.")
    if wishes.zero_missing and not record.settings.roster:
        raise GraderError("--zero-missing needs to know the class. Run `grader batch --roster`.")
    own = record.settings.assignment
    assignment = (
        catalog.read_folder(output.named_from_here(own)) if own else catalog.find(record.assignment)
    )
    table = read_people_table(gradebook)
    if not table.rows:
        raise GraderError(f"{gradebook}: it lists no students.")
    sheet = takers[system].upload_sheet(table, wishes.column)
    if sheet.maximum == 0 and not wishes.points:
        table.header.refuse(f"{table.titles[sheet.grade]} is worth no points. Give --points.")
    upload = Upload(table, sheet, record.grades, wishes)
    write_whole(out, upload.encoded())

    scale = f"out of {upload.maximum}" if upload.maximum else "unscaled (see --points)"
    yield f"{counted(upload.filled, 'grade')} for {table.titles[sheet.grade]!r}, {scale}."
    yield from _listed("Skipped", upload.skipped)
    yield from _listed("Changed", upload.remarks)
    archive, unreached = _write_feedback(output, record, upload, system, takers[system])
    yield from _listed("No feedback in the zip", unreached)
    trees = write_similarity_trees(output, assignment, record)
    yield f"\nUpload:     {out}"
    yield f"Feedback:   {archive}"
    yield from (f"Similarity: {tree}" for tree in trees)


def _current_record(output: OutputFolder) -> Record:
    record = output.last_run
    if record is None:
        raise GraderError(f"{output.path}: this is not an output folder of `grader batch`.")
    if not record.is_finished:
        raise GraderError(f"{output.path}: the last `grader batch` did not finish. Run it again.")
    if path := next(_changed_files(output, record), None):
        advice = " Marks count only in adjustments.csv." * (path == output.grades)
        raise GraderError(
            f"{path} has changed since the grades were made. "
            f"Run `grader batch` again first.{advice}"
        )
    return record


def _changed_files(output: OutputFolder, record: Record) -> Iterator[Path]:
    paths = [*instructors_files(output.path), *[output.grades] * output.grades.exists()]
    now = {path.name: fingerprint(path) for path in paths}
    for name, _ in sorted(now.items() ^ record.fingerprints.items()):
        yield output.path / name
    for name, known in record.rubrics.items():
        path = output.named_from_here(name)
        if path.is_file() and fingerprint(path) != known:
            yield path


def _write_feedback(
    output: OutputFolder, record: Record, upload: Upload, system: str, module: ModuleType
) -> tuple[Path, list[tuple[str, str]]]:
    folder = output.path / "feedback"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    enrolled = {grade.file_name: student for student, grade in upload.matched.items()}
    files: dict[str, bytes] = {}
    unreached = []
    for grade in record.grades:
        if grade.final is None or not grade.submission:
            continue
        text = to_letter(record.assignment, grade, output.result(grade.submission))
        write_whole(folder / f"{grade.file_name}.txt", text.encode())
        if hasattr(module, "feedback_files"):
            page = (output.pages / f"{grade.file_name}.html").read_bytes()
            student = enrolled.get(grade.file_name)
            person = student.person if student else grade.person
            own = module.feedback_files(
                Feedback(person, grade.addresses, grade.is_by_group, text, page)
            )
            files |= own
            if not own:
                reason = f"no file that they handed in can carry it; send {grade.file_name}.txt"
                unreached.append((person.name or person.key, reason))
    if not files:
        return folder, unreached
    archive = output.path / f"feedback-{system}.zip"
    write_whole(archive, zipped(files))
    return archive, unreached


def _listed(title: str, entries: list[tuple[str, str]]) -> Iterator[str]:
    if entries:
        yield f"\n{title}"
        yield from (f"  {name}: {text}" for name, text in entries)
