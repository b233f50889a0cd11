"""Reading a prompt as a person would: what it asks, and what to type for each option."""

import re
from collections.abc import Sequence
from itertools import pairwise

# Only the end of a screen can be its prompt, and a flood must not slow the reading.
_PROMPT_LENGTH = 3000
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
_JOINER = r"""["'`]?\s*(?:[/|,]|\s(?:or|o|ou|oder)\s)\s*["'`]?"""
_SEPARATOR = re.compile(r"[,;/|]|\bor\b|\s{2,}(?![-=:\s])")
_WIDEST_GAP = 32
_SEPARATOR_COST = 20

_COMPLAINT = re.compile(r"(?i)\W*(invalid|error|sorry|unknown|bad |not an? |that|try again|must )")
_PAUSE = re.compile(
    r"(?i)\b(press|hit|tap|push)\W+(the )?\W?(enter|return|any)\b"
    r"|\b(enter|return|intro|entrée|eingabe\w*)\W* (para|pour|per|zum|um|drücken)\b"
    r"|\b(enter|return)\W* to (continue|start|begin|go|play|proceed|exit|close)"
    r"|[\[(<](enter|return|intro)[\])>]\W*$"
)
_OFFERS_DEFAULT = re.compile(r"(?i)default|\bor\b|\bfor\b.*\d|\bto (use|keep|accept|skip)\b")
_YES_OR_NO = re.compile(
    rf"(?i)\b(y|yes|s|s[ií]|sim|j|ja|o|oui){_JOINER}(n|no|nein|non|não)\b"
    r"|\W(y)\Wes\b.*\W(n)\Wo\b"
)
_BETTER_DECLINED = re.compile(
    r"(?i)again|another (game|round|puzzle)|new game|instruction|rules|help|hint|tutorial|colou?r"
    r"|debug|verbose|save|load|default|classic|standard|give up|how to"
)


def question(screen: str) -> str:
    """Give the last line with a word on it, and whatever follows, such as a bare `> `."""
    lines = screen[-_PROMPT_LENGTH:].rstrip().split("\n")
    worded = [index for index, line in enumerate(lines) if re.search(r"[^\W\d_]{2}", line)]
    return "\n".join(lines[worded[-1] if worded else -1 :]).strip()


def was_refused(before: str, after: str) -> bool:
    """Tell from the screens before and after an answer that it is being asked for again."""
    new_lines = set(after[-_PROMPT_LENGTH:].split("\n")) - set(before[-_PROMPT_LENGTH:].split("\n"))
    asked = question(before)
    if not re.search(r"\w", asked):
        return False
    if question(after) == asked:
        return not any(line.rstrip().endswith(("?", ":")) for line in new_lines)
    return len(new_lines) <= 2 and bool(_COMPLAINT.match(question(after)))


def yes_and_no(screen: str) -> list[str]:
    """Give what to type for yes and for no, if that is what the prompt asks."""
    found = _YES_OR_NO.search(question(screen))
    if found is None:
        is_asked = re.search(r"(?i)\b(yes|no)\b", question(screen))
        return (is_asked and keys_for("\n".join(screen.split("\n")[-4:]), ("yes", "no"))) or []
    yes, no = filter(None, found.groups())
    # Capitals in y/N mark the default, and do not ask for a capital.
    return [yes, no] if yes[0].isupper() == no[0].isupper() else [yes.lower(), no.lower()]


def answers_to_aside(screen: str) -> list[str]:
    """Answer a question beside the point, such as "press Enter". Give nothing for any other."""
    asked = question(screen)
    if pair := yes_and_no(screen):
        return pair[::-1] if _BETTER_DECLINED.search(asked) else pair
    if _PAUSE.search(asked) and not _OFFERS_DEFAULT.search(asked):
        return [""]
    if re.search(
        r"(?i)\b(your|player'?s?|user) ?name\b|^\W*name\W*$|call you|who is playing", asked
    ):
        return ["Sam"]
    if re.search(r"(?i)\bseed\b", asked):
        return ["", "7"]
    return []


def keys_for(screen: str, options: Sequence[str]) -> list[str] | None:
    """Read what a legend says to type for each option. Each is a pattern for the option's word."""
    text = screen[-_PROMPT_LENGTH:]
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
    """List the short answers that a prompt seems to offer, whatever they mean."""
    text = "\n".join(screen[-_PROMPT_LENGTH:].rstrip().split("\n")[-4:])
    pairs = re.findall(rf"(\w+|[<>+-]){_JOINER}(\w+|[<>+-])", text)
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
    pairs = re.findall(rf"(?<![\w'\u2019])(-?\w|[<>+-]){_JOINER}(-?\w|[<>+-])(?![\w\u2019])", text)
    if not len(order) == count == 2 or not pairs or pairs[-1][0] == pairs[-1][1]:
        return None
    return [pairs[-1][order.index(index)] for index in (0, 1)]
