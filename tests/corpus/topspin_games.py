"""TopSpin's game: other right ways to ask and to scramble, and faults."""

from tests.corpus.cases import above, below, body_of, case, first_in, remove, swap

GAME, ARRAY = "top_spin_tester.py", "array_top_spin.py"
WHOLE_GAME = "game.setup game.scramble game.menu game.shift game.spin game.quit game.win"


def asking(prompt, left, right):
    return (
        swap(GAME, '"Left or right (L/R)? ", ["L", "R"]', f"{prompt!r}, {[left, right]}"),
        swap(GAME, 'direction == "L"', f"direction == {left!r}"),
    )


SIDE_BY_SIDE = (
    swap(GAME, "return ArrayTopSpin(", "return Both("),
    swap(
        GAME,
        "def main(",
        """class Both:
    def __init__(self, *sizes):
        from ll_top_spin import LLTopSpin

        self.puzzles = ArrayTopSpin(*sizes), LLTopSpin(*sizes)

    def __getattr__(self, name):
        return lambda: all([getattr(puzzle, name)() for puzzle in self.puzzles])

    def __str__(self):
        return "\\n".join(map(str, self.puzzles))


def main(""",
    ),
)

RIGHT = [
    case("one_is_right", "topspin", *asking("Direction: 1 = right, 2 = left\n> ", "2", "1")),
    case(
        "in_spanish",
        "topspin",
        *asking("¿Hacia dónde? (I/D) ", "I", "D"),
        swap(GAME, "1. Shift\\n  2. Spin\\n  3. Quit", "1. Mover\\n  2. Girar\\n  3. Salir"),
        swap(GAME, "How many places? ", "¿Cuántos? "),
        swap(GAME, "How many pieces? ", "¿Tamaño? "),
    ),
    case(
        "signed_count",
        "topspin",
        body_of(
            GAME,
            "shift",
            """
            count = int(input("Places (positive = left, negative = right): "))
            for _ in range(abs(count)):
                puzzle.shift_left() if count > 0 else puzzle.shift_right()""",
        ),
    ),
    case(
        "extra_questions",
        "topspin",
        below(ARRAY, "ArrayTopSpin(5, 3).spin()"),
        first_in(GAME, "main", 'print("Win, and you will see CONGRATULATIONS!")'),
        first_in(GAME, "main", 'input("Your name? ")\ninput("See the rules? (y/n) ")'),
        swap(
            GAME,
            "        if puzzle.is_solved():",
            '        input("Press Enter")\n        if puzzle.is_solved():',
        ),
        swap(GAME, 'if choice == "3":', 'if choice == "3" and input("Sure? [y/N] ") == "y":'),
    ),
    case(
        "shifts_through_its_own_method",
        "topspin",
        below(
            ARRAY, "def shift(self, places):\n    self._front = self._slot(places)", indent="    "
        ),
        body_of(
            GAME,
            "scramble",
            """
            for _ in range(moves):
                puzzle.shift(random.randint(1, 19))
                puzzle.spin()""",
        ),
    ),
    case("plays_both_classes", "topspin", *SIDE_BY_SIDE),
    case(
        "logs_the_raw_storage_before_every_turn",
        "topspin",
        below(ARRAY, "def __repr__(self):\n    return str(self._pieces)", indent="    "),
        swap(GAME, "print(MENU)", "print(MENU)\n        log.append(repr(puzzle))"),
        swap(
            GAME,
            "    while True:\n        print(puzzle)",
            "    log = []\n    while True:\n        print(puzzle)",
        ),
    ),
]

