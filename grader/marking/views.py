"""The pages. Each function takes the state, and what its address names."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from flask import redirect, render_template, request, url_for
from werkzeug import Response

from grader.course.adjustments import FINAL
from grader.course.marks.entries import Dismissal, Match
from grader.course.marks.files import file_name_of
from grader.course.team_grades import GradedTeam
from grader.files.text import printable
from grader.marking.comparing import side_by_side
from grader.marking.settling import can_dismiss
from grader.marking.shares import Queue, is_left, shares, teams_in
from grader.marking.state import State
from grader.marking.work_view import work_view
from grader.reports.overview import TOPICS
from grader.result.model import CriterionResult
from grader.rubric.model import TOTAL


def students(state: State) -> str:
    queue = Queue.of(state)
    own = {team.facts.id for team in queue.teams}
    others = [team for team in state.graded.teams.values() if team.facts.id not in own]
    waiting = {name: Queue(queue.teams, name).left for name in state.graded.terms.points}
    return _page("students.html", state, others=state.in_order(others), waiting=waiting)


def work(state: State, team_id: str) -> str:
    team = state.team(team_id)
    dismissed = state.graded.dismissed()
    notices = [*team.notices]
    notices += [one for one in state.graded.facts.notices if team.facts.submission in one.copies]
    return _page(
        "work.html",
        state,
        team=team,
        view=work_view(state, team, _criterion(state)),
        notices=[one for one in notices if one.topic != "review" and one.id not in dismissed],
        hide=state.hider(team).text,
    )


def next_to_mark(state: State) -> Response:
    criterion = _criterion(state)
    team = Queue.of(state, criterion).next_after(request.args.get("after", ""))
    if team is None:
        return redirect(url_for("students", finished=criterion or "all"))
    return redirect(url_for("work", team_id=team.facts.id, criterion=criterion or None))


def needs(state: State) -> str:
    graded = state.graded
    teams = graded.teams.values()
    concerned = {printable(grade.person.title): team for team in teams for grade in team.grades}
    concerned |= {team.facts.submission: team for team in teams if team.facts.work}
    everything = graded.all_notices()
    dismissals = state.journal.in_force(Dismissal)
    dismissed = {saved.entry.notice: saved for saved in dismissals}
    notices = [one for one in everything if one.id not in dismissed and one.topic != "review"]
    people = {grade.person.key: grade.person for grade in graded.grades() if not grade.is_unmatched}
    matches = state.journal.in_force(Match)
    disputed = state.journal.disputed_matches()
    return _page(
        "needs.html",
        state,
        topics={
            TOPICS[topic]: [notice for notice in notices if notice.topic == topic]
            # A match often ends other items, so those come first.
            for topic in sorted(TOPICS, key=lambda topic: topic != "unmatched")
        },
        concerned=concerned,
        reviews=[(team, waiting) for team in teams if (waiting := _to_review(state, team))],
        without_work=[
            one for one in teams if one.grade.status == "missing" and not one.grade.holds
        ],
        people=people,
        matches=matches,
        disputed_matches=[saved for saved in matches if saved.entry.submission in disputed],
        extensions=[(team, saved) for team in teams for saved in team.given.extensions],
        dismissals=[(one, dismissed[one.id]) for one in everything if one.id in dismissed],
    )


def _to_review(state: State, team: GradedTeam) -> list[CriterionResult]:
    """Return the checked criteria that the checks could not decide, until all are marked."""
    manual = state.graded.terms.manual
    automatic = team.facts.automatic
    names = [name for name, score in automatic.items() if score is None and name not in manual]
    if not any(is_left(team, name) for name in names):
        return []
    return [one for one in state.output.result(team.facts.submission).criteria if one.id in names]


def groups(state: State) -> str:
    return _page("groups.html", state)


def group(state: State, group_id: str) -> str:
    found = state.group(group_id)
    members = [team for team in state.graded.teams.values() if team.facts.submission in found.costs]
    members = state.in_order(members)
    shown = state.graded.of_submission(found.shown_for)
    evidence = state.hider(shown).evidence(found.evidence)
    return _page("group.html", state, group=found, evidence=evidence, members=members)


def remarks(state: State) -> str:
    uses = Counter(
        key
        for team in state.graded.teams.values()
        for key in {comment.remark for comment in team.given.comments}
    )
    return _page("remarks.html", state, uses=uses)


def markers(state: State) -> str:
    taken = shares(state)
    files = state.journal.files.values()
    names = dict.fromkeys([state.marker, *(step.marker for file in files for step in file.steps)])
    queues = {name: Queue(teams_in(state, taken.get(name))) for name in names}
    covered = {team.facts.id for name in taken for team in queues[name].teams}
    everybody = teams_in(state, None)
    return _page(
        "markers.html",
        state,
        queues=queues,
        shares=taken,
        untaken=Queue([team for team in everybody if team.facts.id not in covered]),
        sections=sorted({section for team in everybody for section in team.grade.sections}),
        own_file=state.output.path / file_name_of(state.marker),
        disputed=[team for team in state.graded.teams.values() if team.given.disputed],
    )


def compare(state: State, left_id: str, right_id: str) -> str:
    pair = state.team(left_id), state.team(right_id)
    left, right = (
        state.hider(team).sources(state.output.code(team.facts.submission).sources) for team in pair
    )
    names = {team.facts.submission for team in pair}
    notices = [one for one in state.graded.notices() if names <= set(one.copies)]
    return _page("compare.html", state, pair=pair, files=side_by_side(left, right), notices=notices)


def _criterion(state: State) -> str:
    """Return the criterion that the marker is going through, or ""."""
    name = request.args.get("criterion", "")
    return name if name in state.graded.terms.points else ""


def _page(template: str, state: State, **values: Any) -> str:
    graded = state.graded
    criterion = _criterion(state)
    page = render_template(
        template,
        terms=graded.terms,
        remarks=graded.reader.remarks,
        criterion=criterion,
        queue=Queue.of(state, criterion),
        awaits_batch=any(team.awaits_batch for team in graded.teams.values()),
        to_undo=state.journal.to_undo(state.marker),
        is_left=is_left,
        can_dismiss=lambda notice: can_dismiss(state, notice),
        FINAL=FINAL,
        TOTAL=TOTAL,
        **values,
    )
    return printable(page)


VIEWS: dict[str, Callable[..., str | Response]] = {
    "/": students,
    "/student/<team_id>": work,
    "/next": next_to_mark,
    "/needs": needs,
    "/groups": groups,
    "/groups/<group_id>": group,
    "/remarks": remarks,
    "/markers": markers,
    "/compare/<left_id>/<right_id>": compare,
}
