"""The `grader mark` command."""

from pathlib import Path

import click

from grader.cli import options


@click.command()
@click.argument("folder", type=options.PATH, metavar="OUT")
@click.option("--marker", metavar="NAME", help="Who is marking. By default your login.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default a free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def mark(folder: Path, marker: str | None, port: int, no_browser: bool) -> int:
    """Mark by hand in the browser. OUT is the output folder of `batch`.

    The page is served to this computer alone. Each change is saved at once. Stop with Ctrl-C.
    """
    import getpass
    import threading
    import webbrowser

    from grader.files.text import command, printable
    from grader.marking.server import MarkingServer

    name = " ".join(printable(getpass.getuser() if marker is None else marker).split())
    if not name:
        raise click.UsageError("--marker needs a name.")
    server = MarkingServer(folder, name, port)
    click.echo(f"Marking as {name}. Stop with Ctrl-C.\n{server.address}")
    if not no_browser:
        # Some browsers are started in the foreground, and would keep the page from being served.
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    problem = server.run()
    saved = problem or f"The grades and pages have the marks. Next: {command('export', folder)}"
    click.echo(printable(f"\n{saved}"))
    return 0
