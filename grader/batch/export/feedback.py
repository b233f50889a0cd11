"""Writes each student's feedback as a text file, and as a zip to upload to the LMS."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from grader.batch.output import OutputFolder
from grader.batch.run_file import Record
from grader.course.grades import Grade
from grader.course.people import Person
from grader.course.sheets import Feedback
from grader.files.storage import write_whole
from grader.intake.zipping import zipped
from grader.reports.letter import to_letter


@dataclass(frozen=True)
class FeedbackWriter:
    output: OutputFolder
    record: Record

    def letter(self, grade: Grade) -> str:
        result = self.output.result(grade.submission) if grade.submission else None
        return to_letter(self.record.assignment, grade, result)

    def write_letters(self) -> Path:
        folder = self.output.path / "feedback"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for grade in self.record.grades:
            if grade.has_feedback:
                write_whole(folder / f"{grade.file_name}.txt", self.letter(grade).encode())
        return folder

    def write_zip(
        self, system: str, lms: ModuleType, in_gradebook: dict[str, Person]
    ) -> tuple[Path | None, list[tuple[str, str]]]:
        """Write the feedback zip. Return its path, and the students left out with the reasons.

        `in_gradebook` maps each grade's file name to the student as the gradebook lists them.
        """
        files: dict[str, bytes] = {}
        left_out = []
        for grade in self.record.grades:
            if not grade.has_feedback:
                continue
            person = in_gradebook.get(grade.file_name, grade.person)
            if grade.holds:
                left_out.append((person.title, "their grade is held back"))
                continue
            page = (self.output.pages / f"{grade.file_name}.html").read_bytes()
            feedback = Feedback(
                person, grade.addresses, grade.is_by_group, self.letter(grade), page
            )
            own = lms.feedback_files(feedback)
            files |= own
            if not own:
                reason = f"no file that they handed in can carry it; send {grade.file_name}.txt"
                left_out.append((person.title, reason))
        archive = self.output.path / f"feedback-{system}.zip"
        archive.unlink(missing_ok=True)
        if not files:
            return None, left_out
        write_whole(archive, zipped(files))
        return archive, left_out
