"""Tests from each LMS's download, through `batch` and `export`, to the upload."""

import io
import zipfile

import pytest

from grader.intake.zipping import zipped
from tests.lms import downloads
from tests.lms.downloads import DUE, EARLY, LATE, Upload, made_up
from tests.week import RIGHT, SATTOLO

NAMES = "Alex Sample", "Zoë Exämple", "Cal Late", "Dee Mate", "Eli Missing", "Fay Broken"
CLASS = [made_up(name, place) for place, name in enumerate(NAMES)]
ALEX, ZOE, CAL, DEE, ELI, FAY = CLASS
LOOSE = {name.removeprefix("jigsaw/"): data for name, data in RIGHT.items() if "__" not in name}
UPLOADS = [
    Upload(ALEX, {"work.zip": zipped(SATTOLO)}, EARLY),
    Upload(ALEX, LOOSE),
    Upload(ZOE, {"JigsawPuzzle_Zoe_Mate.zip": zipped(SATTOLO)}),
    Upload(CAL, {"work.zip": zipped(RIGHT)}, LATE),
    Upload(FAY, {"work.zip": zipped(RIGHT)[:900]}),
]


def lines(*rows):
    return "".join(f"{row}\r\n" for row in rows)


def modified(user):
    times = [upload.time for upload in UPLOADS if upload.author == user]
    return f'"{times[-1]:%A, %d %B %Y, %I:%M %p}"' if times else "-"


def attempt_cell(user):
    return "" if user == ELI else "Needs Grading"


CANVAS = lines(
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6),Jigsaw (7),Final Score",
    ",,,,,Manual Posting,,",
    "    Points Possible,,,,,5.00,50.00,(read only)",
    *(f'"{u.family}, {u.given}",{u.user},{u.number},{u.login},A,4.00,,80' for u in CLASS),
).encode("utf-8-sig")
BLACKBOARD_TITLE = '"Jigsaw [Total Pts: 50 Score] |409578"'
BLACKBOARD = lines(
    f'"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 9] |1"\t{BLACKBOARD_TITLE}',
    *(f'"{u.family}"\t"{u.given}"\t"{u.login}"\t"4.00"\t"{attempt_cell(u)}"' for u in CLASS),
).encode("utf-16")
MOODLE = lines(
    "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade),"
    "Feedback comments",
    *(f"Participant {u.user},{u.name},,50.00,{modified(u)},-,Keep this." for u in CLASS),
).encode()
BRIGHTSPACE = lines(
    "OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,"
    "Jigsaw Points Grade <Numeric MaxPoints:50 Weight:10>,End-of-Line Indicator",
    *(f"#{u.number},#{u.login},{u.family},{u.given},4,,#" for u in CLASS),
).encode("cp1252")


def canvas_upload(late):
    return lines(
        "Student,ID,SIS User ID,SIS Login ID,Section,Jigsaw (7)",
        "    Points Possible,,,,,50.00",
        '"Sample, Alex",1001,00123,asample,A,50',
        '"Exämple, Zoë",1002,00124,zexämple,A,48',
        f'"Late, Cal",1003,00125,clate,A,{late}',
        '"Mate, Dee",1004,00126,dmate,A,48',
    ).encode("utf-8-sig")


GRADES = list(zip(CLASS, (50, 48, 45, 48), strict=False))
TRIPS = {
    "canvas": ("canvas", CANVAS, canvas_upload(late=50)),
    "gradescope": ("canvas", CANVAS, canvas_upload(late=45)),
    "blackboard": (
        "blackboard",
        BLACKBOARD,
        lines(
            f'"Username"\t{BLACKBOARD_TITLE}', *(f'"{u.login}"\t"{n}"' for u, n in GRADES)
        ).encode("utf-16"),
    ),
    "moodle": (
        "moodle",
        MOODLE,
        lines(
            "Identifier,Grade,Last modified (grade)",
            *(f"Participant {u.user},{n},-" for u, n in GRADES),
        ).encode(),
    ),
    "brightspace": (
        "brightspace",
        BRIGHTSPACE,
        lines(
            "OrgDefinedId,Username,Jigsaw Points Grade,End-of-Line Indicator",
            *(f"#{u.number},#{u.login},{n},#" for u, n in GRADES),
        ).encode("cp1252"),
    ),
}