FAULTY = [
    case(
        "game_file_missing",
        "topspin",
        remove(GAME),
        loses=WHOLE_GAME,
        says="TopSpinTester was not found",
    ),
    case(
        "asks_spin_size_first",
        "topspin",
        swap(GAME, ' size = ask_count("How many pieces? ")', ' spin = ask_count("Spin size? ")'),
        swap(
            GAME,
            'spin_size = ask_count("How many of them does a spin reverse? ")',
            'size, spin_size = ask_count("Size? "), spin',
        ),
        loses="game.setup",
        says="in the handout's order",
    ),
    case(
        "spin_size_always_four",
        "topspin",
        swap(GAME, "ArrayTopSpin(size, spin_size)", "ArrayTopSpin(size, 4)"),
        loses="game.setup",
        says="a different puzzle",
    ),
    case(
        "scramble_never_shifts_19",
        "topspin",
        swap(GAME, "random.randint", "random.randrange"),
        loses="game.scramble",
        says="19 came 0 times",
    ),
    case(
        "scramble_slightly_uneven",
        "topspin",
        swap(GAME, "random.randint(1, LONGEST_RANDOM_SHIFT)", "round(random.uniform(1, 19))"),
        loses="game.scramble",
        says="should be equally likely",
    ),
    case(
        "scramble_crashes",
        "topspin_protocol",
        swap("topspin_tester.py", "choice(range(1, 20))", "choice(20)"),
        loses="game.scramble",
        says="raised TypeError",
    ),
    case(
        "scramble_crashes_and_shifts_go_through_its_own_method",
        "topspin",
        below(
            ARRAY, "def shift(self, places):\n    self._front = self._slot(places)", indent="    "
        ),
        below(ARRAY, "make = classmethod(lambda cls, *sizes: cls(*sizes))", indent="    "),
        swap(GAME, "return ArrayTopSpin(", "return ArrayTopSpin.make("),
        swap(GAME, "random.randint", "random.randInt"),
        swap(GAME, '"L":\n            puzzle.shift_left()', '"L":\n            puzzle.shift(1)'),
        swap(GAME, "puzzle.shift_right()", "puzzle.shift(-1)"),
        loses="game.scramble",
        says="no attribute 'randInt'",
    ),
    case(
        "board_shown_once",
        "topspin",
        first_in(ARRAY, "is_solved", 'print("DEBUG", *self._from_front())'),
        swap(
            GAME, "    while True:\n        print(puzzle)\n", "    print(puzzle)\n    while True:\n"
        ),
        loses="game.menu",
        says="board should be shown before every turn",
    ),
    case(
        "crashes_at_the_first_menu",
        "topspin",
        swap(GAME, 'choice = ask_choice("Your choice: "', 'choice = ask("Your choice: "'),
        loses="game.menu game.shift game.spin game.quit game.win",
        says="name 'ask' is not defined",
    ),
    case(
        "menu_numbered_wrongly",
        "topspin",
        swap(GAME, "1. Shift\\n  2. Spin", "1. Spin\\n  2. Shift"),
        swap(GAME, 'choice == "1"', 'choice == "2"'),
        loses="game.menu",
        says="1 Shift, 2 Spin and 3 Quit",
    ),
    case(
        "legend_says_left_and_goes_right",
        "topspin",
        *asking("1 for left, 2 for right: ", "2", "1"),
        loses="game.shift",
        says="Left and right are swapped.",
    ),
    case(
        "spin_is_named_but_not_called",
        "topspin",
        swap(GAME, "else:\n            puzzle.spin()", "else:\n            puzzle.spin"),
        loses="game.spin",
        says="`puzzle.spin` has no brackets",
    ),
    case(
        "quit_raises",
        "topspin",
        swap(GAME, '"3":\n            return', '"3":\n            sys.exit()'),
        loses="game.quit",
        says="NameError",
    ),
    case(
        "wins_only_after_a_spin",
        "topspin",
        swap(GAME, "if puzzle.is_solved():", 'if choice == "2" and puzzle.is_solved():'),
        loses="game.win",
        says="the game did not say so",
    ),
    case(
        "congratulates_after_every_turn",
        "topspin",
        swap(GAME, "is_solved():", "is_solved:"),
        loses="game.win",
        says="`puzzle.is_solved` is a function that is not called",
    ),
    case(
        "congratulates_after_every_turn_and_scrambles_short",
        "topspin",
        swap(GAME, "is_solved():", "is_solved:"),
        swap(GAME, "random.randint", "random.randrange"),
        loses="game.win game.scramble",
        says="congratulated the player, but the board",
    ),
    case(
        "congratulates_after_every_turn_on_a_class_that_cannot_spin",
        "topspin",
        swap(GAME, "is_solved():", "is_solved:"),
        swap(ARRAY, "range(self._spin_size // 2)", "range(self._spin_size)"),
        loses="game.win array.spin",
        says="congratulated the player, but the board",
    ),
    case(
        "plays_both_classes_with_left_and_right_swapped",
        "topspin",
        *SIDE_BY_SIDE,
        swap(GAME, 'direction == "L"', 'direction == "R"'),
        loses="game.shift",
        says="Left and right are swapped.",
    ),
    case(
        "asks_again_since_its_class_rejects_most_sizes_and_never_spins",
        "topspin",
        swap(ARRAY, "check_sizes(size, spin_size)", "check_sizes(spin_size, size)"),
        swap(GAME, "else:\n            puzzle.spin()", "else:\n            pass"),
        loses="array.constructor game.spin",
        may_lose="array.efficiency array.structure",
        says="The board did not change.",
    ),
    case(
        "always_shifts_left",
        "topspin",
        swap(GAME, 'direction == "L"', 'direction == "l" or "L"'),
        loses="game.shift",
        says="Write `direction in ('l', 'L')`",
    ),
    case(
        "reduces_the_count_as_if_there_were_twenty_pieces",
        "topspin",
        swap(GAME, "range(count)", "range(count % 20)"),
        loses="game.shift",
        says="Shift left by 23 gave the wrong board",
    ),
    case(
        "scramble_makes_one_move_too_few",
        "topspin",
        swap(GAME, "range(moves)", "range(1, moves)"),
        loses="game.scramble",
        says="the wrong number of random moves",
    ),
    case(
        "plays_both_classes_and_never_shifts_19",
        "topspin",
        *SIDE_BY_SIDE,
        swap(GAME, "random.randint", "random.randrange"),
        loses="game.scramble",
        says="19 came 0 times",
    ),
    case(
        "adds_each_count_to_the_last",
        "topspin",
        swap(GAME, "range(count)", "range(sum(COUNTS))"),
        swap(GAME, "    direction = ", "    COUNTS.append(count)\n    direction = "),
        above(GAME, "COUNTS = []"),
        loses="game.shift",
        says="Shift right by",
    ),
    case(
        "does_not_win_after_a_right_shift",
        "topspin",
        swap(GAME, "shift_right()", "shift_right()\n    return direction"),
        swap(GAME, "    shift(puzzle)", "    if shift(puzzle) == 'R':\n                continue"),
        loses="game.win",
        says="solved (1 2 3 4 5), but the game did not say so",
    ),
    case(
        "compares_the_printed_pieces_as_text",
        "topspin",
        swap(
            GAME,
            "puzzle.is_solved()",
            "(shown := re.findall('[0-9]+', str(puzzle))) == sorted(shown)",
        ),
        above(GAME, "import re"),
        loses="game.win",
        says="19 20), but the game did not say so",
    ),
    case(
        "runs_wide_numbers_together_in_its_own_drawing",
        "topspin",
        swap(GAME, "print(puzzle)", "print(''.join(f'{n:2}' for n in puzzle._from_front()))"),
        loses="game.menu",
        says="The current board should be shown before every turn.",
    ),
]

UNREADABLE = case(
    "direction_is_a_riddle", "topspin", *asking("Speak, friend: ", "MELLON", "NAMARIE")
)
