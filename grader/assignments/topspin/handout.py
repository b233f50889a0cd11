"""The handout's rule for each criterion, in a sentence, and what is accepted."""

from grader.api import Rule, wording

from .model import Policies

_SOLVED = {
    "either": (
        "You may count a turned ring such as `3 4 5 1 2` as solved or not, but keep to your choice."
    ),
    "any_rotation": "A turned ring such as `3 4 5 1 2` counts as solved.",
    "starts_at_one": "A turned ring such as `3 4 5 1 2` is not solved: the board must start at 1.",
}


def passages(policies: Policies) -> dict[str, str]:
    return {"solved": _SOLVED[policies.solved]}


def rules(policies: Policies) -> dict[str, Rule]:
    of_both = {
        "constructor": Rule(
            "A new puzzle holds 1 to `size` in order and shares nothing with another; impossible "
            "sizes raise `InvalidTopSpinException`.",
            "What a spin size below 1 does is up to you.",
        ),
        "display": Rule(
            f"`{wording('str(puzzle)', java='toString()')}` returns the board as three lines, "
            "with the window between two bars.",
            "The padding is yours, except at size 20 with a window of 4."
            + wording(" `__repr__`, `to_string` or `toString` may stand for `__str__`.", java=""),
        ),
        "shift": Rule(
            "A left shift turns `1 2 3 4 5` into `2 3 4 5 1`, and a right shift into `5 1 2 3 4`.",
            wording("Names may be in camelCase.", java="Any way of doing it."),
        ),
        "spin": Rule(
            "A spin reverses exactly the pieces in the window, wherever the ring has turned to.",
            "Any way of doing it. On the linked list, you may relink nodes or swap values.",
        ),
        "solved": Rule(
            f"`{wording('is_solved', java='isSolved')}()` tells whether the pieces are in "
            "numerical order, and changes nothing.",
            _SOLVED[policies.solved],
        ),
        "efficiency": Rule(
            "A shift takes the same work at any size, and a spin's "
            "work depends only on the window.",
            "Work is counted, not timed. Debug printing is not counted.",
        ),
    }
    return {
        "topspin.interface": Rule(
            "`TopSpin` declares the four operations, and both classes implement it.",
            wording(
                "An `abc.ABC`, a class whose methods raise `NotImplementedError`, "
                "or a `typing.Protocol`.",
                java="The classes may implement it through a base class.",
            ),
        ),
        "topspin.exception": Rule(
            f"`InvalidTopSpinException` is a `{wording('RuntimeError', java='RuntimeException')}` "
            "with an empty body.",
            wording(
                "The body may be `pass`, `...` or a docstring.",
                java="It may have a `serialVersionUID`.",
            ),
        ),
        **{
            f"topspin.{kind}.{part}": rule
            for kind in ("array", "linked")
            for part, rule in of_both.items()
        },
        "topspin.array.structure": Rule(
            "The pieces live in an array.",
            wording(
                "A `list` or an `array.array`; no deque, dict or nodes.",
                java="An array or an `ArrayList`; no deque, map or nodes.",
            ),
        ),
        "topspin.linked.structure": Rule(
            "The pieces live in a circle of `DoublyLinkedNode`s whose "
            "links agree, with no list beside it.",
            "The links may have any names, and there may be a sentinel.",
        ),
        "topspin.game.setup": Rule(
            "The game asks for the size, the spin size and the number "
            "of random moves, in that order.",
            "Any wording, with banners and extra questions.",
        ),
        "topspin.game.scramble": Rule(
            "It makes exactly that many moves, each a left shift "
            "of 1 to 19 places and then a spin.",
            "Every shift must be equally likely. At sizes other than 20, 1 to `size - 1` will do.",
        ),
        "topspin.game.menu": Rule(
            "Before every turn it shows the board and the choices 1 Shift, 2 Spin and 3 Quit.",
            "Any layout. Bad input is not graded.",
        ),
        "topspin.game.shift": Rule(
            "Shift asks for a count and a direction, and makes that shift.",
            "In either order or on one line, so long as the prompt says what to type.",
        ),
        "topspin.game.spin": Rule("Spin spins the puzzle once.", "Either class may be used."),
        "topspin.game.quit": Rule(
            "Quit ends the program, with no error and exit status 0.", "It may ask to be sure."
        ),
        "topspin.game.win": Rule(
            "When a turn solves the puzzle, and only then, it shows the "
            "board, says `CONGRATULATIONS!` and ends.",
            "A puzzle that starts solved may be congratulated at once.",
        ),
    }
