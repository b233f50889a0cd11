"""A long iteration is fetched in batches, and no check can tell."""

import pytest

from tests.languages.java_grading import grade_java
from tests.own import by_id

DECLARED = """
class Counter(Required):
    def up_to(self, end: int) -> Iterator[int]: ...
    def failing_at(self, place: int) -> Iterator[int]: ...
    def hanging_at(self, place: int) -> Iterator[int]: ...
    def mapped(self, function: Callable[[int], int]) -> Iterator[int]: ...
    def given(self) -> int: ...
ASSIGNMENT = Assignment(classes=(Counter,))
"""
JAVA = """
import java.util.*;
import java.util.function.*;
class Counter {
    int given;
    Iterator<Integer> make(int end, IntUnaryOperator item) {
        return new Iterator<>() {
            public boolean hasNext() { return given != end; }
            public Integer next() { return item.applyAsInt(given++); }
        };
    }
    Iterator<Integer> upTo(int end) { return make(end, n -> n); }
    Iterator<Integer> failingAt(int place) { return make(-1, n -> n + 0 / (n - place)); }
    Iterator<Integer> hangingAt(int place) {
        return make(-1, n -> { while (n == place) { } return n; });
    }
    Iterator<Integer> mapped(IntUnaryOperator function) {
        return make(-1, n -> n < 1200 ? n : function.applyAsInt(n));
    }
    int given() { return given; }
}
"""
PYTHON = """
class Counter:
    count = 0
    def make(self, end, item):
        while self.count != end:
            self.count += 1
            yield item(self.count - 1)
    def up_to(self, end): return self.make(end, int)
    def failing_at(self, place): return self.make(-1, lambda n: n + 0 // (n - place))
    def hanging_at(self, place):
        yield from range(place)
        while True: pass
    def mapped(self, function): return self.make(-1, lambda n: n if n < 1200 else function(n))
    def given(self): return self.count
"""
CHECKS = {
    "whole": """
        for end in (1000, 2000, 2500):
            assert list(Counter().up_to(end)) == list(range(end))
    """,
    "lazy": """
        counter = Counter()
        assert sum(1 for _ in itertools.islice(counter.up_to(-1), 1100)) == counter.given() == 1100
    """,
    "exception": """
        seen = []
        with raises(ZeroDivisionError):
            seen.extend(Counter().failing_at(1500))
        assert len(seen) == 1500
    """,
    "before_a_hang": "assert max(itertools.islice(Counter().hanging_at(1200), 1100)) == 1099",
    "callback": """
        asked = []
        list(itertools.islice(Counter().mapped(lambda n: asked.append(n) or n), 1201))
        assert asked == [1200]
    """,
    "endless": "list(Counter().up_to(-1))",
}


@pytest.mark.slow
@pytest.mark.parametrize("sources", [{"Counter.java": JAVA}, {"counter.py": PYTHON}], ids=min)
def test_only_the_endless_iteration_fails(jdk, tmp_path, sources):
    criteria = by_id(grade_java(tmp_path, DECLARED, CHECKS, sources))
    failed = {name: found.message for name, found in criteria.items() if found.status != "passed"}
    assert list(failed) == ["endless"], failed
    assert "kept on giving items" in failed["endless"]
