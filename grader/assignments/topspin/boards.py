"""Reading printed boards, and judging their layout."""

import re
from functools import lru_cache

from grader.api import (
    Screen,
)

Board = list[int]

HANDOUT_SIZES = (20, 4)
_LARGEST_FRAMED = 99
_NUMBER = re.compile(r"[0-9]{1,9}")
_ALL_BUT_DIGITS_BLANK = bytes(each if each in b"0123456789" else ord(" ") for each in range(256))
_BAR = re.compile(r"[|│┃║]")


def numbers_in(text: str) -> list[int]:
    return list(map(int, _NUMBER.findall(text)))


def read_board(text: str, size: int) -> Board:
    """Read the pieces from an object's text, however it is laid out."""
    text = Screen(text)
    numbers = numbers_in(text)
    if len(numbers) <= size:
        return numbers
    # Something else is numbered too, such as a title.
    longest = max(map(numbers_in, text.split("\n")), key=len)
    return longest if len(longest) >= size - 1 else last_board_on(text, size) or numbers


@lru_cache(maxsize=1024)
def _word_of(piece: int) -> bytes:
    return b"%d" % piece


def words_of(board: Board) -> list[bytes]:
    return list(map(_word_of, board))


def reads_as(text: str, words: list[bytes]) -> bool:
    """Tell whether a text shows a board. The usual one, with no other number, is told quickly."""
    if text.encode(errors="replace").translate(_ALL_BUT_DIGITS_BLANK).split() == words:
        return True
    return words_of(read_board(text, len(words))) == words


def last_board_on(screen: str, size: int) -> Board | None:
    """Find the last place where a screen lists the pieces 1 to size, in any order."""
    pieces = list(range(1, size + 1))
    lines = screen[-20_000:].split("\n")
    for numbers in (*map(numbers_in, reversed(lines)), numbers_in(" ".join(lines))):
        for end in range(len(numbers), size - 1, -1):
            if sorted(numbers[end - size : end]) == pieces:
                return numbers[end - size : end]
    return None


def shows(screen: str, board: Board) -> bool:
    return f" {spaced(board)} " in f" {spaced(numbers_in(screen[-20_000:]))} "


def spaced(board: Board) -> str:
    return " ".join(map(str, board))


def draw(board: Board, spin_size: int) -> str:
    window = "".join(f" {piece:2}" for piece in board[:spin_size]) + " "
    rest = " ".join(f"{piece:2}" for piece in board[spin_size:])
    frame = f"|{'-' * len(window)}|"
    return f"{frame}\n|{window}|{rest}\n{frame}"


def layout_fault(text: str, board: Board, spin_size: int) -> str | None:
    """Say what is wrong with the text of a board, if anything is."""
    if (read := read_board(text, len(board))) != board:
        if "".join(map(str, read)) == "".join(map(str, board)):
            return "Some of the numbers run together, with no blank between them."
        return "The text does not show the pieces in their order, starting at the window."
    return frame_fault(text, board, spin_size)


def frame_fault(text: str, board: Board, spin_size: int) -> str | None:
    """Say what is wrong with a text that does show the right pieces."""
    if len(board) > _LARGEST_FRAMED:
        return None
    lines = [line.rstrip() for line in Screen(text).rstrip().lstrip("\n").split("\n")]
    if len(lines) != 3:
        return "The board should be three lines: a frame, the pieces, and a frame."
    top, middle, bottom = lines
    bars = [found.start() for found in _BAR.finditer(middle)]
    if len(bars) != 2 or numbers_in(middle[bars[0] : bars[1]]) != board[:spin_size]:
        return f"The first {spin_size} of the pieces should stand between two bars."
    for frame in (top, bottom):
        ends = [len(frame) - len(frame.lstrip()), len(frame) - 1]
        if ends != bars or numbers_in(frame) or not frame[bars[0] + 1 : bars[1]].strip():
            return "Each frame line should start and end at the two bars."
    if (len(board), spin_size) == HANDOUT_SIZES:
        exact = [top, re.sub(r"(?<=\d \|) (?=\d\d)", "", middle), bottom]
        if exact != draw(board, spin_size).split("\n"):
            return "At this size the board should be laid out exactly as in the handout."
    return None
