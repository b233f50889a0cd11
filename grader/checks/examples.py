"""Draws a property's examples with Hypothesis, the same ones for a seed wherever it runs.

Hypothesis is slow to import, so that waits until examples must be drawn or shrunk.
"""

import inspect
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

from grader.checks.sequences import draws_steps
from grader.files.cache import cache_folder, made_once
from grader.files.storage import code_digest
from grader.judge.assignment import Assignment

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

# A strategy, or a function that makes one. Its one parameter, `st`, is `hypothesis.strategies`.
Strategy: TypeAlias = "SearchStrategy[Any] | Callable[[ModuleType], Any]"


class _Counterexample(Exception):
    pass


class StopShrinking(BaseException):
    """Ends the search at once. Hypothesis would take an ordinary exception for a new failure."""


class Examples:
    """A property's examples. They are pickled, so that no check can alter them for the next run."""

    def __init__(
        self, strategies: Sequence[Strategy], count: int, name: str, is_saved: bool
    ) -> None:
        self._strategies = strategies
        self._count = count
        self._name = name
        self._is_saved = is_saved
        self._drawn: dict[int, list[bytes]] = {}

    def for_seed(self, seed: int, node_id: str, assignment: Assignment) -> list[bytes]:
        if seed not in self._drawn and not self._is_saved:
            self._drawn[seed] = self.draw(seed)
        if seed not in self._drawn:
            test = node_id.partition("[")[0]
            code = _hypothesis_version(), code_digest(), code_digest(assignment.checks)
            files = assignment.folder and _listing(assignment.folder)
            key = sha256(repr((test, self._name, seed, code, files)).encode()).hexdigest()
            path = cache_folder() / "examples" / key
            self._drawn[seed] = pickle.loads(made_once(path, lambda: pickle.dumps(self.draw(seed))))
        return self._drawn[seed]

    def draw(self, seed: int) -> list[bytes]:
        drawn: list[bytes] = []

        def keep(example: bytes) -> bool:
            drawn.append(example)
            return False

        self._search(seed, keep)
        return drawn

    def shrink(self, seed: int, fails: Callable[[bytes], bool]) -> None:
        """Draw the same examples again, and let Hypothesis offer ever smaller failing ones."""
        with suppress(_Counterexample, StopShrinking):
            self._search(seed, fails)

    def places_of_steps(self) -> list[int]:
        """List the places, among an example's values, of the sequences of calls."""
        from hypothesis import strategies

        made = (_made(strategy, strategies) for strategy in self._strategies)
        return [place for place, strategy in enumerate(made) if draws_steps(strategy)]

    def _search(self, seed: int, fails: Callable[[bytes], bool]) -> None:
        import hypothesis
        from hypothesis import HealthCheck, Phase, Verbosity, given, settings, strategies

        made = [_made(strategy, strategies) for strategy in self._strategies]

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
        @given(strategies.tuples(*made))
        def search(example: Any) -> None:
            if fails(pickle.dumps(example)):
                raise _Counterexample

        with _fixed_context():
            search()


def _made(strategy: Any, st: ModuleType) -> Any:
    takes_st = callable(strategy) and list(inspect.signature(strategy).parameters) == ["st"]
    return strategy(st) if takes_st else strategy


@cache
def _hypothesis_version() -> str:
    from importlib.metadata import version

    return version("hypothesis")


@cache
def _listing(folder: Path) -> str:
    """Hash the name, size and date of every file of an assignment: a strategy may read any."""
    listing = sha256()
    for parent, folders, names in os.walk(folder):
        # Output folders change in every run.
        folders[:] = sorted(
            name
            for name in folders
            if not (
                name.startswith((".", "__pycache__")) or Path(parent, name, "run.json").exists()
            )
        )
        for path in (Path(parent, name) for name in sorted(names)):
            with suppress(OSError):
                status = path.stat()
                listing.update(f"{path!r} {status.st_size} {status.st_mtime_ns}".encode())
    return listing.hexdigest()


@contextmanager
def _fixed_context() -> Iterator[None]:
    """Keep Hypothesis from the current folder, and from the constants in whatever is imported."""
    import pytest
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.internal.conjecture import providers
    from hypothesis.internal.constants_ast import Constants

    set_hypothesis_home_dir(cache_folder() / "hypothesis")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(providers, "_get_local_constants", Constants)
        providers.CONSTANTS_CACHE.cache.clear()
        yield
