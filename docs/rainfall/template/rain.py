def read_rows(path):
    """Return a (town, mm) pair for each row of a CSV file that has a measurement."""


def totals(rows):
    """Return a dict with the sum for each town."""


def wettest(sums):
    """Return the town with the largest sum. Do not use max or a sort."""


def write_report(sums, path):
    """Write a line such as `Ashby: 16.8 mm` for each town, in the order of their names."""


def dry_spell(days):
    """Bonus: return the length of the longest run of zeros in a list."""
