"""The handout's rule for each criterion, in a sentence, and what is accepted."""

from grader.api import Rule

from .model import Policies


def rulings(policies: Policies) -> dict[str, str]:
    may = "may" if policies.library_shuffle else "may not"
    return {
        "library_shuffle": f"You {may} call the library's shuffle instead.",
        "sattolo_credit": f"It earns {100 * policies.sattolo_credit:g}% of the points.",
    }


def rules(policies: Policies) -> dict[str, Rule]:
    static = "The method may be static, and its name in camelCase."
    return {
        "jigsaw.piece.getters": Rule(
            "The four getters return what `PuzzlePiece(top, left, right, bottom)` was given.",
            "Names may be in camelCase. Properties do not replace the getters.",
        ),
        "jigsaw.piece.display": Rule(
            "`str(piece)` is `[top left right bottom]`, each edge "
            "`n` as `(n & 0x3FF) % 900 + 100`.",
            "`__repr__`, `to_string` or `toString` may stand for `__str__`.",
        ),
        "jigsaw.piece.immutable": Rule(
            "A piece's fields are private, and no method changes them.",
            "Names that start with `_`, a frozen dataclass or a named tuple.",
        ),
        "jigsaw.creator.fit": Rule(
            "`create(rows, columns)` returns a flat list of pieces that "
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
            "`shuffle(objects)` rearranges any list in place, with every order equally likely.",
            f"{rulings(policies)['library_shuffle']} An uneven shuffle earns part credit.",
        ),
        "jigsaw.solver.solve": Rule(
            "`solve(rows, columns, pieces)` returns the one right grid, as a list of rows.",
            "It may change the list that it is given.",
        ),
        "jigsaw.solver.missing": Rule(
            "If a piece cannot be found, `solve` prints what it was "
            "looking for and exits with status 1.",
            "The edges or the position, on either stream.",
        ),
        "jigsaw.solver.find": Rule(
            "`PuzzleSolver` has a private method `_find_piece`.", "It may take more parameters."
        ),
        "jigsaw.checker.accepts": Rule(
            "`is_correctly_assembled` is `True` for every right grid.", static
        ),
        "jigsaw.checker.borders": Rule("It is `False` if any outside edge is not 0.", static),
        "jigsaw.checker.seams": Rule("It is `False` if any two touching edges differ.", static),
        "jigsaw.main.flow": Rule(
            "The program creates a puzzle, prints it, solves it, asks "
            "the checker and prints the solution.",
            "The size may be fixed or asked for. The unsolved puzzle may be a grid or a list.",
        ),
        "jigsaw.main.print": Rule(
            "`JigsawPuzzle.print` draws each piece in a box, with each number on its own side.",
            "It may be called `print_puzzle`, with any parameters. The box characters are yours.",
        ),
        "jigsaw.style.docs": Rule(
            "Every class and method has a docstring of two words or more.",
            "The class's may stand for that of `__init__`. You earn the share that you documented.",
        ),
        "jigsaw.style.format": Rule(
            "The layout follows PEP 8, with lines of up to 100 characters.",
            "Each kind of fault costs a quarter. Blanks at the ends of lines do not count.",
        ),
    }
