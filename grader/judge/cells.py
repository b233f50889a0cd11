"""Names the cell wherever findings point into a notebook.

Until then a notebook is one text, like any other file, and its lines are counted from the top.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from grader.contract.notebooks import cells_in, is_notebook, place_in
from grader.result.findings import Findings, Outcome
from grader.result.model import Location


def with_cells(findings: Findings, sources: Mapping[str, str]) -> Findings:
    places = _Places(sources)
    if not places.cells:
        return findings
    result = findings.unscored
    notes, flags = (tuple(map(places.in_text, texts)) for texts in (result.notes, result.flags))
    return replace(
        findings,
        unscored=structs.replace(result, notes=notes, flags=flags),
        outcomes={name: places.in_outcome(found) for name, found in findings.outcomes.items()},
    )


class _Places:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self.cells = {path: cells_in(text) for path, text in sources.items() if is_notebook(path)}
        self._paths = "|".join(map(re.escape, sorted(self.cells, key=len, reverse=True)))

    def in_outcome(self, outcome: Outcome) -> Outcome:
        evidence, location = outcome.evidence, outcome.location
        if evidence:
            texts = {name: getattr(evidence, name) for name in ("summary", "seen", "trace", "hint")}
            changed = {name: text and self.in_text(text) for name, text in texts.items()}
            evidence = structs.replace(evidence, **changed)
        if location and location.file in self.cells:
            location = self._located(location.file, location.line)
        by_share = outcome.by_share and self.in_outcome(outcome.by_share)
        return replace(outcome, evidence=evidence, location=location, by_share=by_share)

    def in_text(self, text: str) -> str:
        """Rewrite each `lab.ipynb:12`, and each `Line 12 of lab.ipynb`."""

        def in_words(found: re.Match[str]) -> str:
            place = self._located(found[3], int(found[2]))
            return f"{found[1]} {place.line} of cell {place.cell} of {place.file}"

        text = re.sub(rf"([Ll]ine) (\d{{1,9}}) of ({self._paths})", in_words, text)
        short = rf"({self._paths}):(\d{{1,9}})"
        return re.sub(short, lambda found: str(self._located(found[1], int(found[2]))), text)

    def _located(self, path: str, line: int) -> Location:
        cell, line = place_in(self.cells[path], line)
        return Location(path, line, cell)
