"""Jigsaw: other right ways to write it, and faults."""

from tests.corpus.cases import add, below, body_of, case, first_in, remove, swap

PIECE, CREATOR, SOLVER = "puzzle_piece.py", "puzzle_creator.py", "puzzle_solver.py"
CHECKER, MAIN = "solution_checker.py", "jigsaw_puzzle.py"
WHOLE_CREATOR = "creator.fit creator.edges creator.shuffled creator.shuffle"
WHOLE_CHECKER = "checker.accepts checker.borders checker.seams"


def flattened(files):
    for path in list(files):
        files[path.removeprefix("jigsaw/")] = files.pop(path)


def after_the_fields(code):
    return swap(PIECE, "self._bottom = bottom", f"self._bottom = bottom\n        {code}")


RIGHT = [
    case("one_file", "jigsaw_one_file"),
    case("camel_case", "jigsaw_camel_case"),
    case("static", "jigsaw_static"),
    case("package_folder_lost", "jigsaw", swap(MAIN, "from .", "from jigsaw."), flattened),
    case("system_randomness", "jigsaw", swap(CREATOR, "random.Random()", "random.SystemRandom()")),
    case(
        "seeded_once",
        "jigsaw",
        swap(CREATOR, "random.Random()", "random.Random(5)"),
        says="fixed seed",
    ),
    case(
        "package_re_exports_and_rows_are_labelled",
        "jigsaw",
        below("__init__.py", "from .puzzle_creator import PuzzleCreator"),
        swap(MAIN, "from .puzzle_creator import", "from . import"),
        swap(MAIN, "print(rule)", 'print("     ", rule)'),
        swap(MAIN, 'print("|" +', 'print("row 1", "|" +'),
        below(SOLVER, "PuzzleSolver().solve(1, 1, [PuzzlePiece(0, 0, 0, 0)])"),
    ),
    case(
        "started_from_another_file",
        "jigsaw",
        swap(MAIN, 'if __name__ == "__main__":', "def unused():"),
        add("main.py", "import jigsaw.jigsaw_puzzle\njigsaw.jigsaw_puzzle.JigsawPuzzle().main()"),
    ),
    case("constants", "jigsaw", after_the_fields("self.SIDES, self.TURNS = 4, (0, 90)")),
]

SATTOLO = case(
    "sattolo",
    "jigsaw",
    swap(CREATOR, "randint(0, last)", "randrange(last)"),
    loses="creator.shuffle",
    says="Sattolo",
)
NAIVE_SHUFFLE = case(
    "naive_shuffle",
    "jigsaw",
    swap(CREATOR, "- 1, 0, -1", "- 1, -1, -1"),
    swap(CREATOR, "randint(0, last)", "randrange(len(objects))"),
    loses="creator.shuffle",
    says="some more often than others",
)
UNTIDY = case(
    "two_kinds_of_layout_fault",
    "jigsaw",
    swap(PIECE, "self._top = top", "self._top=top"),
    swap(PIECE, "self._left = left", "self._left=left;"),
    loses="style.format",
    says="E225",
)

WRONG_FORMULA = swap(PIECE, "% 900 + 100", "% 800 + 200")
# The grid gets a formula of its own, in place of the piece's helper.
OWN_FORMULA = (
    swap(MAIN, "PuzzlePiece, three_digits", "PuzzlePiece"),
    swap(
        MAIN,
        "class JigsawPuzzle:",
        "def three_digits(edge):\n    return edge & 223\n\n\nclass JigsawPuzzle:",
    ),
)
SOLVES_BY_AGE = (
    swap(PIECE, "OUTSIDE = 0", "OUTSIDE = 0\nAGES = iter(range(10**9))"),
    after_the_fields("self._age = next(AGES)"),
    first_in(SOLVER, "solve", "by_age = iter(sorted(pieces, key=lambda piece: piece._age))"),
    swap(
        SOLVER,
        "self._find_piece(top, left, pieces)",
        "self._find_piece(top, left, pieces) and next(by_age)",
    ),
)

