"""The actions that give marks and comments. Each returns what it did, in words without names."""

from grader.course.adjustments import FINAL
from grader.course.marks.entries import OnWork, Step
from grader.course.team_grades import GradedTeam
from grader.files.text import counted
from grader.marking.edit import Edit
from grader.marking.forms import BadField, Form
from grader.marking.remarks import remark_in
from grader.rubric.model import TOTAL

_TITLES = {FINAL: "the flat grade", TOTAL: "the adjustment"}


def set_score(edit: Edit, form: Form) -> str:
    criterion = form.criterion(edit.terms)
    points = form.mark(criterion, edit.terms)
    edit.set_score(edit.state.team(form["team"]), criterion, points, form["work"])
    title = _TITLES.get(criterion, edit.terms.short(criterion))
    return f"Cleared {title}." if points is None else f"Set {title} to {points}."


def write_comment(edit: Edit, form: Form) -> str:
    """Add a comment, or change the one that the form names."""
    team = edit.state.team(form["team"])
    if not form["text"]:
        raise BadField("text", "Write the comment first.")
    old = next((one for one in team.given.comments if one.id == form["comment"]), None)
    place = edit.place_in(team, form)
    if old:
        edit.replace([old.id])
    edit.add_comment(team, place, form["text"])
    return f"Commented on line {place.line}." if place else "Commented on the whole."


def remove_comment(edit: Edit, form: Form) -> str:
    team = edit.state.team(form["team"])
    edit.remove_comments(team, [one for one in team.given.comments if one.id == form["comment"]])
    return "Removed a comment."


def mark_group(edit: Edit, form: Form) -> str:
    """Give a mark, a comment or a remark to the chosen members of a group."""
    group = edit.state.group(form["group"])
    teams = [edit.state.team(team_id) for team_id in dict.fromkeys(form.all("team"))]
    teams = [team for team in teams if team.facts.submission in group.costs]
    if not teams:
        raise BadField("team", "Choose at least one student.")
    if form["remark"]:
        remark = remark_in(edit, form)
        for team in teams:
            edit.apply_remark(team, remark, group.places[team.facts.submission])
        return f"Applied a remark to {counted(len(teams), 'submission')}."
    criterion = form.criterion(edit.terms)
    points = form.mark(criterion, edit.terms)
    if points is None and not form["text"]:
        raise BadField("points", "Give a mark, a comment, or both.")
    marked = set()
    for team in teams:
        name = team.facts.submission
        # The same slip can cost different criteria. Whoever passed this one keeps its points.
        if points is not None and criterion in group.costs[name]:
            edit.set_score(team, criterion, points)
            marked.add(name)
        if form["text"]:
            edit.add_comment(team, group.places[name], form["text"])
            marked.add(name)
    return f"Marked {counted(len(marked), 'submission')}."


def undo(edit: Edit, _form: Form) -> str:
    action = edit.state.journal.to_undo(edit.state.marker)
    if action is None:
        return "There is nothing of yours to undo."
    edit.undoes = action.id
    edit.shows = _only_team(edit, action)
    return f"Undone: {action.summary}"


def redo(edit: Edit, _form: Form) -> str:
    found = edit.state.journal.to_redo(edit.state.marker)
    if found is None:
        return "There is nothing to redo."
    undoing, action = found
    edit.undoes = undoing.id
    edit.shows = _only_team(edit, action)
    return f"Redone: {action.summary}"


def _only_team(edit: Edit, step: Step) -> GradedTeam | None:
    names = {entry.submission for entry in step.entries if isinstance(entry, OnWork)}
    return edit.state.graded.of_submission(names.pop()) if len(names) == 1 else None
