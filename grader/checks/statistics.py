"""A statistical test of whether outcomes are equally likely. docs/verdicts.md derives its bound."""

import math
from collections import Counter
from collections.abc import Callable, Hashable
from typing import TypeVar

Value = TypeVar("Value", bound=Hashable)

# A test fails a right solution less often than this, so that ten tests together stay under 1e-9.
FALSE_ALARM = 1e-10
# About one even sample in twenty lies this many standard deviations out, and gets a closer look.
_SUSPICIOUS = 1.8


def uneven_counts(
    draw: Callable[[int], Counter[Value]], outcomes: int, *, glance: int, close_look: int
) -> Counter[Value] | None:
    """Return counts that prove the outcomes are not equally likely, or None.

    `draw(n)` counts n new samples. A first sample of size `glance` settles most cases. If it looks
    suspicious, a second of size `close_look` is drawn, which can detect a slight bias.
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
    """Return an upper bound on the chance that a uniform source gives counts this uneven.

    The bound holds for any sample size.
    """
    divergence, freedom = _divergence(counts, outcomes), outcomes - 1
    if not 0 < freedom < divergence:
        return 1.0
    return math.exp(freedom * (1 + math.log(divergence / freedom)) - divergence)


def _divergence(counts: Counter[Value], outcomes: int) -> float:
    """Return the sample size times the relative entropy of the counts from a uniform spread."""
    even = counts.total() / outcomes
    return sum(count * math.log(count / even) for count in counts.values() if count)
