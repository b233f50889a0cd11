"""Looks up runs of tokens in a set of Python files, whatever their names have been changed to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.languages.python.essence import BREAK, Essence


class Place(NamedTuple):
    path: str
    token: int


class RunIndex:
    """Holds every run of one length. None crosses into another function, so they may be moved."""

    def __init__(self, files: Mapping[str, Essence], length: int) -> None:
        self._files = files
        self._length = length
        self._by_shape: dict[str, list[Place]] = defaultdict(list)
        self._by_naming: dict[str, dict[bytes, Place]] = {}
        for path, essence in files.items():
            for start in range(len(essence.shape) - length + 1):
                shape = essence.shape[start : start + length]
                if BREAK not in shape:
                    self._by_shape[shape].append(Place(path, start))

    def matches(self, essence: Essence) -> Iterator[tuple[int, Place]]:
        """Yield where each known run starts in a file, with the first place that has it too."""
        for start in range(len(essence.shape) - self._length + 1):
            end = start + self._length
            shape = essence.shape[start:end]
            if shape in self._by_shape and (
                place := self._namings_of(shape).get(essence.naming(start, end))
            ):
                yield start, place

    def _namings_of(self, shape: str) -> dict[bytes, Place]:
        # Few shapes are ever met, so this is not worked out for all of them in advance.
        if shape not in self._by_naming:
            self._by_naming[shape] = {
                self._files[place.path].naming(place.token, place.token + self._length): place
                for place in reversed(self._by_shape[shape])
            }
        return self._by_naming[shape]
