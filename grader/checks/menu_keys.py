"""Reads a prompt's legend: what it says to type for each option."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

# Only the end of a screen can be its prompt, and a flood must not slow the reading.
PROMPT_LENGTH = 3000
_KEY = re.compile(
    r"""(?<![\w'\u2019.])(?:
        (?<=["`(\[])[<>+-](?=["`)\]]) | [<>+-](?=\s?(?:for|to|=)\s?\w)   # a sign used as a key
      | (?<![\w-])[-+]?\d(?!\w|[.-]\d)                                   # one digit
      | (?![aAI]\s(?!for\b|to\b|or\b|is\b|left\b|right\b)\w)             # not the article
        [^\W\d_](?![\w\u2019]|'\w|\.\w)                                       # one letter
    ) | (?<=(?<!\w)')(?:[-+]?\w|[<>+-])(?=')                             # anything short in quotes
    """,
    re.VERBOSE,
)
_SIGN = re.compile(r"(?<![^\s(\[])[<>+-](?=[\s,)\]:=]|$)")
JOINER = r"""["'`]?\s*(?:[/|,]|\s(?:or|o|ou|oder)\s)\s*["'`]?"""
_SEPARATOR = re.compile(r"[,;/|]|\bor\b|\s{2,}(?![-=:\s])")
_WIDEST_GAP = 32
_SEPARATOR_COST = 20


@lru_cache(maxsize=256)
def keys_for(text: str, options: tuple[str, ...]) -> list[str] | None:
    words = sorted(
        (found.start(), found.end(), index)
        for index, option in enumerate(options)
        for found in re.finditer(rf"(?i)(?<![^\W\d_])(?:{option})(?![^\W\d_])", text)
    )
    if letters := _marked_letters(text, options):
        return letters
    # Signs are mostly punctuation, so they count as keys only where nothing else does.
    for pattern in (_KEY, _SIGN):
        keys = [key for key in pattern.finditer(text) if not _is_within(key.start(), words)]
        readings = [_pair_up(text, words, keys, len(options), leads) for leads in (True, False)]
        if best := min(filter(None, readings), default=None):
            return best[1]
        if parallel := _in_parallel(text, words, len(options)):
            return parallel
    return None


def offered(screen: str) -> list[str]:
    text = "\n".join(screen.rstrip().split("\n")[-4:])
    pairs = re.findall(rf"(\w+|[<>+-]){JOINER}(\w+|[<>+-])", text)
    marked = re.findall(r"[\[(](\w)[\])]\w", text)
    keys = [key[0] for key in _KEY.finditer(text)]
    return list(dict.fromkeys([*marked, *keys, *(each for pair in pairs for each in pair)]))


def _is_within(position: int, words: list[tuple[int, int, int]]) -> bool:
    return any(start <= position < end for start, end, _ in words)


def _marked_letters(text: str, options: Sequence[str]) -> list[str] | None:
    """Read a legend of the form (L)eft, [r]ight or s(p)in."""
    marked = re.findall(r"([^\W\d_]*)[\[(<]?([^\W\d_])[\])>]([^\W\d_]+)", text)
    keys = [
        next((key for a, key, b in marked if re.fullmatch(f"(?i){option}", a + key + b)), "")
        for option in options
    ]
    return keys if all(keys) else None


def _pair_up(
    text: str, words: list[tuple[int, int, int]], keys: list[re.Match[str]], count: int, leads: bool
) -> tuple[int, list[str]] | None:
    """Pair each word with the key before it, or each with the key after, and rate the fit."""
    tokens = sorted([*words, *((key.start(), key.end(), -1) for key in keys)])
    best: dict[int, tuple[int, str]] = {}
    for first, second in pairwise(tokens):
        key, word = (first, second) if leads else (second, first)
        gap = text[first[1] : second[0]]
        if key[2] < 0 <= word[2] and "\n" not in gap and len(gap) <= _WIDEST_GAP:
            cost = len(gap) + _SEPARATOR_COST * len(_SEPARATOR.findall(gap))
            if cost <= best.get(word[2], (cost, ""))[0]:
                best[word[2]] = cost, text[key[0] : key[1]]
    chosen = [best[index][1] for index in sorted(best)]
    if len(set(chosen)) < count:
        return None
    return sum(cost for cost, _ in best.values()), chosen


def _in_parallel(text: str, words: list[tuple[int, int, int]], count: int) -> list[str] | None:
    """Read a legend of the form "left or right (1/2)"."""
    order = list(dict.fromkeys(index for _, _, index in words))
    pairs = re.findall(rf"(?<![\w'\u2019])(-?\w|[<>+-]){JOINER}(-?\w|[<>+-])(?![\w\u2019])", text)
    if not len(order) == count == 2 or not pairs or pairs[-1][0] == pairs[-1][1]:
        return None
    return [pairs[-1][order.index(index)] for index in (0, 1)]
