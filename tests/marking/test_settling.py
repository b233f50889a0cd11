"""Tests for matches, extensions, flat grades and dismissals. A later batch must agree with each."""

import pytest

from grader.course.adjustments import FINAL
from tests.lms.downloads import EARLY, Upload, blackboard, made_up
from tests.marking.markers import CAL, exported, flat, words
from tests.week import NO_COLON, RIGHT


def agreed(week):
    """Return the upload, having seen that a batch changes no cell of grades.csv."""
    uploaded = exported(week)
    before = week.rows
    week.batch()
    assert (week.rows, exported(week)) == (before, uploaded)
    return uploaded


@pytest.fixture
def emailed(graded):
    graded.write("class/D. Velum", NO_COLON)
    graded.batch()
    return graded


def test_unmatched_work_goes_to_a_student_with_its_marks(emailed, ana):
    ana.score("D. Velum", "6")
    assert "It is Dee Vellum (dvellum)" in ana.get("/needs")
    assert "No one student" in ana.post("match", submission="D. Velum", student="Zed")["error"]
    ana.do("match", submission="D. Velum", student="Dee Vellum (dvellum)")
    assert agreed(emailed) == {"dvellum": "90"}
    assert "Unmatched" not in emailed.report and not (emailed.out / "matches.csv").exists()
    assert not (emailed.out / "students/D. Velum.html").exists()

    ana.do("undo")
    assert exported(emailed) == {}
    assert "grader batch class --out" in ana.get("/")
    emailed.batch()
    assert (emailed.finals["D. Velum"], "grader batch" in ana.get("/")) == ("90", False)


def test_work_can_belong_to_nobody(emailed, ana):
    ana.do("match", submission="D. Velum", nobody="yes")
    exported(emailed)
    assert "Unmatched" not in emailed.report
    assert "Unmatched" not in emailed.batch().text


def test_a_partner_who_was_left_out_joins_a_hand_in(graded, ana):
    ana.score("asample", "10")
    ana.do("match", submission="asample", student="dvellum", joins="yes")
    assert agreed(graded) == {"asample": "110", "dvellum": "110"}
    assert "Take that back" in ana.post("match", submission="bquill", student="dvellum")["error"]


def test_a_match_that_displaces_other_work_waits_for_a_batch(emailed, ana):
    for who in ("D. Velum", "asample"):
        ana.score(who, "10")
    ana.do("match", submission="D. Velum", student="asample")
    assert exported(emailed) == {}
    emailed.batch()
    assert exported(emailed) == {"asample": "94"}
    assert "as the marking page says" in emailed.report


def test_the_instructors_table_outranks_the_page(emailed, ana):
    emailed.write("out/matches.csv", "submission,student\nD. Velum,dvellum\n")
    emailed.batch()
    assert "Change it there" in ana.post("match", submission="D. Velum", nobody="yes")["error"]


def test_a_zero_given_before_the_work_was_found_is_held(emailed, ana):
    ana.score("dvellum", "0", FINAL)
    assert agreed(emailed) == {"dvellum": "0"}
    ana.do("match", submission="D. Velum", student="dvellum")
    assert agreed(emailed) == {}
    ana.score("dvellum", "", FINAL)
    ana.score("dvellum", "10")
    assert agreed(emailed) == {"dvellum": "94"}


def test_an_extension_lifts_the_penalty_until_it_is_taken_back(graded, ana):
    ana.score("cream", "10")
    for due, said in (("3/4/2026", "day or the month"), ("2026-03-01", "no later than")):
        answer = ana.post("extend", "cream", due=due)
        assert (answer["field"], said in answer["error"]) == ("due", True)
    assert ana.do("extend", "cream", due="2026-03-11").endswith("2026-03-11 23:59:59 CDT.")
    assert agreed(graded) == {"cream": "106"}
    assert "extension until 2026-03-11 23:59:59 CDT" in ana.get("/needs")
    ana.do("take-back", entry=ana.team("cream").given.extensions[0].id)
    assert agreed(graded) == {"cream": "95"}


def test_an_extension_that_changes_the_attempt_waits_for_a_batch(graded, ana):
    graded.write("class", blackboard([Upload(CAL, flat(NO_COLON), EARLY)]))
    graded.batch("--attempt", "on-time")
    ana.score("cream", "10")
    ana.do("extend", "cream", due="2026-03-11")
    assert exported(graded) == {}
    graded.batch()
    assert exported(graded) == {"cream": "106"}


def test_an_extension_keeps_a_missing_student_from_a_zero(graded, ana):
    ana.do("extend", "dvellum", due="2999-01-01")
    for _ in range(2):
        assert "extension until" in graded.export("blackboard", "--zero-missing").text
        graded.batch()


def test_a_dismissed_flag_stays_away_and_others_still_come(graded, ana):
    (flag,) = (notice for notice in ana.state.graded.notices() if notice.copies)
    ids = [ana.team(login).facts.id for login in flag.copies]
    assert words(ana.get(f"/compare/{ids[0]}/{ids[1]}")).count("def shuffle") == 2
    ana.do("dismiss", notice=flag.id)
    assert "identical" not in graded.batch().text + graded.report
    assert "Dismissed" in ana.get("/needs")
    waiting = next(notice for notice in ana.state.graded.notices() if notice.topic == "review")
    assert "cannot be dismissed" in ana.post("dismiss", notice=waiting.id)["error"]

    graded.write("class/dvellum", flat(RIGHT))
    assert "asample and dvellum are identical" in graded.batch().text


def test_a_match_keeps_work_held_that_is_held_for_its_attempts(graded, ana):
    stranger = made_up("Dee Other", 9)
    uploads = [Upload(stranger, flat(RIGHT), EARLY), Upload(stranger, {"main.py": b"x = 1"})]
    graded.write("class", blackboard(uploads))
    graded.batch()
    ana.score("dother", "10")
    ana.do("match", submission="dother", student="dvellum")
    assert exported(graded) == {}


def test_a_match_that_leaves_out_a_teammate_gives_them_no_zero(emailed, ana):
    rows = "asample,,\nbquill,,\ncream,,T\ndvellum,Dee Vellum,T\n"
    emailed.write("teams.csv", "username,name,team\n" + rows)
    for path in (emailed.folder / "class").glob("*cream*"):
        path.unlink()
    emailed.batch("--roster", "teams.csv")
    ana.do("match", submission="D. Velum", student="dvellum")
    assert "(cream): a marker has changed" in emailed.export("blackboard", "--zero-missing").text


def test_work_that_changes_hands_takes_its_flat_grade_and_not_the_extension(graded, ana):
    ana.score("cream", "100", FINAL)
    ana.do("extend", "cream", due="2026-03-11")
    ana.do("match", submission="cream", student="dvellum")
    assert exported(graded) == {}
    graded.batch()
    assert (exported(graded), graded.rows["dvellum"]["days_late"]) == ({"dvellum": "100"}, "1")


def test_marks_for_work_that_was_renamed_are_flagged(emailed, ana):
    ana.score("D. Velum", "77", FINAL)
    (emailed.folder / "class/D. Velum").rename(emailed.folder / "class/dvellum")
    assert "do not count: Set the flat grade to 77." in emailed.batch().text
