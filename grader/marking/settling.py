"""The actions that settle what needs the instructor, and who marks whom."""

from datetime import timezone

from grader.course.grades import Attention
from grader.course.marks.entries import Dismissal, Extension, Match, Share
from grader.course.own_files import MATCHES
from grader.course.penalties import instant
from grader.course.people import labelled
from grader.course.roster import Roster, Student
from grader.errors import GraderError, suggest
from grader.files.times import BadTime, read_deadline, written
from grader.marking.edit import Edit, subject
from grader.marking.forms import BadField, Form
from grader.marking.state import State


def match(edit: Edit, form: Form) -> str:
    """Say whose a hand-in is. With `joins`, the students are added to those that it has."""
    state = edit.state
    hand_ins = state.graded.facts.hand_ins
    name = form["submission"]
    if name not in hand_ins:
        raise BadField("submission", f"No hand-in is called {name!r}. {suggest(name, hand_ins)}")
    if hand_ins[name].is_in_table:
        raise BadField("submission", f"{MATCHES} says whose {name} is. Change it there.")
    keys = [] if form["nobody"] else _students(state, form)
    matches = state.journal.matches()
    if form["joins"]:
        keys = [*matches.get(name, hand_ins[name].students), *keys]
    earlier = state.journal.in_force(Match)
    for saved in earlier:
        other = saved.entry.submission
        if other != name and (twice := set(keys) & set(saved.entry.students)):
            raise BadField("student", f"{min(twice)} has been given {other}. Take that back first.")
    edit.replace(saved.id for saved in earlier if saved.entry.submission == name)
    students = tuple(dict.fromkeys(keys))
    edit.entries.append(Match(submission=name, students=students))
    return f"Gave {name} to {' and '.join(students) or 'nobody'}."


def _students(state: State, form: Form) -> list[str]:
    people = [grade.person for grade in state.graded.grades() if not grade.is_unmatched]
    by_title = {person.title: person.key for person in people}
    roster = Roster(map(Student, people))
    keys = []
    for text in form.all("student"):
        if text in by_title:
            keys.append(by_title[text])
        elif (found := roster.find(labelled(text))).student:
            keys.append(found.student.key)
        else:
            raise BadField("student", f"No one student is called {text!r}.{found.advice}")
    if not keys:
        raise BadField("student", "Name a student.")
    return keys


def extend(edit: Edit, form: Form) -> str:
    team = edit.state.team(form["team"])
    deadline = edit.terms.late.policy.due
    try:
        due = read_deadline(form["due"], deadline.tzinfo if deadline else timezone.utc)
    except BadTime as error:
        raise BadField("due", str(error)) from None
    if deadline and instant(due) <= instant(deadline):
        raise BadField("due", f"That is no later than the deadline, {written(deadline)}.")
    edit.replace(saved.id for saved in team.given.extensions)
    # An extension is the student's, and stays theirs if the work goes to another.
    whose = subject(team) if team.grade.is_unmatched else {"student": team.facts.keys[0]}
    edit.entries.append(Extension(**whose, due=instant(due)))
    return f"Granted an extension until {written(due)}."


def can_dismiss(state: State, notice: Attention) -> bool:
    """Return whether a notice may be dismissed. One that keeps a grade waiting must be settled."""
    if notice.topic == "unmatched":
        return notice.about not in state.graded.facts.hand_ins
    return notice.topic in ("flagged", "late", "comment")


def dismiss(edit: Edit, form: Form) -> str:
    notice = next((one for one in edit.state.graded.notices() if one.id == form["notice"]), None)
    if notice is None or not can_dismiss(edit.state, notice):
        raise GraderError("This notice is gone, or cannot be dismissed.")
    edit.entries.append(Dismissal(notice=notice.id))
    return "Dismissed a notice."


def take_back(edit: Edit, form: Form) -> str:
    """Remove a match, an extension or a dismissal, whoever made it and however long ago."""
    journal = edit.state.journal
    known = {saved.id for kind in (Match, Extension, Dismissal) for saved in journal.in_force(kind)}
    edit.replace(known & set(form.all("entry")))
    return "Took a decision back."


def take_share(edit: Edit, form: Form) -> str:
    part, parts = (form[field] or "1" for field in ("part", "parts"))
    is_valid = all(text.isdecimal() and len(text) < 5 for text in (part, parts))
    if not (is_valid and 1 <= int(part) <= int(parts)):
        raise BadField("part", "Write two whole numbers, as in part 2 of 3.")
    state = edit.state
    edit.replace(one.id for one in state.journal.in_force(Share) if one.step.marker == state.marker)
    edit.entries.append(Share(section=form["section"], part=int(part), parts=int(parts)))
    return "Changed your share."


def hide_names(edit: Edit, _form: Form) -> str:
    state = edit.state
    state.hides_names = not state.hides_names
    return "Names are hidden." if state.hides_names else "Names are shown."
