"""grader explain"""

from pathlib import Path
from textwrap import fill

import click

from grader.cli import options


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
    known: dict[str, tuple[Rule, str]] = {}
    for assignment in catalog.built_in().values():
        own = in_force.assignments[assignment.name]
        rules = assignment.stated_rules(own)
        for name, points in own.points.items():
            worth = "not graded in this course" if points is None else f"points: {total([points])}"
            known[name] = rules[name], worth + "; not in the self-check" * (name in own.hidden)
    texts = []
    for name in catalog.criteria_called(criterion, known):
        rule, worth = known[name]
        parts = [("Rule", rule.text), ("Accepted", rule.accepted)]
        lines = [
            fill(text, 80, initial_indent=f"  {label:10}", subsequent_indent=" " * 12)
            for label, text in parts
        ]
        texts.append("\n".join([f"{name} ({worth})", *lines]))
    click.echo("\n\n".join(texts))
    return 0