def go_through(week, system, *options, is_zipped=True):
    files = getattr(downloads, system)(UPLOADS)
    if system == "gradescope":
        top_folder = min(files).partition("/")[0]
        files[f"{top_folder}/notes.txt"] = b""
    else:
        files["notes.txt"] = b""
    source = "class.zip" if is_zipped else "class"
    week.write(source, zipped(files) if is_zipped else files)
    week.write("gradebook.csv", TRIPS[system][1])
    graded = week.batch("--due", DUE, *options, source=source)
    return graded, week.export(TRIPS[system][0], "--column", "jigsaw")


@pytest.mark.parametrize("is_zipped", [True, False])
@pytest.mark.parametrize("system", TRIPS)
def test_a_download_becomes_the_right_upload(week, system, is_zipped):
    graded, exported = go_through(week, system, "--roster", "gradebook.csv", is_zipped=is_zipped)
    assert (graded.status, exported.status) == (1, 0), graded.text + exported.text
    late = "100" if system == "canvas" else "90"
    assert list(week.finals.values()) == ["100", "96", late, "96", "missing", "ungraded"]
    assert len(week.examined) <= 4
    assert "notes.txt" in graded.text
    assert "\nLate\n" in graded.text
    assert (week.folder / "upload.csv").read_bytes() == TRIPS[system][2]
    for words in ("Missing", "handed in nothing", "Broken", "not graded"):
        assert words in exported.text


@pytest.mark.parametrize("system", [system for system in TRIPS if system != "moodle"])
def test_with_no_roster_the_gradebook_places_the_grades(week, system):
    go_through(week, system)
    assert (week.folder / "upload.csv").read_bytes() == TRIPS[system][2]


def test_canvas_feedback_opens_under_the_name_of_the_file_handed_in(week):
    _, exported = go_through(week, "canvas", "--roster", "gradebook.csv")
    with zipfile.ZipFile(week.out / "feedback-canvas.zip") as archive:
        files = {name.split("_")[0]: (name, archive.read(name)) for name in archive.namelist()}
    assert {name for name, _ in files.values()} <= downloads.canvas(UPLOADS).keys()
    assert all(line.startswith("#") for line in files["samplealex"][1].decode().splitlines())
    with zipfile.ZipFile(io.BytesIO(files["exämplezoë"][1])) as inner:
        assert "Sattolo" in inner.read("feedback.txt").decode()
    assert "send 1004.txt" in exported.text
    assert "Grade: 96 / 100" in (week.out / "feedback/1004.txt").read_text()


def test_moodle_feedback_reaches_ungraded_work_and_a_partner_who_handed_in_nothing(week):
    go_through(week, "moodle", "--roster", "gradebook.csv")
    with zipfile.ZipFile(week.out / "feedback-moodle.zip") as archive:
        assert archive.namelist() == [
            f"{u.name}_{u.user}_assignsubmission_file/feedback.html" for u in CLASS if u != ELI
        ]


def test_sources_for_similarity_have_one_folder_for_a_pair_and_the_template_as_base(week):
    go_through(week, "blackboard", "--roster", "gradebook.csv")
    tree = week.out / "similarity/python"
    assert {path.name for path in (tree / "submissions").iterdir()} == {
        "asample",
        "zexämple",
        "clate",
    }
    assert (tree / "submissions/asample/puzzle_piece.py").read_bytes() == LOOSE["puzzle_piece.py"]
    assert "TODO" in (tree / "base/jigsaw/puzzle_piece.py").read_text()
