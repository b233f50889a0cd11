"""Each check names a criterion of rubric.yaml. Its docstring is the rule that students read."""

from typing import Any

from hypothesis import strategies as st

from grader.api import call_sequences, criterion, expect_like_model, for_all, raises

from . import Brackets, PlainStack, Stack


@criterion("stack.order")
@for_all(
    call_sequences(push=[st.sampled_from("abc")], pop=[], size=[]),
    always=[[("size",), ("push", "a"), ("push", "b"), ("size",), ("pop",), ("pop",), ("size",)]],
)
def test_order(calls: list[tuple[Any, ...]]) -> None:
    """`pop` removes and returns the item that was pushed last, and `size` counts the items."""
    # Popping an empty stack belongs to the next criterion, and must not cost this one too.
    expect_like_model(Stack(), PlainStack(), calls, skip_refused=True)


@criterion("stack.empty")
def test_empty() -> None:
    """`pop` on an empty stack raises `IndexError`."""
    stack = Stack()
    with raises(IndexError):
        stack.pop()


@criterion("brackets.balanced", leans_on=[Stack])
@for_all(st.text("()[]", max_size=8), always=["", "(", ")", "()", "(]", "[]", "([])", "([)]"])
def test_balanced(text: str) -> None:
    """`is_balanced` tells whether every bracket is closed by one of its kind, in order."""
    rest = text
    while "()" in rest or "[]" in rest:
        rest = rest.replace("()", "").replace("[]", "")
    assert Brackets.is_balanced(text) == (rest == "")
