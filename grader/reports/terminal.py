"""Renders one result for a student's terminal. Student text is never read as markup."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Console, ConsoleOptions, RenderResult
from rich.padding import Padding
from rich.segment import Segment
from rich.style import Style
from rich.table import Table
from rich.text import Text

from grader.files.text import counted
from grader.known_languages import DEFAULT, LANGUAGES
from grader.reports.difference import marked, with_visible_tabs
from grader.reports.feedback import (
    BONUS_HEADING,
    bonus_remark,
    is_unwritten,
    losses,
    missed_bonuses,
    notes_and_flags,
    status_word,
    title_of,
)
from grader.result.model import (
    NOT_STARTED,
    OTHER_WORK,
    CriterionResult,
    Evidence,
    Result,
    Unreached,
)

STATUS_STYLES = {
    "passed": "green",
    "partial": "yellow",
    "failed": "red",
    "blocked": "magenta",
    "review": "cyan",
    "missed": "blue",
}
_LABEL_WIDTH = 14


class SelfCheck:
    def __init__(self, result: Result, remarks: list[str]) -> None:
        self._result = result
        self._remarks = remarks

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        result = self._result
        yield Text.assemble((result.submission, "bold"), f"  {result.assignment}\n")
        groups = losses(result)
        if OTHER_WORK in result.notes and not result.score:
            yield Text(OTHER_WORK)
            summaries = [first.evidence.summary for first, *_ in groups if first.evidence]
            yield from (_indented(Text(summary)) for summary in dict.fromkeys(summaries))
        elif _is_at_start(result, groups):
            yield from _first_steps(result)
        else:
            yield _scores(result)
            language = result.language or DEFAULT
            yield from _explanations(groups, language, options)
            if missed := missed_bonuses(result):
                yield Text(f"\n{BONUS_HEADING}", style="bold")
                yield from _explanations(missed, language, options)
            yield from _section("Notes", _notes(result))
        if result.unreached is not None:
            lines = [line for file in result.unreached for line in unreached_lines(file)]
            title = "Lines that no check reached (this does not change the score)"
            yield from _section(title, lines or ["None."])
        waiting = " so far; some criteria wait for a person" if result.status == "review" else ""
        style = "bold green" if result.has_full_marks else "bold"
        score = f"{result.score} / {result.max_score}{bonus_remark(result)}"
        yield Text(f"\nScore: {score}{waiting}", style=style)
        yield from (Text(remark, style="dim") for remark in self._remarks)


def _is_at_start(result: Result, groups: list[list[CriterionResult]]) -> bool:
    """Return whether the losses show only that the work is still to be begun."""
    if groups and NOT_STARTED in result.notes:
        return True
    has_unwritten = any(is_unwritten(first) for first, *_ in groups)
    return not result.score and has_unwritten and not _has_errors(groups)


def _has_errors(groups: list[list[CriterionResult]]) -> bool:
    """Return whether something raises or does not load, apart from the template's own stubs."""
    return any(
        first.evidence and first.evidence.trace and not is_unwritten(first) for first, *_ in groups
    )


def _first_steps(result: Result) -> RenderResult:
    first = next(
        criterion for criterion in result.criteria if criterion.evidence and not criterion.bonus
    )
    place = f" in {first.location.file}" if first.location else ""
    state = "Nothing is written yet" if result.score else "Nothing earns points yet"
    yield Text(f"{state}. Everyone starts like this. Begin{place}:")
    yield _indented(Text(first.rule))
    if first.evidence:
        for advice in (first.evidence.summary, first.evidence.hint):
            if advice:
                yield _indented(Text(advice))
    yield Text(f"Then check again. `grader explain {first.id}` says more.")


