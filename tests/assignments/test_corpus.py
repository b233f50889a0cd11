"""Fair, sharp and charged once, on every submission whose verdict we know."""

import re
import subprocess
import sys
from dataclasses import replace
from decimal import Decimal

import pytest

from grader import catalog
from grader.assignments.topspin import model, winning
from grader.batch.pool import JudgePool
from grader.intake.submission import read_submission
from tests.corpus import java, jigsaw, topspin_classes, topspin_games
from tests.corpus.cases import ROOT
from tests.verdicts import criterion, expect_verdict, over


@over([*topspin_classes.RIGHT, *topspin_games.RIGHT, *jigsaw.RIGHT])
def test_a_right_solution_gets_full_marks(grade, case):
    result = grade(case)
    expect_verdict(case, result)
    assert result.score == 100
    assert not any(each.stand_ins for each in result.criteria)


@over([*topspin_classes.FAULTY, *topspin_games.FAULTY, *jigsaw.FAULTY])
def test_a_fault_costs_its_own_criterion_and_its_example_shows_it(grade, case, tmp_path):
    result = grade(case)
    expect_verdict(case, result)
    for example in {each.evidence.example for each in result.criteria if each.evidence} - {None}:
        right = replace(case, name="right", edits=())
        faulty, sound = (run_example(example, each.write_to(tmp_path)) for each in (case, right))
        assert faulty != sound, example
        assert not re.search("ImportError|ModuleNotFoundError|NameError|SyntaxError", sound), (
            example
        )


def test_every_faulty_topspin_case_checks_the_words_of_its_message():
    cases = [*topspin_classes.FAULTY, *topspin_games.FAULTY, *java.FAULTY]
    assert not [case.name for case in cases if case.assignment == "topspin" and not case.says]


def run_example(example, folder):
    """Paste the lines into a file in the student's folder, and give what running it shows."""
    (folder / "example.py").write_text(example)
    seeded = "import random, runpy; random.Random.seed.__defaults__ = (1, 2); random.seed(1); "
    command = [sys.executable, "-B", "-c", seeded + "runpy.run_path('example.py')"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    return f"{done.returncode} {done.stdout} {done.stderr.strip().rpartition(chr(10))[2]}"


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 6))]
)
@pytest.mark.parametrize("assignment", ["topspin", "jigsaw"])
def test_the_reference_scores_100_and_the_template_0(assignment, seed):
    folders = {
        name: read_submission(ROOT / name / assignment, name)
        for name in ("reference", "student_template")
    }
    with JudgePool(catalog.find(assignment), catalog.rubric_in_force(seed=seed), jobs=1) as pool:
        scores = {
            each.submission: (each.status, each.score) for each in pool.grade(folders.values())
        }
    assert scores == {"reference": ("graded", 100), "student_template": ("graded", 0)}


@pytest.mark.parametrize(
    ("case", "score"), [(jigsaw.SATTOLO, 4), (jigsaw.NAIVE_SHUFFLE, 2), (jigsaw.UNTIDY, 2)]
)
def test_part_credit(grade, case, score):
    (name,) = case.loses
    partial = criterion(grade(case), name)
    assert (partial.status, partial.score) == ("partial", Decimal(score))


def test_a_game_that_cannot_be_followed_waits_for_a_person(grade):
    result = grade(topspin_games.UNREADABLE)
    shift = criterion(result, "topspin.game.shift")
    assert (result.status, shift.status, shift.score) == ("review", "review", None)
    assert "Speak, friend" in shift.evidence.transcript
    assert not [each.id for each in result.criteria if each.status in ("failed", "blocked")]


@pytest.mark.parametrize("last_move", [model.LEFT, model.RIGHT])
@pytest.mark.parametrize("places", range(1, 20))
def test_the_large_ring_can_be_won_with_a_shift_after_any_one_random_move(places, last_move):
    board = model.new_board(winning.LARGE_SIZE)
    for step in (model.left(places), model.spin()):
        board = model.after(board, step, winning.SPIN_SIZE)
    steps = winning._solution(board, winning.SPIN_SIZE, False, last_move)
    for step in steps:
        assert board != sorted(board)
        board = model.after(board, step, winning.SPIN_SIZE)
    assert (board, steps[-1].move) == (sorted(board), last_move)


def test_a_crash_on_a_bad_menu_choice_earns_only_a_note(grade):
    asks_for_a_number = topspin_games.swap(
        topspin_games.GAME, 'ask_choice("Your choice: ", ["1", "2", "3"])', 'str(int(input("? ")))'
    )
    result = grade(topspin_games.case("crashes_on_a_letter", "topspin", asks_for_a_number))
    assert result.score == 100
    assert any("a menu choice that is not a number" in note for note in result.notes)


def test_the_result_says_where_a_stand_in_was_used(grade):
    (case,) = (each for each in topspin_classes.FAULTY if each.name == "shifts_swapped")
    result = grade(case)
    assert criterion(result, "topspin.game.shift").stand_ins == ("ArrayTopSpin",)
    assert criterion(result, "topspin.linked.shift").stand_ins == ()


def test_the_example_is_the_smallest_and_in_the_students_spelling(grade):
    broken = topspin_classes.case(
        "right_is_left",
        "topspin_java_style",
        topspin_classes.swap(
            "LLTopSpin.py", "self.__front = self.__front.getPrev()", "self.shiftLeft()"
        ),
    )
    shift = criterion(grade(broken), "topspin.linked.shift")
    assert shift.evidence.example.split("\n") == [
        "from LLTopSpin import LLTopSpin",
        "ll_top_spin = LLTopSpin(3, 1)",
        "ll_top_spin.shiftRight()",
        "print(ll_top_spin.toString())",
    ]
    assert (shift.evidence.expected, shift.evidence.seen) == ("3 1 2", "2 3 1")
    assert (shift.location.file, shift.location.line) == ("LLTopSpin.py", 26)
