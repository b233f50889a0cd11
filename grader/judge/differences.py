"""Says how two arrays or tables differ, since printing them may not show it."""

import re
import sys
from contextlib import suppress
from typing import Any

from grader.contract.kinds import is_array, kind_of

# In an array that is any longer, a wrong item is hard to spot.
_EASY_TO_READ = 6
_COMPARED_BY = {"DataFrame": "assert_frame_equal", "Series": "assert_series_equal"}


def difference(seen: Any, wanted: Any, is_exact: bool, account: str) -> str | None:
    """Return a hint. `account` is what np.testing or pd.testing has said already, if anything."""
    # NumPy takes a list for an array, so then the fault lies in its items.
    is_like_array = is_array(seen) or (type(seen) in (list, tuple) and not hasattr(wanted, "index"))
    if is_array(wanted) and not is_like_array:
        return f"It should be of type {type(wanted).__name__}, and is {_type_of(seen)}."
    if account or kind_of(seen) is None:
        return account or None
    # The answer may be anything at all, and a hint is not worth an error.
    with suppress(Exception), sys.modules["numpy"].errstate(all="ignore"):
        if is_exact and type(seen) is type(wanted) and type(seen).__name__ in _COMPARED_BY:
            return _between_tables(seen, wanted)
        return _between_arrays(seen, wanted, is_exact)
    return None


def in_own_words(account: str, is_seen_first: bool) -> str:
    """Name the sides in what np.testing or pd.testing has said, and drop NumPy's copy of them."""
    first, second = ("seen", "expected") if is_seen_first else ("expected", "seen")
    account = re.split(r"\n (?:ACTUAL|x): ", account)[0]
    for old, new in {"ACTUAL": first, "DESIRED": second}.items():
        account = account.replace(f"({old})", f"({new})")
    return account.replace("[left]:", f"[{first}]:").replace("[right]:", f"[{second}]:").strip()


def _type_of(value: Any) -> str:
    return "None" if value is None else f"of type {type(value).__name__}"


def _between_tables(seen: Any, wanted: Any) -> str | None:
    compare = getattr(sys.modules["pandas"].testing, _COMPARED_BY[type(seen).__name__])
    try:
        compare(seen, wanted, check_exact=True, check_names=False)
    except AssertionError as error:
        return in_own_words(str(error), is_seen_first=True)
    return None


def _between_arrays(seen: Any, wanted: Any, is_exact: bool) -> str | None:
    numpy = sys.modules["numpy"]
    seen, wanted = numpy.asarray(seen), numpy.asarray(wanted)
    if seen.shape != wanted.shape:
        return f"Its shape is {seen.shape}, and should be {wanted.shape}." if wanted.ndim else None
    if seen.size <= _EASY_TO_READ or "O" in (seen.dtype.kind, wanted.dtype.kind):
        return None
    gaps = seen != wanted if is_exact else abs(seen.astype(complex) - wanted)
    gaps[(seen != seen) & (wanted != wanted)] = 0
    if not gaps.any():
        return None
    place = tuple(map(int, numpy.unravel_index(gaps.argmax(), gaps.shape)))
    which = "first" if is_exact else "largest"
    found = f"{seen[place]} in place of {wanted[place]}"
    return f"The {which} difference is at {list(place)}: {found}."
