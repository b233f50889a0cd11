"""The installed packages that student code may import."""

import json
from typing import NamedTuple


class Packages(NamedTuple):
    # The top-level modules of the packages that the rubric names.
    named: tuple[str, ...] = ()
    # Those and their dependencies' modules, each with the folder that it is installed in.
    homes: dict[str, str] = {}  # noqa: RUF012 (it is never changed)
    # All their files and folders, which a worker may read.
    paths: tuple[str, ...] = ()
    # Where they may keep what takes long to work out, such as a list of fonts.
    cache: str = ""

    def to_text(self) -> str:
        return json.dumps(self._asdict())

    @classmethod
    def from_text(cls, text: str) -> "Packages":
        return cls(**json.loads(text))
