from pathlib import Path

import rain
from grader.api import criterion


@criterion("report.unseen")
def test_other_towns():
    """`write_report` rounds each total, and replaces an older report."""
    Path("last.txt").write_text("Zennor: 1.0 mm\n")
    rain.write_report({"St Ives": 1234.56, "Looe": 3}, "last.txt")
    assert Path("last.txt").read_text().splitlines() == ["Looe: 3.0 mm", "St Ives: 1234.6 mm"]
