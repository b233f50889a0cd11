"""Tests on random classes, with names in any script, pairs, attempts, comments and strays."""

import random
import unicodedata

import pytest

from grader.batch.download import read_download
from grader.intake.entries import opened
from grader.intake.zipping import zipped
from tests.lms import downloads, gradebooks
from tests.lms.downloads import EARLY, IN_TIME, Upload, User
from tests.week import RIGHT, SATTOLO

NAMES = [
    *("Łukasz Żakowski", "İlker Işıklı", "अनिल कुमार", "สมชาย ใจดีมาก", "Иван Петров", "小明 欧阳"),
    *("Jean-Luc Marchand", "Jean-Marc Duval", "Siobhán O'Rourke", "Øyvind Åsheim", "محمد الخطيب"),
    *("Thị Nguyễn", "Γιώργος Παππάς", "Zoë Exämple", "민수 남궁", "Wendell Hargrove"),
]
WORK, OLDER_WORK = zipped(RIGHT), zipped(SATTOLO)


def misspelt(name, draw):
    if len(name) < 5:
        return name
    place = draw.randrange(1, len(name) - 1)
    return name[:place] + name[place + 1 :]


def draw_class(system, draw):
    """Return the users, their download, and those of whom it has no trace."""
    names = draw.sample(NAMES, 10)
    users = [
        User(*name.split(), f"user{n:02}", 1001 + n, f"{n:05}") for n, name in enumerate(names)
    ]
    authors, partners, absent = users[:5], users[5:8], users[8:]
    uploads, strays = [], {"notes.txt": b"Week 3"}
    for author, partner in zip(authors, [*partners, None, None], strict=True):
        files, comment = {"work.zip": WORK}, "Done."
        ways = ["pair", "misspelt", "stray"]
        if system == "blackboard":
            ways.append("comment")
        way = partner and draw.choice(ways)
        if way in ("pair", "misspelt"):
            name = partner.family if way == "pair" else misspelt(partner.family, draw)
            files = {f"JigsawPuzzle_{author.family}_{name}.zip": WORK}
        elif way == "stray":
            name = draw.choice([partner.name, partner.family])
            strays[unicodedata.normalize("NFD", f"{name} lab.py")] = b""
        elif way == "comment":
            comment = f"Written with {draw.choice([partner.name, partner.family, partner.login])}."
        if draw.random() < 0.4:
            uploads.append(Upload(author, {"work.zip": OLDER_WORK}, EARLY))
        uploads.append(Upload(author, files, IN_TIME, comment))
    return users, getattr(downloads, system)(uploads) | strays, absent


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", ["blackboard", "brightspace", "canvas", "moodle"])
def test_every_file_is_accounted_for_and_only_the_absent_get_zero(week, system, seed):
    users, files, absent = draw_class(system, random.Random(f"{system} {seed}"))
    week.write("class", files)
    week.write("gradebook.csv", getattr(gradebooks, system)(users))
    done = week.upload(system, users)
    assert [user for user, grade in done.grades.items() if grade != "100"] == absent, done.export
    assert set(users[:5]) <= done.grades.keys()
    for user in set(users) - done.grades.keys():
        assert user.family in done.batch.partition("Left out of the upload")[2]

    with opened(week.folder / "class") as top:
        download = read_download(top, week.folder, [])
    attempts = [attempt for hand_in in download.hand_ins for attempt in hand_in.attempts]
    placed = [entry.name for attempt in attempts for _, entry in attempt.parts]
    placed += [stray.name for stray in download.strays]
    names = {name.partition("/")[0] for name in files}
    paperwork = {name for name in names if name == "index.html" or name.endswith("-09.txt")}
    assert sorted(placed) == sorted(names - paperwork)
    assert all(" ".join(stray.name.split()) in done.batch for stray in download.strays)
