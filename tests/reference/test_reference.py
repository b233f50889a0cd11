"""The reference solutions, against the handouts' own examples and as programs run by hand."""

import signal
import subprocess
import sys
from functools import partial
from importlib import import_module

import pexpect
import pytest

from tests.corpus.cases import ROOT

TOPSPIN, JIGSAW = ROOT / "reference/topspin", ROOT / "reference/jigsaw"


@pytest.fixture(params=[("array_top_spin", "ArrayTopSpin"), ("ll_top_spin", "LLTopSpin")])
def make_puzzle(request, monkeypatch):
    monkeypatch.syspath_prepend(TOPSPIN)
    return getattr(import_module(request.param[0]), request.param[1])


@pytest.fixture
def jigsaw(monkeypatch):
    monkeypatch.syspath_prepend(JIGSAW)
    return import_module("jigsaw.jigsaw_puzzle")


def handout(assignment):
    return (ROOT / "student_template" / assignment / "HANDOUT.md").read_text("utf-8")


def test_a_new_puzzle_is_drawn_as_in_the_handout(make_puzzle):
    assert f"```text\n{make_puzzle(20, 4)}\n```" in handout("topspin")


@pytest.mark.parametrize(
    ("move", "board"), [("shift_left", "23451"), ("shift_right", "51234"), ("spin", "32145")]
)
def test_the_handouts_moves(make_puzzle, move, board):
    puzzle = make_puzzle(5, 3)
    assert puzzle.is_solved()
    getattr(puzzle, move)()
    assert "".join(filter(str.isdigit, str(puzzle))) == board
    assert not puzzle.is_solved()


@pytest.mark.parametrize("sizes", [(0, 0), (3, 4), (3, 0)])
def test_impossible_sizes_are_refused(make_puzzle, sizes):
    with pytest.raises(RuntimeError) as caught:
        make_puzzle(*sizes)
    assert caught.typename == "InvalidTopSpinException"


def test_the_game_explains_bad_input_and_ends_quietly_with_the_input():
    typed = "many\n3\n9\n5\n2\n0\n7\n1\n2\nup\n"
    command = [sys.executable, "-B", TOPSPIN / "top_spin_tester.py"]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, "")
    for advice in ("a whole number", "must be from 1 to 3", "one of 1, 2, 3", "one of L, R"):
        assert advice in done.stdout


def test_the_game_ends_quietly_on_ctrl_c():
    # A shell's background job passes on its order to ignore Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    arguments = ["-B", str(TOPSPIN / "top_spin_tester.py")]
    game = pexpect.spawn(sys.executable, arguments, timeout=30, preexec_fn=heed)
    game.expect("How many pieces")
    game.sendintr()
    assert b"Traceback" not in game.read()
    assert game.wait() == 0


def test_the_handouts_piece_and_grid(jigsaw, capsys):
    piece = jigsaw.PuzzlePiece
    assert str(piece(0, 0, 43, -1)) == "[100 100 143 223]"
    grid = [
        [piece(0, 0, 428, 264), piece(0, 428, 0, 805)],
        [piece(264, 0, 117, 0), piece(805, 117, 0, 0)],
    ]
    assert jigsaw.SolutionChecker().is_correctly_assembled(grid)
    assert jigsaw.PuzzleSolver().solve(2, 2, [*grid[1], *grid[0]]) == grid
    jigsaw.JigsawPuzzle().print(grid)
    assert f"```text\n{capsys.readouterr().out}```" in handout("jigsaw")


def test_what_is_no_puzzle_is_refused(jigsaw):
    flat = jigsaw.PuzzlePiece(0, 0, 0, 0)
    for grid in ([], [[]], [[None]], [[flat, flat], [flat]]):
        assert not jigsaw.SolutionChecker().is_correctly_assembled(grid)
    with pytest.raises(ValueError, match="at least one row"):
        jigsaw.PuzzleCreator().create(0, 3)
    with pytest.raises(ValueError, match="at least one row"):
        jigsaw.PuzzleSolver().solve(3, 0, [])
