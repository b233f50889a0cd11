"""Tests that a late penalty or a discarded attempt is held back unless there is evidence."""

import pytest

from grader.files.storage import files_under, shipped
from grader.intake.zipping import zipped
from tests.lms import downloads, gradebooks
from tests.lms.downloads import DUE, EARLY, IN_TIME, LATE, Upload, made_up
from tests.week import RIGHT, SATTOLO

ALEX, BEA = made_up("Alex Sample", 0), made_up("Bea Quill", 1)
CLASS = ALEX, BEA
WORK = {"work.zip": zipped(RIGHT)}
WITHOUT_SOLVER = {name: data for name, data in RIGHT.items() if "solver" not in name}
TEMPLATE = files_under(shipped("student_template") / "jigsaw")
LATE_STATUS = "Submitted for grading - 1 hour 5 mins late"
EXTENDED = "Submitted for grading - Extension granted until: "


def moodle(week, status):
    week.write("class", downloads.moodle([Upload(ALEX, WORK)]))
    week.write("gradebook.csv", gradebooks.moodle([ALEX], {ALEX: (status, LATE)}))
    return week.upload("moodle", CLASS, "--due", DUE)


def blackboard(week, uploads, *options, extra=None):
    week.write("class", downloads.blackboard(uploads) | (extra or {}))
    week.write("gradebook.csv", gradebooks.blackboard(CLASS))
    return week.upload("blackboard", CLASS, "--due", DUE, *options)


@pytest.mark.parametrize(
    ("status", "grades", "words"),
    [
        (LATE_STATUS, {ALEX: "90"}, "1 day late"),
        (EXTENDED + "Thursday, 12 March 2026, 1:00 PM", {ALEX: "100"}, "1 of 1 student graded"),
        (EXTENDED + "Tuesday, 10 March 2026, 2:00 PM", {ALEX: "90"}, "late for 2026-03-10 14:00"),
        (EXTENDED + "jeudi 12 mars 2026, 13:00", {}, "which cannot be read"),
        ("Draft (not submitted)", {ALEX: "90"}, "a draft that was never submitted"),
    ],
)
def test_moodles_status_is_honoured(week, status, grades, words):
    done = moodle(week, status)
    assert (done.grades, words in done.batch) == (grades, True), done.batch


def test_a_due_date_that_moodle_overrides_for_one_student_is_an_extension(week):
    users = [*CLASS, made_up("Cal Vexley", 2)]
    week.write("class", downloads.moodle([Upload(user, WORK) for user in users]))
    lines = gradebooks.moodle(users, dict.fromkeys(users, (LATE_STATUS, LATE))).splitlines()
    dues = ["Due date", "12 March 2026 1:00 PM", *["10 March 2026 1:00 PM"] * 2]
    week.write("gradebook.csv", "".join(f"{a},{b}\n" for a, b in zip(lines, dues, strict=True)))
    assert list(week.upload("moodle", users, "--due", DUE).grades.values()) == ["100", "90", "90"]


def test_an_extension_that_was_granted_after_grading_stops_the_penalty(week):
    moodle(week, LATE_STATUS)
    cells = {ALEX: (EXTENDED + "Thursday, 12 March 2026, 1:00 PM", LATE)}
    week.write("gradebook.csv", gradebooks.moodle([ALEX], cells))
    assert "the gradebook has an extension" in week.export("moodle").text
    assert gradebooks.uploaded(week.folder / "upload.csv", CLASS) == {}


def test_attempts_whose_dates_cannot_be_read_are_held(week):
    week.write(
        "class",
        {
            "1-2 - Alex Sample - 9 mars 2026 1405": SATTOLO,
            "1-2 - Alex Sample - 10 mars 2026 0905": RIGHT,
            "3-2 - Bea Quill - 9 mars 2026 1405": RIGHT,
        },
    )
    week.write("gradebook.csv", gradebooks.brightspace(CLASS))
    done = week.upload("brightspace", CLASS, "--due", DUE)
    assert (done.grades, done.status) == ({BEA: "100"}, 1)
    assert "'9 mars 2026 1405' cannot be read, so it is not known which of 2 attempts" in done.batch


