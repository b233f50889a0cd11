"""Checks of PuzzleCreator.shuffle."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from itertools import permutations
from typing import Any

from grader.api import (
    Failure,
    criterion,
    describe,
    for_all,
    policies,
    tally,
    uneven_counts,
    wording,
)

from .classes import PuzzleCreator
from .model import Policies

Order = tuple[int, ...]

BIASED_CREDIT = Fraction(1, 4)
LONG_LIST = 20
LISTS = [[], [1], [1, 2], [1, 1, 2], ["a", "b", "c"], [None, 0, "a"], list(range(300))]


@criterion("jigsaw.creator.shuffle")
@for_all(lambda st: st.lists(st.integers(0, 9), max_size=30), always=LISTS, examples=5)
def test_shuffle_keeps_the_items_of_any_list(items: list[Any]) -> None:
    # Enough rounds to be sure of finding a bug that shows only one time in four.
    rounds = 80 if len(items) < 4 else 4
    for outcome in tally(PuzzleCreator().shuffle, items, times=rounds):
        expect_same_items(list(outcome), items)


def expect_same_items(outcome: list[Any], items: list[Any]) -> None:
    if Counter(map(repr, outcome)) != Counter(map(repr, items)):
        summary = "shuffle should keep every item, and change only their order."
        raise Failure(summary, expected=f"some order of {items}", seen=outcome)


@criterion("jigsaw.creator.shuffle")
def test_every_order_is_equally_likely() -> None:
    creator = PuzzleCreator()
    for length, glance, close_look in ((4, 3000, 20_000), (3, 300, 20_000), (2, 100, 2000)):
        orders = list(permutations(range(length)))
        draw = partial(orders_of, creator, length)
        if counts := uneven_counts(draw, len(orders), glance=glance, close_look=close_look):
            judge_bias(counts, orders)
            return
    # Both items are followed through the same shuffles.
    long_orders = cache(partial(orders_of, creator, LONG_LIST))
    for item in (0, LONG_LIST - 1):
        draw_places = partial(places_of, item, long_orders)
        if uneven_counts(draw_places, LONG_LIST, glance=300, close_look=4000):
            summary = (
                f"When {LONG_LIST} items are shuffled, the item at index {item} "
                "goes to some places more often than to others."
            )
            raise Failure(summary, credit=BIASED_CREDIT)


@criterion("jigsaw.creator.shuffle")
def test_the_library_is_used_only_if_the_course_allows_it() -> None:
    methods = describe(PuzzleCreator).methods
    used = [method for method in methods if method.declared == "shuffle"]
    # The list grows during the loop, so helpers of helpers are found too.
    for caller in used:
        used += [method for method in methods if method.name in caller.calls and method not in used]
    uses_library = any({"shuffle", "sample"} & set(method.outside_calls) for method in used)
    if uses_library and not policies(Policies).library_shuffle:
        summary = "In this course you must write the shuffle yourself. Do not call the library's."
        raise Failure(summary, at=PuzzleCreator.shuffle)


def orders_of(creator: PuzzleCreator, length: int, times: int) -> Counter[Order]:
    """Shuffle a list this many times, and return how often each order came up."""
    items = list(range(length))
    counts = tally(creator.shuffle, items, times=times)
    for order in counts:
        if len(order) != length or set(order) != set(items):
            expect_same_items(list(order), items)
    return counts


def places_of(item: int, orders: Callable[[int], Counter[Order]], times: int) -> Counter[int]:
    """Return how often the item was in each place, in this many shuffles."""
    return Counter(order.index(item) for order in orders(times).elements())


def judge_bias(counts: Counter[Order], orders: list[Order]) -> None:
    """Fail an uneven shuffle, with the part credit that it earns, unless that is full credit."""
    if set(counts) == {orders[0]}:
        a_list = wording("list", java="array")
        raise Failure(f"shuffle should change the {a_list} that it is given, but it never does.")
    rarest = min(orders, key=lambda order: counts[order])
    commonest = max(orders, key=lambda order: counts[order])
    credit = BIASED_CREDIT if len(counts) > 1 else Fraction(0)
    hint: str | None = None
    if len(orders) > 6 and set(counts) == set(filter(is_one_cycle, orders)):
        credit = Fraction(str(policies(Policies).sattolo_credit))
        hint = (
            "This is Sattolo's algorithm: no item ever stays in its place. "
            "The random index must be able to equal the current index."
        )
    if credit < 1:
        total = counts.total()
        raise Failure(
            "Every order should be equally likely, but shuffle gives some more often than others.",
            expected=f"each order about {total // len(orders):,} times in {total:,} shuffles",
            seen=", ".join(
                f"{list(order)} {counts[order]:,} times" for order in (rarest, commonest)
            ),
            hint=hint,
            credit=credit,
        )


def is_one_cycle(order: Order) -> bool:
    """Return whether the permutation is a single cycle, as all of Sattolo's are."""
    place, length = order[0], 1
    while place != 0:
        place, length = order[place], length + 1
    return length == len(order)
