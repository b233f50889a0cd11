import math
import random
from collections import Counter

import pytest

from grader.checks.statistics import chance_if_even, uneven_counts


@pytest.mark.parametrize("heads", [55, 70, 85, 100])
def test_the_bound_is_never_below_the_exact_chance(heads):
    exact = 2 * sum(math.comb(100, count) for count in range(heads, 101)) / 2**100
    assert (
        exact <= chance_if_even(Counter(heads=heads, tails=100 - heads), 2) <= max(1000 * exact, 0)
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_slight_bias_is_always_caught_and_a_fair_die_never(seed):
    generator = random.Random(seed)

    def judged(roll):
        return uneven_counts(
            lambda n: Counter(roll() for _ in range(n)), 19, glance=2000, close_look=10_000
        )

    assert judged(lambda: generator.randint(1, 19)) is None
    assert judged(lambda: max(1, generator.randint(0, 19))) is not None
