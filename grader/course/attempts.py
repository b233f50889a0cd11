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
    attempts = team.claim.hand_in.attempts
    if choice != "on-time":
        return attempts[-1]
    return min(reversed(attempts), key=lambda each: deadlines.lateness(team, each).days)


def read_work(team: Team, attempt: Attempt, choice: Choice) -> Submission:
    hand_in = team.claim.hand_in
    latest = hand_in.read(attempt)
    if choice != "merged":
        return latest
    files: dict[str, bytes] = {}
    for each in hand_in.attempts:
        files = _laid_over(files, hand_in.files_of(each))
    return Submission(latest.name, dict(sorted(files.items())), latest.skipped)


def _laid_over(earlier: dict[str, bytes], later: dict[str, bytes]) -> dict[str, bytes]:
    """A file that is sent again on its own takes the place of the one in the earlier archive."""
    places = {path.rpartition("/")[2]: path for path in earlier}
    return earlier | {places.get(path, path): data for path, data in later.items()}
