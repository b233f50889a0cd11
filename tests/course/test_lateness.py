from datetime import timedelta

import pytest

from grader.course.penalties import days_late
from grader.files.times import BadTime, read_deadline, read_time
from grader.intake.zipping import zipped
from tests.lms.downloads import DUE, LATE, Upload, blackboard, made_up
from tests.week import RIGHT, SATTOLO

ALEX = made_up("Alex Sample", 0)


@pytest.mark.parametrize(
    ("due", "time", "days"),
    [
        ("2026-03-10 13:00", "2026-03-10T18:00:00Z", 0),
        ("2026-03-10 13:00", "2026-03-10T18:00:01Z", 1),
        ("2026-03-10", "2026-03-10 23:59:59 -05:00", 0),
        # The clocks go forward, and the first day has 23 hours.
        ("2026-03-07 13:00", "2026-03-08 13:00 -0500", 1),
        ("2026-03-07 13:00", "2026-03-08 13:01 -0500", 2),
        # They go back: it has 25, and a later time can read as an earlier one.
        ("2026-10-31 13:00", "2026-11-01 13:00 -0600", 1),
        ("2026-11-01 01:30", "2026-11-01 01:10 -0600", 1),
    ],
)
def test_days_are_those_of_the_deadlines_zone(due, time, days):
    assert days_late(read_time(time), read_deadline(f"{due} America/Chicago"), timedelta()) == days


@pytest.mark.parametrize("text", ["3/13/2026 1:00 PM", "13.03.2026 13:00", "13 Mar 2026, 1pm"])
def test_a_date_as_a_spreadsheet_writes_it(text):
    assert str(read_time(text)) == "2026-03-13 13:00:00"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2026-03-10 13:00", "needs its time zone"),
        ("2026-03-10 13:00 CST", "not the same everywhere"),
        ("2026-03-10 13:00 America/Chicgo", "Did you mean 'America/Chicago'"),
        ("3/10/2026 13:00 UTC", "the day or the month first"),
        ("March 10 13:00 UTC", "not a whole date"),
    ],
)
def test_a_doubtful_deadline_is_refused(text, words):
    with pytest.raises(BadTime, match=words):
        read_deadline(text)


def late_class(week, policy):
    uploads = [
        Upload(ALEX, {"a.zip": zipped(RIGHT)}),
        Upload(ALEX, {"a.zip": zipped(SATTOLO)}, LATE),
    ]
    week.write("class", blackboard(uploads))
    week.write("mine.yaml", f"assignments:\n  jigsaw:\n    late: {{{policy}}}\n")
    return week.batch("--rubric", "mine.yaml")


@pytest.mark.parametrize(
    ("policy", "final"),
    [
        ("per_day: 50%", "96"),
        (f"due: {DUE}", "86"),
        (f"due: {DUE}, of: score", "86.4"),
        (f"due: {DUE}, grace_minutes: 66", "96"),
        (f"due: {DUE}, download_zone: Europe/Berlin", "96"),
        ("due: 2026-03-01 UTC, cap: 25%", "71"),
        ("due: 2026-01-01 UTC", "0"),
    ],
)
def test_the_policy(week, policy, final):
    late_class(week, policy)
    assert week.finals == {"asample": final}


def test_an_extension_or_a_moved_deadline_removes_the_penalty_and_runs_no_code(week):
    late_class(week, f"due: {DUE}")
    week.write("out/extensions.csv", "student,due\nAlex Sample,2026-03-10\n")
    assert "86 -> 96  the late penalty changed" in week.batch().text
    (week.out / "extensions.csv").unlink()
    week.batch("--due", "2026-03-09 13:00 America/Chicago")
    week.batch()
    assert week.finals == {"asample": "76"}
    late_class(week, "due: 2026-03-11 America/Chicago")
    assert (week.finals, week.examined) == ({"asample": "96"}, [])


def test_the_last_attempt_in_time_can_count_instead(week):
    late_class(week, f"due: {DUE}")
    week.batch("--attempt", "on-time")
    assert week.finals == {"asample": "100"}


def test_receipts_in_another_zone_are_flagged(week):
    assert "The receipts give times in CDT" in late_class(week, "due: 2026-03-10 Asia/Tokyo").text
