"""Tests of a class with 92 ordinary points, a checked bonus of 8 and a manual one of 5."""

import pytest

from grader.intake.zipping import zipped
from grader.reports.feedback import BONUS_HEADING
from tests.corpus.cases import ROOT
from tests.lms import downloads, gradebooks
from tests.week import RIGHT, SATTOLO

SHUFFLE = "jigsaw.creator.shuffle"
PLAIN = (ROOT / "rubric.yaml").read_text("utf-8")
WITH_BONUS = PLAIN.replace(f"{SHUFFLE}: 8", f"{SHUFFLE}: {{points: 8, bonus: true}}")
MANUAL = "    manual:\n      art: {points: 5, bonus: true}\n"
AL = downloads.made_up("Al Sample", 0)


@pytest.fixture
def course(week):
    week.write("class", {"al": RIGHT, "bo": SATTOLO})
    week.write("mine.yaml", WITH_BONUS + MANUAL)
    return week


def marked(week, *rows):
    week.write("out/adjustments.csv", "\n".join(["student,criterion,score", *rows]))
    return week.batch("--rubric", "mine.yaml")


def test_no_grade_waits_for_a_manual_bonus(course):
    done = marked(course)
    assert (done.status, course.finals) == (0, {"al": "100", "bo": "96"})
    assert "Nobody has a mark for the bonus art" in done.text
    done = marked(course, "al,art,80%")
    assert "Nobody has" not in done.text
    columns = "final", "max_score", "art", "bonus_points"
    assert [course.rows["al"][name] for name in columns] == ["104", "92", "4", "12"]


def test_a_missed_bonus_is_explained_and_is_no_loss(course):
    assert "creator.shuffle" not in marked(course, f"al,{SHUFFLE},0").text
    assert "No check found a mistake." in course.report
    assert 'aria-label="82.8 to 92: 1 student"' in course.report
    assert 'aria-label="92 to 105: 1 student"' in course.report
    assert 'class="failed' not in course.report
    page = course.page("bo")
    assert (BONUS_HEADING in page, "<h2>Feedback" in page, "✕" in page) == (True, False, False)
    assert "</a> <small>bonus</small>" in page
    course.command("export", "out")
    letter = (course.out / "feedback" / "bo.txt").read_text("utf-8")
    assert "Grade: 96 / 92\nBonus, included: +4\n" in letter
    assert "4 / 8  (bonus)\n" in letter
    assert f"{BONUS_HEADING}\n\n{SHUFFLE}\n" in letter


@pytest.mark.parametrize(
    ("row", "final", "bonus"),
    [("al,final,105", "105", "0"), ("al,final,50%", "46", "0"), ("al,total,-5%", "95.4", "8")],
)
def test_a_mark_on_the_whole_is_out_of_the_ordinary_points(course, row, final, bonus):
    assert "adds to the sum" not in marked(course, row).text
    assert (course.finals["al"], course.rows["al"]["bonus_points"]) == (final, bonus)


def test_a_final_mark_stops_where_the_bonus_does(course):
    assert "takes 0 to 105 points with the bonus" in marked(course, "al,final,106").text


def test_marks_complete_missing_work_without_the_bonus(course):
    course.write("roster.csv", "username\nal\nbo\ncy\n")
    course.batch("--roster", "roster.csv", "--rubric", "mine.yaml")
    assert course.rows["cy"]["art"] == ""
    ordinary = [name for name in course.rows["cy"] if "." in name and name != SHUFFLE]
    marked(course, *(f"cy,{name},50%" for name in ordinary))
    assert course.finals["cy"] == "46"


def test_making_a_bonus_runs_no_code_and_holds_a_final_mark(course):
    course.write("mine.yaml", PLAIN)
    marked(course, "al,final,90")
    course.write("mine.yaml", WITH_BONUS)
    course.batch()
    assert (course.examined, course.rows["bo"]["max_score"]) == ([], "92")
    assert "90 out of 100, but the final grade is now out of 92" in course.rows["al"]["held"]


@pytest.mark.parametrize(
    ("policy", "final"),
    [("per_day: 10%", "90.8"), ("per_day: 10%, of: score", "90"), ("per_day: 100%", "0")],
)
def test_a_late_penalty(week, policy, final):
    listed = WITH_BONUS[WITH_BONUS.rindex("    criteria:") :]
    late = f"    late: {{due: {downloads.DUE}, {policy}}}\n"
    week.write("mine.yaml", f"assignments:\n  jigsaw:\n{late}{listed}")
    week.write("class", downloads.blackboard([handed_in(AL, RIGHT, downloads.LATE)]))
    week.batch("--rubric", "mine.yaml")
    assert week.finals == {AL.login: final}


def handed_in(user, files, time=downloads.IN_TIME):
    return downloads.Upload(user, {"work.zip": zipped(files)}, time)


def moodle_export(users):
    return gradebooks.table(["Username", "Jigsaw (Real)"], *([user.login, "-"] for user in users))


@pytest.mark.parametrize(
    ("system", "gradebook", "grade", "words"),
    [
        ("canvas", gradebooks.canvas, "108.7", "Above the maximum: 1 grade.\n"),
        ("blackboard", gradebooks.blackboard, "108.7", "Above the maximum: 1 grade.\n"),
        ("brightspace", gradebooks.brightspace, "108.7", '"Can Exceed"'),
        ("moodle", gradebooks.moodle, "100", "108.7 cut to the maximum"),
        ("moodle", moodle_export, "92", "can stop Moodle's whole import"),
    ],
)
def test_each_lms_gets_what_it_can_take(week, system, gradebook, grade, words):
    week.write("mine.yaml", WITH_BONUS)
    week.write("class", getattr(downloads, system)([handed_in(AL, RIGHT)]))
    if gradebook is moodle_export:
        week.write("out/matches.csv", f"submission,student\n{AL.name}_{AL.user},{AL.login}\n")
    week.write("gradebook.csv", gradebook([AL]))
    done = week.upload(system, [AL], "--rubric", "mine.yaml")
    assert (done.grades, words in done.export) == ({AL: grade}, True), done.export


def test_points_scale_the_bonus_too(week):
    week.write("mine.yaml", WITH_BONUS)
    week.write("class", {AL.login: RIGHT})
    week.write("gradebook.csv", gradebooks.canvas([AL]))
    week.batch("--roster", "gradebook.csv", "--rubric", "mine.yaml")
    week.export("canvas", "--points", "23")
    assert gradebooks.uploaded(week.folder / "upload.csv", [AL]) == {AL: "25"}
