"""Functions that read from a prompt which key to type for each option."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

# A prompt is at the end of the screen. Reading only this much keeps huge outputs fast.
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

# The start and end of an option's word in the text, and the index of that option.
_Word = tuple[int, int, int]
# In place of an option's index, this marks a key.
_IS_KEY = -1


@lru_cache(maxsize=256)
def keys_for(text: str, options: tuple[str, ...]) -> list[str] | None:
    """Return the key for each option, or None. Each option is a pattern for its word."""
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
        readings = [
            _pair_up(text, words, keys, len(options), key_first) for key_first in (True, False)
        ]
        if best := min(filter(None, readings), default=None):
            return best[1]
        if parallel := _in_parallel(text, words, len(options)):
            return parallel
    return None


def offered(screen: str) -> list[str]:
    """Return everything in the last four lines that looks like a key to type."""
    text = "\n".join(screen.rstrip().split("\n")[-4:])
    pairs = re.findall(rf"(\w+|[<>+-]){JOINER}(\w+|[<>+-])", text)
    marked = re.findall(r"[\[(](\w)[\])]\w", text)
    keys = [key[0] for key in _KEY.finditer(text)]
    return list(dict.fromkeys([*marked, *keys, *(word for pair in pairs for word in pair)]))


def _is_within(position: int, words: list[_Word]) -> bool:
    return any(start <= position < end for start, end, _ in words)


def _marked_letters(text: str, options: Sequence[str]) -> list[str] | None:
    """Return the keys of a prompt such as (L)eft, [r]ight or s(p)in, or None."""
    marked = re.findall(r"([^\W\d_]*)[\[(<]?([^\W\d_])[\])>]([^\W\d_]+)", text)
    keys = [
        next((key for a, key, b in marked if re.fullmatch(f"(?i){option}", a + key + b)), "")
        for option in options
    ]
    return keys if all(keys) else None


def _pair_up(
    text: str, words: list[_Word], keys: list[re.Match[str]], count: int, key_first: bool
) -> tuple[int, list[str]] | None:
    """Pair each word with the key before it (or after it). Return the cost and the keys, or None.

    The cost is lower when the keys are closer to their words.
    """
    tokens = sorted([*words, *((key.start(), key.end(), _IS_KEY) for key in keys)])
    best: dict[int, tuple[int, str]] = {}
    for first, second in pairwise(tokens):
        key, word = (first, second) if key_first else (second, first)
        key_start, key_end, kind = key
        option = word[2]
        if kind != _IS_KEY or option == _IS_KEY:
            continue
        gap = text[first[1] : second[0]]
        if "\n" not in gap and len(gap) <= _WIDEST_GAP:
            cost = len(gap) + _SEPARATOR_COST * len(_SEPARATOR.findall(gap))
            if option not in best or cost <= best[option][0]:
                best[option] = cost, text[key_start:key_end]
    chosen = [best[index][1] for index in sorted(best)]
    if len(set(chosen)) < count:
        return None
    return sum(cost for cost, _ in best.values()), chosen


def _in_parallel(text: str, words: list[_Word], count: int) -> list[str] | None:
    """Return the keys of a prompt such as "left or right (1/2)", or None."""
    order = list(dict.fromkeys(index for _, _, index in words))
    pairs = re.findall(rf"(?<![\w'\u2019])(-?\w|[<>+-]){JOINER}(-?\w|[<>+-])(?![\w\u2019])", text)
    if count != 2 or len(order) != 2 or not pairs or pairs[-1][0] == pairs[-1][1]:
        return None
    return [pairs[-1][order.index(index)] for index in (0, 1)]
