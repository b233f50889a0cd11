"""Tells source files from other files, and reads their code."""

import json
from typing import Any

from grader.contract.notebooks import cell_text, is_notebook
from grader.errors import NotGradable
from grader.files.text import decode
from grader.known_languages import SUFFIXES


def is_source(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def without_txt(name: str) -> str:
    """Return a name without the .txt that an editor or a mail program adds to a source file's."""
    return name[: -len(".txt")] if name.lower().endswith(".txt") else name


def source_text(path: str, data: bytes) -> str:
    """Return a file's text. That of a notebook is its code cells."""
    if not is_notebook(path):
        return decode(data)
    try:
        return _code_of(json.loads(data, strict=False))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NotGradable(f"{path}: the notebook is damaged, or is no notebook.") from None


def _code_of(notebook: Any) -> str:
    texts = []
    for number, cell in enumerate(notebook["cells"], start=1):
        code = "".join(cell.get("source", "")).replace("\r\n", "\n").replace("\r", "\n")
        if cell["cell_type"] == "code" and code.strip():
            texts.append(cell_text(number, code.rstrip().encode(errors="replace").decode()))
    return "\n".join(texts)
