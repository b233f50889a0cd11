"""Warnings for the instructor about one hand-in."""

from collections.abc import Iterator

from grader.batch.mark_history import MarkHistory
from grader.contract.names import normalize_name
from grader.course.attempts import Work
from grader.course.claims import Claim
from grader.course.course import Course
from grader.course.grades import Attention
from grader.course.notices import about_attempts
from grader.course.own_files import EXTENSIONS, MATCHES, OVERRIDES
from grader.files.storage import digest
from grader.files.text import printable
from grader.intake.names import as_text
from grader.intake.sources import is_source
from grader.judge.assignment import Assignment, provided_for
from grader.languages.file_names import names_in
from grader.result.model import Result

_LONGEST_COMMENT = 5000


def is_incomplete(result: Result, assignment: Assignment) -> bool:
    """Return whether fewer than half of the required classes were found."""
    found = _classes_found(result, assignment)
    return result.files is not None and 2 * found < len(_classes_to_write(assignment))


def flags_on_work(
    course: Course, assignment: Assignment, history: MarkHistory, work: Work, result: Result
) -> Iterator[Attention]:
    claim = work.team.claim

    def flag(text: str, advice: str = "", version: str = "") -> Attention:
        return Attention("flagged", claim.hand_in.name, printable(text), advice, version=version)

    yield from comments_on(claim)
    if is_incomplete(result, assignment):
        found = _classes_found(result, assignment)
        required = len(_classes_to_write(assignment))
        others = about_attempts(len(claim.hand_in.attempts))
        yield flag(
            f"Only {found} of the {required} classes were found.{others}",
            "Check that they handed in the right files.",
        )
    if not claim.hand_in.came_another_way and any(
        student.lms.is_draft for student in claim.uploaders
    ):
        yield flag(
            "Moodle has it as a draft that was never submitted. It was graded as it is.",
            "Decide whether it counts.",
        )
    for text in result.flags:
        yield flag(text, "Look at the work, and change its grade if need be.")
    if override := course.overrides.get(work.graded.name):
        place = f"{OVERRIDES}/{as_text(override.folder.name)}"
        now = work.handed_in.digest()
        if history.record_work(work, place, digest(override.files)) != now:
            text = f"The work has changed since {place} was made. It still counts."
            yield flag(text, "Edit or remove it.", now)
        if added := sorted(work.diffs.keys() - work.handed_in.files.keys()):
            text = f"{place} adds {', '.join(added)}, and replaces no file of that name."
            yield flag(text, "Check the name.")
    if course.deadlines.has_useless_extension(work.team):
        text = f"Its date in {EXTENSIONS} is before the deadline, and has no effect."
        yield flag(text, "Correct that row.")


def doubts_about(claim: Claim) -> Iterator[Attention]:
    advice = f"Name the student in {MATCHES}, or - for nobody."
    for doubt in claim.doubts:
        yield Attention("unmatched", claim.hand_in.name, printable(doubt.text), advice)


def comments_on(claim: Claim) -> Iterator[Attention]:
    for attempt in claim.hand_in.attempts:
        if text := printable(attempt.comment[:_LONGEST_COMMENT]):
            yield Attention("comment", claim.hand_in.name, text)


def _classes_found(result: Result, assignment: Assignment) -> int:
    return sum(name in (result.files or {}) for name in _classes_to_write(assignment))


def _classes_to_write(assignment: Assignment) -> list[str]:
    sources = [found for found in provided_for(assignment).files.items() if is_source(found[0])]
    provided = {name for path, data in sources for name in names_in(path, data)}
    names = [required.__name__ for required in assignment.classes]
    return [name for name in names if normalize_name(name) not in provided]
