"""Selects the criteria to show, by the parts of their names that the user typed."""

from collections.abc import Collection

from grader.errors import GraderError, suggest
from grader.result.model import Result
from grader.result.scoring import narrowed


def criteria_called(words: str, known: Collection[str], where: str = "") -> list[str]:
    """Return the criteria whose names hold a run of parts, such as array or array.spin."""
    found = [name for name in known if f".{words.lower().strip('.')}." in f".{name}."]
    if not found:
        parts = [part for name in known for part in name.split(".")]
        likely = known if "." in words else dict.fromkeys(parts)
        raise GraderError(f"No criterion is called {words!r}{where}. {suggest(words, likely)}")
    return found


def shown_part(result: Result, only: tuple[str, ...] = (), hides: bool = True) -> Result:
    """Return the result without the hidden criteria, or any that --only does not ask for."""
    names = [criterion.id for criterion in result.criteria if not (hides and criterion.hidden)]
    words = [word for text in only for word in text.replace(",", " ").split()]
    if not (words and result.criteria):
        return narrowed(result, names)
    known = [criterion.id for criterion in result.criteria]
    wanted = {name for word in words for name in criteria_called(word, known)}
    if not wanted.intersection(names):
        raise GraderError(f"Your instructor has hidden {', '.join(words)} from the self-check.")
    return narrowed(result, wanted.intersection(names))
