"""Comparing a result with what its case expects."""

import pytest


def over(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.name)


def lost(result):
    return {each.id for each in result.criteria if each.status != "passed"}


def criterion(result, name):
    return next(each for each in result.criteria if each.id == name)


def expect_verdict(case, result):
    words = "\n".join(
        [
            *(f"{each.id}: {each.message}" for each in result.criteria if each.message),
            *result.notes,
            *result.flags,
        ]
    )
    assert result.status == "graded", result.log or result.reason or words
    assert lost(result) - case.may_lose == case.loses, words
    assert case.says in words
