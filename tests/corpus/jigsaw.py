"""Jigsaw: other right ways to write it, and faults."""

from tests.corpus.cases import add, below, body_of, case, first_in, remove, swap

PIECE, CREATOR, SOLVER = "puzzle_piece.py", "puzzle_creator.py", "puzzle_solver.py"
CHECKER, MAIN = "solution_checker.py", "jigsaw_puzzle.py"
WHOLE_CREATOR = "creator.fit creator.edges creator.shuffled creator.shuffle"
WHOLE_CHECKER = "checker.accepts checker.borders checker.seams"


def flattened(files):
    for path in list(files):
        files[path.removeprefix("jigsaw/")] = files.pop(path)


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
)
UNTIDY = case(
    "two_kinds_of_layout_fault",
    "jigsaw",
    swap(PIECE, "self._top = top", "self._top=top"),
    swap(PIECE, "self._left = left", "self._left=left;"),
    loses="style.format",
)

FAULTY = [
    SATTOLO,
    NAIVE_SHUFFLE,
    UNTIDY,
    case(
        "getter_returns_its_neighbour",
        "jigsaw",
        body_of(PIECE, "get_right", "return self._left"),
        loses="piece.getters",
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
    ),
    case(
        "display_in_the_wrong_order",
        "jigsaw",
        swap(PIECE, "(self._top, self._left,", "(self._left, self._top,"),
        loses="piece.display",
    ),
    case("public_fields", "jigsaw", swap(PIECE, "self._", "self."), loses="piece.immutable"),
    case(
        "piece_can_be_turned",
        "jigsaw",
        below(
            PIECE,
            'def flip(self):\n    """Turn it over."""\n    self._top = self._bottom',
            indent="    ",
        ),
        loses="piece.immutable",
    ),
    case(
        "piece_does_not_parse",
        "jigsaw_camel_case",
        swap("PuzzlePiece.py", "getTop(self):", "getTop(self)"),
        loses="piece.getters piece.display piece.immutable",
    ),
    case(
        "shared_constant_is_in_a_file_that_does_not_parse",
        "jigsaw",
        swap(PIECE, "get_top(self) -> int:", "get_top(self)"),
        loses="piece.getters piece.display piece.immutable",
    ),
    case(
        "missing_solver_is_called_by_keyword",
        "jigsaw",
        remove(SOLVER),
        swap(
            MAIN, "solve(rows, columns, pieces)", "solve(pieces=pieces, columns=columns, rows=rows)"
        ),
        loses="solver.solve solver.missing solver.find",
    ),
    case(
        "create_returns_what_shuffle_does_not",
        "jigsaw",
        swap(CREATOR, "self.shuffle(pieces)\n        return pieces", "return self.shuffle(pieces)"),
        loses="creator.fit",
        may_lose="creator.edges creator.shuffled",
    ),
    case(
        "checker_raises_on_a_bad_border",
        "jigsaw",
        swap(CHECKER, "for edge in edges)", "for edge in edges) or false"),
        loses="checker.borders",
    ),
    case(
        "one_partner_is_missing",
        "jigsaw",
        remove(CREATOR, CHECKER),
        loses=f"{WHOLE_CREATOR} {WHOLE_CHECKER}",
    ),
    case(
        "the_other_partner_is_missing",
        "jigsaw",
        remove(SOLVER, MAIN),
        loses="solver.solve solver.missing solver.find main.flow main.print",
    ),
    case(
        "bottom_border_is_not_zero",
        "jigsaw",
        swap(CREATOR, "row == rows - 1", "row == rows"),
        loses="creator.fit",
    ),
    case(
        "edges_from_a_small_range",
        "jigsaw",
        swap(CREATOR, "getrandbits(64) - 2**63", "randint(-10**15, 10**15)"),
        loses="creator.edges",
    ),
    case(
        "same_edges_on_every_call",
        "jigsaw",
        first_in(CREATOR, "_unique_edges", "self._generator = random.Random(1)"),
        loses="creator.edges",
        may_lose="creator.shuffled",
    ),
    case(
        "create_forgets_to_shuffle",
        "jigsaw",
        swap(CREATOR, "self.shuffle(pieces)", "self.shuffle(pieces[:])"),
        loses="creator.shuffled",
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
    ),
    case(
        "solver_keeps_its_last_grid",
        "jigsaw",
        swap(SOLVER, "grid: list[list[PuzzlePiece]] = []", "grid = self._grid"),
        below(SOLVER, "_grid = []", indent="    "),
        loses="solver.solve",
    ),
    case(
        "solver_returns_a_flat_list",
        "jigsaw",
        swap(SOLVER, "return grid", "return sum(grid, [])"),
        loses="solver.solve",
    ),
    case(
        "missing_piece_is_not_described",
        "jigsaw",
        swap(SOLVER, 'f"Row {row}, column {column}: no piece has {wanted}."', '"Error!"'),
        loses="solver.missing",
    ),
    case(
        "missing_piece_raises",
        "jigsaw",
        swap(SOLVER, "sys.exit(1)", "raise LookupError"),
        loses="solver.missing",
    ),
    case(
        "find_piece_is_public",
        "jigsaw",
        swap(SOLVER, "_find_piece", "find_piece"),
        loses="solver.find",
    ),
    case(
        "checker_always_agrees",
        "jigsaw",
        body_of(CHECKER, "is_correctly_assembled", "return True"),
        loses=WHOLE_CHECKER,
    ),
    case(
        "checker_rejects_one_row",
        "jigsaw",
        swap(CHECKER, "return any(grid)", "return any(grid[1:])"),
        loses="checker.accepts",
    ),
    case(
        "checker_allows_negative_borders",
        "jigsaw",
        swap(CHECKER, "edge == OUTSIDE", "edge <= OUTSIDE"),
        loses="checker.borders",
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
    ),
    case(
        "main_prints_the_box_twice",
        "jigsaw",
        swap(MAIN, "self.print(solution)", "self.print([pieces])"),
        loses="main.flow",
    ),
    case(
        "main_crashes_before_it_prints",
        "jigsaw_camel_case",
        swap("JigsawPuzzle.py", "int(input('How many rows? '))", "input('How many rows? ')"),
        loses="main.flow",
    ),
    case(
        "print_crashes",
        "jigsaw_camel_case",
        swap("JigsawPuzzle.py", "return str((n", "return int((n"),
        loses="main.print",
    ),
    case(
        "print_suits_only_one_shape",
        "jigsaw",
        swap(MAIN, "for row in grid:", "for row in grid[:3]:"),
        loses="main.print",
    ),
    case(
        "comment_in_place_of_a_docstring",
        "jigsaw",
        swap(PIECE, '"""Return the top edge."""', "# Return the top edge."),
        loses="style.docs",
    ),
]
