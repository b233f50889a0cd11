"""The handout's rule for each criterion, in a sentence, and what is accepted."""

from grader.api import Rule, wording

from .model import Policies


def passages(policies: Policies) -> dict[str, str]:
    may = "may" if policies.library_shuffle else "may not"
    return {
        "library_shuffle": f"You {may} call the library's shuffle instead.",
        "sattolo_credit": f"It earns {100 * policies.sattolo_credit:g}% of the points.",
    }


def rules(policies: Policies) -> dict[str, Rule]:
    static = f"The method may be static{wording(', and its name in camelCase', java='')}."
    true, false = wording("`True`", java="`true`"), wording("`False`", java="`false`")
    a_list = wording("list", java="array")
    return {
        "jigsaw.piece.getters": Rule(
            "The four getters return what `PuzzlePiece(top, left, right, bottom)` was given.",
            wording(
                "Names may be in camelCase. Properties do not replace the getters.",
                java="The edges are `long`s.",
            ),
        ),
        "jigsaw.piece.display": Rule(
            f"`{wording('str(piece)', java='toString()')}` is `[top left right bottom]`, each edge "
            "`n` as `(n & 0x3FF) % 900 + 100`.",
            wording("`__repr__`, `to_string` or `toString` may stand for `__str__`.", java=""),
        ),
        "jigsaw.piece.immutable": Rule(
            "A piece's fields are private, and no method changes them.",
            wording(
                "Names that start with `_`, a frozen dataclass or a named tuple. "
                "A constant, such as `SIDES = 4`, may be public.",
                java="They need not be `final`. A record will do. "
                "A `final` constant may be public.",
            ),
        ),
        "jigsaw.creator.fit": Rule(
            f"`create(rows, columns)` returns a flat {a_list} of pieces that "
            "fit, with 0 all round the outside.",
            static,
        ),
        "jigsaw.creator.edges": Rule(
            "Inner edges are random 64-bit numbers: none is 0, no "
            "two seams are alike, and all are new.",
            "Signed or not, from any generator. 63 bits will do.",
        ),
        "jigsaw.creator.shuffled": Rule("`create` returns the pieces out of order.", static),
        "jigsaw.creator.shuffle": Rule(
            f"`shuffle(objects)` rearranges any {a_list} in place, "
            "with every order equally likely.",
            f"{passages(policies)['library_shuffle']} An uneven shuffle earns part credit.",
        ),
        "jigsaw.solver.solve": Rule(
            "`solve(rows, columns, pieces)` returns the one right grid, row by row.",
            f"It may change the {a_list} that it is given.",
        ),
        "jigsaw.solver.missing": Rule(
            "If a piece cannot be found, `solve` prints what it was "
            "looking for and exits with status 1.",
            "The edges or the position, on either stream.",
        ),
        "jigsaw.solver.find": Rule(
            f"`PuzzleSolver` has a private method `{wording('_find_piece', java='findPiece')}`.",
            "It may take more parameters.",
        ),
        "jigsaw.checker.accepts": Rule(
            f"`{wording('is_correctly_assembled', java='isCorrectlyAssembled')}` is {true} "
            "for every right grid.",
            static,
        ),
        "jigsaw.checker.borders": Rule(f"It is {false} if any outside edge is not 0.", static),
        "jigsaw.checker.seams": Rule(f"It is {false} if any two touching edges differ.", static),
        "jigsaw.main.flow": Rule(
            "The program creates a puzzle, prints it, solves it, asks "
            "the checker and prints the solution.",
            "The size may be fixed or asked for. The unsolved puzzle may be a grid or a list.",
        ),
        "jigsaw.main.print": Rule(
            "`JigsawPuzzle.print` draws each piece in a box, with each number on its own side.",
            wording("It may be called `print_puzzle`. ", java="")
            + "It may have any parameters. The box characters are yours.",
        ),
        "jigsaw.style.docs": Rule(
            f"Every class and method has a {wording('docstring', java='Javadoc comment')} "
            "of two words or more.",
            wording("The class's may stand for that of `__init__`.", java="`@Override` needs none.")
            + " You earn the share that you documented.",
        ),
        "jigsaw.style.format": Rule(
            wording(
                "The layout follows PEP 8, with lines of up to 100 characters.",
                java="Indentation follows the nesting, with one statement a line "
                "and lines of up to 120 characters.",
            ),
            "Each kind of fault costs a quarter. Blanks at the ends of lines do not count.",
        ),
    }
