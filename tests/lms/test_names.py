"""Tests for the less common file names in each LMS's downloads."""

import pytest

from grader.batch.download import read_download
from grader.files.storage import write_tree
from grader.intake.entries import opened

STAMP = "attempt_2026-03-02-14-05-09"
UUID = "0b1c2d3e-1111-2222-3333-444455556666"
DUTCH = (
    "Naam: Alex (Al) Sample (a_sample.x)\nOpdracht: Lab\nDatum: maandag\n\nOpmerkingen:\n"
    "Bestanden:\n\tOorspronkelijk: mine.py\n\tBestandsnaam: theirs.py\n\n"
    "Bestanden:\n\tOorspronkelijk: top spin.py\n\tBestandsnaam: 9f3a.py\n"
)


def read(tmp_path, files):
    files = files if isinstance(files, dict) else dict.fromkeys(files, "")
    write_tree(tmp_path, {name: text.encode() for name, text in files.items()})
    with opened(tmp_path) as top:
        download = read_download(top, tmp_path, [])
        found = {
            tuple(person.key for person in hand_in.people): list(
                hand_in.read(hand_in.attempts[-1]).files
            )
            for hand_in in download.hand_ins
        }
    return found, download


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ([f"samplealex_1001_5001_a-{UUID}.py"], {("1001",): ["a.py"]}),
        (
            ["sample_alex_late_1001_5001_a-1.py", "7_1002_5002_3_4_b.py"],
            {("1001",): ["a.py"], ("1002",): ["3_4_b.py"]},
        ),
        (
            ["i\u0307lker_1001_5001_a.py", "कुमारअनिल_1002_5002_a.py"],
            {("1001",): ["a.py"], ("1002",): ["a.py"]},
        ),
        (
            ["team_1_1001_5001_a.py", "team_2_1002_5002_a.py"],
            {("1001",): ["a.py"], ("1002",): ["a.py"]},
        ),
        (["lab_2026_1001_5001_a.py", "lab_2026_1001_5002_b.py"], {("1001",): ["a.py", "b.py"]}),
        (["team_1_LATE_1001_5001_2_a.py"], {("1001",): ["2_a.py"]}),
        (["team_1_1001_text.html"], {("1001",): ["text.html"]}),
        (["s_1001_5001_text.html"], {("1001",): ["text.html"]}),
        (
            ["s_987_54321_20260310_a.py", "t_988_54322_a.py"],
            {("987",): ["20260310_a.py"], ("988",): ["a.py"]},
        ),
        (
            ["Jean-Luc S_1_assignsubmission_file/a.py", "Jean-Marc T_2_assignsubmission_file/a.py"],
            {("1",): ["a.py"], ("2",): ["a.py"]},
        ),
        (["s_1001_5001_a.py", "s_1001_5002_a-1.py"], {("1001",): ["a.py", "earlier/a.py"]}),
        (
            ["LATE_anon_a1B2c_5004_a.py", "s_1001_text.html"],
            {("a1B2c",): ["a.py"], ("1001",): ["text.html"]},
        ),
        (
            [
                "Al S_4021_assignsubmission_file_/src/a.py",
                "Al S_4021_assignsubmission_onlinetext/t.html",
            ],
            {("4021",): ["src/a.py", "t.html"]},
        ),
        (["Al S_4021_assignsubmission_file_top_spin.py"], {("4021",): ["top_spin.py"]}),
        (
            [
                "Team Blue-Al S_1_assignsubmission_file_/a.py",
                "Team Blue-Bo-Jo T_2_assignsubmission_file_/a.py",
            ],
            {("1", "2"): ["a.py"]},
        ),
        (
            [
                "1-2 - Al - Sample - March 2, 2026 2_05 PM/new.py",
                "1-2 - Al - Sample - Mar 2, 2026 1224 PM/old.py",
            ],
            {("1",): ["new.py"]},
        ),
        (["1-2 - Al S - Mar 2, 2026 2:05 PM - a - b.py"], {("1",): ["a - b.py"]}),
        (
            [f"Lab_1_a_b_{STAMP}_a.py", f"Lab_1_c_{STAMP}_a.py"],
            {("a_b",): ["a.py"], ("c",): ["a.py"]},
        ),
        (["ring-lab-submissions/ring-lab-al-s/a.py"], {("al-s",): ["a.py"]}),
        (
            ["cs-ring-al/.git/x", "cs-ring-al/a.py", "cs-ring-bo-t/.git/x", "cs-ring-bo-t/a.py"],
            {("al",): ["a.py"], ("bo-t",): ["a.py"]},
        ),
        (["asample/csc234/project3/a.py"], {("asample",): ["csc234/project3/a.py"]}),
        (
            ["al_2026_03_lab/a.py", "bo_2026_03_lab/a.py"],
            {("al_2026_03_lab",): ["a.py"], ("bo_2026_03_lab",): ["a.py"]},
        ),
    ],
)
def test_a_shape_of_name(tmp_path, files, expected):
    assert read(tmp_path, files)[0] == expected


def test_only_the_last_list_of_a_receipt_ties_a_mangled_name_to_a_student(tmp_path):
    files = {f"Lab_a_sample.x_{STAMP}.txt": DUTCH, "9f3a.py": "", "theirs.py": ""}
    found, download = read(tmp_path, files)
    assert found == {("a_sample.x",): ["top spin.py"]}
    assert [stray.name for stray in download.strays] == ["theirs.py"]


def test_gradescope_keeps_an_ids_zeros_and_passes_over_rubys_tags(tmp_path):
    metadata = (
        "submission_1:\n  :submitters:\n  - :sid: 00123\n  - :email: bo@example.edu\n"
        "  :results:\n    output: !binary |-\n      /w==\nsubmission_2:\n  :submitters: []\n"
    )
    files = {"submission_metadata.yml": metadata, "submission_1/a.py": "", "submission_2/b.py": ""}
    assert read(tmp_path, files)[0] == {
        ("00123", "bo@example.edu"): ["a.py"],
        ("submission_2",): ["b.py"],
    }
