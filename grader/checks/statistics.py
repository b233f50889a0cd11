"""Telling an uneven distribution from an even one. docs/verdicts.md works the bound out."""

import math
from collections import Counter
from collections.abc import Callable, Hashable
from typing import TypeVar

Value = TypeVar("Value", bound=Hashable)

# Each test wrongs a right solution less often than this, so that ten of them stay under 1e-9.
FALSE_ALARM = 1e-10
# About one even sample in twenty lies this many standard deviations out, and gets a closer look.
_SUSPICIOUS = 1.8


def uneven_counts(
    draw: Callable[[int], Counter[Value]], outcomes: int, *, glance: int, close_look: int
) -> Counter[Value] | None:
    """Give the counts that prove the outcomes not equally likely, or None.

    `draw(n)` tallies n fresh samples. A glance settles most cases. Only counts that look odd are
    followed by the close look, which a slight bias needs.
    """
    counts = draw(glance)
    if chance_if_even(counts, outcomes) < FALSE_ALARM / 2:
        return counts
    freedom = outcomes - 1
    if 2 * _divergence(counts, outcomes) <= freedom + _SUSPICIOUS * math.sqrt(2 * freedom):
        return None
    counts = draw(close_look)
    return counts if chance_if_even(counts, outcomes) < FALSE_ALARM / 2 else None


def chance_if_even(counts: Counter[Value], outcomes: int) -> float:
    """Bound the chance that an even source gives counts as uneven as these, for any sample size."""
    divergence, freedom = _divergence(counts, outcomes), outcomes - 1
    if not 0 < freedom < divergence:
        return 1.0
    return math.exp(freedom * (1 + math.log(divergence / freedom)) - divergence)


def _divergence(counts: Counter[Value], outcomes: int) -> float:
    """Give the sample size times the relative entropy of the counts from an even spread."""
    even = counts.total() / outcomes
    return sum(count * math.log(count / even) for count in counts.values() if count)
