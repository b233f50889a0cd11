"""python -m benchmarks.matching: the cost of matching a class to another course's roster."""

import random
import tempfile
import time
from pathlib import Path
from statistics import mean

from grader import catalog
from grader.batch.download import read_download
from grader.course.course import Course
from grader.course.roster_file import read_roster
from grader.intake.entries import opened
from grader.intake.zipping import zipped
from grader.interpreter import collect_garbage_rarely

SMALL, LARGE = 1_000, 10_000
MOST_ALLOWED = 12
_ROUNDS = 3
_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def _names(size: int, draw: random.Random) -> list[str]:
    """Return random full names. Given names repeat, as in a real class."""
    given = ["".join(random.Random(number).choices(_SYLLABLES, k=3)) for number in range(300)]
    return [
        f"{draw.choice(given)} {''.join(draw.choices(_SYLLABLES, k=4))}".title()
        for _ in range(size)
    ]


def _seconds_to_match(size: int) -> float:
    """Return the CPU time of all that `batch` does before it grades."""
    draw, assignment = random.Random(size), catalog.find("jigsaw")
    rubric = catalog.rubric_in_force().assignments["jigsaw"]
    with tempfile.TemporaryDirectory() as name:
        roster_file, source = Path(name, "roster.csv"), Path(name, "class.zip")
        rows = [f"user{number},{person}\n" for number, person in enumerate(_names(size, draw))]
        roster_file.write_text("username,name\n" + "".join(rows))
        source.write_bytes(zipped({f"{person}/lab.py": b"pass\n" for person in _names(size, draw)}))
        started = time.process_time()
        with opened(source) as top:
            roster = read_roster(roster_file)
            download = read_download(top, source, [], roster)
            course = Course(download, roster, rubric, assignment.archive, Path(name, "out"), {})
        seconds = time.process_time() - started
    if len(course.missing) < 0.99 * size:
        raise SystemExit("The names were meant to match nobody.")
    return seconds


def _round() -> tuple[float, float]:
    """Return the time for the large class, and the mean time for a small one.

    Small classes are matched before and after the large one, with as many names in all. A machine's
    speed drifts, and one short run could fall wholly within a fast spell.
    """
    half = range(LARGE // SMALL // 2)
    before = [_seconds_to_match(SMALL) for _ in half]
    large = _seconds_to_match(LARGE)
    after = [_seconds_to_match(SMALL) for _ in half]
    return large, mean(before + after)


def report() -> bool:
    """Print the ratio, and return whether it is within its bound."""
    collect_garbage_rarely()
    # The first run pays for imports.
    _seconds_to_match(SMALL)
    large, small = map(mean, zip(*(_round() for _ in range(_ROUNDS)), strict=True))
    print(
        f"Matching {LARGE:,} unmatched names takes {large:.2f} s of CPU, {large / small:.1f} times "
        f"as much as {SMALL:,}. The most allowed is {MOST_ALLOWED}."
    )
    return large / small <= MOST_ALLOWED


if __name__ == "__main__":
    raise SystemExit(not report())
