"""Puts two faults together. Each must still cost what it cost alone, and nothing else may fail."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from grader.audit.mutants import Mutant
from grader.result.findings import Findings

# The first line that is replaced, the line after the last, and the new lines.
_Change = tuple[int, int, list[str]]
_TRIES = 10


class WrongPair(Struct, frozen=True):
    name: str
    # Criteria that one of the faults cost alone, and that now pass.
    regained: list[str]
    # Criteria that neither cost alone, and that now fail.
    also_failed: list[str]


class Pair(NamedTuple):
    name: str
    # The new text of each file that is changed.
    sources: dict[str, str]
    lost: frozenset[str]

    def judged(self, findings: Findings, among: set[str]) -> WrongPair | None:
        """Compare the pair's losses with those of its faults. Two faults may block a third."""
        statuses = {
            name: found.status for name, found in findings.outcomes.items() if name in among
        }
        # One fault may put the examples that show the other out of reach.
        in_reach = self.lost.difference(findings.judged_in_part)
        regained = sorted(name for name in in_reach if statuses[name] == "passed")
        failed = {name for name, status in statuses.items() if status in ("failed", "partial")}
        also_failed = sorted(failed - self.lost)
        return WrongPair(self.name, regained, also_failed) if regained or also_failed else None


def pairs_of(losses: Mapping[Mutant, frozenset[str]], count: int, seed: int) -> list[Pair]:
    """Choose pairs of mutants that lose different criteria, no two pairs losing the same."""
    by_loss = defaultdict(list)
    for mutant, lost in losses.items():
        by_loss[lost].append(mutant)
    kinds = [(one, other) for one, other in combinations(by_loss, 2) if one.isdisjoint(other)]
    choices = random.Random(seed)
    choices.shuffle(kinds)
    pairs: list[Pair] = []
    for one, other in kinds:
        if len(pairs) == count:
            break
        for _ in range(_TRIES):
            first, second = choices.choice(by_loss[one]), choices.choice(by_loss[other])
            if sources := _together(first, second):
                pairs.append(Pair(f"{first.name} + {second.name}", sources, one | other))
                break
    return pairs


def _together(first: Mutant, second: Mutant) -> dict[str, str] | None:
    """Return the files with both edits, or None if the edits are too close to be two faults."""
    if first.file != second.file:
        return {first.file: first.source, second.file: second.source}
    if first.scope == second.scope:
        return None
    lines = first.original.split("\n")
    untouched = len(lines)
    for start, end, new in sorted([*_changes(first), *_changes(second)], reverse=True):
        if end > untouched:
            return None
        lines[start:end], untouched = new, start
    return {first.file: "\n".join(lines)}


def _changes(mutant: Mutant) -> Iterator[_Change]:
    before, after = mutant.original.split("\n"), mutant.source.split("\n")
    for kind, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes():
        if kind != "equal":
            yield start, end, after[first:last]
