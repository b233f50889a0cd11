"""Tests that an earlier release's files still load. Never rewrite them: add a new folder."""

import json
from pathlib import Path

from grader.batch.output import OutputFolder
from grader.files.storage import files_under
from tests.week import SATTOLO

FORMAT_1 = Path(__file__).with_name("format_1")
PAIR = "JigsawPuzzle_al_bo"


def lacks(now, stored):
    """Return the stored values that have been lost or changed. New keys are allowed."""
    if isinstance(stored, dict) and isinstance(now, dict):
        return [lost for key, value in stored.items() for lost in lacks(now.get(key, ...), value)]
    if isinstance(stored, list) and isinstance(now, list) and len(now) == len(stored):
        return [lost for pair in zip(now, stored, strict=True) for lost in lacks(*pair)]
    return [] if now == stored else [stored]


def test_a_record_and_a_result_open_whole(tmp_path):
    stored, copy = OutputFolder(FORMAT_1 / "out"), OutputFolder(tmp_path)
    copy.begin(stored.last_run)
    copy.store_result(PAIR, stored.result(PAIR))
    for name in ("run.json", f"results/{PAIR}.json"):
        now, before = (json.loads((folder.path / name).read_bytes()) for folder in (copy, stored))
        assert lacks(now, before) == []


def test_a_regrade_keeps_the_options_and_the_marks(week):
    week.write(".", files_under(FORMAT_1))
    week.write(f"class/{PAIR}", SATTOLO)
    assert "->" not in week.batch().text
    assert week.finals == {"al": "104.5", "bo": "104.5", "cy": "missing"}
