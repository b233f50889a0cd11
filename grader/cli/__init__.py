"""The `grader` command. Each command imports what it needs only when it runs."""

import io
import sys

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


for command in (check, explain, pack, batch, export, init, bundle, new, audit, doctor):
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
        _exit_with_error(str(error), NOT_DONE)
    except OSError as error:
        _exit_with_error(
            f"{error.filename or 'This machine'}: {error.strerror or error}.", NOT_DONE
        )


def _exit_with_error(message: str, status: int) -> None:
    click.echo(f"grader: {printable(message)}", err=True)
    sys.exit(status)
