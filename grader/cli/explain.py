"""The `grader explain` command."""

from pathlib import Path
from textwrap import fill

import click

from grader.cli import options


@click.command()
@click.argument("criterion")
@options.assignment
@options.rubric
@click.option("--language", type=options.LANGUAGE, help="The language to word the rule for.")
def explain(
    criterion: str, assignment: str | None, rubric: Path | None, language: str | None
) -> int:
    """Show a criterion's rule, what is accepted, and its points.

    Part of a name, such as array.spin or game, shows every criterion that matches.
    """
    from grader import catalog
    from grader.cli.selection import criteria_called
    from grader.judge.assignment import Rule
    from grader.judge.rules import stated_rules
    from grader.languages.wording import speaking
    from grader.packaging.starter_settings import read_starter
    from grader.result.scoring import total

    starter = read_starter(Path(), assignment)
    in_force = catalog.rubric_in_force(starter.assignment, rubric or starter.rubric)
    known: dict[str, tuple[Rule, str]] = {}
    candidates = [starter.assignment] if starter.assignment else list(catalog.installed().values())
    for candidate in candidates:
        own = in_force.assignments[candidate.name]
        with speaking(language or starter.language):
            rules = stated_rules(candidate, own)
        copy = candidate.starter_copy
        private = {*starter.private, *(copy.private if copy else ())}
        for name, points in own.points.items():
            worth = "not graded in this course" if points is None else f"points: {total([points])}"
            if name in own.bonus:
                worth += "; a bonus, so missing it costs nothing"
            if name in own.by_share:
                worth += "; earns the share of its checks that pass"
            if name in own.hidden:
                worth += "; not in the self-check"
            if name in private:
                worth += "; judged by private checks"
                rules[name] = Rule(rules[name].text)
            known[name] = rules[name], worth
    texts = []
    where = "" if starter.assignment else " in a built-in assignment (see --assignment)"
    for name in criteria_called(criterion, known, where):
        rule, worth = known[name]
        parts = [("Rule", rule.text), ("Accepted", rule.accepted)]
        lines = [
            fill(text, 80, initial_indent=f"  {label:10}", subsequent_indent=" " * 12)
            for label, text in parts
            if text
        ]
        texts.append("\n".join([f"{name} ({worth})", *lines]))
    click.echo("\n\n".join(texts))
    return 0
