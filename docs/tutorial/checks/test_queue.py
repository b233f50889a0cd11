from functools import partial

from hypothesis import strategies as st

from grader import api
from grader.api import criterion, for_all, raises

from . import BoundedQueue, Model

CALLS = api.call_sequences(add=[st.integers(0, 99)], take=[], size=[])
TWICE_ROUND = [("add", 1), ("add", 2), ("take",), ("add", 3), ("size",), ("take",), ("take",)] * 2


@criterion("queue.order")
@for_all(st.integers(1, 5), CALLS, always=[(2, TWICE_ROUND), (3, TWICE_ROUND)])
def test_order(capacity, calls):
    """`take` removes and returns the oldest item, and `size` counts the items."""
    api.expect_like_model(BoundedQueue(capacity), Model(capacity), calls, skip_refused=True)


def filled(capacity):
    queue = BoundedQueue(capacity)
    api.call_in_turn([(partial(queue.add, 7), capacity)])
    return queue


@criterion("queue.full")
@for_all(st.integers(1, 50), always=[1, 2])
def test_full(capacity):
    """`add` refuses an item when the queue is full."""
    queue = filled(capacity)
    with raises(ValueError):
        queue.add(8)


@criterion("queue.empty")
def test_empty():
    """`take` refuses when the queue is empty."""
    with raises(IndexError):
        BoundedQueue(3).take()


@criterion("queue.efficiency")
def test_efficiency():
    """`take` does the same work however many items there are."""
    api.expect_steady_work(lambda size: filled(size).take)


@criterion("shell.commands", leans_on=[BoundedQueue])
def test_commands():
    """`add N` answers `ok` or `full`, and `take` answers the item or `empty`."""
    shell = api.run_program().type("2")
    shell.type("take").expect("empty")
    shell.type("add 15").expect("ok").type("add 27").expect("ok")
    shell.type("add 39").expect("full", hint="The capacity was 2.")
    shell.type("take").expect("15").type("take").expect("27")


@criterion("shell.quit", leans_on=[BoundedQueue])
def test_quit():
    """`quit` ends the program, with exit status 0."""
    api.run_program().type("2").type("quit").expect_exit(0)
