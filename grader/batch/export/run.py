"""Runs `grader export`: writes its files and produces the lines that it prints."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader import catalog
from grader.batch.export.feedback import FeedbackWriter
from grader.batch.export.similarity import write_similarity_trees
from grader.batch.output import OutputFolder
from grader.batch.publishing import publish_new_marks
from grader.batch.run_file import Record
from grader.course.lms import systems
from grader.course.marks.files import markers_files
from grader.course.own_files import instructors_files
from grader.course.roster_file import read_people_table
from grader.course.upload import Upload, UploadOptions
from grader.errors import GraderError, suggest
from grader.files.storage import write_whole
from grader.files.text import counted


@dataclass(frozen=True)
class Gradebook:
    """The LMS's file, and where to write the upload that is made from it."""

    path: Path
    out: Path
    options: UploadOptions


def export_class(folder: Path, system: str | None, gradebook: Gradebook | None) -> list[str]:
    """Write the feedback, the sources to compare and any upload. Return the lines to print."""
    with OutputFolder(folder) as output:
        if gradebook:
            kept = [gradebook.path, output.grades, *instructors_files(folder)]
            kept += markers_files(folder)
            if gradebook.out.resolve() in [path.resolve() for path in kept]:
                raise GraderError(
                    f"{gradebook.out}: the upload would replace this file. Choose another name."
                )
            _remove_earlier_upload(output, gradebook.out)
        return list(_export(output, system, gradebook))


def _export(output: OutputFolder, system: str | None, gradebook: Gradebook | None) -> Iterator[str]:
    uploadable = {name: lms for name, lms in systems().items() if hasattr(lms, "upload_sheet")}
    if system and system not in uploadable:
        raise GraderError(f"--to cannot be {system!r}. {suggest(system, uploadable)}")
    record = _current_record(output)
    system = system or (record.system or "").lower()
    own = record.settings.assignment
    if own:
        assignment = catalog.read_folder(output.assignment_folder(own))
    else:
        assignment = catalog.find(record.assignment)
    writer = FeedbackWriter(output, record)
    upload = None
    without_feedback = []
    if gradebook:
        upload = _read_gradebook(gradebook, system, record)
        yield from _about_upload(upload, record)
        if upload.sheet.feedback is not None:
            without_feedback = upload.add_feedback(writer.letter)
    written = [("Feedback", writer.write_letters())]
    if hasattr(uploadable.get(system), "feedback_files"):
        matched = upload.matched if upload else {}
        people = {grade.file_name: student.person for student, grade in matched.items()}
        archive, without_feedback = writer.write_zip(system, uploadable[system], people)
        if archive:
            written.append(("Feedback", archive))
    yield from _listed("No feedback through the LMS", without_feedback)
    written += [("Similarity", tree) for tree in write_similarity_trees(output, assignment, record)]
    # Last, so that an export that fails leaves no upload.
    if gradebook and upload:
        _write_upload(output, gradebook.out, upload.encoded())
        written.insert(0, ("Upload", gradebook.out))
        yield ""
    yield from (f"{title + ':':12}{path}" for title, path in written)


def _read_gradebook(gradebook: Gradebook, system: str, record: Record) -> Upload:
    options = gradebook.options
    if gradebook.out.suffix.lower() == ".xlsx":
        raise GraderError(f"{gradebook.out}: an upload is a text file. Give it a name in .csv.")
    if options.zero_missing and not record.settings.roster:
        raise GraderError("--zero-missing needs to know the class. Run `grader batch --roster`.")
    table = read_people_table(gradebook.path)
    if not table.rows:
        raise GraderError(f"{gradebook.path}: it lists no students.")
    sheet = systems()[system].upload_sheet(table, options.column)
    if sheet.maximum == 0 and not options.points:
        table.header.refuse(f"{table.titles[sheet.grade]} is worth no points. Give --points.")
    return Upload(table, sheet, record.grades, options)


def _about_upload(upload: Upload, record: Record) -> Iterator[str]:
    scale = f"out of {upload.maximum}" if upload.maximum else "unscaled (see --points)"
    yield f"{counted(len(upload.filled), 'grade')} for {upload.title!r}, {scale}."
    if upload.above_maximum:
        above = f"Above the maximum: {counted(len(upload.above_maximum), 'grade')}."
        yield f"{above} {upload.sheet.extra_credit_advice}".rstrip()
    if record.system is None:
        yield (
            "An earlier version made these grades, and did not look for doubtful zeros, penalties "
            "or attempts. Run `grader batch` again before you upload."
        )
    yield from _listed("Skipped", upload.skipped)
    yield from _listed("Changed", upload.remarks)


def _write_upload(output: OutputFolder, out: Path, data: bytes) -> None:
    output.cache.mkdir(exist_ok=True)
    write_whole(output.last_upload, data)
    write_whole(out, data)


def _remove_earlier_upload(output: OutputFolder, out: Path) -> None:
    """Remove the last export's file, so that it is not uploaded if this export fails."""
    with suppress(OSError):
        if out.read_bytes() == output.last_upload.read_bytes():
            out.unlink()


def _current_record(output: OutputFolder) -> Record:
    """Return the record, with the latest marks. Refuse if it is unfinished or out of date."""
    if path := next(output.changed_inputs(), None):
        raise GraderError(
            f"{path} has changed since the grades were made. Run `grader batch` again first."
        )
    return publish_new_marks(output)


def _listed(title: str, entries: list[tuple[str, str]]) -> Iterator[str]:
    if entries:
        yield f"\n{title}"
        yield from (f"  {name}: {text}" for name, text in entries)
