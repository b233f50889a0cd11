"""The terminal report of an audit."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from grader.audit.model import Audit
from grader.files.text import counted, printable
from grader.reports.terminal import unreached_lines

_DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}


def render_audit(audit: Audit) -> RenderableType:
    return Group(*_parts(audit))


def _parts(audit: Audit) -> Iterator[Text]:
    for survivor in audit.survivors:
        yield Text(f"Survived: {printable(survivor.name)}", style="bold")
        for line in printable(survivor.diff).split("\n")[2:]:
            yield Text(f"  {line}", style=_DIFF_STYLES.get(line[:1], ""))
        yield Text()
    for rewrite in audit.unfair:
        yield Text(f"Unfair: with {rewrite.name}, the solution loses {', '.join(rewrite.lost)}.")
    for pair in audit.wrong_pairs:
        yield Text(f"Wrong pair: {printable(pair.name)}", style="bold")
        if pair.regained:
            yield Text(f"  Together they no longer cost {', '.join(pair.regained)}.")
        if pair.also_failed:
            yield Text(f"  Together they also fail {', '.join(pair.also_failed)}.")
    for criterion in audit.never_cost:
        yield Text(f"Never cost: no mutant failed {criterion}.")
    for file in audit.unreached:
        yield from (Text(f"Not reached: {printable(line)}") for line in unreached_lines(file))
    for name in audit.needlessly_accepted:
        yield Text(f"Needlessly accepted: {printable(name)}")
    yield Text(
        f"{counted(audit.mutants, 'mutant')}: {audit.killed} killed, {audit.accepted} accepted, "
        f"{len(audit.survivors)} survived. "
        f"{counted(audit.rewrites, 'rewrite')}: {len(audit.unfair)} lost points. "
        f"{counted(audit.pairs, 'pair')} of faults: {len(audit.wrong_pairs)} misjudged.",
        style="bold green" if audit.is_clean else "bold",
    )
    if audit.survivors or audit.wrong_pairs:
        yield Text(
            "Fix the checks, or accept a survivor or a pair in audit.yaml with the reason why."
        )
