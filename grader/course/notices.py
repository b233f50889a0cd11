"""The notices for the instructor that depend on a team's marks and grade."""

from collections.abc import Iterator

from grader.course.adjustments import FINAL
from grader.course.facts import TeamFacts, Terms, WorkFacts
from grader.course.grades import Attention, Grade, Topic
from grader.course.marks.combining import TeamMarks
from grader.course.marks.files import file_name_of
from grader.course.own_files import ADJUSTMENTS
from grader.files.text import counted, printable
from grader.result.scoring import total
from grader.rubric.model import TOTAL


def notices_about(
    team: TeamFacts, given: TeamMarks, grades: list[Grade], terms: Terms
) -> list[Attention]:
    grade = grades[0]
    work = team.work
    about = team.submission or printable(grade.person.title)
    notices = [
        Attention("held", printable(own.person.title), text) for own in grades for text in own.holds
    ]
    if work:
        for topic, text, advice in _on_status(team, work, given, grade, terms):
            notices.append(Attention(topic, about, printable(text), advice))
        notices += work.notices if team.is_matched else (*work.questions, *work.notices)
        for text in _on_changed_work(team, given):
            notices.append(Attention("flagged", about, printable(text), version=team.version))
    notices += [Attention("flagged", about, printable(text)) for text in _on_marks(given, grade)]
    return list(dict.fromkeys(notices))


def about_attempts(attempts: int) -> str:
    """Return a sentence to add where another attempt may be the better one, or ""."""
    return f" There are {counted(attempts, 'attempt')}: see --attempt." if attempts > 1 else ""


def _on_status(
    team: TeamFacts, work: WorkFacts, given: TeamMarks, grade: Grade, terms: Terms
) -> Iterator[tuple[Topic, str, str]]:
    if grade.status == "ungraded":
        advice = f"To grade it by hand, give it a final row in {ADJUSTMENTS}."
        yield "ungraded", work.reason + about_attempts(work.attempts), advice
    elif grade.status == "review":
        waiting = [name for name, score in grade.scores.items() if score is None]
        yield "review", f"To mark by hand: {', '.join(waiting)}.", ""
    if grade.days_late:
        yield "late", grade.late_account, ""
    elif work.is_marked_late:
        is_extended = given.extensions or any(student.extensions for student in team.students)
        granted = " It has an extension." if is_extended else ""
        yield "late", f"{terms.system} calls it late, and gives no time.{granted}", ""


def _on_changed_work(team: TeamFacts, given: TeamMarks) -> Iterator[str]:
    for row in given.rows:
        if row.is_outdated:
            yield (
                f"The work has changed since {row.place} was entered. It still counts; "
                "edit the line to confirm it."
            )
    markers = {comment.by for comment in given.comments if comment.is_outdated}
    markers |= {
        saved.step.marker
        for saved in given.scores
        if saved.entry.work != team.version and saved.entry.criterion in given.opinions
    }
    if markers:
        yield (
            f"The work has changed since {' and '.join(sorted(markers))} marked it. The marks and "
            "comments still count: check them, and dismiss this."
        )


def _on_marks(given: TeamMarks, grade: Grade) -> Iterator[str]:
    """Yield a flag for each manual mark that has no effect or is probably a mistake."""
    marks = [(row.place, row.criterion) for row in given.rows]
    marks += [
        (f"A mark by {saved.step.marker}", saved.entry.criterion)
        for saved in given.scores
        if saved.entry.points is not None or saved.entry.remarks
    ]
    for place, criterion in marks:
        if criterion not in (*grade.scores, TOTAL, FINAL, ""):
            yield f"{place} is for {criterion}, which the rubric leaves out."
    if not grade.marks.scores.get(TOTAL):
        return
    rows = [row for row in given.rows if row.criterion == TOTAL and row.score]
    files = [file_name_of(one.step.marker) for one in given.scores if one.entry.criterion == TOTAL]
    places = " and ".join([row.place for row in rows] + files)
    if len({row.comment for row in rows}) > 1:
        yield f"{places} add the same, which counts once."
    no_effect = f"The {TOTAL} row in {places} has no effect"
    if grade.marks.final is not None:
        yield f"{no_effect}, since a final row sets the whole grade."
    elif grade.score is None:
        text = "It adds to a grade, so it waits until there is one. To set one, write final."
        yield f"{no_effect}. {text}"
    elif grade.score - (grade.bonus_points or 0) > grade.max_score:
        points = f"{grade.score} of {grade.max_score} points"
        yield f"It has {points}, since a {TOTAL} row adds to the sum. A final row sets it."
    elif grade.status == "graded" and grade.score == total(grade.scores.values()):
        yield f"{no_effect}, since the score is 0 already."
