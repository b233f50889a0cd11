"""Recognises what comes with a hand-in but is not work: hidden files, caches and installations."""

import re
from collections import defaultdict
from collections.abc import Collection
from itertools import accumulate, pairwise
from pathlib import Path

_IGNORED_NAMES = {
    "desktop.ini",
    "__macosx",
    "__pycache__",
    "node_modules",
    "site-packages",
    "thumbs.db",
}
_IN_VENV = re.compile(r"(?i)bin|include|lib|lib64|scripts|share")
_IN_CONDA = re.compile(
    rf"{_IN_VENV.pattern}|conda-meta|condabin|envs|pkgs|compiler_compat|.*-conda.*-linux-gnu"
    r"|etc|libexec|man|sbin|shell|ssl|var|doc|fonts|mkspecs|phrasebooks|plugins|qml|translations"
    r"|dlls|library|libs|menu|tools|python\.app|.*\.(dll|exe|pdb)"
)
# Each path that shows an installation in a folder, and what is then installed in that folder. The
# rest of it is read, since students often keep their work there too.
_INSTALLATIONS = {
    "pyvenv.cfg": _IN_VENV,
    "conda-meta": _IN_CONDA,
    "grader/data/rubric.yaml": re.compile(r"grader|puzzle_grader-.*\.dist-info"),
}


def is_ignored(name: str) -> bool:
    """Return whether a path alone shows that it is hidden, a cache or an installed package."""
    parts = _parts(name.lower())
    in_environment = any(
        parent in ("venv", "env") and _IN_VENV.fullmatch(child) for parent, child in pairwise(parts)
    )
    return in_environment or any(part.startswith(".") or part in _IGNORED_NAMES for part in parts)


def is_installed(path: Path) -> bool:
    """Return whether a file or a folder on disk belongs to an installation in its parent."""
    return any(
        installed.fullmatch(path.name) and (path.parent / sign).exists()
        for sign, installed in _INSTALLATIONS.items()
    )


def clutter_among(names: Collection[str]) -> set[str]:
    """Return the paths in an archive that are ignored, or that belong to an installation."""
    installations: dict[str, set[re.Pattern[str]]] = defaultdict(set)
    for name in names:
        path = "/".join(["", *_parts(name), ""])
        for sign, installed in _INSTALLATIONS.items():
            folder, found, _ = path.partition(f"/{sign}/")
            if found:
                installations[folder].add(installed)

    def is_in_installation(name: str) -> bool:
        parts = _parts(name)
        folders = accumulate(parts, "{}/{}".format, initial="")
        return any(
            installed.fullmatch(part)
            for folder, part in zip(folders, parts, strict=False)
            for installed in installations.get(folder, ())
        )

    return {name for name in names if is_in_installation(name) or is_ignored(name)}


def _parts(path: str) -> list[str]:
    return [part for part in path.split("/") if part not in ("", ".", "..")]
