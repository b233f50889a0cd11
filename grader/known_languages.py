"""What is known of each language without loading its folder in `languages/`."""

from typing import NamedTuple


class Language(NamedTuple):
    # Of its source files, the usual one first, and of its compiled libraries.
    suffixes: tuple[str, ...]
    library_suffixes: tuple[str, ...]
    # Finishes "save these lines ...".
    how_to_run: str
    # What a programmer raises where Python has one of its own exceptions.
    exceptions: dict[str, tuple[str, ...]]


DEFAULT = "python"
LANGUAGES = {
    "python": Language((".py", ".ipynb"), (), "in a file in this folder, and run it", {}),
    "java": Language(
        (".java",),
        (".jar",),
        "as Example.java beside your classes, compile them all and run it",
        {
            "NotImplementedError": ("UnsupportedOperationException",),
            "ValueError": ("IllegalArgumentException",),
            "IndexError": (
                "IndexOutOfBoundsException",
                "NoSuchElementException",
                "EmptyStackException",
            ),
            "KeyError": ("NoSuchElementException",),
            "RuntimeError": ("RuntimeException",),
            "ZeroDivisionError": ("ArithmeticException",),
        },
    ),
}
SUFFIXES = tuple(suffix for language in LANGUAGES.values() for suffix in language.suffixes)


def for_language(folder: str, language: str) -> str:
    """Name a template's or a reference's folder: `template`, but `template-java`."""
    return folder if language == DEFAULT else f"{folder}-{language}"