FAULTY = [
    case(
        "solver_goes_by_age",
        "jigsaw",
        *SOLVES_BY_AGE,
        loses="solver.solve",
        says="wrong grid for a 1 by 2 puzzle",
    ),
    case(
        "wrong_formula_in_a_shared_helper",
        "jigsaw",
        WRONG_FORMULA,
        swap(SOLVER, "OUTSIDE, PuzzlePiece", "OUTSIDE, PuzzlePiece, three_digits"),
        swap(SOLVER, "{top} and left edge {left}", "{three_digits(top)}, {three_digits(left)}"),
        swap(SOLVER, "Row {row}, column {column}: no", "No"),
        loses="piece.display",
        says="[201 202 203 204]",
    ),
    case(
        "wrong_formula_twice_among_other_faults",
        "jigsaw",
        swap(PIECE, "(edge & 0x3FF) % 900 + 100", "edge & 223"),
        *OWN_FORMULA,
        body_of(PIECE, "get_right", "return self._left"),
        swap(SOLVER, "return grid", "return grid[:1]"),
        loses="piece.display piece.getters solver.solve",
        says="[1 2 3 4]",
    ),
    case(
        "two_different_wrong_formulas",
        "jigsaw",
        WRONG_FORMULA,
        *OWN_FORMULA,
        loses="piece.display main.print",
        says="each piece in a box",
    ),
    case(
        "edge_and_list_named_like_constants",
        "jigsaw",
        after_the_fields("self.TOP, self.NAMES, self.SIDES = top, [], 4"),
        loses="piece.immutable",
        says="these are not: TOP, NAMES.",
    ),
    case(
        "piece_stores_nothing",
        "jigsaw",
        body_of(PIECE, "__init__", "self._sides = 4"),
        *(body_of(PIECE, f"get_{side}", "return 0") for side in ("top", "left", "right", "bottom")),
        body_of(PIECE, "__str__", 'return "[]"'),
        loses="piece.getters piece.display piece.immutable",
        says="does not store the edges",
    ),
    case(
        "wrong_solver_still_pays_for_its_message",
        "jigsaw",
        swap(SOLVER, "piece.get_top() == top_wanted", "piece.get_top() is top_wanted"),
        swap(SOLVER, 'f"Row {row}, column {column}: no piece has {wanted}."', '"Error 404"'),
        loses="solver.solve solver.missing",
        says="should print the edges or the position",
    ),
    case(
        "checker_that_remembers_still_pays_for_a_seam",
        "jigsaw",
        swap(CHECKER, "        return (\n", "        self._fits = self._fits and (\n"),
        swap(CHECKER, "(solution)\n        )", "(solution)\n        )\n        return self._fits"),
        below(CHECKER, "_fits = True", indent="    "),
        swap(CHECKER, "upper.get_bottom() != lower.get_top()", "upper is lower"),
        loses="checker.accepts checker.seams",
        says="rejected the second grid",
    ),
    case(
        "solver_repeats_one_row_and_main_prints_addresses",
        "jigsaw",
        swap(SOLVER, "return grid", "return [grid[-1]] * rows"),
        swap(MAIN, "self.print(solution)", "print(solution)"),
        loses="solver.solve main.flow",
        says="Print each piece in a loop",
    ),
    SATTOLO,
    NAIVE_SHUFFLE,
    UNTIDY,
    case(
        "getter_returns_its_neighbour",
        "jigsaw",
        body_of(PIECE, "get_right", "return self._left"),
        loses="piece.getters",
        says="That is the left edge",
    ),
    case(
        "properties_in_place_of_getters",
        "jigsaw",
        swap(PIECE, "    def get_", "    @property\n    def "),
        *(
            swap(file, f".get_{side}()", f".{side}")
            for file, sides in (
                (CREATOR, "right bottom"),
                (SOLVER, "top left right bottom"),
                (CHECKER, "top left right bottom"),
                (MAIN, "top left right bottom"),
            )
            for side in sides.split()
        ),
        loses="piece.getters",
        says="get_top",
    ),
    case(
        "display_in_the_wrong_order",
        "jigsaw",
        swap(PIECE, "(self._top, self._left,", "(self._left, self._top,"),
        loses="piece.display",
        says="right, but in the wrong order",
    ),
    case(
        "public_fields",
        "jigsaw",
        swap(PIECE, "self._", "self."),
        loses="piece.immutable",
        says="these are not: top, left, right, bottom",
    ),
    case(
        "piece_can_be_turned",
        "jigsaw",
        below(
            PIECE,
            'def flip(self):\n    """Turn it over."""\n    self._top = self._bottom',
            indent="    ",
        ),
        loses="piece.immutable",
        says="flip changes a field",
    ),
    case(
        "piece_does_not_parse",
        "jigsaw_camel_case",
        swap("PuzzlePiece.py", "getTop(self):", "getTop(self)"),
        loses="piece.getters piece.display piece.immutable",
        says="of PuzzlePiece.py",
    ),
    case(
        "shared_constant_is_in_a_file_that_does_not_parse",
        "jigsaw",
        swap(PIECE, "get_top(self) -> int:", "get_top(self)"),
        loses="piece.getters piece.display piece.immutable",
        says="of jigsaw/puzzle_piece.py",
    ),
    case(
        "missing_solver_is_called_by_keyword",
        "jigsaw",
        remove(SOLVER),
        swap(
            MAIN, "solve(rows, columns, pieces)", "solve(pieces=pieces, columns=columns, rows=rows)"
        ),
        loses="solver.solve solver.missing solver.find",
        says="class PuzzleSolver",
    ),
    case(
        "create_returns_what_shuffle_does_not",
        "jigsaw",
        swap(CREATOR, "self.shuffle(pieces)\n        return pieces", "return self.shuffle(pieces)"),
        loses="creator.fit",
        may_lose="creator.edges creator.shuffled",
        says="should return a list of pieces, of length 1",
    ),
    case(
        "checker_raises_on_a_bad_border",
        "jigsaw",
        swap(CHECKER, "for edge in edges)", "for edge in edges) or false"),
        loses="checker.borders",
        says="NameError",
    ),
    case(
        "one_partner_is_missing",
        "jigsaw",
        remove(CREATOR, CHECKER),
        loses=f"{WHOLE_CREATOR} {WHOLE_CHECKER}",
        says="class SolutionChecker",
    ),
    case(
        "the_other_partner_is_missing",
        "jigsaw",
        remove(SOLVER, MAIN),
        loses="solver.solve solver.missing solver.find main.flow main.print",
        says="class PuzzleSolver",
    ),
    case(
        "bottom_border_is_not_zero",
        "jigsaw",
        swap(CREATOR, "row == rows - 1", "row == rows"),
        loses="creator.fit",
        says="1 by 1 puzzle with 0 on every outside edge",
    ),
    case(
        "edges_from_a_small_range",
        "jigsaw",
        swap(CREATOR, "getrandbits(64) - 2**63", "randint(-10**15, 10**15)"),
        loses="creator.edges",
        says="too few of their bits vary",
    ),
    case(
        "same_edges_on_every_call",
        "jigsaw",
        first_in(CREATOR, "_unique_edges", "self._generator = random.Random(1)"),
        loses="creator.edges",
        may_lose="creator.shuffled",
        says="two calls both made",
    ),
    case(
        "create_forgets_to_shuffle",
        "jigsaw",
        swap(CREATOR, "self.shuffle(pieces)", "self.shuffle(pieces[:])"),
        loses="creator.shuffled",
        says="in solved order",
    ),
    case(
        "shuffle_follows_the_old_pseudocode",
        "jigsaw",
        swap(CREATOR, "len(objects) - 1", "len(objects)"),
        loses="creator.shuffle",
        says="IndexError",
    ),
    case(
        "solver_compares_with_is",
        "jigsaw",
        swap(SOLVER, "piece.get_top() == top_wanted", "piece.get_top() is top_wanted"),
        loses="solver.solve",
        says="never with `is`",
    ),
    case(
        "solver_matches_printed_digits",
        "jigsaw",
        swap(
            SOLVER, "piece.get_top() == top_wanted", "piece.get_top() & 1023 == top_wanted & 1023"
        ),
        loses="solver.solve",
        says="Compare the full numbers",
    ),
    case(
        "solver_keeps_its_last_grid",
        "jigsaw",
        swap(SOLVER, "grid: list[list[PuzzlePiece]] = []", "grid = self._grid"),
        below(SOLVER, "_grid = []", indent="    "),
        loses="solver.solve",
        says="kept from an earlier call",
    ),
    case(
        "solver_returns_a_flat_list",
        "jigsaw",
        swap(SOLVER, "return grid", "return sum(grid, [])"),
        loses="solver.solve",
        says="should return a list of rows",
    ),
    case(
        "missing_piece_is_not_described",
        "jigsaw",
        swap(SOLVER, 'f"Row {row}, column {column}: no piece has {wanted}."', '"Error!"'),
        loses="solver.missing",
        says="should print the edges or the position",
    ),
    case(
        "missing_piece_raises",
        "jigsaw",
        swap(SOLVER, "sys.exit(1)", "raise LookupError"),
        loses="solver.missing",
        says="call sys.exit(1). PuzzleSolver.solve raised LookupError",
    ),
    case(
        "find_piece_is_public",
        "jigsaw",
        swap(SOLVER, "_find_piece", "find_piece"),
        loses="solver.find",
        says="find_piece should be private",
    ),
    case(
        "checker_always_agrees",
        "jigsaw",
        body_of(CHECKER, "is_correctly_assembled", "return True"),
        loses=WHOLE_CHECKER,
        says="accepted a grid in which no pieces fit",
    ),
    case(
        "checker_rejects_one_row",
        "jigsaw",
        swap(CHECKER, "return any(grid)", "return any(grid[1:])"),
        loses="checker.accepts",
        says="should return True",
    ),
    case(
        "checker_allows_negative_borders",
        "jigsaw",
        swap(CHECKER, "edge == OUTSIDE", "edge <= OUTSIDE"),
        loses="checker.borders",
        says="an outside edge must be 0",
    ),
    case(
        "checker_compares_floats",
        "jigsaw",
        swap(
            CHECKER,
            "upper.get_bottom() != lower.get_top()",
            "float(upper.get_bottom()) != float(lower.get_top())",
        ),
        loses="checker.seams",
        says="the edge that it touches",
    ),
    case(
        "main_prints_the_box_twice",
        "jigsaw",
        swap(MAIN, "self.print(solution)", "self.print([pieces])"),
        loses="main.flow",
        says="should print the solved puzzle",
    ),
    case(
        "main_crashes_before_it_prints",
        "jigsaw_camel_case",
        swap("JigsawPuzzle.py", "int(input('How many rows? '))", "input('How many rows? ')"),
        loses="main.flow",
        says="TypeError",
    ),
    case(
        "print_crashes",
        "jigsaw_camel_case",
        swap("JigsawPuzzle.py", "return str((n", "return int((n"),
        loses="main.print",
        says="TypeError",
    ),
    case(
        "print_repeats_the_top_number",
        "jigsaw",
        swap(MAIN, "piece.get_bottom()", "piece.get_top()"),
        loses="main.print",
        says="In row 0, column 0, the bottom number is 100. It should be 103.",
    ),
    case(
        "print_suits_only_one_shape",
        "jigsaw",
        swap(MAIN, "for row in grid:", "for row in grid[:3]:"),
        loses="main.print",
        says="each piece in a box",
    ),
    case(
        "comment_in_place_of_a_docstring",
        "jigsaw",
        swap(PIECE, '"""Return the top edge."""', "# Return the top edge."),
        loses="style.docs",
        says="PuzzlePiece.get_top",
    ),
    case(
        "pieces_share_their_top_edge",
        "jigsaw",
        swap(PIECE, "self._top = top", "PuzzlePiece._top = top"),
        loses="piece.getters",
        says="After a second piece was made",
    ),
]
