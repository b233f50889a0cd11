"""The check of the random moves that scramble a new game."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise

from grader.api import Failure, RecordedCall, Refused, criterion, uneven_counts

from .boards import HANDOUT_SIZES, Board, read_board
from .classes import GAME_LEANS_ON, PUZZLES
from .game import Game
from .model import LEFT, MOVES, RIGHT, SPIN, after, left, new_board, spin
from .player import setup_route, start, start_as_is

LONGEST_SHIFT = 19
SIZE, SPIN_SIZE = HANDOUT_SIZES
# At this size no shift to the right of up to 19 looks like one to the left.
BOARD_SIZE = 41
MOVES_PER_GAME = (1500, 50)
NO_LAST_SPIN = "Each random move should be a shift and then a spin, but no spin came last."
DRAWS_A_NUMBER = r"rand(int|range|om)\(|nextInt\(\w"

# Starts a game with a number of random moves, and returns the length of each shift.
Scramble = Callable[[int], list[int]]


@criterion("topspin.game.scramble", leans_on=GAME_LEANS_ON)
def test_it_makes_that_many_moves_each_a_uniform_left_shift_and_a_spin() -> None:
    if "moves" not in setup_route().fields:
        start()
        raise Failure("The game never asks how many random moves to make.")
    game = start_as_is(SIZE, SPIN_SIZE, 1)
    if game.program.crash and not any(call.method == SPIN for call in game.calls):
        raise game.program.crash
    shifts_singly = any(call.method in (LEFT, RIGHT) and not call.arguments for call in game.calls)
    # Counting the calls also gives the clearest message for a game that has made no move.
    if shifts_singly or game.board() == new_board(SIZE):
        shifts_in(game, 1)
        expect_uniform(partial(shifts_from_calls, watch=_classes_to_watch(game)), [LONGEST_SHIFT])
        expect_range(shifts_from_calls(50, size=33), longest=32)
        # In a ring this small, a shift that goes right round may be made as none.
        expect_range([shift or 7 for shift in shifts_from_calls(50, size=7)], LONGEST_SHIFT)
    else:
        # The game shifts through a method of the student's own, so use the boards instead.
        shifts_from_boards(1)
        expect_uniform(shifts_from_boards, [LONGEST_SHIFT, BOARD_SIZE - 1])


def expect_uniform(scramble: Scramble, longest_allowed: list[int]) -> None:
    """Check that every shift length is equally likely, up to one of the allowed maximums."""
    for moves in (2, 0):
        try:
            scramble(moves)
        except Refused:
            if moves:
                raise
    first = sample(scramble, MOVES_PER_GAME[0])
    longest = next((limit for limit in longest_allowed if max(first) <= limit), LONGEST_SHIFT)
    # Reuse this sample as the first draw, to save running more games.
    unused = [first]

    def draw(count: int) -> Counter[int]:
        shifts = unused.pop() if unused else sample(scramble, count)
        expect_range(shifts, longest)
        return Counter(shifts)

    if counts := uneven_counts(draw, longest, glance=len(first), close_look=10_000):
        rarest = min(range(1, longest + 1), key=lambda shift: counts[shift])
        commonest = max(range(1, longest + 1), key=lambda shift: counts[shift])
        raise Failure(
            f"Every shift from 1 to {longest} should be equally likely.",
            expected=f"each about {counts.total() // longest:,} times in {counts.total():,} moves",
            seen=", ".join(
                f"{shift} came {counts[shift]:,} times" for shift in (rarest, commonest)
            ),
            line_like=DRAWS_A_NUMBER,
        )


def sample(scramble: Scramble, count: int) -> list[int]:
    """Return about `count` shifts, from several games if the game limits its number of moves."""
    games: list[list[int]] = []
    for moves in MOVES_PER_GAME:
        try:
            while sum(map(len, games)) < count:
                shifts = scramble(moves)
                # A generator with a fixed seed repeats itself, which is no evidence of bias.
                if shifts in games:
                    break
                games.append(shifts)
            break
        except Refused:
            if moves == MOVES_PER_GAME[-1]:
                raise
    return [shift for game in games for shift in game]


def expect_range(shifts: list[int], longest: int) -> None:
    if wrong := [shift for shift in shifts if not 1 <= shift <= longest]:
        summary = f"A random move should shift left by 1 to {longest} places."
        seen = f"a shift of {wrong[0]}, among {len(shifts):,} moves"
        raise Failure(summary, seen=seen, line_like=DRAWS_A_NUMBER)


def expect_count(made: int, moves: int) -> None:
    if made != moves:
        raise Failure("The game made the wrong number of random moves.", expected=moves, seen=made)


def _classes_to_watch(game: Game) -> Iterable[type]:
    """Return both classes, or only the one that is judged if the game moves both side by side."""
    moved = [type(call.subject) for call in game.calls if call.method in MOVES]
    return moved[-1:] if set(moved) == set(PUZZLES) else PUZZLES


def shifts_from_calls(moves: int, size: int = SIZE, watch: Iterable[type] = PUZZLES) -> list[int]:
    return shifts_in(start_as_is(size, SPIN_SIZE, moves, watch), moves)


def shifts_in(game: Game, moves: int) -> list[int]:
    """Expect a game's calls to be so many random moves, and return the length of each shift."""
    shifts, places = [], 0
    for call in _moves_of_last_puzzle(game):
        if call.method == RIGHT:
            raise Failure("A random move should shift to the left, but the game shifted right.")
        if call.method == LEFT:
            places += call.times
        else:
            shifts += [places] + [0] * (call.times - 1)
            places = 0
    if places:
        raise Failure(NO_LAST_SPIN)
    if len(shifts) != moves and 0 in shifts:
        raise Failure(
            "Each random move should be a shift and then one spin.", seen="two spins in a row"
        )
    expect_count(len(shifts), moves)
    return shifts


