import random

import pytest

from grader.course.people import Person, labelled
from grader.course.roster import Roster, Student
from grader.intake.zipping import zipped
from tests.lms.downloads import EARLY, LATE, Upload, blackboard, made_up
from tests.week import RIGHT, SATTOLO

ROSTER = "username,name\nasample,Alex Sample\nbsample,Bea Sample\ncmodel,Cal Model\n"
ALEX, BEA, CAL = (made_up(name, 0) for name in ("Alex Sample", "Bea Sample", "Cal Model"))


def batch(week, hand_ins, roster=ROSTER):
    week.write("class", hand_ins)
    week.write("roster.csv", roster)
    return week.batch("--roster", "roster.csv")


def test_a_doubtful_name_is_listed_and_settled_once(week):
    done = batch(week, {"Sample": RIGHT, "Model, Cal": SATTOLO})
    assert done.status == 1
    assert "It could be Alex Sample (asample) or Bea Sample (bsample)" in done.text
    assert week.finals == {
        "asample": "missing",
        "bsample": "missing",
        "cmodel": "96",
        "Sample": "100",
    }
    week.write("out/matches.csv", "submission,student\nSample,Bea Sample\nsample,asample\n")
    assert week.batch().status == 0
    assert (week.finals, week.examined) == (
        {"asample": "100", "bsample": "100", "cmodel": "96"},
        [],
    )


@pytest.mark.parametrize(
    "name",
    [
        "JigsawPuzzle_asample_cmodel",
        "jigsawpuzzle_Alex_Model (1)",
        "JigsawPuzzle_Alex_Sample_Cal_Model",
    ],
)
def test_a_pair_is_graded_once_and_has_a_row_each(week, name):
    assert batch(week, {name: SATTOLO}).status == 0
    assert (week.finals, len(week.examined)) == (
        {"asample": "96", "bsample": "missing", "cmodel": "96"},
        1,
    )
    row = week.rows["cmodel"]
    assert (row["main + solver"], row["creator + checker"], row["partners"]) == (
        "32",
        "39",
        "Alex Sample",
    )


def test_without_a_roster_the_names_on_the_work_are_the_students(week):
    week.write("class", {"JigsawPuzzle_al_bo": RIGHT, "JigsawPuzzle_cy_final": RIGHT})
    assert week.batch().status == 0
    assert set(week.finals) == {"al", "bo", "JigsawPuzzle_cy_final"}


def test_a_full_name_is_not_taken_for_a_pair_nor_a_shared_surname_for_a_partner(week):
    done = batch(week, {"JigsawPuzzle_Alex_Sample": RIGHT, "JigsawPuzzle_Cal_Sample": SATTOLO})
    assert week.finals == {"asample": "100", "bsample": "missing", "cmodel": "96"}
    assert (done.status, "The partner, Sample, matches nobody for sure" in done.text) == (1, True)


def test_if_both_hand_in_the_later_counts_and_that_is_said(week):
    first = Upload(CAL, {"JigsawPuzzle_Cal_Alex.zip": zipped(RIGHT)}, EARLY)
    second = Upload(ALEX, {"JigsawPuzzle_Alex_Cal.zip": zipped(SATTOLO)})
    done = batch(week, blackboard([first, second]))
    assert (week.finals["cmodel"], week.examined) == ("96", ["asample"])
    assert "The later, asample, counts" in done.text


def test_being_named_by_another_never_displaces_a_students_own_work(week):
    own = Upload(CAL, {"work.zip": zipped(RIGHT)}, EARLY)
    other = Upload(ALEX, {"JigsawPuzzle_Alex_Cal.zip": zipped(SATTOLO)}, LATE)
    assert "their own work counts" in batch(week, blackboard([own, other])).text
    assert week.finals == {"asample": "96", "bsample": "missing", "cmodel": "100"}


@pytest.mark.parametrize(
    ("roster", "folder"),
    [
        ("username,partner\nal,bo\nbo,\ncy,\n", "bo"),
        ("username,team\nal,Blue\nbo,Blue\ncy,Red\n", "al"),
        ("username,group\nal,Team Blue\nbo,Team Blue\ncy,\n", "Team Blue_37_assignsubmission_file"),
    ],
)
def test_partners_from_the_roster(week, roster, folder):
    assert batch(week, {folder: RIGHT}, roster).status == 0
    assert week.finals == {"al": "100", "bo": "100", "cy": "missing"}


