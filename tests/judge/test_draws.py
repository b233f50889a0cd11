"""A seed must draw the same examples in every release, or a regrade would move grades."""

import pickle

from hypothesis import strategies as st

from grader.checks.examples import Examples


def test_what_a_seed_draws():
    strategy = st.tuples(st.integers(0, 1000), st.text("abc", max_size=3))
    drawn = Examples(strategy, 5, "test_file.test_it", is_saved=False).draw(seed=1)
    assert list(map(pickle.loads, drawn)) == [
        (0, ""),
        (570, ""),
        (137, "acc"),
        (266, ""),
        (473, ""),
    ]
