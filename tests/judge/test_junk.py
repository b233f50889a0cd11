"""Whatever a submission prints or sends, the readers give an answer and no traceback."""

import json
import random
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.api import Screen
from grader.assignments.jigsaw import grid_text
from grader.assignments.jigsaw.strategies import cuts
from grader.assignments.topspin import boards
from grader.assignments.topspin.prompts import SETUP, SHIFT
from grader.checks.dialogue.questions import ranked_answers
from grader.contract.copying import CannotCross, TooLarge
from grader.contract.kinds import BY_NAME
from grader.contract.messages import Results
from grader.contract.values import JUDGE, WORKER, Codec, Garbled
from grader.files.text import decode, printable
from grader.remote.display import show_value
from grader.sandbox.worker import parse_message
from tests.boundary.library_values import ARRAYS, TABLES, made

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
keys = st.sampled_from(["values", "problem", "changes", "kind", "id", "parts", "options"])
leaves = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["raised", "same"])
)
values = st.recursive(
    leaves, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=12
)


def refuse(*_):
    raise Garbled


@given(st.binary() | values.map(lambda value: json.dumps(value).encode()))
def test_worker_replies(body):
    assert isinstance(parse_message(b"Reply " + body, Results), Results | None)


def test_a_reply_nested_too_deeply_is_no_reply():
    assert parse_message(b'Reply {"values": ' + b"[" * 200_000, Results) is None


@given(st.sampled_from(sorted(BY_NAME)), st.lists(values, max_size=3), st.lists(values, max_size=2))
def test_a_value_in_a_reply_is_of_its_kind_or_is_refused(kind, parts, options):
    with suppress(Garbled, TooLarge):
        data = {"kind": kind, "id": 1, "parts": parts, "options": options}
        assert isinstance(Codec(JUDGE, refuse, refuse).decode(data), BY_NAME[kind].type)


ODD_PARTS = [None, True, -1, 0, 3, 10**7, 10**18, 0.5, "", "|O", "<U1", "<M8[0s]", "/////w==", []]
GENERATORS = ["np.random.default_rng(1)", "np.random.RandomState(1)"]


def encoded(value):
    codec = Codec(WORKER, refuse, refuse)
    codec.keeps_numpy_numbers = True
    return codec.encode(value)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("source", ARRAYS + GENERATORS + TABLES)
def test_a_librarys_value_with_a_wrong_part_can_be_shown_or_is_refused(source):
    data, choices = encoded(made(source)), random.Random(source)
    for key in ("parts", "options"):
        for place in range(len(data.get(key, ()))):
            for part in choices.sample(ODD_PARTS, 3):
                spoilt = {**data, key: [*data[key][:place], part, *data[key][place + 1 :]]}
                with suppress(Garbled, TooLarge, CannotCross):
                    assert show_value(Codec(JUDGE, refuse, refuse).decode(spoilt))


@pytest.mark.parametrize(
    ("kind", "parts"),
    [
        ("numpy name", ["load"]),
        ("numpy name", ["memmap"]),
        ("numpy number", ["V", 10**10]),
        ("numpy scalar", ["|O", 0, 1]),
        ("numpy scalar", ["<U1", 0, "/////w=="]),
        ("numpy dtype", ["fields", 8, 2, "a", 0, "|O", "b", 0, "<i8"]),
        ("numpy dtype", ["block", "<f8", 2, 10**6, 10**6]),
        ("Index", ["range", None, 0, 10**12, 1]),
        ("pandas dtype", ["zoned", "ns", "dateutil", "../zone"]),
        ("frequency", ["999999999B"]),
    ],
)
def test_a_dangerous_or_costly_value_is_refused(kind, parts):
    with pytest.raises((Garbled, TooLarge)):
        Codec(JUDGE, refuse, refuse).decode({"kind": kind, "parts": parts})


@pytest.mark.parametrize(("key", "place"), [(np.ones(624), 10**6), (np.zeros(624), 0)])
def test_a_generator_that_would_crash_or_hang_is_refused(key, place):
    generator = np.random.RandomState()
    generator.set_state(("MT19937", key.astype(np.uint32), place))
    with pytest.raises((Garbled, TooLarge)):
        Codec(JUDGE, refuse, refuse).decode(encoded(generator))


@given(screens, st.integers(1, 5))
def test_boards(text, size):
    board = list(range(1, size + 1))
    assert boards.layout_fault(text, board, 1) or boards.read_board(text, size) == board
    assert sorted(boards.last_board_on(text, size) or board) == board


@given(st.permutations(range(1, 21)), st.integers(1, 20))
def test_a_drawn_board_reads_back(board, spin_size):
    assert boards.layout_fault(boards.draw(board, spin_size), board, spin_size) is None


@given(screens, screens, cuts(st))
def test_grids_among_junk(before, after, cut):
    assert all(
        len(cell) == 4 for grid in grid_text.boxed_grids(before) for row in grid for cell in row
    )
    assert grid_text.is_drawn(f"{before}\n{grid_text.draw(cut.grid())}\n{after}", cut.grid())


@given(screens, screens)
def test_prompts(before, screen):
    before, screen = Screen(before), Screen(screen)
    assert isinstance(screen.asks_again(before), bool)
    values = {"size": 1, "spin_size": 1, "moves": 1, "count": 1, "way": "left"}
    for asks in (SETUP.asks, SHIFT.asks):
        for answer in ranked_answers(asks, [], screen, screen.answers_to_aside()):
            assert "\n" not in answer.filled_in(asks, values)


@given(st.binary())
def test_source_files(data):
    assert b"\x1b" not in printable(decode(data)).encode("utf-8")
