"""grader explain"""

from decimal import Decimal
from pathlib import Path
from textwrap import fill

import click

from grader.cli import options
from grader.errors import GraderError, suggest


@click.command()
@click.argument("criterion")
@options.rubric
def explain(criterion: str, rubric: Path | None) -> int:
    """Give a criterion's rule, what is accepted, and its points.

    Part of a name, such as array.spin or game, gives all that it fits.
    """
    from grader import catalog
    from grader.handing.starter import course_settings
    from grader.judge.declarations import Rule
    from grader.result.scoring import total

    in_force = catalog.rubric_in_force(rubric or course_settings(Path()))
    known: dict[str, tuple[Rule, Decimal | None]] = {}
    for name, assignment in catalog.built_in().items():
        own = in_force.assignments[name]
        rules = assignment.rules(own.policies)
        known |= {each: (rules[each], points) for each, points in own.points.items()}
    chosen = [name for name in known if catalog.is_called(name, criterion)]
    if not chosen:
        raise GraderError(f"No criterion is called {criterion!r}. {suggest(criterion, known)}")
    texts = []
    for name in chosen:
        rule, points = known[name]
        worth = "not graded in this course" if points is None else f"points: {total([points])}"
        parts = [("Rule", rule.text), ("Accepted", rule.accepted)]
        lines = [
            fill(text, 80, initial_indent=f"  {label:10}", subsequent_indent=" " * 12)
            for label, text in parts
        ]
        texts.append("\n".join([f"{name} ({worth})", *lines]))
    click.echo("\n\n".join(texts))
    return 0
