import json
import shutil

import pytest

from tests.week import NO_COLON, RIGHT, SATTOLO

HEADER = "student,criterion,score,comment\n"
MANUAL = "assignments:\n  jigsaw:\n    manual:\n      design: {points: 10, rule: It is tidy.}\n"


@pytest.fixture
def graded(week):
    week.write("class", {"JigsawPuzzle_al_bo": SATTOLO, "cy": NO_COLON})
    week.batch()
    return week


def test_marks_are_entered_once_for_a_pair_and_never_written_into_the_result(graded):
    rows = "bo,creator.shuffle,8,As handed out\nal,total,-1.5,Misnamed, again\ncy,,,See me\n"
    graded.write("out/adjustments.csv", HEADER + rows)
    done = graded.batch()
    assert (graded.finals, graded.examined) == ({"al": "98.5", "bo": "98.5", "cy": "84"}, [])
    assert "96 -> 98.5  the marks changed" in done.text
    assert json.loads((graded.out / "results/JigsawPuzzle_al_bo.json").read_text())["score"] == 96
    assert "Misnamed, again" in graded.page("bo")
    assert "Sattolo" not in graded.page("bo")
    assert "See me" in graded.page("cy")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("dee,total,1,", "no one student is called 'dee'"),
        ("cy,jigsaw.solver.solv,1,", "no one criterion is called 'jigsaw.solver.solv'. Did you"),
        ("cy,jigsaw.total,1,", "no one criterion is called 'jigsaw.total'. Is it total?"),
        ("cy,solver.solve,14,", "jigsaw.solver.solve takes 0 to 13 points, and this is 14"),
        ("cy,solver.solve,-1,", "jigsaw.solver.solve takes 0 to 13"),
        ("cy,solver.solve,NaN,", "the score 'NaN' is not a plain number"),
        ("cy,solver.solve,2,5", "2,5 could be one number or two cells"),
        ("cy,,2,", "a score needs its criterion"),
    ],
)
def test_a_bad_mark_is_named_with_its_line(graded, row, words):
    graded.write("out/adjustments.csv", f"{HEADER}\n{row}\n")
    assert f"adjustments.csv, line 3: {words}" in graded.refusal()


def test_markers_who_disagree_are_refused_with_both_lines(graded):
    graded.write("out/adjustments-a.csv", HEADER + "al,main.flow,5,\n")
    graded.write("out/adjustments-b.csv", HEADER + "cy,main.flow,1,\nbo,main.flow,6,\n")
    words = graded.refusal()
    assert "adjustments-b.csv, line 3" in words
    assert "adjustments-a.csv, line 2" in words


def test_a_manual_criterion_waits_for_its_mark_and_the_rubric_is_remembered(graded):
    graded.write("mine.yaml", MANUAL)
    assert graded.batch("--rubric", "mine.yaml").status == 1
    assert (set(graded.finals.values()), graded.examined) == ({"review"}, [])
    graded.write("out/adjustments.csv", HEADER + "al,design,9,\ncy,design,0,\n")
    (graded.folder / "mine.yaml").unlink()
    done = graded.batch()
    assert (done.status, "last run's copy" in done.text) == (0, True)
    assert graded.finals == {"al": "105", "bo": "105", "cy": "84"}
    assert "no one criterion is called 'design'" in graded.refusal("--reset")


def test_new_points_run_no_code_and_keep_part_credit_exact(graded):
    graded.write("mine.yaml", "assignments: {jigsaw: {criteria: {jigsaw.creator.shuffle: 3}}}")
    assert "96 -> 1.5" in graded.batch("--rubric", "mine.yaml").text
    assert graded.examined == []


def test_an_override_is_graded_in_place_and_shown_as_a_diff(graded):
    graded.write("out/overrides/cy/solution_checker.py", RIGHT["jigsaw/solution_checker.py"])
    assert "84 -> 100  the override changed" in graded.batch().text
    assert graded.examined == ["cy"]
    assert "+class SolutionChecker:" in graded.page("cy")
    graded.write("out/overrides/cyy/solution_checker.py", "")
    assert "Did you mean 'cy'?" in graded.refusal()


def test_marks_and_overrides_for_work_that_has_changed_are_kept_and_flagged(graded):
    graded.write("out/overrides/cy/solution_checker.py", RIGHT["jigsaw/solution_checker.py"])
    graded.write("out/adjustments.csv", HEADER + "cy,total,-2,\n")
    graded.write("class/cy", SATTOLO)
    for _ in range(2):
        done = graded.batch()
        assert graded.finals["cy"] == "94"
        assert "changed since adjustments.csv, line 2" in done.text
        assert "changed since overrides/cy" in done.text
    graded.write("out/adjustments.csv", HEADER + "cy,total,-2,Still so\n")
    assert "changed since adjustments" not in graded.batch().text


def test_work_that_has_left_the_download_is_reported_and_its_files_go(graded):
    shutil.rmtree(graded.folder / "class/cy")
    assert "84 -> none" in graded.batch().text
    assert not (graded.out / "results/cy.json").exists()


def test_what_was_typed_into_the_grades_is_not_lost(graded):
    graded.write("out/grades.csv", "my own marks")
    assert "had been edited" in graded.batch().text
    assert [path.read_text() for path in graded.out.glob("grades.edited*")] == ["my own marks"]


def test_a_row_that_cannot_be_meant_so_is_flagged(week):
    week.write("class", {"al": RIGHT, "bo/essay.pdf": "%PDF", "cy": RIGHT})
    week.write("out/adjustments.csv", HEADER + "al,total,93,\nbo,total,40,\n")
    week.write("out/extensions.csv", "student,due\ncy,2025-03-12\n")
    week.batch("--due", "2026-03-10 13:00 UTC")
    report = (week.out / "report.html").read_text(encoding="utf-8")
    assert "It has 193 of 100 points" in report
    assert "waits until there is one" in report
    assert "is before the deadline" in report


def test_export_refuses_grades_that_an_edited_rubric_has_outdated(graded):
    graded.write("mine.yaml", "seed: 1")
    graded.batch("--rubric", "mine.yaml")
    graded.write("mine.yaml", MANUAL)
    done = graded.export("canvas")
    assert (done.status, "mine.yaml has changed" in done.text) == (2, True)


def test_work_without_a_time_is_not_called_the_earlier_and_can_be_chosen(week):
    week.write("roster.csv", 'Student,ID,SIS Login ID\n"Sample, Alex",1007,asample\n')
    week.write("class", {"samplealex_1007_555_essay.pdf": "%PDF", "Alex Sample": RIGHT})
    week.batch("--roster", "roster.csv")
    assert "Alex Sample has no time" in (week.out / "report.html").read_text(encoding="utf-8")
    week.write("out/matches.csv", "submission,student\nAlex Sample,asample\n")
    week.batch()
    assert list(week.finals.values()) == ["100"]
