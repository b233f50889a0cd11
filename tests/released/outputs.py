"""Reads what a batch wrote as a user's program would, without the grader's own code."""

import csv
import json


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def results_in(out):
    return {path.stem: json.loads(path.read_bytes()) for path in (out / "results").glob("*.json")}


def scores_in(results):
    return {
        (name, criterion["id"]): (criterion["status"], criterion["score"], criterion["max_score"])
        for name, result in results.items()
        for criterion in result["criteria"]
    }


def assert_same_rows(now, before):
    """Assert that a table has kept its rows, and its columns in order. More columns may follow."""
    assert [list(row.items())[: len(before[0])] for row in now] == [
        list(row.items()) for row in before
    ]


def assert_same_scores(now, before):
    """Assert that results were judged afresh, to the same scores, and have lost no field."""
    assert scores_in(now) == scores_in(before)
    for name, result in before.items():
        assert now[name]["hashes"]["grader"] != result["hashes"]["grader"]
        assert now[name].keys() >= result.keys()
        for new, old in zip(now[name]["criteria"], result["criteria"], strict=True):
            assert new.keys() >= old.keys()
            assert (new["evidence"] or {}).keys() >= (old["evidence"] or {}).keys()
