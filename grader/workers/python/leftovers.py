"""Frees earlier loads of the student's code, so that they take none of a later check's memory."""

import gc
import sys
from weakref import WeakSet

# Loads that have added less than this are not worth a search of all the objects.
_HARMLESS_BYTES = 16 * 2**20
_collect = gc.collect

if sys.platform == "win32":

    def _peak_bytes() -> int:
        """Estimate it from the number of small objects."""
        return sys.getallocatedblocks() * 64

else:
    from resource import RUSAGE_SELF, getrusage

    def _peak_bytes() -> int:
        return getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


class Leftovers:
    """A module and its functions refer to each other, so only the cycle collector frees them."""

    def __init__(self) -> None:
        self._loads: WeakSet[object] = WeakSet()
        self._peak_at_start = _peak_bytes()
        # What the worker has made so far is here to stay, and need not be searched.
        gc.freeze()

    def add(self, load: object) -> None:
        """Follow an object that lives for as long as any module of an earlier load does."""
        self._loads.add(load)

    def are_large(self) -> bool:
        """Return whether an earlier load is still there, and may hold much memory."""
        return bool(self._loads) and _peak_bytes() - self._peak_at_start > _HARMLESS_BYTES

    def free(self) -> None:
        """Raise MemoryError if a library keeps a load, as the cache of `Optional[Node]` does."""
        _collect()
        if self._loads:
            raise MemoryError
