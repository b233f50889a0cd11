"""Runs one of the JDK's programs, such as javac, for a limited time."""

import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from grader.errors import NotGradable

SECONDS = 180


def run_tool(
    command: list[str], folder: Path | None = None, environment: Mapping[str, str] | None = None
) -> tuple[int, str]:
    """Return a program's exit status and what it printed. Raise NotGradable if it stalls."""
    # On Windows, reading a pipe outlasts the limit if a child of the program keeps it open.
    with tempfile.TemporaryFile() as printed:
        try:
            status = subprocess.call(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=printed,
                timeout=SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise NotGradable(
                f"{command[0]} did not finish in {SECONDS} seconds. "
                "Run the same command again to retry."
            ) from None
        printed.seek(0)
        data = printed.read()
    return status, data.decode(sys.getfilesystemencoding(), "replace")
