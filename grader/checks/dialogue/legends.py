"""Works out what to type for each option of a question such as "Left or right?"."""

import re
from collections.abc import Mapping
from itertools import permutations

from grader.checks.dialogue.screen import Screen

# Each option's name, and a pattern for the words that students use for it.
Options = Mapping[str, str]
# What to type for each option, in their order.
Keys = tuple[str, ...]

_USUAL_PAIRS = [("-1", "1"), ("a", "d")]
_EVERYTHING_ELSE = r"(?i)\b(any ?(thing|other)|otherwise|else)\b"
_NEGATIVE = r"(?i)\b(negative|minus)\b|< ?0|(?<!\w)-[nxk]\b"
_POSITIVE = r"(?i)\b(positive|plus)\b|> ?0|(?<!\w)\+[nxk]\b"
_MINUS_FIRST, _MINUS_SECOND = ("-", ""), ("", "-")


def stated_keys(text: str, options: Options) -> list[Keys]:
    """Return what the prompt says to type for the options, likeliest first."""
    initials = [name[0] for name in options]
    letters = [re.findall(rf"(?i)(?<![^\W\d_])(?<!\w'){key}(?![^\W\d_])", text) for key in initials]
    words = [re.findall(rf"(?i)\b(?:{pattern})\b", text) for pattern in options.values()]
    legend = Screen(text).keys_for(*options.values())
    if len(options) == 2:
        if any(words) and (pair := Screen(text).yes_and_no()):
            return [(pair[0], pair[1]) if _first_named(text, options) == 0 else (pair[1], pair[0])]
        rest = re.search(_EVERYTHING_ELSE, text)
        if rest and not legend and (one_sided := _one_sided(text[: rest.start()], options)):
            return [one_sided]
    has_usual_keys = legend and (legend[0].isdigit() or legend[0].lower() == initials[0])
    if all(letters) and not has_usual_keys:
        legend = [matches[-1] for matches in letters]
    found = [legend] if legend else []
    if all(letters) and not all(words) and (numbered := Screen(text).keys_for(*initials)):
        found.insert(0 if "=" in text else 1, numbered)
    if all(words):
        shown = [matches[-1] for matches in words]
        found += [shown, [word.lower() for word in shown]]
    if all(letters):
        found.append([matches[-1] for matches in letters])
    return [keys for keys in dict.fromkeys(map(tuple, found)) if len(set(keys)) == len(options)]


def initials_of(options: Options) -> list[Keys]:
    """Return the first letters of the options' names, in each letter case."""
    letters = tuple(name[0].lower() for name in options)
    return [letters, tuple(map(str.upper, letters))] if len(set(letters)) == len(letters) else []


def guessed_keys(text: str, options: Options) -> list[Keys]:
    """Return the keys to try when the prompt names none.

    Words and their first letters must mean what they say. Other keys are tried both ways round.
    """
    count = len(options)
    guesses = [*permutations(Screen(text).offered()[:4], count), tuple(options)]
    guesses += initials_of(options)
    usual: list[Keys] = [tuple(map(str, range(first, first + count))) for first in (1, 0)]
    if count == 2:
        usual += _USUAL_PAIRS
    guesses += [way for keys in usual for way in (keys, keys[::-1])]
    return list(dict.fromkeys(guesses))


def signs(text: str, options: Options, stated: list[Keys]) -> Keys | None:
    """Return the sign for each of two options if the prompt is like "negative for right"."""
    if len(options) != 2:
        return None
    if stated and stated[0][0].startswith("-"):
        return _MINUS_FIRST
    if stated and stated[0][1].startswith("-"):
        return _MINUS_SECOND
    marked = re.sub(_NEGATIVE, " N ", text)
    if marked == text:
        return None
    marked = re.sub(_POSITIVE, " P ", marked)
    keys = Screen(marked).keys_for(*options.values())
    if keys and "N" in keys:
        return _MINUS_FIRST if keys[0] == "N" else _MINUS_SECOND
    named = _first_named(marked[marked.index(" N ") :] + marked, options)
    return None if named is None else (_MINUS_FIRST, _MINUS_SECOND)[named]


def _first_named(text: str, options: Options) -> int | None:
    """Return the place, among the options, of the one that the text names first."""
    found = [re.search(rf"(?i)\b(?:{pattern})\b", text) for pattern in options.values()]
    starts = {match.start(): place for place, match in enumerate(found) if match}
    return starts[min(starts)] if starts else None


def _one_sided(text: str, options: Options) -> Keys | None:
    """Return the keys for a prompt such as "1 for left, anything else for right"."""
    for place, pattern in enumerate(options.values()):
        if keys := Screen(text).keys_for(pattern):
            other = "9" if keys[0][-1].isdigit() else "x"
            return (other, keys[0]) if place else (keys[0], other)
    return None
