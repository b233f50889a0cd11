"""Draws a property's examples with Hypothesis, the same ones for a seed wherever it runs."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import hypothesis
import pytest
from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

from grader.files.storage import cache_folder, code_digest, write_whole


class _Counterexample(Exception):
    pass


class StopShrinking(BaseException):
    """Ends the search at once. Hypothesis would take an ordinary exception for a new failure."""


class Drawing:
    """Examples are kept pickled, so that no check can alter them for the next submission."""

    def __init__(self, strategy: SearchStrategy[Any], count: int, name: str, checks: Path) -> None:
        self._strategy = strategy
        self._count = count
        self._name = name
        self._checks = checks
        self._drawn: dict[int, list[bytes]] = {}

    def examples(self, seed: int) -> list[bytes]:
        if seed not in self._drawn:
            self._drawn[seed] = self._recall(seed)
        return self._drawn[seed]

    def shrink(self, seed: int, fails: Callable[[bytes], bool]) -> None:
        """Draw the same examples again, and let Hypothesis offer ever smaller failing ones."""
        with suppress(_Counterexample, StopShrinking):
            self._search(seed, fails)

    def _recall(self, seed: int) -> list[bytes]:
        key = self._name, seed, hypothesis.__version__, code_digest(), code_digest(self._checks)
        path = cache_folder() / "examples" / sha256(repr(key).encode()).hexdigest()
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            return list(pickle.loads(path.read_bytes()))
        drawn: list[bytes] = []

        def keep(example: bytes) -> bool:
            drawn.append(example)
            return False

        self._search(seed, keep)
        # The cache only saves time, so a home that cannot be written is no obstacle.
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, pickle.dumps(drawn))
        return drawn

    def _search(self, seed: int, fails: Callable[[bytes], bool]) -> None:
        @hypothesis.seed(f"{seed} {self._name}")
        @settings(
            settings.get_profile("default"),
            max_examples=self._count,
            phases=[Phase.generate, Phase.shrink],
            database=None,
            deadline=None,
            derandomize=False,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        @given(self._strategy)
        def search(example: Any) -> None:
            if fails(pickle.dumps(example)):
                raise _Counterexample

        with _fixed_context():
            search()


@contextmanager
def _fixed_context() -> Iterator[None]:
    """Keep Hypothesis from the current folder, and from the constants in whatever is imported."""
    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(providers, "_get_local_constants", Constants)
        providers.CONSTANTS_CACHE.cache.clear()
        yield