@pytest.mark.parametrize(
    ("first", "second", "grade"),
    [
        ({"JigsawPuzzle_Alex_Bea.zip": RIGHT}, {"JigsawPuzzle_Bea_Alex.zip": RIGHT}, "100"),
        ({"work.zip": RIGHT}, {"JigsawPuzzle_Bea_Alex.zip": RIGHT | {"notes.txt": b""}}, "100"),
        ({"JigsawPuzzle_Alex_Bea.zip": SATTOLO}, {"JigsawPuzzle_Bea_Alex.zip": RIGHT}, "90"),
    ],
)
def test_a_partners_late_upload_of_the_same_code_makes_nobody_late(week, first, second, grade):
    first = {name: zipped(files) for name, files in first.items()}
    second = {name: zipped(files) for name, files in second.items()}
    done = blackboard(week, [Upload(ALEX, first, IN_TIME), Upload(BEA, second, LATE)])
    assert done.grades == {ALEX: grade, BEA: grade}
    assert "identical" not in done.batch


def test_two_hand_ins_in_no_known_order_are_held_until_one_is_chosen(week):
    done = blackboard(week, [Upload(ALEX, WORK)], extra={"Alex Sample": SATTOLO})
    assert done.grades == {BEA: "0"}
    week.write("out/matches.csv", "submission,student\nAlex Sample,asample\n")
    assert week.upload("blackboard", CLASS).grades == {ALEX: "96", BEA: "0"}


def test_a_last_attempt_of_one_file_is_held_until_the_instructor_chooses(week):
    one_file = {"puzzle_piece.py": RIGHT["jigsaw/puzzle_piece.py"]}
    uploads = [Upload(ALEX, WORK, EARLY), Upload(ALEX, one_file)]
    assert ALEX not in blackboard(week, uploads).grades
    assert 0 < float(blackboard(week, uploads, "--attempt", "latest").grades[ALEX]) < 50


def test_a_penalty_is_held_if_the_extension_cannot_be_meant(week):
    week.write("out/extensions.csv", "student,due\nasample,2025-03-12\n")
    assert ALEX not in blackboard(week, [Upload(ALEX, WORK, LATE)]).grades


def test_a_penalty_is_held_if_the_receipts_zone_would_remove_it(week):
    week.write("class", downloads.blackboard([Upload(ALEX, WORK, LATE)]))
    week.write("gradebook.csv", gradebooks.blackboard([ALEX]))
    done = week.upload("blackboard", CLASS, "--due", "2026-03-10 13:00 America/Los_Angeles")
    assert (done.grades, "Set download_zone" in done.export) == ({}, True)


@pytest.mark.parametrize("later", [TEMPLATE, WITHOUT_SOLVER])
def test_a_later_upload_with_less_of_the_work_is_held(week, later):
    uploads = [Upload(ALEX, WORK, EARLY), Upload(ALEX, {"work.zip": zipped(later)})]
    assert ALEX not in blackboard(week, uploads).grades


@pytest.mark.parametrize(
    ("later", "time"), [(WITHOUT_SOLVER, IN_TIME), (RIGHT | {"notes.py": b"# By us"}, LATE)]
)
def test_a_partners_upload_that_only_makes_things_worse_is_held(week, later, time):
    first = Upload(ALEX, {"JigsawPuzzle_Alex_Bea.zip": zipped(RIGHT)}, EARLY)
    uploads = [first, Upload(BEA, {"JigsawPuzzle_Bea_Alex.zip": zipped(later)}, time)]
    assert blackboard(week, uploads).grades == {}
    week.write("out/matches.csv", "submission,student\nasample,asample\nasample,bquill\n")
    assert blackboard(week, uploads).grades == {ALEX: "100", BEA: "100"}
