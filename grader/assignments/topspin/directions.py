"""Functions that work out what to type for a shift's count and direction."""

import re
from itertools import permutations

from grader.api import (
    Screen,
)

from .questions import COUNT, WAY, Answer, has, side_answers

# What to type for left, and what to type for right.
Sides = tuple[str, str]

_MINUS_IS_LEFT = ("-", "")
_MINUS_IS_RIGHT = ("", "-")

_SIDES = (r"left|links|izquierda|gauche", r"right|rechts|derecha|droite")
_COUNT_WORDS = (
    r"how (many|far|much)|number of|count|amount|places|spaces|steps|times|positions|distance"
    r"|\bshifts\b"
)
_USUAL_KEYS = [("1", "2"), ("0", "1"), ("-1", "1"), ("a", "d")]
_WAY_WORDS = r"direction|which way|\bdir\b"
_EVERYTHING_ELSE = r"(?i)\b(any ?(thing|other)|otherwise|else)\b"
_NEGATIVE = r"(?i)\b(negative|minus)\b|< ?0|(?<!\w)-[nxk]\b"
_POSITIVE = r"(?i)\b(positive|plus)\b|> ?0|(?<!\w)\+[nxk]\b"


def shift_answers(screen: Screen, given: tuple[Answer, ...]) -> list[Answer]:
    """Return the answers to try at a prompt of the Shift choice, likeliest first."""
    text = screen[-600:]
    stated = _stated_sides(text)
    asks_count = bool(re.search(f"(?i){_COUNT_WORDS}", text))
    asks_way = bool(stated or re.search(f"(?i){_WAY_WORDS}", text))
    first = [] if stated else side_answers(screen)
    count = [Answer(COUNT, is_sure=asks_count)]
    way = [Answer(WAY, sides, is_sure=sides in stated) for sides in stated or _guessed_sides(text)]
    # A prompt that names the sides, and no keys, may well want their first letters.
    if stated and len(stated[0][0]) > 3:
        way += [Answer(WAY, sides) for sides in (("l", "r"), ("L", "R"))]
    if has(given, COUNT):
        return first + way
    if has(given, WAY):
        return first + count

    forms = [f"{a}{gap}{b}" for gap in (" ", ",", "") for a, b in permutations((COUNT, WAY))]
    if re.search(f"(?is)({_WAY_WORDS}).*({_COUNT_WORDS})", text):
        # The prompt names the direction before the count.
        forms[0], forms[1] = forms[1], forms[0]
    both = [answer._replace(line=form) for form in forms for answer in way[:3]]
    if signs := _signs(text, stated):
        return [Answer(WAY + COUNT, signs, is_sure=True), *way[:2], *both[:2]]
    if asks_way and asks_count:
        return first + both[:1] + count + way[:2] + both[1:]
    if asks_way:
        return first + way[:2] + both[:1] + count + way[2:] + both[1:]
    if asks_count:
        return first + count
    return first + count + way[:1] + both[:1] + way[1:] + both[1:]


def _stated_sides(text: str) -> list[Sides]:
    """Return what the prompt says to type for left and for right, likeliest first."""
    letters = [re.findall(rf"(?i)(?<![^\W\d_])(?<!\w'){key}(?![^\W\d_])", text) for key in "lr"]
    words = [re.findall(rf"(?i)\b(?:{side})\b", text) for side in _SIDES]
    if any(words) and (pair := Screen(text).yes_and_no()):
        yes, no = pair
        asks_left = re.findall(rf"(?i)\b(?:({_SIDES[0]})|{_SIDES[1]})\b", text)[0]
        return [(yes, no) if asks_left else (no, yes)]
    legend = Screen(text).keys_for(*_SIDES)
    if not legend:
        rest = re.search(_EVERYTHING_ELSE, text)
        if rest and (one_sided := _one_sided(text[: rest.start()])):
            return one_sided
    has_usual_keys = legend and (legend[0].isdigit() or legend[0].lower() == "l")
    if all(letters) and not has_usual_keys:
        legend = [matches[-1] for matches in letters]
    found = [legend] if legend else []
    if all(letters) and not all(words) and (numbered := Screen(text).keys_for("l", "r")):
        found.insert(0 if "=" in text else 1, numbered)
    if all(words):
        shown = [matches[-1] for matches in words]
        found += [shown, [word.lower() for word in shown]]
    if all(letters):
        found.append([matches[-1] for matches in letters])
    return list(dict.fromkeys((left, right) for left, right in found))


def _one_sided(text: str) -> list[Sides]:
    """Return the keys for a prompt such as "1 for left, anything else for right"."""
    for index, side in enumerate(_SIDES):
        if keys := Screen(text).keys_for(side):
            other = "9" if keys[0][-1].isdigit() else "x"
            return [(other, keys[0]) if index else (keys[0], other)]
    return []


def _guessed_sides(text: str) -> list[Sides]:
    """Return the keys to try when the prompt names none.

    Words and their first letters must mean what they say. Other keys are tried both ways round.
    """
    guesses = [
        *permutations(Screen(text).offered()[:4], 2),
        ("left", "right"),
        ("l", "r"),
        ("L", "R"),
    ]
    guesses += [way for pair in _USUAL_KEYS for way in (pair, (pair[1], pair[0]))]
    return list(dict.fromkeys((left, right) for left, right in guesses))


def _signs(text: str, stated: list[Sides]) -> Sides | None:
    """Return the sign for each side if the prompt is like "negative for right", or else None."""
    if stated:
        left, right = stated[0]
        if left.startswith("-"):
            return _MINUS_IS_LEFT
        if right.startswith("-"):
            return _MINUS_IS_RIGHT
    marked = re.sub(_NEGATIVE, " N ", text)
    if marked == text:
        return None
    marked = re.sub(_POSITIVE, " P ", marked)
    keys = Screen(marked).keys_for(*_SIDES)
    if keys and "N" in keys:
        return _MINUS_IS_LEFT if keys[0] == "N" else _MINUS_IS_RIGHT
    side = re.search(r"(?i)\b(left|right)\b", marked[marked.index(" N ") :] + marked)
    if side is None:
        return None
    return _MINUS_IS_LEFT if side[1].lower() == "left" else _MINUS_IS_RIGHT
