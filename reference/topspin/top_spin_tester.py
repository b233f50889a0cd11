"""Play TopSpin in the terminal: python top_spin_tester.py"""

import random

from array_top_spin import ArrayTopSpin
from invalid_top_spin_exception import InvalidTopSpinException
from top_spin import TopSpin

LONGEST_RANDOM_SHIFT = 19
MENU = "  1. Shift\n  2. Spin\n  3. Quit"


def ask_count(question: str) -> int:
    """Ask until the answer is a whole number, 0 or more."""
    while not (answer := input(question).strip()).isdecimal():
        print("Please type a whole number, such as 4.")
    return int(answer)


def ask_choice(question: str, choices: list[str]) -> str:
    """Ask until the answer is one of the choices, in either letter case."""
    while (answer := input(question).strip().upper()) not in choices:
        print(f"Please type one of {', '.join(choices)}.")
    return answer


def ask_for_puzzle() -> TopSpin:
    """Ask for sizes until they make a puzzle."""
    while True:
        size = ask_count("How many pieces? ")
        spin_size = ask_count("How many of them does a spin reverse? ")
        try:
            return ArrayTopSpin(size, spin_size)
        except InvalidTopSpinException as error:
            print(error)


def scramble(puzzle: TopSpin, moves: int) -> None:
    """Make random moves, each a shift to the left and then a spin."""
    for _ in range(moves):
        for _ in range(random.randint(1, LONGEST_RANDOM_SHIFT)):
            puzzle.shift_left()
        puzzle.spin()


def shift(puzzle: TopSpin) -> None:
    """Ask how far and which way, and shift."""
    count = ask_count("How many places? ")
    direction = ask_choice("Left or right (L/R)? ", ["L", "R"])
    for _ in range(count):
        if direction == "L":
            puzzle.shift_left()
        else:
            puzzle.shift_right()


def play(puzzle: TopSpin) -> None:
    """Take turns until the player wins or quits."""
    while True:
        print(puzzle)
        print(MENU)
        choice = ask_choice("Your choice: ", ["1", "2", "3"])
        if choice == "3":
            return
        if choice == "1":
            shift(puzzle)
        else:
            puzzle.spin()
        if puzzle.is_solved():
            print(puzzle)
            print("CONGRATULATIONS!")
            return


def main() -> None:
    """Set a puzzle up and play it. Ctrl-C and the end of input both mean quit."""
    try:
        puzzle = ask_for_puzzle()
        scramble(puzzle, ask_count("How many random moves? "))
        play(puzzle)
    except (EOFError, KeyboardInterrupt):
        print()


if __name__ == "__main__":
    main()