def _scores(result: Result) -> Table:
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "left", "right"):
        table.add_column(justify=justify)
    for criterion in result.criteria:
        score = "?" if criterion.score is None else criterion.score
        word = status_word(criterion)
        status = Text(f"  {word}", style=STATUS_STYLES[word])
        name = Text.assemble(criterion.id, (" (bonus)" if criterion.bonus else "", "dim"))
        table.add_row(status, name, Text(f"{score} / {criterion.max_score}"))
    return table


def _explanations(
    groups: list[list[CriterionResult]], language: str, options: ConsoleOptions
) -> RenderResult:
    for group in groups:
        yield Text()
        yield from _explanation(group, language, options)


def _explanation(
    criteria: list[CriterionResult], language: str, options: ConsoleOptions
) -> RenderResult:
    first = criteria[0]
    assert first.evidence is not None
    heading = Text(title_of(criteria), style=f"bold {STATUS_STYLES[status_word(first)]}")
    if first.location:
        heading.append(f"  {first.location}", style="not bold default")
    yield heading
    if len(criteria) > 1 and not all(other.evidence == first.evidence for other in criteria):
        others = ", ".join(other.id for other in criteria[1:])
        yield _indented(Text(f"The same mistake also costs {others}."))
    if first.cause:
        yield _indented(Text(f"Fix {first.cause} first. That may fix this too."))
    if first.tally:
        yield _indented(Text(first.tally))
    yield _indented(Text(first.evidence.summary))
    table = Table.grid()
    table.add_column(style="dim", width=_LABEL_WIDTH)
    table.add_column(overflow="fold")
    table.add_row("  Rule", Text(first.rule))
    for label, text in first.evidence.parts():
        if label != "Example":
            table.add_row(f"  {label}", _part(label, text, first.evidence, options))
    if first.stand_ins and first.evidence.transcript:
        used = ", ".join(first.stand_ins)
        table.add_row("  Stand-in", Text(f"This run used the grader's {used}, not yours."))
    yield table
    if first.evidence.example:
        # Indentation and line breaks matter in Python, so print the example unindented and
        # unwrapped.
        how = LANGUAGES[language].how_to_run
        if first.location and first.location.cell:
            how = "in a new cell at the end of your notebook, and run all the cells"
        yield Text(f"  To see it, save these lines {how}:", style="dim")
        yield Segment(first.evidence.example + "\n", Style(color="cyan"))


def _part(label: str, text: str, evidence: Evidence, options: ConsoleOptions) -> Text:
    if label == "Seen":
        return marked(evidence.expected or "", text, options.max_width - _LABEL_WIDTH)
    if label != "Transcript":
        return Text(with_visible_tabs(text) if label == "Expected" else text)
    shown = Text(text.replace("«", "<<").replace("»", ">>") if options.ascii_only else text)
    shown.highlight_regex(r"(«.*»|<<.*>>)", "bold cyan")
    return shown


def _notes(result: Result) -> list[str]:
    stood_in = sorted({name for criterion in result.criteria for name in criterion.stand_ins})
    notes = notes_and_flags(result.notes, result.flags)
    if stood_in:
        names = ", ".join(stood_in)
        notes.append(
            f"To test your other code, the grader used its own {names} (a stand-in) in place of "
            "yours. So a mistake there does not cost points twice."
        )
    return notes


def unreached_lines(file: Unreached) -> Iterator[str]:
    if file.lines:
        yield f"{file.file}: {counted(len(file.lines), 'line')} never ran: {_spans(file.lines)}"
    if file.branches:
        yield f"{file.file}: a branch is never taken at {_spans(file.branches)}"


def _spans(lines: tuple[int, ...]) -> str:
    """Format line numbers as ranges, such as "3-5, 9"."""
    runs = [
        [line for _, line in run]
        for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _section(title: str, lines: list[str]) -> RenderResult:
    if lines:
        yield Text(f"\n{title}", style="bold")
        yield from (_indented(Text(line)) for line in lines)


def _indented(text: Text) -> Padding:
    return Padding(text, (0, 0, 0, 2), expand=False)
