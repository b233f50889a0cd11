"""Whatever a submission prints or sends, the readers give an answer and no traceback."""

import json

from hypothesis import given
from hypothesis import strategies as st

from grader.api import Screen
from grader.assignments.jigsaw import grid_text
from grader.assignments.jigsaw.strategies import cuts
from grader.assignments.topspin import boards, directions, questions
from grader.files.text import decode, printable
from grader.judge.objects import Objects
from grader.sandbox.messages import Message
from grader.sandbox.worker import parse_message

WORDS = [*"|+-_/()[]<>'=:?,\n\t 012", "100", "9" * 5000, "²", "٣", "\x1b[", "\ud800", "+-----+\n"]
WORDS += [
    "left",
    "right",
    "L",
    "r",
    "yes",
    "no",
    "y/n",
    "negative",
    "array",
    "linked",
    "spin",
    "or",
]
screens = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=40).map("".join)
keys = st.sampled_from([*Message.__struct_fields__, "handle", "class", "pairs", "types"])
leaves = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["reply", "raised"])
)
values = st.recursive(
    leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=12
)


@given(st.binary() | values.map(lambda value: json.dumps(value).encode()))
def test_worker_replies(line):
    assert isinstance(parse_message(line), Message | None)


def test_a_reply_nested_too_deeply_is_no_reply():
    assert parse_message(b'{"kind": "reply", "values": ' + b"[" * 200_000) is None


@given(values)
def test_values_in_replies(data):
    assert isinstance(Objects([]).decode(data), list) == isinstance(data, list)


@given(screens, st.integers(1, 5))
def test_boards(text, size):
    board = list(range(1, size + 1))
    assert boards.layout_fault(text, board, 1) or boards.read_board(text, size) == board
    assert sorted(boards.last_board_on(text, size) or board) == board


@given(st.permutations(range(1, 21)), st.integers(1, 20))
def test_a_drawn_board_reads_back(board, spin_size):
    assert boards.layout_fault(boards.draw(board, spin_size), board, spin_size) is None


@given(screens, screens, cuts)
def test_grids_among_junk(before, after, cut):
    assert all(
        len(cell) == 4 for grid in grid_text.boxed_grids(before) for row in grid for cell in row
    )
    assert grid_text.is_drawn(f"{before}\n{grid_text.draw(cut.grid())}\n{after}", cut.grid())


@given(screens, screens)
def test_prompts(before, screen):
    before, screen = Screen(before), Screen(screen)
    assert screen.asks_again(before) in (True, False)
    for answer in directions.shift_answers(screen, ()) + questions.setup_answers(screen, ()):
        assert "\n" not in answer.line.format(size=1, spin_size=1, moves=1, count=1, way="l")


@given(st.binary())
def test_source_files(data):
    assert b"\x1b" not in printable(decode(data)).encode("utf-8")
