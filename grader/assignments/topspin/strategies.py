"""The puzzles and the moves that every submission is tried on."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any, NamedTuple

from .model import LEFT, RIGHT, Step, spin


class Play(NamedTuple):
    """The sizes of a puzzle, and the moves to make on it."""

    size: int
    spin_size: int
    steps: list[Step]


def sizes(st: ModuleType) -> Any:
    def draw_sizes(draw: Any) -> tuple[int, int]:
        size = draw(st.one_of(st.integers(1, 12), st.integers(1, 40), st.integers(1, 300)))
        return size, draw(st.integers(1, size))

    return st.composite(draw_sizes)()


def plays(st: ModuleType) -> Any:
    """Draw long shifts, since a few single ones would never reach the end of the storage."""

    def draw_play(draw: Any) -> Play:
        size, spin_size = draw(sizes(st))
        shifts = st.builds(Step, st.integers(1, size + 1), st.sampled_from([LEFT, RIGHT]))
        # A large board is slow to show, and `long_way` already takes one round the whole ring.
        most_turns = 10 if size <= 40 else 2
        turns = draw(st.lists(st.tuples(shifts, st.booleans()), max_size=most_turns))
        steps = [step for shift, spins in turns for step in ([shift, spin()] if spins else [shift])]
        return Play(size, spin_size, steps)

    return st.composite(draw_play)()


def smaller(play: Play) -> Iterator[Play]:
    """Yield plays with fewer moves, a smaller ring, a smaller window or a shorter shift."""
    size, spin_size, steps = play
    for count in _below(len(steps), least=0):
        yield Play(size, spin_size, steps[:count])
    for small in _below(size):
        yield Play(small, min(small, spin_size), steps)
    for small in _below(spin_size):
        yield Play(size, small, steps)
    for at, (times, move) in enumerate(steps):
        for instead in ([], *([Step(fewer, move)] for fewer in _below(times))):
            yield Play(size, spin_size, [*steps[:at], *instead, *steps[at + 1 :]])


def _below(number: int, least: int = 1) -> list[int]:
    """Return the lowest numbers, and then others that come ever closer to this one."""
    closer = (number - (number >> halvings) for halvings in range(1, number.bit_length()))
    return sorted({*range(least, min(number, 4)), *closer})


def lap(size: int, spin_size: int, way: str, spinning: bool = True) -> Play:
    """Return a play that goes round the ring and a little further, one place at a time."""
    turn = [spin(), Step(1, way)] if spinning else [Step(1, way)]
    return Play(size, spin_size, turn * (size + 2))


def long_way(size: int, spin_size: int, way: str, spinning: bool = True) -> Play:
    """Return a play that goes twice round a large ring, stopping near the ends of the storage."""
    spins = [spin()] if spinning else []
    steps = [step for n in (1, size - 3, 1, 1, 1, size + 1) for step in (*spins, Step(n, way))]
    return Play(size, spin_size, steps + spins)


# The ends of the range, odd and even windows, and the sizes at which text gets wider (10, 100)
# or Python stops sharing integers (257).
BOUNDARY_SIZES = [
    *((1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (5, 1), (6, 5), (9, 4), (10, 10)),
    *((12, 7), (20, 4), (99, 12), (100, 4), (101, 101), (257, 3), (300, 299), (300, 300)),
]
