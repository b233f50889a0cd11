"""A result as JSON, and back."""

import json
from pathlib import Path

import msgspec

from grader.result.model import Result

_ENCODER = msgspec.json.Encoder(decimal_format="number")


def to_json(result: object) -> str:
    """Write plain ASCII, which every console and every reader takes."""
    return json.dumps(json.loads(_ENCODER.encode(result)), indent=2) + "\n"


def from_json(data: bytes) -> Result:
    return msgspec.json.decode(data, type=Result)


def render(result: Result, submission: Path) -> str:
    return to_json(result)
