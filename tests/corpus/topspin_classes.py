"""TopSpin's classes: other right ways to write them, and faults."""

from tests.corpus.cases import (
    above,
    below,
    body_of,
    case,
    copy,
    first_in,
    remove,
    swap,
    with_template,
)

ARRAY, LINKED, BOARD = "array_top_spin.py", "ll_top_spin.py", "board.py"
EXCEPTION, NODE = "invalid_top_spin_exception.py", "doubly_linked_node.py"
PARTS = ("constructor", "display", "shift", "spin", "solved", "structure", "efficiency")
WHOLE_ARRAY = " ".join(f"array.{part}" for part in PARTS)
WHOLE_LINKED = " ".join(f"linked.{part}" for part in PARTS)

ROOM_FOR_A_HUNDRED = first_in(ARRAY, "__init__", "if size > 100:\n    raise IndexError(size)")

RIGHT = [
    case("java_style", "topspin_java_style"),
    case("protocol", "topspin_protocol"),
    case("shared_base", "topspin_shared_base"),
    case("plain", "topspin_plain"),
    case(
        "interface_refuses_through_a_helper",
        "topspin_java_style",
        swap("TopSpin.py", "raise NotImplementedError", "self.refuse()"),
        below("TopSpin.py", "def refuse(self):\n\traise NotImplementedError", indent="\t"),
    ),
    case(
        "keeps_a_history_and_its_links_in_a_pair",
        "topspin",
        first_in(ARRAY, "__init__", "self._history = []"),
        first_in(ARRAY, "_slot", "self._history.append(None)"),
        swap(LINKED, ".previous", ".links[0]"),
        swap(LINKED, ".next", ".links[1]"),
        swap(NODE, "self.previous = self\n", "self.links = [self, self]\n"),
        swap(NODE, ".previous", ".links[0]"),
        swap(NODE, ".next", ".links[1]"),
    ),
    case(
        "old_copies_and_the_template",
        "topspin",
        copy(ARRAY, "array_top_spin_old.py"),
        copy(ARRAY, "backup/array_top_spin.py"),
        swap("array_top_spin_old.py", "self._slot(1)", "0"),
        with_template("topspin", "handout"),
        says="ArrayTopSpin was taken from array_top_spin.py",
    ),
    case(
        "scratch_code_below_a_class",
        "topspin",
        below(LINKED, "while True:\n    try:\n        int(input())\n    except:\n        pass"),
        below(ARRAY, "print(ArrayTopSpin(0, 0))"),
        says="The code above it was graded",
    ),
    case(
        "debug_text_made_beforehand",
        "topspin",
        first_in(ARRAY, "shift_left", "text = str(self)\nprint(text)"),
        first_in(LINKED, "spin", "self._show(str(self))"),
        below(LINKED, "def _show(self, text):\n    print('now', text)", indent="    "),
    ),
]

