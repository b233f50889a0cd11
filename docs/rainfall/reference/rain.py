import csv
from pathlib import Path


def read_rows(path):
    rows = csv.DictReader(Path(path).read_text().splitlines())
    return [(row["town"], float(row["mm"])) for row in rows if row["mm"]]


def totals(rows):
    sums = {}
    for town, mm in rows:
        sums[town] = sums.get(town, 0) + mm
    return sums


def wettest(sums):
    best = None
    for town, mm in sums.items():
        if best is None or mm > sums[best]:
            best = town
    return best


def write_report(sums, path):
    lines = [f"{town}: {mm:.1f} mm\n" for town, mm in sorted(sums.items())]
    Path(path).write_text("".join(lines))


def dry_spell(days):
    longest = current = 0
    for mm in days:
        current = 0 if mm else current + 1
        longest = max(longest, current)
    return longest
