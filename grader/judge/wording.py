"""Words that differ between languages. A check gives both, and never asks which it is grading."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LANGUAGE = ContextVar("language", default="python")


def wording(python: str, *, java: str) -> str:
    """Choose the words for the submission's language, in a rule, a hint or a summary."""
    return java if _LANGUAGE.get() == "java" else python


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _LANGUAGE.set(language)
    try:
        yield
    finally:
        _LANGUAGE.reset(token)
