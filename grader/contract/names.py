"""Matching a student's spelling of a name with the assignment's, in any language."""

import re
from functools import lru_cache
from itertools import islice

TEXT = "__str__"
CONSTRUCTOR = "__init__"
# In place of a declared method: answer with the JSON text of the objects behind the subject.
GRAPH = "<graph>"
TEXT_SPELLINGS = (TEXT, "to_string", "toString", "__repr__")
# Some scripts, Chinese among them, put no blanks between words.
_UNSPACED_WORDS = re.compile("[\u0e00-\u0eff\u3040-\u9fff]{3}")
_SEPARATOR = re.compile(r"[\W_]")


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    """Reduce a name to what all its spellings share: shiftLeft and shift_left give shiftleft."""
    return _SEPARATOR.sub("", name).lower()


def camel_case(name: str) -> str:
    return re.sub(r"(?<=[^_])_(\w)", lambda found: found[1].upper(), name)


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def is_private(name: str) -> bool:
    return name.startswith("_") and not is_special(name)


def as_written(attribute: str, owner: type) -> str:
    """Undo Python's mangling of a name that starts with two underscores."""
    if "__" not in attribute[1:-2]:
        return attribute
    for ancestor in owner.__mro__:
        prefix = "_" + ancestor.__name__.lstrip("_")
        if attribute.startswith(prefix + "__"):
            return attribute[len(prefix) :]
    return attribute


def says_something(documentation: str) -> bool:
    """Return whether documentation has two words or more."""
    words = (word for word in documentation.split() if any(map(str.isalnum, word)))
    return len(list(islice(words, 2))) == 2 or bool(_UNSPACED_WORDS.search(documentation))