def test_a_large_group_shares_no_work(week):
    batch(week, {"a": RIGHT}, "username,group\n" + "".join(f"{name},Monday\n" for name in "abcdef"))
    assert list(week.finals.values()) == ["100", *["missing"] * 5]


def test_a_moodle_groups_number_is_not_taken_for_a_participants(week):
    roster = "Identifier,Full name\nParticipant 37,Alex Sample\n"
    assert batch(week, {"Team Blue_37_assignsubmission_file": RIGHT}, roster).status == 1
    assert list(week.finals.values()).count("missing") == 1
    assert len(week.rows) == 2


def test_two_users_of_one_name_are_not_guessed_at(week):
    folders = [f"{user}-9 - Alex Sample - Mar 2, 2026 205 PM" for user in (1, 2)]
    assert batch(week, dict.fromkeys(folders, RIGHT)).status == 1
    assert week.finals["asample"] == "missing"


def test_a_last_attempt_that_lacks_most_classes_is_flagged_and_can_be_merged(week):
    piece = {"puzzle_creator.py": RIGHT["jigsaw/puzzle_creator.py"]}
    uploads = [Upload(ALEX, {"a.zip": zipped(SATTOLO)}, EARLY), Upload(ALEX, piece)]
    assert (
        "Only 1 of the 5 classes were found. There are 2 attempts"
        in batch(week, blackboard(uploads)).text
    )
    week.batch("--attempt", "merged")
    assert week.finals["asample"] == "100"


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Sampel,asample", "line 2: no submission is called 'Sampel'. Did you mean 'Sample'?"),
        ("Sample,asampel", "line 2: no one student is called 'asampel'. It could be Alex Sample"),
        ("Sample,asample\nother,asample", "line 3: line 2 has already given"),
    ],
)
def test_a_bad_match_is_refused(week, rows, words):
    batch(week, {"Sample": RIGHT, "other": RIGHT})
    week.write("out/matches.csv", f"submission,student\n{rows}\n")
    assert words in week.refusal()


@pytest.mark.parametrize(
    ("folder", "student"),
    [("Lukasz Zak", "a"), ("OYVIND AS", "b"), ("Ilker Isik", "c"), ("李雷", "d"), ("Zoë Roy", "f")],
)
def test_a_name_without_its_accents_or_strokes_is_that_name(week, folder, student):
    names = ["Łukasz Żak", "Øyvind Ås", "İlker Işık", "李雷", "李磊", "Zoë Roy", "Zoe Roy"]
    rows = [f"{login},{name}\n" for login, name in zip("abcdefg", names, strict=True)]
    assert batch(week, {folder: RIGHT}, "username,name\n" + "".join(rows)).status == 0
    assert [name for name, final in week.finals.items() if final == "100"] == [student]


def test_a_name_in_another_script_is_only_suggested(week):
    done = batch(week, {"Ivan Petrov": RIGHT}, "username,name\nip,Иван Петров\n")
    assert (week.finals["ip"], "It could be Иван Петров" in done.text) == ("missing", True)


@pytest.mark.parametrize("ending", ["file", "file_", "file_work.zip"])
def test_hyphenated_names_are_not_a_moodle_group(week, ending):
    work = zipped(RIGHT) if ending.endswith(".zip") else RIGHT
    names = ["Jean-Luc Roy_1", "Jean-Marc Duval_2"]
    roster = "Identifier,Full name\nParticipant 1,Jean-Luc Roy\nParticipant 2,Jean-Marc Duval\n"
    batch(week, {f"{name}_assignsubmission_{ending}": work for name in names}, roster)
    assert [(row["submission"], row["partners"]) for row in week.rows.values()] == [
        (name, "") for name in names
    ]


def test_a_misspelling_is_found_in_a_large_class():
    draw = random.Random(1)
    names = [" ".join("".join(draw.choices("abcdefgh", k=7)) for _ in "12") for _ in range(3000)]
    roster = Roster(Student(Person(name)) for name in names)
    for student in roster.students[:100]:
        name, place = student.person.name, draw.randrange(7)
        typed = " ".join([name[:place] + "x" + name[place + 1 : 7], name[8:]])
        assert student in roster.find(labelled(typed.replace(" ", ""))).candidates
