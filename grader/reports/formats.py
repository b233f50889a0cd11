"""The machine-readable formats of `grader check`. To add one, write a module and list it."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from grader.result.model import Result


class Format(NamedTuple):
    # The module that has `render(result, submission)`.
    module: str
    # A platform gives the official grade, and treats any exit status but 0 as a failure.
    is_platform: bool = False
    # The runner executes commands that it finds on standard error, so no student text goes there.
    runs_commands: bool = False

    def render(self, result: "Result", submission: Path) -> str:
        return str(import_module(f"grader.reports.{self.module}").render(result, submission))


FORMATS = {
    "json": Format("as_json"),
    "junit": Format("junit"),
    "github": Format("github", runs_commands=True),
    "gradescope": Format("gradescope", is_platform=True),
    "classroom50": Format("classroom50", is_platform=True),
}
