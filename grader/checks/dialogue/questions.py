"""Ranks the lines that a person might type at a prompt, given what is still to be asked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from typing import Any, NamedTuple

from grader.checks.dialogue.legends import Keys, guessed_keys, initials_of, signs, stated_keys
from grader.checks.dialogue.screen import Screen

# A legend may take several lines.
_LONGEST_PROMPT = 600


@dataclass(frozen=True)
class Ask:
    """One thing that a program asks for. `words` is a pattern for how its prompt may put that.

    With `options`, it is a choice: each option has a name, and a pattern for its words.
    `is_work` says that a large number asks for much work, so that it widens the limits.
    """

    words: str
    options: Mapping[str, str] = field(default_factory=dict)
    is_work: bool = False

    def is_in(self, text: str) -> bool:
        return bool(re.search(f"(?i){self.words}", text))


class Answer(NamedTuple):
    """A line to type, with `{fields}` to fill in."""

    line: str
    # What stands for each option, if one of the fields is a choice.
    keys: Keys = ()
    # Whether the prompt's own words ask for this.
    is_sure: bool = False

    @property
    def fields(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.line)

    def filled_in(self, asks: Mapping[str, Ask], values: Mapping[str, Any]) -> str:
        def typed(name: str) -> Any:
            options = list(asks[name].options)
            return self.keys[options.index(values[name])] if options else values[name]

        return re.sub(r"\{(\w+)\}", lambda found: str(typed(found[1])), self.line)


def ranked_answers(
    asks: Mapping[str, Ask], given: Sequence[Answer], screen: Screen, asides: Sequence[str]
) -> list[Answer]:
    """Return the answers to try, likeliest first. `asides` answer a question beside the point."""
    done = {name for answer in given for name in answer.fields}
    wanted = {name: ask for name, ask in asks.items() if name not in done}
    first = [Answer(line, is_sure=True) for line in asides]
    if any(ask.options for ask in asks.values()):
        return _with_choices(asks, wanted, screen[-_LONGEST_PROMPT:], first)
    singles, names = _singles(wanted, screen.question()), list(map(_field, wanted))
    together = [
        Answer(gap.join(names[:count])) for gap in " ," for count in range(2, len(names) + 1)
    ]
    others = [Answer(line) for line in dict.fromkeys([*screen.offered()[:2], "", "1"])]
    likeliest = [*singles[:1], *others[:1], *together[:1]]
    return [*first, *likeliest, *singles[1:], *together[1:], *others[1:]]


def _field(name: str) -> str:
    return f"{{{name}}}"


def _singles(wanted: Mapping[str, Ask], text: str) -> list[Answer]:
    """Return an answer for each value, starting with the one that the text asks for."""
    # A question may name an earlier value too, as "the size of the window" does.
    named = [name for name in reversed(list(wanted)) if wanted[name].is_in(text)]
    for (name, ask), (_, following) in reversed(list(pairwise(wanted.items()))):
        # "The rows and the columns" asks for the rows first.
        if re.search(rf"(?i)(?:{ask.words})\W+(and\W+)?(the )?(?:{following.words})", text):
            named.insert(0, name)
    return [
        Answer(_field(name), is_sure=name in named) for name in dict.fromkeys([*named[:1], *wanted])
    ]


def _with_choices(
    asks: Mapping[str, Ask], wanted: Mapping[str, Ask], text: str, first: list[Answer]
) -> list[Answer]:
    """Rank the answers of a form with a choice, which may share its line with a value."""
    choices = [name for name, ask in wanted.items() if ask.options] or [
        name for name, ask in asks.items() if ask.options
    ]
    name = next((name for name in choices if _is_asked(asks[name], text)), choices[0])
    choice, stated = asks[name], stated_keys(text, asks[name].options)
    first = [] if stated else first
    values = _singles({key: ask for key, ask in wanted.items() if not ask.options}, text)
    if name not in wanted:
        return first + values
    keys = stated or guessed_keys(text, choice.options)
    # A prompt that names the options, and no keys, may well want their first letters.
    if stated and len(stated[0][0]) > 3:
        keys = [*stated, *initials_of(choice.options)]
    ways = [Answer(_field(name), way, is_sure=way in stated) for way in dict.fromkeys(keys)]
    if not values:
        return first + ways

    value = values[0]
    lines = [
        gap.join(pair)
        for gap in (" ", ",", "")
        for pair in permutations([value.line, _field(name)])
    ]
    if re.search(f"(?is)({choice.words}).*({wanted[value.fields[0]].words})", text):
        # The prompt names the choice before the value.
        lines[0], lines[1] = lines[1], lines[0]
    both = [way._replace(line=line) for line in lines for way in ways[:3]]
    if signed := signs(text, choice.options, stated):
        return [Answer(_field(name) + value.line, signed, is_sure=True), *ways[:2], *both[:2]]
    if not _is_asked(choice, text):
        guesses = [] if value.is_sure else [*ways[:1], *both[:1], *ways[1:], *both[1:]]
        return first + values + guesses
    if value.is_sure:
        return first + both[:1] + values + ways[:2] + both[1:]
    return first + ways[:2] + both[:1] + values + ways[2:] + both[1:]


def _is_asked(choice: Ask, text: str) -> bool:
    return choice.is_in(text) or bool(stated_keys(text, choice.options))
