import click


@click.command()
def audit() -> int:
    return 2
