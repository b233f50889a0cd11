"""Checks of documentation and layout."""

from grader.api import criterion, expect_documented, expect_tidy_layout


@criterion("jigsaw.style.docs")
def test_every_class_and_method_is_documented() -> None:
    expect_documented()


@criterion("jigsaw.style.format")
def test_the_layout_follows_the_style_guide() -> None:
    expect_tidy_layout()
