"""The puzzles and the moves that every submission is tried on."""

from types import ModuleType
from typing import Any, NamedTuple

from .model import LEFT, RIGHT, SPIN, Step


class Play(NamedTuple):
    """The sizes of a puzzle, and the moves to make on it."""

    size: int
    spin_size: int
    steps: list[Step]

    def then(self, step: Step) -> "Play":
        return self._replace(steps=[*self.steps, step])


def sizes(st: ModuleType) -> Any:
    def draw_sizes(draw: Any) -> tuple[int, int]:
        size = draw(st.one_of(st.integers(1, 12), st.integers(1, 40), st.integers(1, 300)))
        return size, draw(st.integers(1, size))

    return st.composite(draw_sizes)()


def plays(st: ModuleType) -> Any:
    """Draw long shifts, since a few single ones would never reach the end of the storage."""
    shapes = sizes(st)

    def draw_play(draw: Any) -> Play:
        size, spin_size = draw(shapes)
        shifts = st.builds(Step, st.sampled_from([LEFT, RIGHT]), st.integers(1, size + 1))
        turns = draw(st.lists(st.tuples(shifts, st.booleans()), max_size=10))
        steps = [step for shift, spins in turns for step in [shift, Step(SPIN)][: 1 + spins]]
        return Play(size, spin_size, steps)

    return st.composite(draw_play)()


def lap(size: int, spin_size: int, direction: str, spinning: bool = True) -> Play:
    """Return a play that goes round the ring and a little further, one place at a time."""
    turn = [Step(SPIN), Step(direction)] if spinning else [Step(direction)]
    return Play(size, spin_size, turn * (size + 2))


def long_way(size: int, spin_size: int, direction: str, spinning: bool = True) -> Play:
    """Return a play that goes twice round a large ring, stopping near the ends of the storage."""
    strides = [1, size - 3, 1, 1, 1, size + 1]
    spin = [Step(SPIN)] if spinning else []
    return Play(
        size, spin_size, [step for n in strides for step in (*spin, Step(direction, n))] + spin
    )


# The ends of the range, odd and even windows, and the sizes at which text gets wider (10, 100)
# or Python stops sharing integers (257).
BOUNDARY_SIZES = [
    *((1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (5, 1), (6, 5), (9, 4), (10, 10)),
    *((12, 7), (20, 4), (99, 12), (100, 4), (101, 101), (257, 3), (300, 299), (300, 300)),
]
SPIN_PLAYS = [
    *(Play(size, spin_size, [Step(SPIN), Step(SPIN)]) for size, spin_size in BOUNDARY_SIZES),
    *(
        lap(size, spin_size, direction)
        for size, spin_size in ((2, 2), (3, 2), (4, 3), (5, 4), (5, 5), (6, 1), (7, 6))
        for direction in (LEFT, RIGHT)
    ),
    long_way(20, 4, LEFT),
    long_way(300, 5, LEFT),
    long_way(300, 260, RIGHT),
]
SHIFT_PLAYS = [
    *(
        play
        for direction in (LEFT, RIGHT)
        for play in (
            *(
                lap(size, spin, direction, spinning=False)
                for size, spin in ((3, 1), (1, 1), (2, 2), (5, 4))
            ),
            *(long_way(size, 4, direction, spinning=False) for size in (20, 300)),
            lap(3, 2, direction),
            Play(3, 2, [Step(SPIN), *[Step(direction)] * 3]),
            lap(5, 3, direction),
            lap(4, 4, direction),
        )
    ),
]
