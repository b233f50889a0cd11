"""The `grader` command. Each command imports what it needs only when it runs."""

import io
import platform
import sys
import tempfile
import traceback

import click

from grader import __version__
from grader.cli.audit import audit
from grader.cli.batch import batch
from grader.cli.bundle import bundle
from grader.cli.check import check
from grader.cli.doctor import doctor
from grader.cli.explain import explain
from grader.cli.export import export
from grader.cli.init import init
from grader.cli.mark import mark
from grader.cli.new import new
from grader.cli.pack import pack
from grader.errors import GraderError
from grader.files.text import printable
from grader.interpreter import collect_garbage_rarely, restart_in_utf8_on_windows

NOT_DONE = 2
INTERRUPTED = 130


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="grader")
def grader() -> None:
    """Grade programming assignments: fair to every right solution, and each fault charged once."""


for command in (check, explain, pack, batch, mark, export, init, bundle, new, audit, doctor):
    grader.add_command(command)


def main() -> None:
    restart_in_utf8_on_windows()
    collect_garbage_rarely()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        sys.exit(grader.main(prog_name="grader", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(NOT_DONE)
    except click.Abort:
        _exit_with_error("Interrupted.", INTERRUPTED)
    except GraderError as error:
        _exit_with_error(str(error), NOT_DONE, error.log)
    except OSError as error:
        _exit_with_error(
            f"{error.filename or 'This machine'}: {error.strerror or error}.", NOT_DONE
        )
    except SystemExit:
        raise
    except BaseException as error:
        # The error's own text may be long, or a student's, so it goes only to the log.
        message = f"The grader itself failed ({type(error).__name__}). Please report the log."
        _exit_with_error(message, NOT_DONE, traceback.format_exc())


def _exit_with_error(message: str, status: int, log: str | None = None) -> None:
    if log:
        message += f" {_saved_log(log)}"
    click.echo(f"grader: {printable(message)}", err=True)
    sys.exit(status)


def _saved_log(log: str) -> str:
    """Write a traceback to a private file, and return a sentence that says where it is."""
    about = f"grader {__version__}, Python {platform.python_version()}, {sys.platform}: {sys.argv}"
    try:
        with tempfile.NamedTemporaryFile(prefix="grader-", suffix=".log", delete=False) as file:
            file.write(f"{about}\n{log}".encode(errors="backslashreplace"))
    except OSError as error:
        return f"The log could not be written: {error.strerror}."
    return f"The log is {file.name}"
