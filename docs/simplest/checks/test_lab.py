from grader.api import criterion
from lab import median


@criterion("median")
def test_median():
    """`median` returns the middle number, or the mean of the middle two."""
    assert median([5, 1, 3]) == 3
    assert median([4, 1, 3, 2]) == 2.5
    assert median([1, 2, 4, 8, 16, 32, 64]) == 8
