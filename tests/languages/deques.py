"""A small Java assignment with a generic class, its iterator, `equals` and a subclass."""

from tests.own import by_id, grade_all, write_assignment

DECLARED = """
from collections.abc import Callable, Iterator
from grader.api import Assignment, Required, also_named

class Ring(Required):
    def __init__(self) -> None: ...
    def add_first(self, item: int) -> None: ...
    def add_last(self, item: int) -> None: ...
    def remove_first(self) -> int | None: ...
    def size(self) -> int: ...
    def __iter__(self) -> Iterator[int]: ...
    @also_named("__eq__")
    def equals(self, other: object) -> bool: ...

class MaxRing(Ring):
    def __init__(self, order: Callable[[int, int], int]) -> None: ...
    def max(self) -> int | None: ...

class Model:
    def __init__(self): self.items = []
    def add_first(self, item): self.items.insert(0, item)
    def add_last(self, item): self.items.append(item)
    def remove_first(self): return self.items.pop(0) if self.items else None
    def size(self): return len(self.items)
    def __iter__(self): return iter(self.items)
    def equals(self, other): return isinstance(other, Ring) and list(other) == self.items

ASSIGNMENT = Assignment(classes=(Ring, MaxRing), stand_ins={Ring: Model})
"""
CHECKS = """
from hypothesis import strategies as st
from grader.api import *
from . import MaxRing, Model, Ring

ITEM = [st.integers(0, 99)]
CALLS = call_sequences(add_first=ITEM, add_last=ITEM, remove_first=[], size=[])

def filled(ring, items):
    for item in items:
        ring.add_last(item)
    return ring

def smallest_wins(one, other):
    return other - one

@criterion("order")
@for_all(CALLS)
def test_order(calls):
    expect_like_model(Ring(), Model(), calls)

@criterion("growth", about=["add_last"])
def test_growth():
    assert filled(Ring(), range(40)).size() == 40

@criterion("iterator", about=["__iter__"])
@for_all(CALLS)
def test_iterator(calls):
    expect_like_model(Ring(), Model(), [*calls, ("__iter__",)])

@criterion("listing", about=["__iter__"])
@for_all(st.lists(*ITEM), always=[[], [1, 2, 3]])
def test_listing(items):
    assert list(filled(Ring(), items)) == items

@criterion("equals", about=["equals"])
def test_equals():
    assert filled(Ring(), [1]).equals(filled(Ring(), [1]))
    assert not filled(Ring(), [1]).equals(filled(Ring(), [2]))
    assert not Ring().equals("text")

@criterion("max", leans_on=[Ring])
def test_max():
    assert MaxRing(smallest_wins).max() is None
    assert filled(MaxRing(smallest_wins), [5, 3, 4]).max() == 3
    assert filled(MaxRing(lambda a, b: a - b), [5, 3, 9]).max() == 9
"""
RING = """\
import java.util.Iterator;

public class Ring<T> implements Iterable<T> {
    private Object[] items = new Object[4];
    private int first, size;

    public void addFirst(T item) {
        grow();
        first = (first + items.length - 1) % items.length;
        items[first] = item;
        size++;
    }

    public void addLast(T item) {
        grow();
        items[(first + size) % items.length] = item;
        size++;
    }

    public T removeFirst() {
        if (size == 0) return null;
        T item = at(0);
        first = (first + 1) % items.length;
        size--;
        return item;
    }

    public int size() { return size; }

    public Iterator<T> iterator() { return new Walk(); }

    public boolean equals(Object other) {
        if (!(other instanceof Ring)) return false;
        Ring<?> ring = (Ring<?>) other;
        for (int i = 0; i < size && size == ring.size; i++) {
            if (!at(i).equals(ring.at(i))) return false;
        }
        return size == ring.size;
    }

    private T at(int place) { return (T) items[(first + place) % items.length]; }

    private void grow() {
        if (size < items.length) return;
        Object[] larger = new Object[2 * size];
        for (int i = 0; i < size; i++) larger[i] = at(i);
        items = larger;
        first = 0;
    }

    private class Walk implements Iterator<T> {
        private int place;
        public boolean hasNext() { return place < size; }
        public T next() { return at(place++); }
    }
}
"""
MAX_RING = """\
import java.util.Comparator;

public class MaxRing<T> extends Ring<T> {
    private final Comparator<T> order;

    public MaxRing(Comparator<T> order) { this.order = order; }

    public T max() {
        T best = null;
        for (T item : this) {
            if (best == null || order.compare(item, best) > 0) best = item;
        }
        return best;
    }
}
"""
RIGHT = {"Ring.java": RING, "MaxRing.java": MAX_RING}


IN_PYTHON = {
    "ring.py": """\
class Ring:
    def __init__(self): self.items = []
    def add_first(self, item): self.items.insert(0, item)
    def add_last(self, item): self.items.append(item)
    def remove_first(self): return self.items.pop(0) if self.items else None
    def size(self): return len(self.items)
    def __eq__(self, other): return isinstance(other, Ring) and self.items == other.items
    def __iter__(self):
        yield from self.items

class MaxRing(Ring):
    def __init__(self, order):
        super().__init__()
        self.order = order
    def max(self):
        best = None
        for item in self:
            if best is None or self.order(item, best) > 0: best = item
        return best
"""
}


def grade_deques(folder, solutions, checks=CHECKS, declared=DECLARED):
    """Return the result for each solution, by its name."""
    write_assignment(folder, declared, checks)
    return dict(zip(solutions, grade_all(folder, *solutions.values()), strict=True))


def lost(result):
    return {name for name, found in by_id(result).items() if found.status != "passed"}


def edited(old, new, file="Ring.java", start=RIGHT):
    assert start[file].count(old) == 1, old
    return {**start, file: start[file].replace(old, new)}
