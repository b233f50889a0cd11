"""Reads a YAML file as entries with line numbers, so that each error can name its line."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NoReturn, get_args, get_origin

import msgspec
import yaml

from grader.errors import GraderError, suggest
from grader.files.text import decode


@dataclass(frozen=True)
class Entry:
    path: Path
    name: str
    line: int
    node: yaml.Node | None

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, yaml.SequenceNode)

    @property
    def is_empty(self) -> bool:
        return self.node is None or self.node.tag.endswith(":null")

    def refuse(self, cause: str) -> NoReturn:
        raise GraderError(f"{self.path}, line {self.line}: {cause}")

    def entries(self, known: Collection[str] | None, noun: str) -> dict[str, "Entry"]:
        """Return a mapping's entries. Refuse a repeated name, or one not in `known` if given."""
        if self.is_empty:
            return {}
        if not isinstance(self.node, yaml.MappingNode):
            self.refuse(f"{self.name} should hold lines of the form `name: value`.")
        found: dict[str, Entry] = {}
        for key, value in self.node.value:
            name = key.value.strip().lower() if isinstance(key.value, str) else "?"
            entry = Entry(self.path, name, key.start_mark.line + 1, value)
            if known is not None and name not in known:
                entry.refuse(f"no {noun} is called {name!r}. {suggest(name, known)}")
            if name in found:
                entry.refuse(f"{name} is already given on line {found[name].line}.")
            found[name] = entry
        return found

    def items(self) -> list["Entry"]:
        if not isinstance(self.node, yaml.SequenceNode):
            self.refuse(f"{self.name} should be a list, with `- ` before each entry.")
        return [
            Entry(self.path, "this entry", node.start_mark.line + 1, node)
            for node in self.node.value
        ]

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode) or not self.node.value.strip():
            self.refuse(f"{self.name} needs one value, on the same line.")
        return str(self.node.value).strip()

    def value(self, kind: Any) -> Any:
        """Return the entry's value converted to a type, or refuse it."""
        text = self.text() if kind is str else self.text().lower()
        if kind is bool:
            text = {"yes": "true", "on": "true", "no": "false", "off": "false"}.get(text, text)
        try:
            return msgspec.convert(text, kind, strict=False)
        except msgspec.ValidationError as error:
            if get_origin(kind) is Literal:
                advice = suggest(text, get_args(kind))
            else:
                advice = str(error).removesuffix(", got `str`") + "."
                for technical, plain in _KINDS.items():
                    advice = advice.replace(technical, plain)
            self.refuse(f"{self.name} cannot be {self.text()!r}. {advice}")


_KINDS = {"`int`": "a whole number", "`float`": "a number", "`bool`": "true or false"}


def read_entries(path: Path) -> Entry:
    try:
        root = yaml.compose(decode(path.read_bytes()).replace("\xa0", " "), yaml.SafeLoader)
    except OSError as error:
        raise GraderError(f"{path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = f"{error.problem}"
        if error.context and error.context_mark:
            cause += f" ({error.context} from line {error.context_mark.line + 1})"
        line = mark.line + 1 if mark else 1
        raise GraderError(f"{path}, line {line}: this is not valid YAML: {cause}.") from None
    except (yaml.YAMLError, RecursionError):
        raise GraderError(f"{path}: this is not a YAML file.") from None
    if root is None:
        raise GraderError(f"{path}: the file is empty.")
    return Entry(path, "the file", root.start_mark.line + 1, root)
