"""What to type for a shift's count and direction, likeliest first."""

import re
from itertools import permutations

from grader.api import (
    Screen,
)

from .questions import COUNT, WAY, Answer, aside, has

Sides = tuple[str, str]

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
    text = screen[-600:]
    told, guessed = _ways_told(text), _ways_guessed(text)
    asks_count = bool(re.search(f"(?i){_COUNT_WORDS}", text))
    asks_way = bool(told or re.search(f"(?i){_WAY_WORDS}", text))
    first = [] if told else aside(screen)
    count = [Answer(COUNT, is_sure=asks_count)]
    way = [Answer(WAY, sides, sides in told) for sides in told or guessed]
    # A prompt that names the sides, and no keys, may well want their first letters.
    if told and len(told[0][0]) > 3:
        way += [Answer(WAY, sides) for sides in (("l", "r"), ("L", "R"))]
    if has(given, COUNT):
        return first + way
    if has(given, WAY):
        return first + count

    forms = [f"{a}{gap}{b}" for gap in (" ", ",", "") for a, b in permutations((COUNT, WAY))]
    if re.search(f"(?is)({_WAY_WORDS}).*({_COUNT_WORDS})", text):
        forms[:2] = forms[1::-1]
    both = [each._replace(line=form) for form in forms for each in way[:3]]
    if signs := _signs(text, told):
        return [Answer(WAY + COUNT, signs, is_sure=True), *way[:2], *both[:2]]
    if asks_way and asks_count:
        return first + both[:1] + count + way[:2] + both[1:]
    if asks_way:
        return first + way[:2] + both[:1] + count + way[2:] + both[1:]
    return first + count + ([] if asks_count else way[:1] + both[:1] + way[1:] + both[1:])


def _ways_told(text: str) -> list[Sides]:
    """List what the prompt says to type for left and for right. It is held to its word."""
    letters = [re.findall(rf"(?i)(?<![^\W\d_])(?<!\w'){key}(?![^\W\d_])", text) for key in "lr"]
    words = [re.findall(rf"(?i)\b(?:{side})\b", text) for side in _SIDES]
    if any(words) and (pair := Screen(text).yes_and_no()):
        asked = re.findall(rf"(?i)\b(?:({_SIDES[0]})|{_SIDES[1]})\b", text)[0]
        return [(pair[0], pair[1]) if asked else (pair[1], pair[0])]
    legend = Screen(text).keys_for(*_SIDES)
    rest = None if legend else re.search(_EVERYTHING_ELSE, text)
    if rest and (one_sided := _one_sided(text[: rest.start()])):
        return one_sided
    if all(letters) and not (legend and legend[0].isdigit()):
        legend = legend if legend and legend[0].lower() == "l" else [each[-1] for each in letters]
    found = [legend] if legend else []
    if all(letters) and not all(words) and (numbered := Screen(text).keys_for("l", "r")):
        found.insert(0 if "=" in text else 1, numbered)
    if all(words):
        shown = [each[-1] for each in words]
        found += [shown, [each.lower() for each in shown]]
    if all(letters):
        found.append([each[-1] for each in letters])
    return list(dict.fromkeys((left, right) for left, right in found))


def _one_sided(text: str) -> list[Sides]:
    """Read the named half of a legend such as "1 for left, anything else for right"."""
    for index, side in enumerate(_SIDES):
        if keys := Screen(text).keys_for(side):
            other = "9" if keys[0][-1].isdigit() else "x"
            return [(other, keys[0]) if index else (keys[0], other)]
    return []


def _ways_guessed(text: str) -> list[Sides]:
    """With no legend, words must still mean what they say. Anything else may go either way."""
    guesses = [
        *permutations(Screen(text).offered()[:4], 2),
        ("left", "right"),
        ("l", "r"),
        ("L", "R"),
    ]
    guesses += [way for pair in _USUAL_KEYS for way in (pair, (pair[1], pair[0]))]
    return list(dict.fromkeys((left, right) for left, right in guesses))


def _signs(text: str, told: list[Sides]) -> Sides | None:
    """Read a legend such as "negative for right", and give the sign for each side."""
    if told and "-" in (told[0][0][0], told[0][1][0]):
        return ("-", "") if told[0][0].startswith("-") else ("", "-")
    marked = re.sub(_NEGATIVE, " N ", text)
    if marked == text:
        return None
    marked = re.sub(_POSITIVE, " P ", marked)
    keys = Screen(marked).keys_for(*_SIDES)
    if keys and "N" in keys:
        return ("-", "") if keys[0] == "N" else ("", "-")
    side = re.search(r"(?i)\b(left|right)\b", marked[marked.index(" N ") :] + marked)
    return side and (("-", "") if side[1].lower() == "left" else ("", "-"))
