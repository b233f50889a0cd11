"""Forms and menus: one set of checks plays programs that are worded in different ways."""

import pytest

from tests.own import grade_all, write_assignment

DECLARED = """\
from grader.api import Assignment

ASSIGNMENT = Assignment(program="bank")
"""
CHECKS = """\
from grader.api import *

OPENING = Form(balance=Ask("balance|start"), limit=Ask("limit|overdraft"))
MENU = Menu(move="move|transfer", quit="quit|exit")
MOVE = Form(
    amount=Ask("amount|how much"),
    way=Ask("direction|which way", options={"in": "in|deposit", "out": "out|withdraw"}),
)

def opened(balance=100):
    bank = Dialogue(run_program(), MENU)
    bank.fill(OPENING, balance=balance, limit=7)
    return bank

def at_the_form():
    bank = opened()
    bank.choose("move")
    return bank

def rate(bank, route):
    if "130" in bank.screen:
        return "works"
    return "meant" if route.is_sure and route.is_complete else "no"

@criterion("menu")
def test_menu():
    assert MENU.is_numbered_on(opened().screen), "The menu is numbered wrongly."

@criterion("move")
@shrinks_to(amounts=[1])
def test_move(amounts=(30, 20, 10)):
    route = MOVE.learn(at_the_form, [{"amount": 30, "way": "in"}], rate)
    if route.rating == "no":
        raise NeedsReview("No way in.")
    bank, balance = opened(), 100
    for amount in amounts:
        bank.choose("move")
        bank.fill(route, amount=amount, way="out")
        balance -= amount
        bank.program.expect(str(balance))

@criterion("quit")
def test_quit():
    bank = opened()
    bank.choose("quit")
    bank.confirm()
    bank.program.expect_exit()
"""
PROGRAM = """\
{opening}
while True:
    print("Balance:", balance)
    choice = input({menu!r})
    if choice == {quit!r}:
        {sure}
    else:
        {move}
"""
USUAL = {
    "opening": "balance = int(input('Starting balance: ')); input('Limit: ')",
    "menu": "1. Move\n2. Quit\n> ",
    "quit": "2",
    "sure": "break",
    "move": "n = int(input('Amount: ')); balance += n if input('In or out? ') == 'in' else -n",
}
# How each program differs from the usual one, and the criteria that this must cost.
PROGRAMS = {
    "usual": ({}, {}),
    "other order": ({"opening": "input('Overdraft? '); balance = int(input('Balance? '))"}, {}),
    "asides": (
        {
            "opening": f"input('Your name? '); {USUAL['opening']}; input('Press Enter')",
            "sure": "input('Sure? (y/n) ') == 'y' and exit()",
        },
        {},
    ),
    "a legend": (
        {
            "move": "w = input('1 = withdraw, 2 = deposit: '); "
            "n = int(input('How much? ')); balance += n if w == '2' else -n"
        },
        {},
    ),
    "one line": (
        {
            "move": "w, n = input('Direction (i/o) and amount: ').split(); "
            "balance += int(n) if w == 'i' else -int(n)"
        },
        {},
    ),
    "a sign": ({"move": "balance += int(input('Amount (negative to withdraw): '))"}, {}),
    "a wrong menu": (
        {"menu": "1. Exit\n2. Transfer\n> ", "quit": "1"},
        {"menu": "failed"},
    ),
    "a legend that lies": (
        {"move": USUAL["move"].replace("== 'in'", "== 'out'")},
        {"move": "failed"},
    ),
    "a riddle": (
        {"move": "n = int(input('Amount: ')); balance += n if input('Word? ') == 'xyzzy' else 0"},
        {"move": "review"},
    ),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("banks")
    write_assignment(folder, DECLARED, CHECKS)
    banks = ({"bank.py": PROGRAM.format(**USUAL | own)} for own, _ in PROGRAMS.values())
    return {
        name: {criterion.id: criterion for criterion in result.criteria}
        for name, result in zip(PROGRAMS, grade_all(folder, *banks), strict=True)
    }


@pytest.mark.parametrize("program", PROGRAMS)
def test_any_wording_is_followed_and_held_to_its_word(results, program):
    lost = {name: found for name, found in results[program].items() if found.status != "passed"}
    statuses = {name: found.status for name, found in lost.items()}
    assert len(results[program]) == 3
    assert statuses == PROGRAMS[program][1], [found.message for found in lost.values()]


def test_a_failure_is_shown_on_the_smaller_case(results):
    assert results["a legend that lies"]["move"].evidence.expected == "99"


def test_a_form_needs_all_its_values(tmp_path):
    checks = CHECKS.replace("balance=balance, limit=7", "balance=balance")
    write_assignment(tmp_path, DECLARED, checks)
    (result,) = grade_all(tmp_path, {"bank.py": PROGRAM.format(**USUAL)})
    assert "the form needs one value for each of balance, limit" in result.reason


@pytest.mark.parametrize(
    ("prompt", "is_searched"), [("Starting balance: ", False), ("Number: ", True)]
)
def test_a_later_trial_searches_only_if_the_prompts_are_unclear(tmp_path, prompt, is_searched):
    checks = """\
        from grader.api import *

        @criterion("one")
        def test_it():
            typed = []

            def rate(bank, route):
                typed.append(bank.program.transcript())
                return "meant" if route.is_complete else "no"

            form = Form(balance=Ask("balance"))
            form.learn(lambda: Dialogue(run_program()), [{"balance": 50}, {"balance": 60}], rate)
            later = next(at for at, lines in enumerate(typed) if "«60»" in lines)
            note(f"{later > 1} {len(typed) - later > 1}")
        """
    write_assignment(tmp_path, DECLARED, checks)
    (result,) = grade_all(tmp_path, {"bank.py": f"input({prompt!r})"})
    assert f"True {is_searched}" in result.notes
