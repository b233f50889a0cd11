"""Words that differ between languages. A check gives them all, and never asks which it grades."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from grader.errors import CheckError, suggest
from grader.known_languages import DEFAULT, LANGUAGES

_LANGUAGE = ContextVar("language", default=DEFAULT)


def wording(usual: str, /, **by_language: str) -> str:
    """Choose the words for the submission's language, in a rule, a hint or a summary."""
    for name in by_language.keys() - LANGUAGES.keys():
        raise CheckError(f"no language is called {name!r}. {suggest(name, LANGUAGES)}")
    return by_language.get(_LANGUAGE.get(), usual)


def exception_names(in_python: str) -> tuple[str, ...]:
    return LANGUAGES[_LANGUAGE.get()].exceptions.get(in_python, (in_python,))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _LANGUAGE.set(language)
    try:
        yield
    finally:
        _LANGUAGE.reset(token)
