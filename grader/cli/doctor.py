"""The `grader doctor` command."""

import platform
from pathlib import Path

import click

from grader import __version__


@click.command()
def doctor() -> int:
    """Say what this machine can confine and run.

    The exit status is 0 if strangers' code can be graded safely here, and 1 if not.
    """
    from grader.sandbox.sandbox import LAYERS, available_layers, missing_protection

    layers = available_layers()
    system = f"{platform.system()} {platform.release()} on {platform.machine()}"
    click.echo(f"grader {__version__}, Python {platform.python_version()}, {system}\n")
    for name, effect in LAYERS.items():
        click.echo(_row(name in layers, name, effect))
    click.echo(_row(True, "watch", "time, memory, output, threads and disk are watched"))
    click.echo(_about_pytest())
    click.echo(_about_java())
    click.echo(_about_junit())
    if missing := missing_protection(layers):
        click.echo(f"\nWithout {' and '.join(missing)}, student code is not fully confined here.")
        click.echo("`grader check` of your own work runs. `grader batch` needs --unconfined.")
        return 1
    click.echo("\nStudent code is confined here.")
    return 0


def _row(works: bool, name: str, text: str) -> str:
    return f"  {'yes' if works else 'no':3}  {name:10}  {text}"


def _about_pytest() -> str:
    import pytest

    from grader.judge.pytest_adapter import missing_features

    if missing := missing_features():
        lacks = " or ".join(missing)
        return _row(False, "pytest", f"with pytest {pytest.__version__}, the grader cannot {lacks}")
    return _row(True, "pytest", f"version {pytest.__version__} can run the checks")


def _about_java() -> str:
    from grader.errors import NotGradable
    from grader.languages.java.compiler import try_out
    from grader.languages.java.jdk import find_jdk
    from grader.sandbox.sandbox import Sandbox

    try:
        with Sandbox(seed=0) as sandbox:
            warnings = try_out(sandbox)
    except NotGradable as error:
        return _row(False, "java", f"only Java submissions need it. {error}")
    found = f"JDK {find_jdk().version}, in {find_jdk().home}"
    return _row(True, "java", ". ".join([found, *warnings]))


def _about_junit() -> str:
    from grader.languages.java.junit_jars import LIBRARIES, SYSTEM_FOLDER

    lines = []
    for library in LIBRARIES:
        if library.is_installed:
            jars = ", ".join(map(_with_version, library.system_jars))
            lines.append(_row(True, "jars", f"{library.title}, in {SYSTEM_FOLDER}: {jars}"))
        else:
            advice = f"apt install {library.debian_package}, or use provided/"
            lines.append(_row(False, "jars", f"{library.title}. If a suite needs it: {advice}"))
    return "\n".join(lines)


def _with_version(jar: Path) -> str:
    """Return the other name that Debian gives a jar, which has its version."""
    return max(jar.parent.glob(f"{jar.stem}-[0-9]*.jar"), default=jar).stem