FAULTY = [
    case(
        "interface_of_plain_methods",
        "topspin",
        swap("top_spin.py", "    @abstractmethod\n", ""),
        loses="interface",
        says="is not abstract",
    ),
    case(
        "interface_file_missing",
        "topspin",
        remove("top_spin.py"),
        loses="interface",
        says="No file defines the class TopSpin.",
    ),
    case(
        "exception_file_missing",
        "topspin",
        remove(EXCEPTION),
        loses="exception",
        says="No file defines the class InvalidTopSpinException.",
    ),
    case(
        "exception_is_no_exception",
        "topspin",
        swap(EXCEPTION, "(RuntimeError)", ""),
        loses="exception",
        says="is not a runtime error",
    ),
    case(
        "exception_has_a_body",
        "topspin",
        below(EXCEPTION, "code = 1", indent="    "),
        loses="exception",
        says="should have an empty body",
    ),
    case(
        "array_does_not_parse",
        "topspin",
        swap(ARRAY, "def spin(self) -> None:", "def spin(self)"),
        loses=WHOLE_ARRAY,
        says="of array_top_spin.py is not valid Python",
    ),
    case(
        "linked_imports_what_is_not_here",
        "topspin",
        above(LINKED, "import no_such_library"),
        loses=WHOLE_LINKED,
        says="list it under `packages`",
    ),
    case(
        "node_file_missing",
        "topspin",
        remove("doubly_linked_node.py"),
        loses=WHOLE_LINKED,
        says="No module named 'doubly_linked_node'",
    ),
    case(
        "constructor_rejects_a_full_window",
        "topspin",
        first_in(ARRAY, "__init__", "check_sizes(size - 1, spin_size)"),
        loses="array.constructor",
        says="raised InvalidTopSpinException",
    ),
    case(
        "array_has_room_for_a_hundred",
        "topspin",
        ROOM_FOR_A_HUNDRED,
        loses="array.constructor",
        says="raised IndexError",
    ),
    case(
        "array_has_room_for_a_hundred_and_is_slow",
        "topspin",
        ROOM_FOR_A_HUNDRED,
        body_of(ARRAY, "shift_left", "self._pieces.append(self._pieces.pop(0))"),
        body_of(ARRAY, "shift_right", "self._pieces.insert(0, self._pieces.pop())"),
        loses="array.constructor array.efficiency",
        says="grows with the size",
    ),
    case(
        "constructor_counts_from_zero",
        "topspin",
        swap(ARRAY, "range(1, size + 1)", "range(size)"),
        loses="array.constructor",
        says="should hold the pieces 1 to size",
    ),
    case(
        "pieces_shared_between_puzzles",
        "topspin",
        swap(ARRAY, "self._pieces = list", "self._pieces[:] = list"),
        below(ARRAY, "_pieces = []", indent="    "),
        loses="array.constructor",
        says="Using one ArrayTopSpin changes another",
    ),
    case(
        "display_ignores_the_front",
        "topspin",
        swap(ARRAY, "draw(self._from_front()", "draw(self._pieces"),
        loses="array.display",
        says="starting at the window",
    ),
    case(
        "display_prints_instead",
        "topspin",
        swap(LINKED, "return draw(self._from_front(), self._spin_size)", "print(1)"),
        loses="linked.display",
        says="prints the text instead of returning it",
    ),
    case(
        "display_turns_the_ring",
        "topspin",
        body_of(
            ARRAY,
            "__str__",
            "text = draw(self._from_front(), self._spin_size)\nself.shift_left()\nreturn text",
        ),
        loses="array.display",
        says="gave two different answers",
    ),
    case(
        "display_runs_wide_numbers_together",
        "topspin",
        swap(
            BOARD,
            '" ".join(cells[spin_size:])',
            '"".join(f"{cell:>3}" for cell in cells[spin_size:]).removeprefix(" ")',
        ),
        loses="array.display linked.display",
        says="numbers run together",
    ),
    case(
        "shifts_swapped",
        "topspin",
        swap(ARRAY, "self._front = self._slot(1)", "self._front = self._slot(-1 )"),
        swap(ARRAY, "self._front = self._slot(-1)", "self._front = self._slot(1)"),
        loses="array.shift",
        says="Left and right are swapped.",
    ),
    case(
        "both_shifts_go_left",
        "topspin",
        swap(ARRAY, "self._front = self._slot(-1)", "self._front = self._slot(1)"),
        loses="array.shift",
        says="Both directions move the pieces to the left.",
    ),
    case(
        "no_move_moves_the_pieces",
        "topspin",
        *(
            body_of(ARRAY, move, "self._moved = True")
            for move in ("shift_left", "shift_right", "spin")
        ),
        loses="array.shift array.spin array.efficiency",
        says="no move works",
    ),
    case(
        "shift_never_wraps",
        "topspin_java_style",
        swap("ArrayTopSpin.py", "== self.__size)", "is self.__size)"),
        swap(
            "ArrayTopSpin.py",
            "n = self.__nums[(self.__front + i) % self.__size]",
            "n = self.__nums[self.__front] and self.__nums[(self.__front + i) % self.__size]",
        ),
        loses="array.shift",
        says="shiftLeft, the board cannot be shown",
    ),
    case(
        "spin_stops_at_the_end_of_storage",
        "topspin",
        swap(
            ARRAY,
            "far = self._slot(self._spin_size - 1 - step)",
            "far = min(self._front + self._spin_size - 1 - step, len(pieces) - 1)",
        ),
        loses="array.spin",
        says="It must wrap round",
    ),
    case(
        "spin_wrong_for_odd_windows",
        "topspin",
        swap(
            LINKED,
            "range(self._spin_size // 2)",
            "range((self._spin_size | 1) // 2 + (self._spin_size % 2) * 2)",
        ),
        loses="linked.spin",
        says="LLTopSpin.spin gave the wrong board",
    ),
    case(
        "spin_left_abstract",
        "topspin",
        swap(ARRAY, "def spin(", "def twirl("),
        loses="array.spin",
        says="ArrayTopSpin has no spin of its own.",
    ),
    case(
        "solved_compares_with_is",
        "topspin_java_style",
        swap("LLTopSpin.py", "curr.getData() != i", "curr.getData() is not i"),
        loses="linked.solved",
        says="isSolved gave the wrong answer",
    ),
    case(
        "solved_ignores_the_front",
        "topspin",
        swap(ARRAY, "in_order(self._from_front())", "in_order(self._pieces)"),
        loses="array.solved",
        says="is_solved gave the wrong answer",
    ),
    case(
        "solved_is_always_true",
        "topspin",
        body_of(ARRAY, "is_solved", "return True"),
        loses="array.solved",
        says="does not look at the pieces",
    ),
    case(
        "solved_is_always_true_and_no_spin_unsolves",
        "topspin",
        body_of(ARRAY, "is_solved", "return True"),
        body_of(ARRAY, "spin", "pass"),
        loses="array.solved array.spin",
        says="does not look at the pieces",
    ),
    case(
        "solved_moves_the_front",
        "topspin",
        body_of(
            LINKED,
            "is_solved",
            "answer = in_order(self._from_front())\nself.shift_left()\nreturn answer",
        ),
        loses="linked.solved",
        says="should not change the board",
    ),
    case(
        "array_is_a_dict",
        "topspin",
        swap(ARRAY, "list(range(1, size + 1))", "dict(enumerate(range(1, size + 1)))"),
        loses="array.structure",
        says="should be kept in an array",
    ),
    case(
        "list_kept_beside_the_chain",
        "topspin",
        first_in(LINKED, "__init__", "self._all = list(range(size))"),
        loses="linked.structure",
        says="beside the chain",
    ),
    case(
        "stale_back_link",
        "topspin_shared_base",
        swap("doubly_linked_node.py", "        self.after.before = self.before\n", ""),
        loses="linked.structure",
        may_lose="linked.spin linked.shift",
        says="also point that other node back",
    ),
    case(
        "shift_pops_the_first",
        "topspin",
        body_of(
            ARRAY,
            "shift_left",
            """
            self._pieces.append(self._pieces.pop(0))""",
        ),
        loses="array.efficiency",
        says="shift_left grows with the size",
    ),
    case(
        "shift_searches_the_array",
        "topspin",
        body_of(
            ARRAY, "shift_left", "self._front = self._pieces.index(self._pieces[self._slot(1)])"
        ),
        loses="array.efficiency",
        says="shift_left grows with the size",
    ),
    case(
        "right_shift_walks_round",
        "topspin",
        body_of(
            LINKED,
            "shift_right",
            """
            node = self._front
            while node.next is not self._front:
                node = node.next
            self._front = node""",
        ),
        loses="linked.efficiency",
        says="shift_right grows with the size",
    ),
    case(
        "constructor_takes_one_piece_only",
        "topspin",
        first_in(LINKED, "__init__", "if size > 1:\n    raise ValueError(size)"),
        loses=WHOLE_LINKED,
        says="Another mistake stops this check",
    ),
    case(
        "constructor_takes_the_handouts_size_only_and_spin_does_not_wrap",
        "topspin",
        first_in(LINKED, "__init__", "if size != 20:\n    raise ValueError(size)"),
        first_in(ARRAY, "__init__", "if size != 20:\n    raise ValueError(size)"),
        swap(ARRAY, "self._slot(self._spin_size - 1", "min(19, self._front + self._spin_size - 1"),
        loses="array.constructor array.spin array.efficiency linked.constructor linked.efficiency",
        says="ArrayTopSpin.spin gave the wrong board",
    ),
    case(
        "spin_finds_the_end_of_its_window_with_is",
        "topspin",
        body_of(
            ARRAY,
            "spin",
            """
            window = []
            while len(window) is not self._spin_size:
                window.append(self._pieces[self._front + len(window) - len(self._pieces)])
            for step, piece in enumerate(reversed(window)):
                self._pieces[self._slot(step)] = piece""",
        ),
        loses="array.spin",
        says="ArrayTopSpin.spin raised IndexError",
    ),
    case(
        "solved_looks_at_the_first_hundred",
        "topspin",
        swap(ARRAY, "in_order(self._from_front())", "in_order(list(self._from_front())[:100])"),
        loses="array.solved",
        says="is_solved gave the wrong answer",
    ),
    case(
        "spin_size_shared_between_puzzles",
        "topspin",
        swap(ARRAY, "self._spin_size = spin_size", "ArrayTopSpin._spin_size = spin_size"),
        loses="array.constructor",
        says="Using one ArrayTopSpin changes another",
    ),
    case(
        "spin_copies_the_array_only_where_it_wraps",
        "topspin",
        first_in(
            ARRAY,
            "spin",
            """
            if self._front + self._spin_size > len(self._pieces):
                self._pieces, self._front = list(self._from_front()), 0""",
        ),
        loses="array.efficiency",
        says="spin grows with the size",
    ),
    case(
        "shift_right_turns_the_array_only_at_its_start",
        "topspin",
        first_in(
            ARRAY,
            "shift_right",
            "if self._front == 0:\n    return self._pieces.insert(0, self._pieces.pop())",
        ),
        loses="array.efficiency",
        says="shift_right grows with the size",
    ),
    case(
        "shift_left_turns_the_array_only_at_its_end",
        "topspin",
        first_in(
            ARRAY,
            "shift_left",
            "if self._slot(1) == 0:\n    return self._pieces.append(self._pieces.pop(0))",
        ),
        loses="array.efficiency",
        says="shift_left grows with the size",
    ),
    case(
        "number_of_swaps_shared_between_puzzles",
        "topspin",
        first_in(ARRAY, "__init__", "ArrayTopSpin.swaps = spin_size // 2"),
        swap(ARRAY, "range(self._spin_size // 2)", "range(self.swaps)"),
        loses="array.constructor",
        says="Using one ArrayTopSpin changes another",
    ),
]
