"""Reads and validates a batch's inputs. Nothing is written until they are all valid."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import structs

from grader import catalog
from grader.batch.download import read_download
from grader.batch.output import OutputFolder
from grader.batch.run import Batch
from grader.batch.run_file import Record
from grader.batch.saved_options import SavedOptions
from grader.course.course import Course
from grader.course.hand_ins import Download
from grader.course.own_files import fingerprint, instructors_files
from grader.course.roster_file import read_roster
from grader.errors import GraderError, NotGradable
from grader.intake.entries import Entry
from grader.intake.provided import NOTHING_PROVIDED
from grader.intake.submission import Submission
from grader.judge.assignment import Assignment, provided_for
from grader.sandbox.packages import find_packages
from grader.sandbox.sandbox import available_layers, missing_protection

# Enough submissions to recognise the assignment, even if some students handed in the wrong one.
_SAMPLE = 25


def start_batch(
    top: Entry, source: Path, named: str | None, output: OutputFolder, saved: SavedOptions
) -> Batch:
    output.refuse_unrelated_files([source, *saved.files])
    given = saved.assignment(named)
    own_folder = [given.folder] if given and given.folder else []
    roster = read_roster(saved.roster) if saved.roster else None
    ours = [output.path, *saved.files, *own_folder]
    provided = provided_for(given) if given else NOTHING_PROVIDED
    download = read_download(top, source, ours, roster, provided)
    assignment = _assignment(given, download, source, output)
    rubric, stated = saved.rubric(assignment)
    catalog.refuse_incomplete_copy(assignment, rubric)
    own = rubric.assignments[assignment.name]
    find_packages(own.packages)
    last_points = output.last_points()
    course = Course(download, roster, own, assignment.archive, output.path, last_points)
    layers = available_layers()
    missing = missing_protection(layers)
    if not set(missing) <= set(saved.settings.unconfined or ()):
        raise GraderError(
            f"This machine lacks {' and '.join(missing)}, so student code could reach your files "
            "or the network. Grade on a recent Linux (see `grader doctor`), or accept the risk "
            "with --unconfined."
        )
    earlier = output.last_run or Record(program="puzzle-grader", assignment=assignment.name)
    fingerprints = {path.name: fingerprint(path) for path in instructors_files(output.path)}
    if known := earlier.fingerprints.get(output.grades.name):
        fingerprints[output.grades.name] = known
    settings = saved.settings
    files = saved.known_files()
    record = structs.replace(
        earlier,
        settings=settings,
        system=download.system,
        files=files,
        rubrics={name: known.content for name, known in files.items() if name != settings.roster},
        points=last_points,
        rubric_states=stated,
        is_finished=False,
        fingerprints=fingerprints,
    )
    output.begin(record)
    saved.keep_copies()
    return Batch(course, assignment, rubric, output, record, tuple(layers), output.relative(source))


def _assignment(
    named: Assignment | None, download: Download, source: Path, output: OutputFolder
) -> Assignment:
    earlier = output.last_run.assignment if output.last_run else None
    chosen = named or catalog.recognise(islice(_readable(download), _SAMPLE), source, earlier)
    if earlier and earlier != chosen.name:
        raise GraderError(
            f"{output.path}: this folder holds results for {earlier}. Choose another."
        )
    return chosen


def _readable(download: Download) -> Iterator[Submission]:
    for hand_in in download.hand_ins:
        with suppress(NotGradable):
            yield hand_in.read(hand_in.attempts[-1])
