"""What a TopSpin game is asking, and the answers that a person would try, likeliest first."""

import re
from itertools import permutations
from typing import NamedTuple

from grader.api import answers_to_aside, keys_for, offered, question

SIZE, SPIN_SIZE, MOVES = "{size}", "{spin_size}", "{moves}"
SETTINGS = (SIZE, SPIN_SIZE, MOVES)
COUNT, WAY = "{count}", "{way}"

CHOICES = (r"shift(?:ing)?|slide|rotate", r"spin|reverse|flip", r"quit|exit|leave|stop|give up")
_SIDES = (r"left|links|izquierda|gauche", r"right|rechts|derecha|droite")
_SETTING_WORDS = {
    MOVES: r"random|scrambl|shuffl|\bmix|moves",
    SPIN_SIZE: r"spin|window|mechanism|revers|turntable|flip",
    SIZE: r"size|pieces|numbers|big|large|length",
}
_COUNT_WORDS = (
    r"how (many|far|much)|number of|count|amount|places|spaces|steps|times|positions|distance"
    r"|\bshifts\b"
)
_USUAL_KEYS = [("1", "2"), ("0", "1"), ("-1", "1"), ("a", "d")]
_WAY_WORDS = r"direction|which way|\bdir\b"


class Answer(NamedTuple):
    """A line to type, with fields to fill in."""

    line: str
    # What stands for left and for right in {way}.
    sides: tuple[str, str] = ("", "")
    # Whether the prompt's own words ask for this.
    is_sure: bool = False


def has(answers: tuple[Answer, ...], field: str) -> bool:
    return any(field in answer.line for answer in answers)


def without_title(screen: str) -> str:
    return re.sub(r"(?i)top[ _-]?spin", "", screen[-3000:])


def names_the_choices(screen: str) -> bool:
    text = re.sub(r"[\[\]()]", "", without_title(screen))
    return all(re.search(f"(?i){words}", text) for words in CHOICES)


def aside(screen: str) -> list[Answer]:
    """Answer a question that the handout does not call for."""
    lines = answers_to_aside(screen)
    recent = "\n".join(screen.rstrip().split("\n")[-5:])
    plain = re.sub(r"[\[\]()]", "", recent)
    is_offered = re.search(r"(?i)array", plain) and re.search(r"(?i)link|\bLL", plain)
    if not lines and is_offered and not _settings_named(question(screen).replace("numbers", "")):
        keys = keys_for(recent, (r"array\w*", r"link\w*|LL\w*")) or []
        lines = [*keys[:1], *re.findall(r"(?i)\barray\b", recent)[-1:], "array", "a", "1", "A"]
    return [Answer(line, is_sure=True) for line in dict.fromkeys(lines)]


def setup_answers(screen: str, given: tuple[Answer, ...]) -> list[Answer]:
    wanted = [setting for setting in SETTINGS if not has(given, setting)]
    named = [setting for setting in _settings_named(question(screen)) if setting in wanted]
    singles = [Answer(each, is_sure=each in named) for each in dict.fromkeys(named[:1] + wanted)]
    together = [
        Answer(gap.join(wanted[:count])) for gap in " ," for count in range(2, len(wanted) + 1)
    ]
    others = [Answer(line) for line in dict.fromkeys([*offered(screen)[:2], "", "1"])]
    return (
        aside(screen)
        + singles[:1]
        + others[:1]
        + together[:1]
        + singles[1:]
        + together[1:]
        + others[1:]
    )


def asks_for_moves(screen: str) -> bool:
    return bool(re.search(r"(?i)random|scrambl|shuffl|\bmix|how many", question(screen)))


def _settings_named(asked: str) -> list[str]:
    text = without_title(asked)
    named = [
        setting for setting, words in _SETTING_WORDS.items() if re.search(f"(?i){words}", text)
    ]
    # "Size and spin size" asks for the size first.
    if re.search(r"(?i)size\W+(and\W+)?(the )?spin", text):
        named.insert(0, SIZE)
    return named


def shift_answers(screen: str, given: tuple[Answer, ...]) -> list[Answer]:
    text = screen[-600:]
    ways, has_legend = _ways(text)
    asks_count = bool(re.search(f"(?i){_COUNT_WORDS}", text))
    asks_way = has_legend or bool(re.search(f"(?i){_WAY_WORDS}", text))
    count = [Answer(COUNT, is_sure=asks_count)]
    way = [Answer(WAY, sides, has_legend) for sides in ways]
    if has(given, COUNT):
        return aside(screen) + way
    if has(given, WAY):
        return aside(screen) + count
    forms = [f"{a}{gap}{b}" for gap in (" ", ",", "") for a, b in permutations((COUNT, WAY))]
    if re.search(f"(?is)({_WAY_WORDS}).*({_COUNT_WORDS})", text):
        forms[:2] = forms[1::-1]
    both = [Answer(form, sides, has_legend) for form in forms for sides in ways[:3]]
    if signs := _signs(text):
        return [Answer(WAY + COUNT, signs, is_sure=True)]
    if asks_way and asks_count:
        return aside(screen) + both[:1] + count + way[:2] + both[1:]
    if asks_way:
        return aside(screen) + way[:2] + both[:1] + count + way[2:] + both[1:]
    return aside(screen) + count + ([] if asks_count else way[:1] + both[:1] + way[1:] + both[1:])


def _ways(text: str) -> tuple[list[tuple[str, str]], bool]:
    """List what could be typed for left and right, and say whether the prompt has a legend."""
    letters = [
        re.findall(rf"(?i)(?<![^\W\d_])(?<!\w'){letter}(?![^\W\d_])", text) for letter in "lr"
    ]
    words = [re.findall(rf"(?i)\b(?:{side})\b", text) for side in _SIDES]
    legend = keys_for(text, _SIDES)
    if all(letters) and not (legend and legend[0].isdigit()):
        legend = legend if legend and legend[0].lower() == "l" else [each[-1] for each in letters]
    found = [legend] if legend else []
    if all(letters) and not all(words) and (numbered := keys_for(text, "lr")):
        found.append(numbered)
    if all(words):
        shown = [each[-1] for each in words]
        found += [shown, [each.lower() for each in shown]]
    if all(letters):
        found.append([each[-1] for each in letters])
    if found:
        return list(dict.fromkeys((left, right) for left, right in found)), True
    # With no legend, words must still mean what they say. Anything else may go either way.
    guesses = [*permutations(offered(text)[:4], 2), ("left", "right"), ("l", "r"), ("L", "R")]
    guesses += [way for pair in _USUAL_KEYS for way in (pair, (pair[1], pair[0]))]
    return list(dict.fromkeys((left, right) for left, right in guesses)), False


def _signs(text: str) -> tuple[str, str] | None:
    """Read a legend such as "negative for right"."""
    marked = re.sub(r"(?i)\b(negative|minus)\b|< ?0", " N ", text)
    if marked == text:
        return None
    marked = re.sub(r"(?i)\b(positive|plus)\b|> ?0", " P ", marked)
    keys = keys_for(marked, _SIDES)
    if keys and "N" in keys:
        return ("-", "") if keys[0] == "N" else ("", "-")
    side = re.search(r"(?i)\b(left|right)\b", marked[marked.index(" N ") :] + marked)
    return side and (("-", "") if side[1].lower() == "left" else ("", "-"))
