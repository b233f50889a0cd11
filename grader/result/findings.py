"""What the checks found in a submission, before the rubric's points are applied."""

from dataclasses import dataclass, field
from fractions import Fraction

from grader import __version__
from grader.files.storage import code_digest
from grader.files.text import printable
from grader.result.model import CriterionStatus, Evidence, Hashes, Location, Result


@dataclass(frozen=True)
class Outcome:
    """What the checks found for one criterion, whatever it is worth."""

    status: CriterionStatus
    credit: Fraction = Fraction(0)
    evidence: Evidence | None = None
    location: Location | None = None
    stand_ins: tuple[str, ...] = ()
    # The outcome under `credit: share`. With both at hand, a change of rubric runs no check again.
    by_share: "Outcome | None" = None
    # In that outcome, how many of the checks pass.
    tally: str = ""
    # Another criterion, whose fault may be behind this loss.
    cause: str | None = None


@dataclass(frozen=True)
class Findings:
    # The result, without its criteria and totals.
    unscored: Result
    # For every criterion that has checks, even one that the rubric leaves out. A suite has
    # none for those, since their tests are not run.
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)
    judged_in_part: tuple[str, ...] = ()
    with_coverage: bool = False
    # The criteria with a test that ran in the same process as the student's code.
    in_worker: tuple[str, ...] = ()


def ungraded(
    name: str, assignment: str | None, seed: int, reason: str, log: str | None = None
) -> Result:
    """Return the result for a submission that could not be graded."""
    return Result(
        submission=printable(name),
        assignment=assignment,
        seed=seed,
        status="ungraded",
        reason=printable(reason),
        grader_version=__version__,
        hashes=Hashes(code_digest()),
        log=log and printable(log),
    )
