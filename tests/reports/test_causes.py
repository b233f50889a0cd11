"""Reports put the cause first, explain it once, and send the student nowhere else."""

import re

import pytest
from rich.console import Console

from grader import catalog
from grader.intake.submission import read_submission
from grader.reports.feedback import losses
from grader.reports.formats import FORMATS
from grader.reports.terminal import SelfCheck
from grader.result.scoring import scored
from tests.corpus import topspin_classes, topspin_games
from tests.corpus.cases import ROOT, case, swap
from tests.verdicts import criterion

CASES = {each.name: each for each in (*topspin_classes.FAULTY, *topspin_games.FAULTY)}


def on_terminal(result):
    console = Console(width=200)
    with console.capture() as captured:
        console.print(SelfCheck(result, []))
    return captured.get()


def test_a_stale_link_comes_before_the_moves_that_trip_over_it(grade):
    result = grade(CASES["stale_back_link"])
    expected = [f"topspin.linked.{name}" for name in ("structure", "shift", "spin")]
    assert [first.id for first, *_ in losses(result)] == expected
    assert "Fix topspin.linked.structure first" in on_terminal(result)
    for name in ("gradescope", "junit"):
        report = FORMATS[name].render(result, ROOT)
        named = re.findall(r'linked(?:\.|" name=")(structure|shift|spin)', report)
        assert [f"topspin.linked.{one}" for one in dict.fromkeys(named)] == expected, name


def test_a_move_that_makes_the_text_crash_is_marked(grade):
    broken = CASES["shift_never_wraps"]
    place = criterion(grade(broken), "topspin.array.shift").location
    lines = broken.submission().files[place.file].decode().split("\n")[: place.line]
    assert re.findall(r"def (\w+)", "\n".join(lines))[-1] == "shiftLeft"


@pytest.mark.slow
def test_a_game_in_which_no_choice_works_is_explained_once(grade):
    edits = [swap(topspin_games.GAME, f'choice == "{key}"', f"choice == {key}") for key in "13"]
    result = grade(case("choice_is_a_number", "topspin", *edits))
    lost = [each.id for each in losses(result)[0]]
    assert {"topspin.game.shift", "topspin.game.quit"} <= set(lost)
    assert on_terminal(result).count("compares text with a number") == 1


def test_one_crash_is_explained_once(grade):
    assert len(losses(grade(CASES["crashes_at_the_first_menu"]))) == 1


def test_no_stand_in_is_named_for_a_right_class(grade):
    result = grade(CASES["spin_is_named_but_not_called"])
    assert not [each.id for each in result.criteria if each.stand_ins]


def test_work_for_another_assignment_is_called_so(examine):
    def report(folder):
        findings = examine("topspin", read_submission(ROOT / folder))
        return on_terminal(scored(findings, catalog.rubric_in_force()))

    other, blank = report("reference/jigsaw"), report("student_template/topspin")
    assert "another assignment" in other and "Everyone starts" not in other
    assert "Everyone starts" in blank and "another assignment" not in blank
