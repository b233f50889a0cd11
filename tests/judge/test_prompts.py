"""Tests of reading a program's prompts: directions, menus, side questions and refusals."""

import pytest

from grader.api import Screen
from grader.assignments.topspin.prompts import MENU, SETUP, SHIFT
from grader.checks.dialogue.questions import Answer, ranked_answers


@pytest.mark.parametrize(
    ("prompt", "left", "right"),
    [
        ("Direction (L/R): ", "L", "R"),
        ("Left or right? [l/r] ", "l", "r"),
        ("(L)eft or (R)ight? ", "L", "R"),
        ("Shift left or right? ", "left", "right"),
        ("Enter a direction, LEFT or RIGHT\n", "LEFT", "RIGHT"),
        ("Which way?\n  1. Left\n  2. Right\n", "1", "2"),
        ("1) Shift right  2) Shift left > ", "2", "1"),
        ("Enter 0 for right and 1 for left: ", "1", "0"),
        ("Left or right? 1 = right, 2 = left (default 1): ", "2", "1"),
        ("Shift 3 spaces left (1) or right (2)? ", "1", "2"),
        ("Left = 1, Right = 2: ", "1", "2"),
        ("right or left (1/2)? ", "2", "1"),
        ("Type 'a' to go left or 'd' to go right ", "a", "d"),
        ("press a for left, d for right", "a", "d"),
        ("1 - left\n2 - right\n", "1", "2"),
        ("1=L 2=R ", "1", "2"),
        ("-1 for left, 1 for right: ", "-1", "1"),
        ("< left, > right:", "<", ">"),
        ("Type L for left, anything else for right: ", "L", "x"),
        ("Shift right? (y/n) ", "n", "y"),
    ],
)
def test_the_keys_for_left_and_right_are_read_from_the_prompt(prompt, left, right):
    likeliest = ranked_answers(SHIFT.asks, [Answer("{count}")], Screen(prompt), [])[0]
    assert (likeliest.keys, likeliest.is_sure) == ((left, right), True)


@pytest.mark.parametrize(
    ("prompt", "asked"),
    [
        ("Size of the TopSpin puzzle: ", "size"),
        ("Size of the Top Spin puzzle: ", "size"),
        ("Spin size: ", "spin_size"),
        ("How many pieces does a spin reverse? ", "spin_size"),
        ("Enter the size and the spin size: ", "size"),
        ("How many random spins? ", "moves"),
    ],
)
def test_a_question_is_recognised_though_it_names_other_things(prompt, asked):
    likeliest = ranked_answers(SETUP.asks, [], Screen(prompt), [])[0]
    assert (likeliest.fields, likeliest.is_sure) == ([asked], True)


@pytest.mark.parametrize(
    ("menu", "keys"),
    [
        ("1. Shift\n2. Spin\n3. Quit\nChoice (1-3): ", "123"),
        ("[1] Shift  [2] Spin  [3] Quit > ", "123"),
        ("Shift (1), Spin (2) or Quit (3)? ", "123"),
        ("Type 1 to shift, 2 to spin, 3 to exit: ", "123"),
        ("0: Quit | 1: Spin | 2: Shift ", "210"),
        ("(s)hift, s(p)in, (q)uit ", "spq"),
    ],
)
def test_a_menu_is_read(menu, keys):
    assert "".join(MENU.keys_on("| 1 2 | 3 4\n" + menu).values()) == keys
    assert MENU.is_on(menu)
    assert MENU.is_numbered_on(menu) == (keys == "123")


@pytest.mark.parametrize(
    ("prompt", "answers"),
    [
        ("Press Enter to continue...", [""]),
        ("Pulsa Intro para seguir", [""]),
        ("Ready? (Y/N) ", ["Y", "N"]),
        ("Play again? [y/N] ", ["n", "y"]),
        ("¿Seguro? (s/n) ", ["s", "n"]),
        ("Really?\n1. No\n2. Yes\n", ["2", "1"]),
        ("Enter the size: ", []),
        ("Size (press Enter for 20): ", []),
    ],
)
def test_a_side_question_is_answered(prompt, answers):
    assert Screen(prompt).answers_to_aside() == answers


@pytest.mark.parametrize(
    ("before", "after", "refused"),
    [
        ("Size? ", "That is no number.\nSize? ", True),
        ("Size? ", "Invalid, try again: ", True),
        ("Size? ", "Spin size? ", False),
        ("What size?\nNumber: ", "What spin size?\nNumber: ", False),
        ("> ", "> ", False),
    ],
)
def test_being_asked_again_is_noticed(before, after, refused):
    assert Screen(after).asks_again(Screen(before)) == refused
