"""A seed must draw the same examples in every release, or a regrade would move grades."""

import pickle
import subprocess
import sys

from hypothesis import strategies as st

from grader.checks.examples import Examples


def test_what_a_seed_draws():
    strategies = [st.integers(0, 1000), lambda st: st.text("abc", max_size=3)]
    drawn = Examples(strategies, 5, "test_file.test_it", is_saved=False).draw(seed=1)
    assert list(map(pickle.loads, drawn)) == [
        (0, ""),
        (570, ""),
        (137, "acc"),
        (266, ""),
        (473, ""),
    ]


def test_the_built_in_checks_load_without_hypothesis():
    program = """
import pkgutil, sys
from grader import assignments
for module in pkgutil.walk_packages(assignments.__path__, "grader.assignments."):
    __import__(module.name)
sys.exit("hypothesis" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
