"""Gathers what the screen for one student shows."""

from dataclasses import dataclass

from msgspec import structs

from grader.course.grades import MarkerComment
from grader.course.team_grades import GradedTeam
from grader.files.storage import short_hash
from grader.marking.state import State
from grader.reports.feedback import losses, missed_bonuses
from grader.reports.listing import Listing, lines_of, listings, place_of
from grader.result.model import CriterionResult, Location


@dataclass(frozen=True)
class WorkView:
    listings: list[Listing]
    # What forms call each line of each listing.
    line_names: list[list[str]]
    other_files: list[str]
    # The criteria that each fault cost, by the first of them.
    groups: dict[str, list[CriterionResult]]
    # The faults that are on no line, and the comments that are on none, or no longer.
    loose_faults: list[CriterionResult]
    loose_comments: list[MarkerComment]
    # The ids of the criteria, under the rubric's headings.
    by_hand: list[str]
    lost: list[str]
    passed: list[str]
    notes: list[str]


def line_names(sources: dict[str, str]) -> list[dict[Location, str]]:
    """Name each line of each file that is not blank. The names change whenever the code does."""
    version = short_hash(sources)[:6]
    files = [lines_of(path, text) for path, text in sources.items() if text.strip()]
    return [
        {place: f"{version}-{file}-{line}" for line, place in enumerate(places)}
        for file, places in enumerate(files)
    ]


def work_view(state: State, team: GradedTeam, chosen: str) -> WorkView:
    """`chosen` is the criterion that the marker is going through, if any. It is listed first."""
    facts = team.facts
    terms = state.graded.terms
    hider = state.hider(team)
    sources: dict[str, str] = {}
    names = []
    other_files = []
    groups = []
    notes = []
    if facts.work:
        code = state.output.code(facts.submission)
        sources = hider.sources(code.sources)
        names = [list(file.values()) for file in line_names(code.sources)]
        other_files = list(map(hider.text, code.other_files))
        result = state.output.result(facts.submission)
        checked = [hider.criterion(one) for one in result.criteria if one.id not in terms.manual]
        result = structs.replace(result, criteria=tuple(checked))
        groups = losses(result) + missed_bonuses(result)
        notes = list(map(hider.text, result.notes))
    faults = [group[0] for group in groups]
    comments = list(map(hider.comment, team.given.comments))
    # A transcript to review is shown first, and not on some line.
    on_lines = [fault for fault in faults if fault.status != "review"]
    files = list(listings(sources, on_lines, comments, colours_all=True))
    shown = {fault.id for file in files for line in file.lines for fault in line.faults}
    automatic = facts.automatic
    by_hand = [chosen] if chosen else []
    if automatic:
        waiting = [
            name for name in terms.points if automatic.get(name) is None or name in terms.manual
        ]
        by_hand += [name for name in waiting if name != chosen]
    rest = [name for name in terms.points if name not in by_hand]
    lost = [name for name in rest if automatic and automatic.get(name) != terms.points[name]]
    return WorkView(
        listings=files,
        line_names=names,
        other_files=other_files,
        groups={group[0].id: group for group in groups},
        loose_faults=[fault for fault in faults if fault.id not in shown],
        loose_comments=[comment for comment in comments if not place_of(comment, sources)],
        by_hand=by_hand,
        lost=lost,
        passed=[name for name in rest if name not in lost],
        notes=notes,
    )
