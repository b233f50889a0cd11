"""The actions on reusable remarks."""

import secrets
from decimal import Decimal

from grader.course.adjustments import FINAL
from grader.course.marks.entries import Remark
from grader.errors import GraderError
from grader.files.text import counted
from grader.marking.edit import Edit
from grader.marking.forms import BadField, Form


def remark_in(edit: Edit, form: Form) -> Remark:
    remark = edit.remarks.get(form["remark"])
    if remark is None:
        raise GraderError("This remark is gone.")
    return remark


def apply_remark(edit: Edit, form: Form) -> str:
    """Apply a remark to a team, or take it off if it is there already."""
    team = edit.state.team(form["team"])
    remark = remark_in(edit, form)
    place = edit.place_in(team, form)
    name = f"remark {edit.remarks.letters.get(remark.key, '')}".rstrip()
    if uses := edit.uses_of(team, remark.key, place):
        edit.remove_comments(team, uses)
        return f"Took off {name}."
    edit.apply_remark(team, remark, place)
    return f"Applied {name} to line {place.line}." if place else f"Applied {name}."


def save_remark(edit: Edit, form: Form) -> str:
    """Change a remark. Or make one, and apply it to the team that the form names."""
    old = remark_in(edit, form) if form["remark"] else None
    criterion = old.criterion if old else form.criterion(edit.terms)
    if not form["text"]:
        raise BadField("text", "Write the remark first.")
    if criterion == FINAL:
        raise BadField("criterion", "A remark cannot change a flat grade.")
    remark = Remark(
        key=old.key if old else secrets.token_hex(4),
        letter=edit.remarks.letters.get(old.key, "") if old else edit.remarks.free_letter(),
        text=form["text"],
        criterion=criterion,
        points=form.change(criterion, edit.terms),
        out_of=edit.terms.maximum(criterion) or Decimal(0),
    )
    edit.entries.append(remark)
    edit.replace(saved.id for saved in edit.remarks.versions.get(remark.key, ()))
    name = f"remark {remark.letter}".rstrip()
    if old:
        users = sum(
            bool(edit.uses_of(team, old.key, None)) for team in edit.state.graded.teams.values()
        )
        return f"Changed {name}, for {counted(users, 'submission')}."
    if form["team"]:
        team = edit.state.team(form["team"])
        edit.apply_remark(team, remark, edit.place_in(team, form))
        return f"Made and applied {name}."
    return f"Made {name}."


def delete_remark(edit: Edit, form: Form) -> str:
    remark = remark_in(edit, form)
    edit.replace(saved.id for saved in edit.remarks.versions.get(remark.key, ()))
    users = 0
    for team in edit.state.graded.teams.values():
        if uses := edit.uses_of(team, remark.key, None):
            edit.remove_comments(team, uses)
            users += 1
    return f"Deleted a remark, and took it off {counted(users, 'submission')}."
