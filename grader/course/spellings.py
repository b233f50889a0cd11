"""Finds the likely corrections of a misspelt word, quickly even in a long list."""

from bisect import bisect_left
from collections.abc import Collection

from rapidfuzz import process
from rapidfuzz.distance import OSA

# How many words to compare on each side of a word's place in the alphabet.
_NEIGHBOURS = 20


class Spellings:
    """A word list that can be searched for near matches.

    A typo leaves the start or the end of a word intact, so only its neighbours in the forward and
    backward sort orders are compared.
    """

    def __init__(self, words: Collection[str]) -> None:
        self._forwards = sorted(words)
        self._backwards = sorted(word[::-1] for word in words)

    def near(self, word: str) -> list[str]:
        """Return the words within a few typos of this one, nearest first."""
        same_end = [backwards[::-1] for backwards in _around(self._backwards, word[::-1])]
        neighbours = list(dict.fromkeys(_around(self._forwards, word) + same_end))
        typos = 0 if len(word) < 3 else 1 + (len(word) - 2) // 4
        found = process.extract(
            word, neighbours, scorer=OSA.distance, score_cutoff=typos, limit=None
        )
        return [spelling for spelling, _distance, _index in found]


def _around(words: list[str], word: str) -> list[str]:
    place = bisect_left(words, word)
    return words[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]
