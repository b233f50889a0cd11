"""Writes all that follows from the grades: pages, the class report, grades.csv and the record."""

from dataclasses import replace

from grader.batch.grade_changes import find_grade_changes
from grader.batch.output import OutputFolder
from grader.batch.pages import write_pages
from grader.batch.run_file import Record
from grader.course.class_grades import ClassGrades
from grader.course.marks.journal import Journal
from grader.course.own_files import ADJUSTMENTS, fingerprint
from grader.errors import GraderError
from grader.files.storage import write_whole
from grader.reports.gradebook import to_csv
from grader.reports.html import class_page
from grader.reports.mistakes import Mistakes
from grader.reports.overview import Overview


def publish(output: OutputFolder, record: Record, graded: ClassGrades) -> Overview:
    """Write everything, and return the overview. Hand edits of grades.csv are backed up."""
    overview = _write_pages(output, record, graded)
    edited = output.save_edited_grades()
    _write_grades(output, record, graded, overview)
    return replace(overview, edited_copy=edited)


def publish_new_marks(output: OutputFolder) -> Record:
    """Bring a finished run up to date with the markers' files, and return its record."""
    record = output.finished_run()
    journal = Journal(output.path)
    graded = overview = None
    if journal.digest != record.marks:
        graded = ClassGrades(output.facts(), journal)
        overview = _write_pages(output, record, graded)
    # An update that was killed may have written grades.csv, and not yet the record.
    if output.has_edited_grades() and not (
        overview and output.grades.read_bytes() == to_csv(overview)
    ):
        raise GraderError(
            f"{output.grades} has changed since the grades were made. Run `grader batch` again "
            f"first. Marks count only in {ADJUSTMENTS} and on the marking page."
        )
    if graded and overview:
        _write_grades(output, record, graded, overview)
    return record


def _write_pages(output: OutputFolder, record: Record, graded: ClassGrades) -> Overview:
    mistakes = Mistakes()
    output.pages.mkdir(exist_ok=True)
    for team in graded.teams.values():
        result = output.result(team.facts.submission) if team.facts.work else None
        write_pages(output, graded.terms, team.grades, result)
        if result:
            mistakes.add(result, team.grades, team.grade.scores)
    grades = graded.grades()
    overview = Overview(
        terms=graded.terms,
        grades=grades,
        attention=graded.notices(),
        mistakes=mistakes.largest_first(),
        grade_changes=list(find_grade_changes(record.grades, grades)) if record.grades else [],
        has_doubts=any(
            notice.topic == "unmatched" for team in graded.teams.values() for notice in team.notices
        ),
    )
    write_whole(output.report, class_page(overview).encode())
    return overview


def _write_grades(
    output: OutputFolder, record: Record, graded: ClassGrades, overview: Overview
) -> None:
    grades = overview.grades
    output.remove_stale_files(
        {grade.submission for grade in grades}, {grade.file_name for grade in grades}
    )
    write_whole(output.grades, to_csv(overview))
    record.fingerprints[output.grades.name] = fingerprint(output.grades)
    record.marks = graded.journal.digest
    record.grades = grades
    record.points = graded.terms.points
    record.bonus = graded.terms.bonus
    record.is_finished = True
    output.store_record(record)