def shifts_from_boards(moves: int) -> list[int]:
    """Expect so many random moves, and return each shift, from the board before each spin."""
    spins = [declared.spin for declared in PUZZLES]
    game = start_as_is(BOARD_SIZE, SPIN_SIZE, moves, watch=spins, snapshots=True)
    final = game.board()
    calls = _moves_of_last_puzzle(game)
    if not calls and moves:
        return _shifts_without_spin_calls(moves, final)
    expect_count(len(calls), moves)
    # Each shift starts from whatever the last spin left, so that a broken spin is not charged here.
    texts = [text for call in calls for text in (call.texts[0], call.texts[-1])]
    boards = [new_board(BOARD_SIZE), *(read_board(str(text), BOARD_SIZE) for text in texts)]
    if boards[-1] != final:
        raise Failure(NO_LAST_SPIN)
    return list(map(_shift_between, boards[::2], boards[1::2]))


def _shifts_without_spin_calls(moves: int, final: Board) -> list[int]:
    """Return one shift from each of many games, for a class that makes its random moves itself."""
    if moves == 1 and final == new_board(BOARD_SIZE):
        raise Failure("The game was asked for 1 random move, but the board is still in order.")
    if moves > 1:
        # One spin separates at most two pairs of neighbours, and seldom the same as the last spin.
        separated = sum(
            abs(a - b) not in (1, BOARD_SIZE - 1) for a, b in pairwise([*final, final[0]])
        )
        if separated > 2 * moves or (moves >= MOVES_PER_GAME[-1] and separated <= 4):
            raise Failure(f"The board does not look as if {moves} random moves were made.")
    finals = [final] if moves == 1 else []
    while len(finals) < min(moves, 700):
        finals.append(start_as_is(BOARD_SIZE, SPIN_SIZE, 1).board())
    return [
        _shift_between(new_board(BOARD_SIZE), after(board, spin(), SPIN_SIZE)) for board in finals
    ]


def _shift_between(first: Board, end: Board) -> int:
    places = first.index(end[0]) if end and end[0] in first else 0
    if after(first, left(places)) != end:
        raise Failure("A random move should be one shift to the left, and then one spin.")
    return places


def _moves_of_last_puzzle(game: Game) -> list[RecordedCall]:
    moves = [call for call in game.calls if call.method in MOVES]
    return [call for call in moves if call.subject is moves[-1].subject]
