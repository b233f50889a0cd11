"""Chooses the attempt that counts, and reads it."""

from dataclasses import dataclass, field
from typing import Literal

from grader.course.hand_ins import Attempt
from grader.course.lateness import Deadlines
from grader.course.teams import Team
from grader.intake.submission import Submission

Choice = Literal["latest", "on-time", "merged"]


@dataclass(frozen=True)
class Work:
    """The attempt that counts for a team, as it was read."""

    team: Team
    attempt: Attempt
    handed_in: Submission
    # With any overrides in place.
    graded: Submission
    diffs: dict[str, str] = field(default_factory=dict)


def counted_attempt(team: Team, choice: Choice, deadlines: Deadlines) -> Attempt:
    """Return the latest attempt or, for "on-time", the latest with the fewest late days."""
    attempts = team.claim.hand_in.attempts
    if choice != "on-time":
        return attempts[-1]
    return min(reversed(attempts), key=lambda attempt: deadlines.lateness(team, attempt).days)


def read_work(team: Team, attempt: Attempt, choice: Choice) -> Submission:
    """Read an attempt's files. For "merged", combine the files of all attempts."""
    hand_in = team.claim.hand_in
    latest = hand_in.read(attempt)
    if choice != "merged":
        return latest
    files: dict[str, bytes] = {}
    for upload in hand_in.attempts:
        files = _merge_files(files, hand_in.files_of(upload))
    return Submission(latest.name, dict(sorted(files.items())), latest.skipped)


def _merge_files(earlier: dict[str, bytes], later: dict[str, bytes]) -> dict[str, bytes]:
    """Merge two attempts' files.

    A file that is sent again on its own replaces the file of that name in the earlier archive.
    """
    places = {path.rpartition("/")[2]: path for path in earlier}
    return earlier | {places.get(path, path): data for path, data in later.items()}
