"""Functions that read, draw and check the printed form of a board."""

import re
from functools import lru_cache

from grader.api import Screen

Board = list[int]

HANDOUT_SIZES = (20, 4)
# How much of the end of a screen is read. A game may print without limit.
SCREEN_END = slice(-20_000, None)
_LARGEST_FRAMED = 99
_LONGEST_USUAL = 5000
_NUMBER = re.compile(r"[0-9]{1,9}")
_BAR = re.compile(r"[|│┃║]")


def numbers_in(text: str) -> list[int]:
    return list(map(int, _NUMBER.findall(text)))


def read_board(text: str, size: int) -> Board:
    """Return the pieces in a puzzle's text, however it is laid out."""
    # Both classes, and most students, print the same texts.
    return list(_read_usual(text, size)) if len(text) < _LONGEST_USUAL else _read(text, size)


def _read(text: str, size: int) -> Board:
    text = Screen(text)
    numbers = numbers_in(text)
    if len(numbers) <= size:
        return numbers
    # Something else is numbered too, such as a title.
    longest = max(map(numbers_in, text.split("\n")), key=len)
    if len(longest) >= size - 1:
        return longest
    return last_board_on(text, size) or numbers


_read_usual = lru_cache(maxsize=2048)(_read)


def last_board_on(screen: str, size: int) -> Board | None:
    """Return the last run of the pieces 1 to size on the screen, in any order, or None."""
    pieces = list(range(1, size + 1))
    lines = screen[SCREEN_END].split("\n")
    for numbers in (*map(numbers_in, reversed(lines)), numbers_in(" ".join(lines))):
        for end in range(len(numbers), size - 1, -1):
            if sorted(numbers[end - size : end]) == pieces:
                return numbers[end - size : end]
    return None


def shows(screen: str, board: Board) -> bool:
    """Return whether the screen lists the board's pieces in order."""
    return f" {spaced(board)} " in f" {spaced(numbers_in(screen[SCREEN_END]))} "


def spaced(board: Board) -> str:
    return " ".join(map(str, board))


def draw(board: Board, spin_size: int) -> str:
    """Return the board as the handout draws it."""
    window = "".join(f" {piece:2}" for piece in board[:spin_size]) + " "
    rest = " ".join(f"{piece:2}" for piece in board[spin_size:])
    frame = f"|{'-' * len(window)}|"
    return f"{frame}\n|{window}|{rest}\n{frame}"


def layout_fault(text: str, board: Board, spin_size: int) -> str | None:
    """Return what is wrong with the text of a board, or None."""
    find = _usual_layout_fault if len(text) < _LONGEST_USUAL else _layout_fault
    return find(text, tuple(board), spin_size)


def _layout_fault(text: str, pieces: tuple[int, ...], spin_size: int) -> str | None:
    board = list(pieces)
    if (read := read_board(text, len(board))) != board:
        if "".join(map(str, read)) == "".join(map(str, board)):
            return "Some of the numbers run together, with no blank between them."
        if not read:
            return "The text shows no pieces."
        return "The text does not show the pieces in their order, starting at the window."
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


_usual_layout_fault = lru_cache(maxsize=1024)(_layout_fault)
