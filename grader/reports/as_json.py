"""Converts a result to and from JSON."""

import json
from pathlib import Path

import msgspec

from grader.result.model import Result

_ENCODER = msgspec.json.Encoder(decimal_format="number")


def to_json(result: object) -> str:
    """Return indented JSON in plain ASCII, which every console and parser accepts."""
    compact = json.dumps(json.loads(_ENCODER.encode(result)))
    return msgspec.json.format(compact, indent=2) + "\n"


def from_json(data: bytes) -> Result:
    return msgspec.json.decode(data, type=Result)


def render(result: Result, submission: Path) -> str:
    return to_json(result)
